//! Sets of cells to go to, and what comes of looking for a route to one.

use core::slice;

use super::{Distance, SearchError, Terrain};
use crate::{Cell, Grid, GridRef, Heading, SizeMismatch, Word};

/// Some cells of a terrain. A reference to a cell, to an array or a slice of them, or to a
/// [`Grid`] converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Targets<'a> {
    /// These cells. A list is looked through for each move of a route, so it suits a few.
    Cells(&'a [Cell]),
    /// The set cells of a grid of the terrain's size.
    Grid(GridRef<'a>),
}

impl Targets<'_> {
    /// Fails unless they belong to `terrain`.
    #[inline]
    pub(super) fn check(self, terrain: &Terrain<'_>) -> Result<(), SearchError> {
        match self {
            Self::Cells(cells) => cells
                .iter()
                .try_for_each(|&cell| Ok(terrain.size().index(cell).map(drop)?)),
            Self::Grid(grid) if grid.size() == terrain.size() => Ok(()),
            Self::Grid(_) => Err(SizeMismatch.into()),
        }
    }

    /// A bounded step through them, from a `cursor` that starts at the origin. It gives a cell,
    /// or `Some(None)` for a stretch of a grid that has none.
    #[inline]
    pub(super) fn next(self, cursor: &mut Cell) -> Option<Option<Cell>> {
        let Cell { row, col } = cursor;
        let grid = match self {
            Self::Cells(cells) => {
                let cell = *cells.get(col.0 as usize)?;
                col.0 += 1;
                return Some(Some(cell));
            }
            Self::Grid(grid) => grid,
        };
        let word = grid.row_words(*row)?.get((col.0 / Word::BITS) as usize)?;
        let cells = word >> (col.0 % Word::BITS);
        col.0 = match cells {
            0 => col.0 | (Word::BITS - 1),
            _ => col.0 + cells.trailing_zeros(),
        };
        let found = (cells != 0).then_some(Cell::new(*row, *col));
        col.0 += 1;
        if col.0 >= grid.size().cols() {
            (row.0, col.0) = (row.0 + 1, 0);
        }
        Some(found)
    }

    /// Why they cannot be reached from a passable cell.
    pub(super) fn why_not(self, terrain: &Terrain<'_>) -> NoRoute {
        let mut cursor = Cell::ORIGIN;
        while let Some(found) = self.next(&mut cursor) {
            if found.is_some_and(|cell| terrain.is_passable(cell)) {
                return NoRoute::Disconnected;
            }
        }
        NoRoute::TargetsBlocked
    }
}

impl<'a> From<&'a Cell> for Targets<'a> {
    #[inline]
    fn from(cell: &'a Cell) -> Self {
        Self::Cells(slice::from_ref(cell))
    }
}

impl<'a> From<&'a [Cell]> for Targets<'a> {
    #[inline]
    fn from(cells: &'a [Cell]) -> Self {
        Self::Cells(cells)
    }
}

impl<'a, const N: usize> From<&'a [Cell; N]> for Targets<'a> {
    #[inline]
    fn from(cells: &'a [Cell; N]) -> Self {
        Self::Cells(cells)
    }
}

impl<'a, S: AsRef<[Word]>> From<&'a Grid<S>> for Targets<'a> {
    #[inline]
    fn from(grid: &'a Grid<S>) -> Self {
        Self::Grid(grid.view())
    }
}

/// A shortest route to the nearest target. [`Search::nearest`](super::Search::nearest) finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Route<'a> {
    pub(super) to: Cell,
    pub(super) moves: &'a [Heading],
}

impl<'a> Route<'a> {
    /// The target that it ends on.
    pub const fn to(&self) -> Cell {
        self.to
    }

    /// Its moves, in order. There are none if it starts on a target.
    pub const fn moves(&self) -> &'a [Heading] {
        self.moves
    }

    /// Its length.
    pub const fn distance(&self) -> Distance {
        Distance::new(self.moves.len() as u32)
    }
}

/// Why there is no route. It is an answer, where a [`SearchError`] says that none could be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum NoRoute {
    /// One may not stand on the start, whatever the targets are.
    #[error("the start is blocked")]
    StartBlocked,
    /// One may stand on no target, or there is none.
    #[error("no target is passable")]
    TargetsBlocked,
    /// The start and a target are passable, but nothing joins them.
    #[error("no route joins the start to a target")]
    Disconnected,
}
