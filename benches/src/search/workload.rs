//! A terrain, and the searches to make on it.

use grelha_core::Size;
use grelha_core::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::ground::{Cave, below};
use super::{Map, Ways};
use crate::Scenario;

/// What is asked of a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// The cells that can be reached from a start.
    Reachable,
    /// The distance of every cell from a start.
    Field,
    /// The distance between two cells. Nothing is shared between one pair and the next.
    Pair,
    /// The distances of many pairs, all known at once.
    Scenario,
    /// The distance between every two of some positions.
    Matrix,
}

impl Job {
    /// Every job.
    pub const ALL: &[Self] = &[
        Self::Reachable,
        Self::Field,
        Self::Pair,
        Self::Scenario,
        Self::Matrix,
    ];
    /// The jobs whose answers are distances.
    pub const DISTANCES: &[Self] = &[Self::Field, Self::Pair, Self::Scenario, Self::Matrix];
    /// The jobs in which each search has exactly one target.
    pub const PAIRS: &[Self] = &[Self::Pair, Self::Scenario];

    fn is_pairs(self) -> bool {
        Self::PAIRS.contains(&self)
    }
}

/// Where a workload's cells are drawn from. It is always within the largest cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    Scattered,
    /// Among the cells nearest to a start, ten for each that is drawn.
    Clustered,
}

/// One row of a table: a terrain and the searches to make on it.
#[derive(Debug)]
pub struct Workload {
    /// What is asked.
    pub job: Job,
    /// The terrain as bit planes.
    pub ground: Map,
    /// The terrain as a byte a cell.
    pub ways: Ways,
    /// The starts, the positions, or the two ends of each pair in turn.
    pub(super) cells: Vec<u32>,
}

impl Workload {
    /// A seeded cave, with `count` starts, pairs or positions.
    pub(super) fn seeded(
        job: Job,
        (cave, size): (Cave, Size),
        count: usize,
        spread: Spread,
        seed: u64,
    ) -> Self {
        let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut workload = Self::new(job, cave.dig(size, rng), Vec::new());
        let mut pool = largest_cluster(&workload.ways);
        if spread == Spread::Clustered {
            let start = pool[below(pool.len(), rng)];
            pool = cluster(&workload.ways, start, &mut vec![false; size.area()]);
            pool.truncate(10 * count);
        }
        workload.cells = match job {
            Job::Matrix => draw_distinct(pool, count, rng),
            _ => (0..count * if job.is_pairs() { 2 } else { 1 })
                .map(|_| pool[below(pool.len(), rng)])
                .collect(),
        };
        workload
    }

    /// A whole scenario, as one job.
    pub(super) fn of_scenario(scenario: &Scenario) -> Self {
        let (grid, pairs) = scenario.read();
        let size = grid.size();
        // The contenders know walls but not blocked cells, and would call such a pair 0 moves apart.
        let cells: Vec<_> = (pairs.into_iter())
            .filter(|&[from, to]| from != to || grid.get(from))
            .flatten()
            .map(|cell| size.index(cell).expect("the reader has checked it") as u32)
            .collect();
        Self::new(Job::Scenario, Map::Passable(grid), cells)
    }

    fn new(job: Job, ground: Map, cells: Vec<u32>) -> Self {
        Self {
            job,
            ways: Ways::new(&ground),
            ground,
            cells,
        }
    }

    /// How many searches a contender makes.
    pub fn searches(&self) -> usize {
        self.cells.len() / if self.job.is_pairs() { 2 } else { 1 }
    }

    /// The start and targets of a search. A matrix is symmetric, so a position's targets are only
    /// those after it.
    pub fn search(&self, index: usize) -> (u32, &[u32]) {
        match self.job {
            Job::Reachable | Job::Field => (self.cells[index], &[]),
            Job::Pair | Job::Scenario => (self.cells[2 * index], &self.cells[2 * index + 1..][..1]),
            Job::Matrix => (self.cells[index], &self.cells[index + 1..]),
        }
    }

    /// How many answers a search gives.
    pub fn answers(&self, index: usize) -> usize {
        match self.job {
            Job::Reachable | Job::Field => self.ways.cells(),
            _ => self.search(index).1.len(),
        }
    }
}

fn largest_cluster(ways: &Ways) -> Vec<u32> {
    let mut seen = vec![false; ways.cells()];
    let clusters = (0..ways.cells() as u32).map(|start| cluster(ways, start, &mut seen));
    clusters.max_by_key(Vec::len).expect("there is a cell")
}

/// The cells that `start` reaches, nearest first, unless they have been `seen`.
fn cluster(ways: &Ways, start: u32, seen: &mut [bool]) -> Vec<u32> {
    let mut is_new = |cell: &u32| !std::mem::replace(&mut seen[*cell as usize], true);
    let (mut cells, mut done) = (Vec::from_iter(Some(start).filter(&mut is_new)), 0);
    while let Some(&cell) = cells.get(done) {
        cells.extend(ways.neighbours(cell).filter(&mut is_new));
        done += 1;
    }
    cells
}

fn draw_distinct(mut pool: Vec<u32>, count: usize, rng: &mut impl Rng) -> Vec<u32> {
    (0..count.min(pool.len()))
        .map(|_| pool.swap_remove(below(pool.len(), rng)))
        .collect()
}
