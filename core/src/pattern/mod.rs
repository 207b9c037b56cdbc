//! Finds a small grid inside a large one.
//!
//! A match is exact (a clear cell must lie on a clear cell), unrotated and wholly inside the grid.
//! It is named by its top left cell, and matches may overlap.
//!
//! [`first`], [`count`] and [`all`] need no memory and little code. They try a word of places at a
//! time and stop at the first difference, so they slow down where a large pattern nearly matches
//! almost everywhere. [`Roomy`] gives the same answers in time linear in the grid, on any input.
//!
//! A [`Masked`] pattern has cells that do not matter, and can be turned.

mod automaton;
mod masked;
mod roomy;
mod sieve;
mod strip;
#[cfg(test)]
mod tests;

pub use masked::Masked;
pub use roomy::Roomy;

use crate::{Cell, GridRef, Word};
use strip::{Places, Strip};

/// The first match of `pattern` in `grid`, in reading order.
///
/// ```
/// use grelha_core::{Cell, Col, Row, grid, pattern};
///
/// let grid = grid!('*'; "....", ".**.", ".*..");
/// let corner = grid!('*'; "**", "*.");
/// assert_eq!(pattern::first(grid, corner), Some(Cell::new(Row(1), Col(1))));
/// assert_eq!(pattern::first(corner, grid), None);
/// ```
pub fn first(grid: GridRef<'_>, pattern: GridRef<'_>) -> Option<Cell> {
    all(grid, pattern).next()
}

/// The number of matches of `pattern` in `grid`.
///
/// ```
/// use grelha_core::{grid, pattern};
///
/// assert_eq!(pattern::count(grid!('*'; "***.", "..**"), grid!('*'; "**")), 3);
/// ```
pub fn count(grid: GridRef<'_>, pattern: GridRef<'_>) -> usize {
    total(matching_strips(grid, pattern))
}

/// Every match of `pattern` in `grid`, in reading order. The search advances as they are taken.
///
/// ```
/// use grelha_core::{grid, pattern};
///
/// let matches = pattern::all(grid!('*'; "*.*.", ".*.."), grid!('*'; "*."));
/// assert!(matches.map(|cell| (cell.row.0, cell.col.0)).eq([(0, 0), (0, 2), (1, 1)]));
/// ```
pub fn all<'a>(grid: GridRef<'a>, pattern: GridRef<'a>) -> impl Iterator<Item = Cell> + 'a {
    matching_strips(grid, pattern).flat_map(|(strip, found)| strip.cells(found))
}

fn matching_strips<'a>(
    grid: GridRef<'a>,
    pattern: GridRef<'a>,
) -> impl Iterator<Item = (Strip, Word)> + 'a {
    let places = Places::new(grid, pattern);
    places.strips().map(move |strip| {
        let found = places.compare(strip, places.inside(strip), &mut 0);
        (strip, found)
    })
}

fn total(strips: impl Iterator<Item = (Strip, Word)>) -> usize {
    strips.map(|(_, found)| found.count_ones() as usize).sum()
}
