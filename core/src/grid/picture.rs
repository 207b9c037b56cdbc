//! Grids built at compile time, so that they can live in flash.

use super::bits::Grid;
use crate::machine::word::WORD_BITS;
use crate::{Size, SizeError, Word};

/// Why lines of text are not a picture of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PictureError {
    /// There are no cells, or too many.
    #[error(transparent)]
    Size(SizeError),
    /// The lines differ in length.
    #[error("the lines of a picture must be equally long")]
    Ragged,
    /// A character is not ASCII.
    #[error("a picture is drawn in ASCII")]
    NotAscii,
    /// The array is shorter than [`Size::words`].
    #[error("the array is too small for the picture")]
    NoRoom,
}

impl Size {
    /// The size of the grid that `lines` draw, one ASCII character a cell.
    ///
    /// # Errors
    /// If the lines are not a rectangle of ASCII.
    pub const fn of_picture(lines: &[&str]) -> Result<Self, PictureError> {
        let cols = if let [first, ..] = lines {
            first.len()
        } else {
            0
        };
        let mut unchecked = lines;
        while let [line, rest @ ..] = unchecked {
            if !line.is_ascii() {
                return Err(PictureError::NotAscii);
            } else if line.len() != cols {
                return Err(PictureError::Ragged);
            }
            unchecked = rest;
        }
        if lines.len() > Self::MAX_CELLS as usize || cols > Self::MAX_CELLS as usize {
            return Err(PictureError::Size(SizeError::TooLarge));
        }
        match Self::new(lines.len() as u32, cols as u32) {
            Ok(size) => Ok(size),
            Err(error) => Err(PictureError::Size(error)),
        }
    }
}

impl<const N: usize> Grid<[Word; N]> {
    /// The grid that `lines` draw: a cell is set where its character is `set`.
    ///
    /// [`grid!`](crate::grid!) works out `N`, and turns an error into a compile error.
    ///
    /// # Errors
    /// If the lines are not a rectangle of ASCII, or `N` is too small.
    pub const fn from_picture(set: char, lines: &[&str]) -> Result<Self, PictureError> {
        let size = match Size::of_picture(lines) {
            Ok(size) if size.words() <= N => size,
            Ok(_) => return Err(PictureError::NoRoom),
            Err(error) => return Err(error),
        };
        let mut storage = [0; N];
        let mut row = 0;
        while row < lines.len() {
            let line = lines[row].as_bytes();
            let mut col = 0;
            while col < line.len() {
                let index = row * size.row_words() + col / WORD_BITS;
                if index < N && line[col] as char == set {
                    storage[index] |= 1 << (col % WORD_BITS);
                }
                col += 1;
            }
            row += 1;
        }
        Ok(Self { size, storage })
    }
}

/// A [`Grid`] drawn in the source and built by the compiler.
///
/// First comes the character that stands for a set cell, then one string a row.
///
/// ```
/// use grelha_core::{Cell, GridRef, grid};
///
/// static FLOOR: GridRef = grid!('.';
///     "..#.",
///     ".##.",
///     "....",
/// );
/// assert!(FLOOR.get(Cell::ORIGIN));
/// assert_eq!(FLOOR.count(), 9);
/// ```
///
/// A ragged picture does not compile:
///
/// ```compile_fail
/// let ragged = grelha_core::grid!('.'; "..#", ".");
/// ```
#[macro_export]
macro_rules! grid {
    ($set:expr; $($line:expr),+ $(,)?) => {{
        const WORDS: usize = match $crate::Size::of_picture(&[$($line),+]) {
            Ok(size) => size.words(),
            Err(_) => 0,
        };
        const GRID: &$crate::Grid<[$crate::Word; WORDS]> = &match $crate::Grid::from_picture($set, &[$($line),+]) {
            Ok(grid) => grid,
            Err(_) => ::core::panic!("a picture's lines must be ASCII, equally long and not empty"),
        };
        GRID.const_view()
    }};
}

impl<const N: usize> Grid<[Word; N]> {
    /// [`Grid::view`], for use in a `const` or a `static`.
    pub const fn const_view(&self) -> super::GridRef<'_> {
        Grid {
            size: self.size,
            storage: &self.storage,
        }
    }
}
