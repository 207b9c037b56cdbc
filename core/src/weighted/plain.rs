//! Dijkstra's algorithm as a textbook has it, with its own reading of the rules and its own
//! arithmetic: the twin of every kernel.

use core::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::prelude::rust_2024::*;
use std::vec;

use super::{Corners, Cost, Map, Moves, Rules};
use crate::{Cell, Col, Row};

/// a + b√2, ordered by squaring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Surd(i64, i64);

impl Ord for Surd {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.0 - other.0, other.1 - self.1);
        (a * a.abs()).cmp(&(2 * b * b.abs()))
    }
}

impl PartialOrd for Surd {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The cost of each cell, row after row: of going to it from a source if `is_outward`, and else of
/// going from it to one.
pub(crate) fn field(
    map: &impl Map,
    rules: Rules,
    is_outward: bool,
    sources: &[(Cell, Cost)],
) -> Vec<Option<Cost>> {
    let mut costs = vec![None; map.size().area()];
    let start = |cost: Cost| Surd(cost.straight().into(), cost.diagonal().into());
    let mut heap: BinaryHeap<_> = (sources.iter())
        .map(|&(cell, cost)| Reverse((start(cost), cell)))
        .collect();
    while let Some(Reverse((Surd(a, b), cell))) = heap.pop() {
        if map.cost(cell) == 0 || costs[map.size().index(cell).unwrap()].is_some() {
            continue;
        }
        costs[map.size().index(cell).unwrap()] = Some(Cost::new(a as u32, b as u32).unwrap());
        let at = |down, right| {
            let row = Row(cell.row.0.wrapping_add_signed(down));
            Cell::new(row, Col(cell.col.0.wrapping_add_signed(right)))
        };
        for (down, right) in (0..9).map(|n| (n / 3 - 1, n % 3 - 1)) {
            let next = at(down, right);
            let paid = i64::from(map.cost(if is_outward { next } else { cell }));
            let sides = [at(down, 0), at(0, right)].map(|side| usize::from(map.cost(side) != 0));
            let sides_needed = match rules.corners {
                Corners::Strict => 2,
                Corners::Cut => 1,
                Corners::Squeeze => 0,
            };
            let cost = match (down * right, rules.moves) {
                (0, _) => Surd(a + paid, b),
                _ if sides[0] + sides[1] < sides_needed => continue,
                (_, Moves::Four) => continue,
                (_, Moves::King) => Surd(a + paid, b),
                (_, Moves::Octile) => Surd(a, b + paid),
            };
            heap.push(Reverse((cost, next)));
        }
    }
    costs
}
