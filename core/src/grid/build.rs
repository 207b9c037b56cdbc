//! Grids and mazes made by the compiler, around words that are already filled, or cell by cell.

use super::bits::{Grid, GridRef};
use super::cell::{Cell, Col, Heading, Row};
use super::maze::Maze;
use super::size::{Size, Topology};
use super::unroll::eight_times;
use crate::machine::word::WORD_BITS;
use crate::{NoRoom, Word};

/// Why words are not those of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WordsError {
    /// There are fewer than [`Size::words`].
    #[error("the words are too few for the grid")]
    TooFew,
    /// A bit is set beyond the last column: the words are damaged, or of another size of grid.
    #[error("row {} has a bit set beyond its last column", .0.0)]
    Padding(Row),
}

const fn check_words(size: Size, words: &[Word]) -> Result<(), WordsError> {
    let mut rest = words;
    let mut row = 0;
    while row < size.rows() {
        let Some(([.., last], below)) = rest.split_at_checked(size.row_words()) else {
            return Err(WordsError::TooFew);
        };
        if *last & !size.last_word_cells() != 0 {
            return Err(WordsError::Padding(Row(row)));
        }
        (rest, row) = (below, row + 1);
    }
    Ok(())
}

impl<const N: usize> Grid<[Word; N]> {
    /// [`Grid::new`], for a `const` or a `static`. It is `None` if `N` is less than [`Size::words`].
    ///
    /// ```
    /// use grelha_core::{Grid, Size, Word};
    /// use std::sync::Mutex;
    ///
    /// const SIZE: Size = Size::of::<80, 100>();
    /// static MAP: Mutex<Grid<[Word; SIZE.words()]>> = Mutex::new(Grid::const_new(SIZE).unwrap());
    /// assert_eq!(MAP.lock().unwrap().count(), 0);
    /// ```
    pub const fn const_new(size: Size) -> Option<Self> {
        if size.words() > N {
            return None;
        }
        let storage = [0; N];
        Some(Self { size, storage })
    }
}

impl<'a> GridRef<'a> {
    /// [`Grid::from_words`], for a `const` or a `static`. It is `None` where that is an error.
    pub const fn const_from_words(size: Size, storage: &'a [Word]) -> Option<Self> {
        match check_words(size, storage) {
            Ok(()) => Some(Self { size, storage }),
            Err(_) => None,
        }
    }
}

impl<S: AsRef<[Word]>> Grid<S> {
    /// The grid that `storage` already holds, laid out as [`Grid::words`] says.
    ///
    /// ```
    /// use grelha_core::{Grid, Row, Size, WordsError, grid};
    ///
    /// const SIZE: Size = Size::of::<2, 3>();
    /// assert_eq!(Grid::from_words(SIZE, [0b001, 0b110])?, grid!('*'; "*..", ".**"));
    /// assert_eq!(Grid::from_words(SIZE, [0, 0b1000]), Err(WordsError::Padding(Row(1))));
    /// # Ok::<(), WordsError>(())
    /// ```
    ///
    /// # Errors
    /// If the words are too few, or a row's padding is not zero.
    pub fn from_words(size: Size, storage: S) -> Result<Self, WordsError> {
        check_words(size, storage.as_ref())?;
        Ok(Self { size, storage })
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// The grid of the cells that pass `test`, which is asked once about each, row after row.
    ///
    /// ```
    /// use grelha_core::{Grid, Size, grid};
    ///
    /// let checks = Grid::from_fn(Size::of::<2, 3>(), [0; 2], |at| (at.row.0 + at.col.0) % 2 == 0)?;
    /// assert_eq!(checks, grid!('*'; "*.*", ".*."));
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    ///
    /// # Errors
    /// If the storage is shorter than [`Size::words`].
    pub fn from_fn(
        size: Size,
        storage: S,
        mut test: impl FnMut(Cell) -> bool,
    ) -> Result<Self, NoRoom> {
        let mut grid = Self::unfilled(size, storage)?;
        for (row, words) in (0..).zip(grid.word_rows_mut()) {
            let mut left = 0;
            for word in words {
                let width = (size.cols() - left).min(Word::BITS);
                *word = (0..width).fold(0, |cells, bit| {
                    cells | Word::from(test(Cell::new(Row(row), Col(left + bit)))) << bit
                });
                left += width;
            }
        }
        Ok(grid)
    }

    /// The grid of the entries that pass `test`, from a slice with one a cell, row after row.
    ///
    /// ```
    /// use grelha_core::{Grid, Size, grid};
    ///
    /// let odds: [u8; 6] = [250, 3, 90, 0, 201, 255];
    /// let walls = Grid::from_slice(Size::of::<2, 3>(), [0; 2], &odds, |odds| odds > 200)?;
    /// assert_eq!(walls, grid!('*'; "*..", ".**"));
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    ///
    /// # Errors
    /// If the storage is shorter than [`Size::words`], or `entries` than [`Size::area`].
    pub fn from_slice<T: Copy>(
        size: Size,
        storage: S,
        entries: &[T],
        test: impl Fn(T) -> bool,
    ) -> Result<Self, NoRoom> {
        let mut entries = entries.get(..size.area()).ok_or(NoRoom)?;
        let mut grid = Self::unfilled(size, storage)?;
        let mut left_in_row = 0;
        for word in grid.words_mut() {
            if left_in_row == 0 {
                left_in_row = size.cols() as usize;
            }
            let width = left_in_row.min(WORD_BITS);
            let (own, rest) = entries.split_at_checked(width).ok_or(NoRoom)?;
            *word = pack(own, &test);
            (entries, left_in_row) = (rest, left_in_row - width);
        }
        Ok(grid)
    }

    /// A grid whose every word the caller is about to write.
    fn unfilled(size: Size, storage: S) -> Result<Self, NoRoom> {
        let fits = size.words() <= storage.as_ref().len();
        fits.then_some(Self { size, storage }).ok_or(NoRoom)
    }
}

/// A bit for each of up to a word of `entries`.
#[inline(never)]
fn pack<T: Copy>(entries: &[T], test: impl Fn(T) -> bool) -> Word {
    let (eights, rest) = entries.as_chunks::<8>();
    let mut cells = 0;
    for &entry in rest.iter().rev() {
        cells = cells << 1 | Word::from(test(entry));
    }
    for eight in eights.iter().rev() {
        cells <<= 8;
        eight_times(
            #[inline(always)]
            |nth| cells += Word::from(test(eight[nth])) << nth,
        );
    }
    cells
}

impl<S: Copy> Maze<S> {
    /// [`Maze::from_planes`], for a `const` or a `static`. It is `None` if they differ in size.
    ///
    /// ```
    /// use grelha_core::{Cell, Heading, Maze, MazeRef, Topology, grid};
    ///
    /// static BEND: MazeRef = {
    ///     let (west, north) = (grid!('o'; ".o", ".."), grid!('o'; "..", ".o"));
    ///     Maze::const_from_planes(west, north, Topology::Bounded).unwrap()
    /// };
    /// assert!(BEND.is_open(Cell::ORIGIN, Heading::East));
    /// ```
    pub const fn const_from_planes(
        west: Grid<S>,
        north: Grid<S>,
        topology: Topology,
    ) -> Option<Self> {
        if west.size.must_be(north.size).is_err() {
            return None;
        }
        Some(Self {
            west,
            north,
            topology,
        })
    }
}

impl<const N: usize> Maze<[Word; N]> {
    /// [`Maze::walled`], for a `const` or a `static`. It is `None` if `N` is less than
    /// [`Size::words`].
    pub const fn const_walled(size: Size, topology: Topology) -> Option<Self> {
        match Grid::const_new(size) {
            Some(plane) => Self::const_from_planes(plane, plane, topology),
            None => None,
        }
    }

