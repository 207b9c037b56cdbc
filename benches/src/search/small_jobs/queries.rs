//! The workloads: a grid, and the cells of each call.

use std::fmt;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Cell, Col, Grid, Row, Size, Word};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::floor::Floor;
use super::plain::Plain;
use crate::search::ground::below;
use crate::{Scale, Scenario};

/// So many near calls that the branch predictor cannot learn them.
const NEAR_CALLS: usize = 2000;
/// The rows of a scenario that are sampled.
const SCENARIO_CALLS: usize = 100;
/// The pairs in all the far calls of a generated workload, unless one call has more.
const FAR_PAIRS: usize = 12;

/// Where the cells of a call lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ends {
    /// Within so many moves of the first.
    Within(u32),
    /// Anywhere that is passable.
    Anywhere,
    /// Likewise, but the first is the middle cell.
    FromMiddle,
    /// Likewise, but the last is.
    ToMiddle,
}

pub(super) struct Queries {
    pub(super) grid: Grid<Vec<Word>>,
    /// The cells in a call. Two are a pair, and more a matrix.
    pub(super) side: usize,
    /// Call after call.
    pub(super) cells: Vec<Cell>,
}

impl Queries {
    fn drawn(
        grid: Grid<Vec<Word>>,
        side: usize,
        ends: Ends,
        calls: usize,
        rng: &mut impl Rng,
    ) -> Self {
        let (open, mut plain) = (Vec::from_iter(grid.ones()), Plain::new(grid.view()));
        let middle = Cell::new(Row(grid.size().rows() / 2), Col(grid.size().cols() / 2));
        let mut cells = Vec::new();
        for _ in 0..calls {
            let first = open[below(open.len(), rng)];
            let pool = match ends {
                Ends::Within(moves) => &plain.around(first, moves),
                _ => &open,
            };
            cells.push(if ends == Ends::FromMiddle {
                middle
            } else {
                first
            });
            cells.extend((2..side).map(|_| pool[below(pool.len(), rng)]));
            cells.push(if ends == Ends::ToMiddle {
                middle
            } else {
                pool[below(pool.len(), rng)]
            });
        }
        Self { grid, side, cells }
    }

    /// Rows sampled evenly from the shortest `1 / part` of a scenario, or near pairs on its map.
    pub(super) fn of_scenario(scenario: &Scenario, part: Option<usize>, seed: u64) -> Self {
        let (grid, mut pairs) = scenario.read();
        let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
        let Some(part) = part else {
            return Self::drawn(grid, 2, Ends::Within(20), NEAR_CALLS, rng);
        };
        pairs.retain(|&[from, to]| grid.get(from) && grid.get(to));
        if part > 1 {
            let lengths = crate::search::ours::distances(&grid, &pairs);
            let mut order: Vec<_> = lengths.into_iter().zip(pairs).collect();
            order.sort();
            pairs = order
                .iter()
                .take(order.len().div_ceil(part))
                .map(|&(_, pair)| pair)
                .collect();
        }
        let stride = pairs.len().div_ceil(SCENARIO_CALLS * part);
        let cells = pairs
            .into_iter()
            .skip(below(stride, rng))
            .step_by(stride)
            .flatten()
            .collect();
        Self {
            grid,
            side: 2,
            cells,
        }
    }
}

/// A generated workload: the floor, its rows and columns, the cells in a call, and where they lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe(
    pub(super) Floor,
    pub(super) [u32; 2],
    pub(super) usize,
    pub(super) Ends,
);

impl Recipe {
    pub(super) fn make(self, scale: Scale, seed: u64) -> Queries {
        let Self(floor, sides, side, ends) = self;
        let [rows, cols] = sides.map(|side| scale.pick(side, side.min(40)));
        let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
        let grid = floor.lay(
            Size::new(rows, cols).expect("a recipe's size is valid"),
            rng,
        );
        let pairs = side * (side - 1) / 2;
        let calls = match (ends, floor) {
            (Ends::Within(..=100), _) | (_, Floor::Specks(45..)) => NEAR_CALLS.div_ceil(pairs),
            _ => FAR_PAIRS.div_ceil(pairs),
        };
        Queries::drawn(grid, side, ends, scale.pick(calls, 3), rng)
    }

    /// Any workload at all, in the search for one that is slow.
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        fn pick<T: Copy>(all: &[T], rng: &mut impl Rng) -> T {
            all[below(all.len(), rng)]
        }
        let width = pick(&[1, 2, 3, 7, 15, 40], rng);
        let floors = [
            Floor::Specks(pick(&[0, 2, 10, 25, 35, 40, 50], rng)),
            Floor::Serpentine(width),
            Floor::Comb(width),
            Floor::Maze(width),
            Floor::Rooms(width),
            Floor::Pocket(width),
        ];
        let floor = pick(&floors, rng);
        let ends = match floor {
            Floor::Pocket(_) => pick(&[Ends::FromMiddle, Ends::ToMiddle], rng),
            _ => pick(
                &[Ends::Anywhere, Ends::Within(pick(&[8, 40, 300], rng))],
                rng,
            ),
        };
        let sides = pick(&[[100, 100], [400, 400], [20, 5000], [5000, 20]], rng);
        Self(floor, sides, pick(&[2, 2, 3, 5, 8, 20], rng), ends)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(floor, [rows, cols], side, ends) = self;
        write!(f, "{floor}/{rows}x{cols}/{side}-")?;
        match ends {
            Ends::Within(moves) => write!(f, "within-{moves}"),
            Ends::Anywhere => f.write_str("anywhere"),
            Ends::FromMiddle => f.write_str("from-middle"),
            Ends::ToMiddle => f.write_str("to-middle"),
        }
    }
}
