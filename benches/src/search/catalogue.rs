//! Which workloads there are.

use std::fmt;

use grelha_core::Size;

use super::ground::Cave;
use super::workload::Spread;
use super::{Job, Workload};
use crate::{Scale, Scenario};

const CAVES: [Cave; 4] = [
    Cave::Open(0.5),
    Cave::Open(0.7),
    Cave::Open(1.0),
    Cave::Perfect,
];

/// A job as the tables name it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) name: &'static str,
    job: Job,
    spread: Spread,
    /// Its starts, pairs or positions on a large cave.
    count: usize,
}

pub(super) const TASKS: [Task; 5] = [
    Task::new("scattered", Job::Matrix, Spread::Scattered, 256),
    Task::new("clustered", Job::Matrix, Spread::Clustered, 256),
    Task::new("reachable", Job::Reachable, Spread::Scattered, 4),
    Task::new("field", Job::Field, Spread::Scattered, 4),
    Task::new("pair", Job::Pair, Spread::Scattered, 64),
];

impl Task {
    const fn new(name: &'static str, job: Job, spread: Spread, count: usize) -> Self {
        Self {
            name,
            job,
            spread,
            count,
        }
    }

    /// The task on a cave, shrunk if the scale is small.
    pub(super) fn workload(
        self,
        cave: Cave,
        [rows, cols]: [u32; 2],
        scale: Scale,
        seed: u64,
    ) -> Workload {
        let shrink = |side: u32| scale.pick(side, side.min(side / 32 + 16));
        let size = Size::new(shrink(rows), shrink(cols)).expect("the catalogue's sizes are valid");
        let count = scale.pick(self.count, self.count.min(20));
        Workload::seeded(self.job, (cave, size), count, self.spread, seed)
    }

    fn row(self, suffix: &str, cave: Cave, sides: [u32; 2], scale: Scale) -> Row {
        Row {
            name: format!("{}{suffix}/{cave}", self.name),
            job: self.job,
            make: Box::new(move |seed| self.workload(cave, sides, scale, seed)),
        }
    }
}

/// A workload that has not been made yet.
pub struct Row {
    /// Its name within its section. The last part is the cave.
    pub name: String,
    /// What it asks.
    pub job: Job,
    /// Makes it from a seed.
    pub make: Box<dyn Fn(u64) -> Workload>,
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The rows of one table.
#[derive(Debug)]
pub struct Section {
    /// The first part of each row's full name.
    pub name: &'static str,
    /// The table's heading.
    pub title: &'static str,
    /// Whether the peers take part. If not, the table has a column for each cave.
    pub peers: bool,
    /// Its rows.
    pub rows: Vec<Row>,
}

/// Every search workload but the small jobs.
pub fn sections(scale: Scale) -> Vec<Section> {
    let section = |name, title, peers, rows| Section {
        name,
        title,
        peers,
        rows,
    };
    vec![
        section("main", "1024 by 1024", true, main(scale)),
        section("maps", "Moving AI scenarios", true, scenarios()),
        section("small", "16 by 16 and 32 by 32", false, small(scale)),
        section("sides", "777 by 1201", false, odd_sides(scale)),
        section(
            "density",
            "Other densities, 1024 by 1024",
            false,
            densities(scale),
        ),
        section(
            "positions",
            "Other numbers of positions, 1024 by 1024",
            false,
            positions(scale),
        ),
    ]
}

fn main(scale: Scale) -> Vec<Row> {
    let rows = |task: Task| CAVES.map(|cave| task.row("", cave, [1024; 2], scale));
    TASKS.into_iter().flat_map(rows).collect()
}

fn scenarios() -> Vec<Row> {
    let row = |scenario: Scenario| Row {
        name: scenario.name(),
        job: Job::Scenario,
        make: Box::new(move |_seed| Workload::of_scenario(&scenario)),
    };
    Scenario::given().into_iter().map(row).collect()
}

fn small(scale: Scale) -> Vec<Row> {
    let mut rows = Vec::new();
    for side in [16, 32] {
        for task in TASKS
            .into_iter()
            .filter(|task| task.spread == Spread::Scattered)
        {
            // Many starts, or the branch predictor would learn the few searches by heart.
            let count = if task.job == Job::Matrix {
                side as usize
            } else {
                512
            };
            let (task, suffix) = (Task { count, ..task }, format!("/{side}x{side}"));
            rows.extend(CAVES.map(|cave| task.row(&suffix, cave, [side; 2], scale)));
        }
    }
    rows
}

fn odd_sides(scale: Scale) -> Vec<Row> {
    let rows = |task: Task| CAVES.map(|cave| task.row("", cave, [777, 1201], scale));
    TASKS.into_iter().flat_map(rows).collect()
}

fn densities(scale: Scale) -> Vec<Row> {
    let rows = |task: Task| {
        [0.45, 0.55, 0.6, 0.9].map(|open| task.row("", Cave::Open(open), [1024; 2], scale))
    };
    TASKS.into_iter().flat_map(rows).collect()
}

fn positions(scale: Scale) -> Vec<Row> {
    let rows = |count| {
        let task = Task { count, ..TASKS[0] };
        CAVES.map(|cave| task.row(&format!("/k={count}"), cave, [1024; 2], scale))
    };
    [2, 8, 32, 2000].into_iter().flat_map(rows).collect()
}
