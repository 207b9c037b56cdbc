//! A rectangle of bits in storage that the caller owns.
//!
//! Rows follow one another. Each starts on a new word, lowest bit first, and is padded with zeros:
//!
//! ```text
//!           word 0             word 1
//! row 0   [ c0 c1 ... c63 ]  [ c64 c65 0 0 ... 0 ]
//! row 1   [ c0 c1 ... c63 ]  [ c64 c65 0 0 ... 0 ]
//! ```

use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

use crate::machine::word::ones_of;
use crate::{Cell, Col, NoRoom, Outside, Row, Size, Word};

/// A grid of one bit a cell, over an array, a slice or a `Vec` of [`Word`]s.
///
/// ```
/// use grelha_core::{Cell, Col, Grid, Row, Size};
///
/// const SIZE: Size = Size::of::<4, 100>();
/// let mut grid = Grid::new(SIZE, [0; SIZE.words()])?;
/// grid.set(Cell::new(Row(1), Col(70)), true)?;
/// assert_eq!(grid.count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Grid<S> {
    pub(super) size: Size,
    /// At least `size.words()` long. The padding after each row is always zero.
    pub(super) storage: S,
}

/// A grid that borrows its words.
pub type GridRef<'a> = Grid<&'a [Word]>;

/// A grid that borrows its words and may change them.
pub type GridMut<'a> = Grid<&'a mut [Word]>;

impl<S> Grid<S> {
    /// Its rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Gives the storage back.
    pub fn into_storage(self) -> S {
        self.storage
    }

    /// The word that holds `cell`, and the cell's bit in it.
    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, Word)> {
        self.size.contains(cell).then(|| self.size.locate(cell))
    }

    /// Where the words of `row` start, if there is such a row.
    #[inline]
    fn row_start(&self, row: Row) -> Option<usize> {
        (row.0 < self.size.rows()).then(|| row.0 as usize * self.size.row_words())
    }
}

impl<S: AsRef<[Word]>> Grid<S> {
    /// Borrows the grid.
    #[inline]
    pub fn view(&self) -> GridRef<'_> {
        Grid {
            size: self.size,
            storage: self.words(),
        }
    }

    /// Whether `cell` is set. A cell outside the grid is not.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.locate(cell).is_some_and(|(index, bit)| {
            self.storage
                .as_ref()
                .get(index)
                .is_some_and(|word| word & bit != 0)
        })
    }

    /// How many cells are set.
    pub fn count(&self) -> usize {
        self.words()
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// The cells that are set, row after row.
    pub fn ones(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..).zip(self.word_rows()).flat_map(|(row, words)| {
            (0..).zip(words).flat_map(move |(index, &word)| {
                ones_of(word).map(move |bit| Cell::new(Row(row), Col(index * Word::BITS + bit)))
            })
        })
    }

    /// Its [`Size::words`] words. Their layout is the same in every release.
    ///
    /// Rows follow one another from the top, each in [`Size::row_words`] words. Column `c` is bit
    /// `c % Word::BITS` of the row's word `c / Word::BITS`, and the bits after the last are zero.
    #[inline]
    pub fn words(&self) -> &[Word] {
        self.storage
            .as_ref()
            .get(..self.size.words())
            .unwrap_or_default()
    }

    /// The words of `row`, or `None` below the last.
    #[inline]
    pub(crate) fn row_words(&self, row: Row) -> Option<&[Word]> {
        self.storage
            .as_ref()
            .get(self.row_start(row)?..)?
            .get(..self.size.row_words())
    }

    /// The words of each row in turn.
    #[inline]
    pub(crate) fn word_rows(&self) -> core::slice::Chunks<'_, Word> {
        self.words().chunks(self.size.row_words().max(1))
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// A grid with no cell set, in the first [`Size::words`] words of `storage`.
    ///
    /// # Errors
    /// If the storage is shorter than that.
    pub fn new(size: Size, mut storage: S) -> Result<Self, NoRoom> {
        storage
            .as_mut()
            .get_mut(..size.words())
            .ok_or(NoRoom)?
            .fill(0);
        Ok(Self { size, storage })
    }

    /// Borrows the grid to change it.
    #[inline]
    pub fn view_mut(&mut self) -> GridMut<'_> {
        Grid {
            size: self.size,
            storage: self.words_mut(),
        }
    }

    /// Sets or clears `cell`.
    ///
    /// # Errors
    /// If it lies outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) -> Result<(), Outside> {
        let (index, bit) = self.locate(cell).ok_or(Outside(cell))?;
        let word = self.storage.as_mut().get_mut(index).ok_or(Outside(cell))?;
        *word = if value { *word | bit } else { *word & !bit };
        Ok(())
    }

    /// Sets or clears every cell.
    pub fn fill(&mut self, value: bool) {
        self.words_mut().fill(0);
        if value {
            self.invert();
        }
    }

    /// Flips every cell: a map of obstacles becomes a map of passable cells.
    #[inline(always)]
    pub fn invert(&mut self) {
        self.words_mut().iter_mut().for_each(|word| *word = !*word);
        self.clear_padding();
    }

    /// All the words. The caller keeps the padding zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [Word] {
        self.storage
            .as_mut()
            .get_mut(..self.size.words())
            .unwrap_or_default()
    }

    /// The words of `row`, or `None` below the last. The caller keeps the padding zero.
    #[inline]
    pub(crate) fn row_words_mut(&mut self, row: Row) -> Option<&mut [Word]> {
        let start = self.row_start(row)?;
        self.storage
            .as_mut()
            .get_mut(start..)?
            .get_mut(..self.size.row_words())
    }

    /// The words of each row in turn. The caller keeps the padding zero.
    #[inline]
    pub(crate) fn word_rows_mut(&mut self) -> core::slice::ChunksMut<'_, Word> {
        let row_words = self.size.row_words().max(1);
        self.words_mut().chunks_mut(row_words)
    }

    /// Zeroes the padding after a write of whole words.
    #[inline]
    pub(crate) fn clear_padding(&mut self) {
        clear_padding(self.size, self.words_mut());
    }
}

/// Takes the size by value, so that the compiler still knows a constant one afterwards.
fn clear_padding(size: Size, words: &mut [Word]) {
    let cells_in_last_word = size.last_word_cells();
    for last in words
        .chunks_mut(size.row_words().max(1))
        .filter_map(<[Word]>::last_mut)
    {
        *last &= cells_in_last_word;
    }
}

impl<'a> GridRef<'a> {
    /// All the words, for as long as they are borrowed.
    #[inline]
    pub(crate) fn into_words(self) -> &'a [Word] {
        self.storage.get(..self.size.words()).unwrap_or_default()
    }
}

impl<S: AsRef<[Word]>, T: AsRef<[Word]>> PartialEq<Grid<T>> for Grid<S> {
    fn eq(&self, other: &Grid<T>) -> bool {
        self.size == other.size && self.words() == other.words()
    }
}

impl<S: AsRef<[Word]>> Eq for Grid<S> {}

impl<S: AsRef<[Word]>> Hash for Grid<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.words()).hash(state);
    }
}

/// Draws the grid, `*` for a set cell and `.` for a clear one.
impl<S: AsRef<[Word]>> fmt::Debug for Grid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} grid", self.size)?;
        self.size.cells().try_for_each(|cell| {
            if cell.col == Col(0) {
                f.write_char('\n')?;
            }
            f.write_char(if self.get(cell) { '*' } else { '.' })
        })
    }
}
