//! Which kernel a roomy search takes. The choice looks at a few cells, and decides only the speed.

use super::query::Query;
use super::{Map, Rules};
use crate::{Cell, Col, Row};

/// The cells that are looked at.
const SAMPLES: u32 = 16;
/// Ends that are fewer moves apart are joined before a tile would be settled.
const SHORTEST_BY_TILES: u32 = 8;

/// What a search takes from its queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Single cells: A*, or Dial's algorithm for a field.
    Cells,
    /// Tiles, which pay wherever a search floods an area.
    Tiles,
    /// Jump points.
    Jumps,
}

impl Method {
    /// For a route of which `goal` is one of the goals.
    #[inline]
    pub(super) fn for_route(map: &impl Map, query: Query, goal: Cell) -> Self {
        let Query { rules, start, .. } = query;
        if query.is_on_jump_grid && rules == Rules::OCTILE {
            return Self::Jumps;
        }
        let apart = (start.row.0.abs_diff(goal.row.0)).max(start.col.0.abs_diff(goal.col.0));
        // The heuristic takes every cell to cost 1. Where many cost more, A* floods.
        let is_dear = |cell| map.cost(cell) > 1;
        match apart >= SHORTEST_BY_TILES
            && 4 * samples(start, goal).filter(|&cell| is_dear(cell)).count() >= SAMPLES as usize
            && is_broad(map, start, goal)
        {
            true => Self::Tiles,
            false => Self::Cells,
        }
    }

    pub(super) fn for_field(map: &impl Map) -> Self {
        let last = Cell::new(Row(map.size().rows() - 1), Col(map.size().cols() - 1));
        match is_broad(map, Cell::ORIGIN, last) {
            true => Self::Tiles,
            false => Self::Cells,
        }
    }
}

/// Cells evenly spaced between two.
fn samples(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    (0..SAMPLES).map(move |sample| {
        let between = |from: u32, to: u32| {
            let (whole, part) = (u64::from(2 * SAMPLES), u64::from(2 * sample + 1));
            ((u64::from(from) * (whole - part) + u64::from(to) * part) / whole) as u32
        };
        Cell::new(
            Row(between(from.row.0, to.row.0)),
            Col(between(from.col.0, to.col.0)),
        )
    })
}

/// Whether most passable cells between two lie in ground that is more than a cell wide. A round over
/// a tile of narrow corridors lowers too few cells.
fn is_broad(map: &impl Map, from: Cell, to: Cell) -> bool {
    let vote = |cell| {
        let around = map.passable_around(cell);
        if Rules::KING.ways(around) == Rules::FOUR.ways(around) {
            -1
        } else {
            1
        }
    };
    samples(from, to)
        .filter(|&cell| map.cost(cell) != 0)
        .map(vote)
        .sum::<i32>()
        > 0
}
