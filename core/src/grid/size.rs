//! How large a grid is, and what lies beyond its edges.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::machine::word::{WORD_BITS, low_bits};
use crate::{Cell, Col, Heading, Row, Word};

/// The rows and columns of a grid: at least one of each, and at most [`Size::MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[serde(try_from = "Sides")]
pub struct Size {
    rows: u32,
    cols: u32,
}

/// Why a number of rows and columns is not a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SizeError {
    /// A side is zero.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// There are more than [`Size::MAX_CELLS`] cells.
    #[error("a grid holds at most 2^30 cells")]
    TooLarge,
}

/// A cell that lies outside the grid it was used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("cell {0} is outside the grid")]
pub struct Outside(pub Cell);

/// Two grids that must be the same size are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("the grids differ in size")]
pub struct SizeMismatch;

/// What lies beyond the edges of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Topology {
    /// Nothing.
    Bounded,
    /// The opposite edge.
    Torus,
}

impl Size {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: u32 = 1 << 30;

    /// A size known only at run time.
    ///
    /// # Errors
    /// If a side is zero, or there are too many cells.
    pub const fn new(rows: u32, cols: u32) -> Result<Self, SizeError> {
        match rows.checked_mul(cols) {
            Some(0) => Err(SizeError::Empty),
            Some(..=Self::MAX_CELLS) => Ok(Self { rows, cols }),
            _ => Err(SizeError::TooLarge),
        }
    }

    /// A size checked by the compiler.
    ///
    /// ```
    /// # use grelha_core::Size;
    /// const SCREEN: Size = Size::of::<64, 128>();
    /// assert_eq!((SCREEN.rows(), SCREEN.cols()), (64, 128));
    /// ```
    pub const fn of<const ROWS: u32, const COLS: u32>() -> Self {
        const {
            match Self::new(ROWS, COLS) {
                Ok(size) => size,
                Err(_) => panic!("a grid has from 1 to 2^30 cells"),
            }
        }
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> u32 {
        self.cols
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// The [`Word`]s of storage that a [`Grid`](crate::Grid) of this size needs.
    #[inline]
    pub const fn words(self) -> usize {
        self.rows as usize * self.row_words()
    }

    /// The words in one row, its padding included.
    #[inline]
    pub const fn row_words(self) -> usize {
        (self.cols as usize).div_ceil(WORD_BITS)
    }

    /// The size with as many rows as this has columns, and as many columns as this has rows.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self {
            rows: self.cols,
            cols: self.rows,
        }
    }

    /// The bits of a row's last word that are cells, and not padding.
    #[inline]
    pub(crate) const fn last_word_cells(self) -> Word {
        low_bits((self.cols as usize - 1) % WORD_BITS + 1)
    }

    /// Fails unless it is `other`.
    #[inline]
    pub(crate) const fn must_be(self, other: Self) -> Result<(), SizeMismatch> {
        if self.rows == other.rows && self.cols == other.cols {
            Ok(())
        } else {
            Err(SizeMismatch)
        }
    }

    /// The bytes in one row, padded to a whole byte.
    #[inline]
    pub(crate) const fn row_bytes(self) -> usize {
        (self.cols as usize).div_ceil(8)
    }

    /// The word of a plane that holds `cell`, which lies inside, and the cell's bit in it.
    #[inline(always)]
    pub(crate) const fn locate(self, cell: Cell) -> (usize, Word) {
        let (row, col) = (cell.row.0 as usize, cell.col.0 as usize);
        (
            row * self.row_words() + col / WORD_BITS,
            1 << (col % WORD_BITS),
        )
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row.0 < self.rows && cell.col.0 < self.cols
    }

    /// Where `cell` stands in an array with one entry a cell, row after row.
    ///
    /// # Errors
    /// If it lies outside.
    #[inline]
    pub const fn index(self, cell: Cell) -> Result<usize, Outside> {
        if self.contains(cell) {
            Ok(cell.row.0 as usize * self.cols as usize + cell.col.0 as usize)
        } else {
            Err(Outside(cell))
        }
    }

    /// The cell at `index` in an array with one entry a cell, or `None` past the last.
    #[inline]
    pub fn cell(self, index: usize) -> Option<Cell> {
        let index = u32::try_from(index).ok()?;
        let row = index.checked_div(self.cols)?;
        (row < self.rows).then(|| Cell::new(Row(row), Col(index - row * self.cols)))
    }

    /// Every cell, row after row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows)
            .flat_map(move |row| (0..self.cols).map(move |col| Cell::new(Row(row), Col(col))))
    }

    /// The cell one step from `cell`, whatever walls there may be.
    ///
    /// It is `None` beyond a bounded edge, or if `cell` is outside. On a torus with a side of 1,
    /// it may be `cell` itself.
    #[inline]
    pub fn neighbour(self, cell: Cell, heading: Heading, topology: Topology) -> Option<Cell> {
        if !self.contains(cell) {
            return None;
        }
        let wraps = topology == Topology::Torus;
        let before = |at: u32, side: u32| at.checked_sub(1).or(wraps.then(|| side - 1));
        let after = |at: u32, side: u32| {
            if at + 1 < side {
                Some(at + 1)
            } else {
                wraps.then_some(0)
            }
        };
        let Cell { row, col } = cell;
        Some(match heading {
            Heading::North => Cell::new(Row(before(row.0, self.rows)?), col),
            Heading::East => Cell::new(row, Col(after(col.0, self.cols)?)),
            Heading::South => Cell::new(Row(after(row.0, self.rows)?), col),
            Heading::West => Cell::new(row, Col(before(col.0, self.cols)?)),
        })
    }
}

/// A [`Size`] as it is read, before it is checked.
#[derive(Deserialize)]
struct Sides {
    rows: u32,
    cols: u32,
}

impl TryFrom<Sides> for Size {
    type Error = SizeError;

    fn try_from(Sides { rows, cols }: Sides) -> Result<Self, SizeError> {
        Self::new(rows, cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.rows, self.cols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_stop_at_their_limits() {
        assert_eq!(Size::new(0, 5), Err(SizeError::Empty));
        assert_eq!(Size::new(1 << 15, 1 << 15).map(Size::area), Ok(1 << 30));
        assert_eq!(Size::new(1 << 15, (1 << 15) + 1), Err(SizeError::TooLarge));
        assert_eq!(Size::new(1 << 16, 1 << 16), Err(SizeError::TooLarge));
    }

    #[test]
    fn cells_and_indices_agree() {
        let size = Size::of::<3, 5>();
        for (index, cell) in size.cells().enumerate() {
            assert_eq!(
                (size.index(cell), size.cell(index)),
                (Ok(index), Some(cell))
            );
        }
        assert_eq!(size.cell(15), None);
    }

    #[test]
    fn only_a_torus_wraps() {
        let size = Size::of::<1, 3>();
        let step = |heading, topology| size.neighbour(Cell::ORIGIN, heading, topology);
        assert_eq!(step(Heading::West, Topology::Bounded), None);
        assert_eq!(
            step(Heading::West, Topology::Torus),
            Some(Cell::new(Row(0), Col(2)))
        );
        assert_eq!(step(Heading::South, Topology::Torus), Some(Cell::ORIGIN));
    }
}
