//! Pattern search, the turtle, digit recognition and the lists of messages, beside their baselines.

mod digits;
mod hard_patterns;
mod lists;
mod pattern;
mod turtle;

use std::time::Duration;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Cell, Grid, Size, Word};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::plan::{SEEDS, median};
use crate::table::three_figures;
use crate::{Plan, Scale, Table, time};

/// Does a workload once.
pub type Run = Box<dyn FnMut()>;

/// Workloads with the same entrants.
#[derive(Debug)]
pub struct Section {
    /// The first part of each row's name.
    pub name: &'static str,
    title: &'static str,
    /// The first is the one that the others are measured against.
    pub entrants: &'static [&'static str],
    /// The workloads' names.
    pub rows: Vec<&'static str>,
    /// Makes the workload at an index from a seed, checks the answers, and gives a run for each entrant.
    pub prepare: fn(usize, Scale, u64) -> Vec<Run>,
    /// Whether the table ends with each entrant's slowest time.
    shows_worst: bool,
}

/// Every section.
pub fn sections() -> [Section; 5] {
    [
        pattern::section(),
        hard_patterns::section(),
        turtle::section(),
        digits::section(),
        lists::section(),
    ]
}

/// The tables of ratios.
pub fn tables(plan: &Plan) -> Vec<Table> {
    sections()
        .iter()
        .map(|section| section.table(plan))
        .collect()
}

impl Section {
    fn table(&self, plan: &Plan) -> Table {
        let mut columns = vec!["Workload".to_string(), self.entrants[0].to_string()];
        for other in &self.entrants[1..] {
            columns.extend([other.to_string(), "Ratio".into()]);
        }
        let mut table = Table::new(
            self.title,
            &Vec::from_iter(columns.iter().map(String::as_str)),
        );
        let mut worst = SEEDS.map(|_| vec![Duration::ZERO; self.entrants.len()]);
        let mut is_whole = true;
        for (index, name) in self.rows.iter().enumerate() {
            if !plan.wants(&format!("{}/{name}", self.name)) {
                is_whole = false;
                continue;
            }
            let times =
                SEEDS.map(|seed| plan.best_in_turns(&mut (self.prepare)(index, plan.scale, seed)));
            for (worst, &time) in worst.iter_mut().flatten().zip(times.iter().flatten()) {
                *worst = time.max(*worst);
            }
            table.push(row(name, &times));
        }
        if self.shows_worst && is_whole {
            table.push(row("the slowest of each", &worst));
        }
        table
    }
}

/// The medians over the seeds.
fn row(name: &str, times: &[Vec<Duration>; SEEDS.len()]) -> Vec<String> {
    let times = times.each_ref();
    let took = |entrant: usize| time(median(times.map(|times| times[entrant])));
    let ratio = |other: usize| median(times.map(|times| times[other].div_duration_f64(times[0])));
    let others = (1..times[0].len()).flat_map(|other| [took(other), three_figures(ratio(other))]);
    [name.into(), took(0)].into_iter().chain(others).collect()
}

/// A run of `work`, once it has given the right answer.
fn checked<T: PartialEq + std::fmt::Debug>(
    right: &T,
    mut work: impl FnMut() -> T + 'static,
) -> Run {
    assert_eq!(&work(), right);
    Box::new(move || drop(std::hint::black_box(work())))
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }
}

fn square(side: u32) -> Size {
    Size::new(side, side).expect("a benchmark's grid is within the limit")
}

fn painted(size: Size, mut paint: impl FnMut(Cell) -> bool) -> Grid<Vec<Word>> {
    let mut grid = Grid::new(size, vec![0; size.words()]).expect("the words are counted");
    for cell in size.cells() {
        grid.set(cell, paint(cell)).expect("the cell is inside");
    }
    grid
}

/// A byte a cell, row after row.
fn bytes_of(grid: &Grid<Vec<Word>>) -> Vec<u8> {
    grid.size()
        .cells()
        .map(|cell| grid.get(cell).into())
        .collect()
}
