//! Breadth-first search from both ends at once, in 32 by 32 cells that a few vectors hold.

use core::{array, mem};

use crate::search::{Distance, Terrain};
use crate::{Cell, Topology};

const SIDE: u32 = 32;
const VECTORS: usize = 4;
const LANES: usize = SIDE as usize / VECTORS;

/// A bit for each cell. The rows are dealt to the vectors in turn, so that most moves up and down
/// stay in their lane.
type Square = [[u32; LANES]; VECTORS];

/// The distance between two passable cells, if it is less than any route that leaves a square
/// around them.
#[inline(always)]
pub(in crate::search) fn distance(
    terrain: &Terrain<'_>,
    [from, to]: [Cell; 2],
) -> Option<Distance> {
    let (size, topology) = (terrain.size(), terrain.topology());
    let (top, by_rows) = place([from.row.0, to.row.0], size.rows(), topology)?;
    let (left, by_cols) = place([from.col.0, to.col.0], size.cols(), topology)?;
    let deal = |rows: [u32; SIDE as usize]| -> Square {
        array::from_fn(
            #[inline(always)]
            |vector| array::from_fn(|lane| rows[lane * VECTORS + vector]),
        )
    };
    let [west, north] = terrain.square(top, left);
    let (west, north) = (deal(west), deal(north));
    let only = |cell: Cell| {
        let (mut cells, row) = ([[0; LANES]; VECTORS], (cell.row.0 - top) as usize);
        for (vector, lanes) in cells.iter_mut().enumerate() {
            *lanes = array::from_fn(|lane| {
                u32::from((lane * VECTORS + vector) as u32 == row as u32) << (cell.col.0 - left)
            });
        }
        cells
    };
    let (mut first, mut second, mut moves) = (only(from), only(to), 0);
    while moves <= by_rows.min(by_cols) {
        let shared = first.as_flattened().iter().zip(second.as_flattened());
        if shared.fold(0, |any, (a, b)| any | a & b) != 0 {
            return Some(Distance::new(moves));
        }
        first = mem::replace(&mut second, grown(&first, &west, &north));
        moves += 1;
    }
    None
}

/// Along one axis: where a square around both `ends` starts, and the fewest moves by which a route
/// could leave it. On a torus it must keep clear of the edges.
#[inline(always)]
fn place(ends: [u32; 2], side: u32, topology: Topology) -> Option<(u32, u32)> {
    let sum = ends[0] + ends[1];
    let first = sum
        .div_ceil(2)
        .saturating_sub(SIDE / 2)
        .min(side.saturating_sub(SIDE));
    let (has_before, has_after) = (first > 0, first + SIDE < side);
    if ends[0].abs_diff(ends[1]) >= SIDE - 1
        || topology == Topology::Torus && !(has_before && has_after && side >= 2 * SIDE)
    {
        return None;
    }
    let before = if has_before {
        sum + 2 - 2 * first
    } else {
        SIDE
    };
    let after = if has_after {
        2 * (first + SIDE) - sum
    } else {
        SIDE
    };
    Some((first, before.min(after)))
}

/// With all that is one move away.
#[inline(always)]
fn grown(cells: &Square, west: &Square, north: &Square) -> Square {
    let mut grown = *cells;
    let rising = |vector: usize| -> [u32; LANES] {
        array::from_fn(|lane| cells[vector][lane] & north[vector][lane])
    };
    for vector in 0..VECTORS {
        let above = match vector {
            0 => array::from_fn(|lane| {
                if lane > 0 {
                    cells[VECTORS - 1][lane - 1]
                } else {
                    0
                }
            }),
            _ => cells[vector - 1],
        };
        let below = match rising((vector + 1) % VECTORS) {
            first if vector + 1 == VECTORS => {
                array::from_fn(|lane| if lane + 1 < LANES { first[lane + 1] } else { 0 })
            }
            next => next,
        };
        for lane in 0..LANES {
            let (here, west) = (cells[vector][lane], west[vector][lane]);
            grown[vector][lane] |= here << 1 & west
                | (here & west) >> 1
                | above[lane] & north[vector][lane]
                | below[lane];
        }
    }
    grown
}
