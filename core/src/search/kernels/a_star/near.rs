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

/// The ways of a square of a terrain.
pub(in crate::search) struct Near {
    corner: [u32; 2],
    west: Square,
    north: Square,
    /// Its rows and its columns that have more of the terrain beyond them, a bit each.
    rims: [u32; 2],
    /// A route between the cells that it was laid around takes this many moves to leave it.
    safe_moves: u32,
}

impl Near {
    /// The square around two cells, unless they are too far apart, or it would wrap.
    #[inline(always)]
    pub(in crate::search) fn around(terrain: &Terrain<'_>, [a, b]: [Cell; 2]) -> Option<Self> {
        let (size, topology) = (terrain.size(), terrain.topology());
        let rows = Span::new([a.row.0, b.row.0], size.rows(), topology)?;
        let cols = Span::new([a.col.0, b.col.0], size.cols(), topology)?;
        let [west, north] = terrain.square(rows.first, cols.first);
        Some(Self {
            corner: [rows.first, cols.first],
            west: deal(|row| west[row as usize]),
            north: deal(|row| north[row as usize]),
            rims: [rows.rims, cols.rims],
            safe_moves: rows.safe_moves.min(cols.safe_moves),
        })
    }

    /// The distance between the passable cells that it was laid around, or that there is no route,
    /// unless a route that leaves the square might change that.
    #[inline(always)]
    pub(in crate::search) fn distance(&self, [from, to]: [Cell; 2]) -> Option<Option<Distance>> {
        let (mut first, mut second, mut moves) = (self.only(from), self.only(to), 0);
        while !any(&first, &second, |a, b| a & b) {
            let grown = grown(&first, &self.west, &self.north);
            if moves >= self.safe_moves {
                if self.may_leave(&first) || self.may_leave(&second) {
                    return None;
                }
                if !any(&first, &grown, |a, b| a ^ b) {
                    return Some(None);
                }
            }
            first = mem::replace(&mut second, grown);
            moves += 1;
        }
        Some(Some(Distance::new(moves)))
    }

    /// Whether the routes from a cell of the square all stay in it, and none gets to `goal`.
    #[inline(always)]
    pub(in crate::search) fn seals(&self, from: Cell, goal: Cell) -> bool {
        let mut cells = self.only(from);
        while !self.may_leave(&cells) {
            let grown = grown(&cells, &self.west, &self.north);
            if !any(&cells, &grown, |a, b| a ^ b) {
                return !any(&cells, &self.only(goal), |a, b| a & b);
            }
            cells = grown;
        }
        false
    }

    /// Just `cell`, or nothing if it is outside.
    #[inline(always)]
    fn only(&self, cell: Cell) -> Square {
        let [top, left] = self.corner;
        let bit = 1u32.unbounded_shl(cell.col.0.wrapping_sub(left));
        deal(|row| if top + row == cell.row.0 { bit } else { 0 })
    }

    #[inline(always)]
    fn may_leave(&self, cells: &Square) -> bool {
        let [rows, cols] = self.rims;
        let rim = deal(|row| cols | (rows >> row & 1).wrapping_neg());
        any(cells, &rim, |a, b| a & b)
    }
}

/// Where a square lies along one axis.
struct Span {
    first: u32,
    rims: u32,
    safe_moves: u32,
}

impl Span {
    /// Around both `ends`. On a torus it must keep clear of the edges.
    #[inline(always)]
    fn new(ends: [u32; 2], side: u32, topology: Topology) -> Option<Self> {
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
        Some(Self {
            first,
            rims: u32::from(has_before) | u32::from(has_after) << (SIDE - 1),
            safe_moves: before.min(after),
        })
    }
}

#[inline(always)]
fn deal(row: impl Fn(u32) -> u32) -> Square {
    let mut square = [[0; LANES]; VECTORS];
    for (vector, lanes) in square.iter_mut().enumerate() {
        for (lane, cells) in lanes.iter_mut().enumerate() {
            *cells = row((lane * VECTORS + vector) as u32);
        }
    }
    square
}

/// Whether `combine` leaves any cell of two squares.
#[inline(always)]
fn any(a: &Square, b: &Square, combine: impl Fn(u32, u32) -> u32) -> bool {
    let rows = a.as_flattened().iter().zip(b.as_flattened());
    rows.fold(0, |any, (&a, &b)| any | combine(a, b)) != 0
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