    /// [`Maze::open`], for a `const` or a `static`. It is `None` if `N` is less than
    /// [`Size::words`].
    pub const fn const_open(size: Size, topology: Topology) -> Option<Self> {
        let Some(mut plane) = Grid::<[Word; N]>::const_new(size) else {
            return None;
        };
        let (mut index, mut in_row) = (0, 0);
        while index < size.words() && index < N {
            (plane.storage[index], in_row) = if in_row + 1 == size.row_words() {
                (size.last_word_cells(), 0)
            } else {
                (Word::MAX, in_row + 1)
            };
            index += 1;
        }
        Self::const_from_planes(plane, plane, topology)
    }
}

impl<S: AsRef<[Word]>> Maze<S> {
    /// The maze that two stores already hold, as [`Maze::words`] gave them.
    ///
    /// # Errors
    /// As for [`Grid::from_words`].
    pub fn from_words(
        size: Size,
        topology: Topology,
        [west, north]: [S; 2],
    ) -> Result<Self, WordsError> {
        Ok(Self {
            west: Grid::from_words(size, west)?,
            north: Grid::from_words(size, north)?,
            topology,
        })
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Maze<S> {
    /// The maze whose open ways pass `is_open`, which is asked about west and north from each cell.
    ///
    /// ```
    /// use grelha_core::{Cell, Heading, Maze, Size, Topology};
    ///
    /// // A byte a cell, with a bit for each wall, clockwise from north.
    /// const SIZE: Size = Size::of::<1, 3>();
    /// let walls = [0b1101, 0b0111, 0b1111];
    /// let maze = Maze::from_fn(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2], |cell, way| {
    ///     SIZE.index(cell).is_ok_and(|index| walls[index] >> way as u8 & 1 == 0)
    /// })?;
    /// assert!(maze.is_open(Cell::ORIGIN, Heading::East));
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    ///
    /// # Errors
    /// If a store is shorter than [`Size::words`].
    pub fn from_fn(
        size: Size,
        topology: Topology,
        [west, north]: [S; 2],
        mut is_open: impl FnMut(Cell, Heading) -> bool,
    ) -> Result<Self, NoRoom> {
        Ok(Self {
            west: Grid::from_fn(size, west, |cell| is_open(cell, Heading::West))?,
            north: Grid::from_fn(size, north, |cell| is_open(cell, Heading::North))?,
            topology,
        })
    }
}
