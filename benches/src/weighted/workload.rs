//! The maps and the pairs that are searched.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::weighted::{JumpGrid, Roomy, Rules, Search};
use grelha_core::{Cell, Grid, Size, Word};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::plan::SEEDS;

/// Those of a scenario's pairs that have an octile route, the shortest first.
pub fn by_length(grid: &Grid<Vec<Word>>, pairs: &[[Cell; 2]]) -> Vec<[Cell; 2]> {
    let (map, mut words) = (jump_grid(grid), vec![0; Roomy::words(grid.size())]);
    let mut search = Roomy::new(&mut words);
    let mut costs: Vec<_> = (pairs.iter())
        .filter_map(|&[from, to]| {
            let cost = search.cost(&map, Rules::OCTILE, from, to);
            Some((cost.expect("the ends are inside")?, [from, to]))
        })
        .collect();
    costs.sort();
    costs.into_iter().map(|(_, pair)| pair).collect()
}

/// About `count` of `pairs`, evenly spaced from a place that `seed` sets, and then shuffled.
pub fn sample(pairs: &[[Cell; 2]], count: usize, seed: u64) -> Vec<[Cell; 2]> {
    let stride = pairs.len().div_ceil(count).max(1);
    let first = stride * (seed as usize % SEEDS.len()) / SEEDS.len();
    let mut pairs: Vec<_> = pairs.iter().copied().skip(first).step_by(stride).collect();
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    pairs.sort_by_cached_key(|_| rng.next_u32());
    pairs
}

pub(super) fn jump_grid(grid: &Grid<Vec<Word>>) -> JumpGrid<Vec<Word>> {
    JumpGrid::new(grid, vec![0; JumpGrid::words(grid.size())]).expect("it has its room")
}

/// A square map of random costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Land {
    pub(super) name: &'static str,
    pub(super) side: u32,
    dearest: u32,
    /// The side of a square of cells that have one cost.
    patch: u32,
    percent_blocked: u32,
}

pub(super) const LANDS: [Land; 5] = {
    let usual = Land {
        name: "1-9",
        side: 1024,
        dearest: 9,
        patch: 1,
        percent_blocked: 0,
    };
    [
        usual,
        Land {
            name: "1-9-small",
            side: 128,
            ..usual
        },
        Land {
            name: "1-9-blocked",
            percent_blocked: 20,
            ..usual
        },
        Land {
            name: "1-9-patches",
            patch: 16,
            ..usual
        },
        Land {
            name: "1-255",
            dearest: 255,
            ..usual
        },
    ]
};

impl Land {
    /// Its costs at `size`, and `count` pairs of passable cells.
    pub(super) fn draw(self, size: Size, count: usize, seed: u64) -> (Vec<u8>, Vec<[Cell; 2]>) {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut below = |count: u32| rng.next_u32() % count;
        let patches: Vec<_> = size
            .cells()
            .map(|_| 1 + below(self.dearest) as u8)
            .collect();
        let cost = |Cell { row, col }| {
            let patch = row.0 / self.patch * size.cols() + col.0 / self.patch;
            patches[patch as usize] * u8::from(below(100) >= self.percent_blocked)
        };
        let costs: Vec<_> = size.cells().map(cost).collect();
        let mut end = || loop {
            let index = below(size.area() as u32) as usize;
            if costs[index] != 0 {
                return size.cell(index).expect("it is inside");
            }
        };
        let pairs = (0..count).map(|_| [end(), end()]).collect();
        (costs, pairs)
    }
}
