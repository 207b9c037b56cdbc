//! Mending a field after one change, against the same workspace's new field.

use std::slice;
use std::time::Duration;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::search::{Distance, Lean, Roomy, Search, Visit};
use grelha_core::{Cell, Heading, Maze, Queue, Size, Word};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::plan::{SEEDS, median};
use crate::search::{Cave, Map, below};
use crate::table::three_figures;
use crate::{Plan, Table};

type Walls = Maze<Vec<Word>>;
type Distances = [Option<Distance>];

const CAVES: [Cave; 4] = [
    Cave::Open(0.5),
    Cave::Open(0.7),
    Cave::Open(1.0),
    Cave::Perfect,
];
/// The walls that are changed in each cave, besides the source's own four.
const CHANGES: usize = 41;
/// Sources are drawn until one reaches this share of the cave.
const LEAST_SHARE: usize = 4;

pub(super) fn table(plan: &Plan) -> Table {
    let columns = [
        "Workload",
        "Median wall, × a new field",
        "Worst wall",
        "The source moves",
    ];
    let mut table = Table::new("A live field", &columns);
    let side = plan.scale.pick(1024, 32);
    let size = Size::new(side, side).expect("it is a size");
    let (mut words, mut queue) = (vec![0; Roomy::words(size)], Queue::<Visit, 8192>::new());
    for cave in CAVES {
        for workspace in ["roomy", "lean"] {
            let name = format!("{cave}/{workspace}");
            if !plan.wants(&format!("prepared/live/{name}")) {
                continue;
            }
            let laps = SEEDS.map(|seed| match workspace {
                "roomy" => race(
                    plan,
                    &mut Roomy::new(&mut words, &mut queue),
                    cave,
                    size,
                    seed,
                ),
                _ => {
                    let words = &mut words[..Lean::words(size)];
                    race(plan, &mut Lean::new(words, &mut queue), cave, size, seed)
                }
            });
            let figures = [0, 1, 2].map(|column| median(laps.map(|lap| lap[column])));
            table.push(
                [name]
                    .into_iter()
                    .chain(figures.map(three_figures))
                    .collect(),
            );
        }
    }
    table
}

/// A workspace that can mend a field.
trait Live: Search {
    fn mend(&mut self, maze: &Walls, source: Cell, changed: &[Cell], field: &mut Distances);

    fn fill(&mut self, maze: &Walls, source: Cell, field: &mut Distances) {
        self.field(maze, &[source], field).expect("there is room");
    }
}

impl Live for Roomy<'_> {
    fn mend(&mut self, maze: &Walls, source: Cell, changed: &[Cell], field: &mut Distances) {
        (self.repair(maze, &[source], changed, field)).expect("there is room");
    }
}

impl Live for Lean<'_> {
    fn mend(&mut self, maze: &Walls, source: Cell, changed: &[Cell], field: &mut Distances) {
        (self.repair(maze, &[source], changed, field)).expect("there is room");
    }
}

/// The speed-ups for the median wall, the worst wall, and a step of the source.
fn race(plan: &Plan, search: &mut impl Live, cave: Cave, size: Size, seed: u64) -> [f64; 3] {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let Map::Walls(mut maze) = cave.dig(size, rng) else {
        unreachable!("a cave has walls");
    };
    let mut field = vec![None; size.area()];
    let source = loop {
        let source = size.cell(below(size.area(), rng)).expect("it is inside");
        search.fill(&maze, source, &mut field);
        if field.iter().flatten().count() >= size.area() / LEAST_SHARE {
            break source;
        }
    };
    let before = field.clone();
    let new_field = plan.best(|| search.fill(&maze, source, &mut field));

    // Each wall is changed and changed back, twice. Only reached cells' walls can matter.
    let drawn = (0..CHANGES).map(|_| reached_wall(&before, size, rng));
    let walls: Vec<_> = drawn.chain(Heading::ALL.map(|way| (source, way))).collect();
    let mut times = Vec::new();
    for (cell, heading) in walls {
        let [there, back, there_again, back_again] = [(); 4].map(|()| {
            let is_open = maze.step(cell, heading).is_some();
            maze.set_open(cell, heading, !is_open)
                .expect("it is inside");
            let changed = slice::from_ref(&cell);
            (plan.clock).once(|| search.mend(&maze, source, changed, &mut field))
        });
        // The first time finds the cache cold, as a user would. The second only tells noise from
        // a slow repair.
        times.push((there, there.min(there_again).max(back.min(back_again))));
    }
    assert!(field == before, "the field is not as it was");
    let worst = times.iter().map(|&(_, time)| time).max();
    times.truncate(CHANGES);
    times.sort();

    let next = (Heading::ALL
        .into_iter()
        .find_map(|way| maze.step(source, way)))
    .expect("the source reaches other cells");
    let steps = [next, source, next]
        .map(|to| (plan.clock).once(|| search.mend(&maze, to, &[source, next], &mut field)));
    let mended = field.clone();
    search.fill(&maze, next, &mut field);
    assert!(field == mended, "the field has not followed its source");
    let times = [Some(times[CHANGES / 2].0), worst, steps.into_iter().min()];
    times.map(|time| new_field.div_duration_f64(time.unwrap_or(Duration::ZERO)))
}

fn reached_wall(field: &Distances, size: Size, rng: &mut impl Rng) -> (Cell, Heading) {
    loop {
        let index = below(size.area(), rng);
        if field[index].is_some() {
            let cell = size.cell(index).expect("it is inside");
            return (cell, Heading::ALL[below(Heading::ALL.len(), rng)]);
        }
    }
}
