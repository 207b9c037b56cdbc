//! Rows as `bitvec` slices, on the targets where that crate builds.

use bitvec::order::Lsb0;
use bitvec::slice::BitSlice;

use super::bits::Grid;
use super::cell::Row;
use crate::Word;

impl<S: AsRef<[Word]>> Grid<S> {
    /// The cells of `row`, or `None` below the last.
    ///
    /// It is missing where `bitvec` does not build, as on `riscv32imafc` and Xtensa.
    pub fn row(&self, row: Row) -> Option<&BitSlice<Word, Lsb0>> {
        BitSlice::try_from_slice(self.row_words(row)?)
            .ok()?
            .get(..self.size.cols() as usize)
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// The cells of `row`, to change, or `None` below the last. It is missing where [`Grid::row`] is.
    ///
    /// ```
    /// use grelha_core::{Grid, Row, Size};
    ///
    /// let mut grid = Grid::new(Size::of::<4, 30>(), [0; 4])?;
    /// grid.row_mut(Row(3)).unwrap()[10..20].fill(true);
    /// assert_eq!(grid.count(), 10);
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    pub fn row_mut(&mut self, row: Row) -> Option<&mut BitSlice<Word, Lsb0>> {
        let cols = self.size.cols() as usize;
        BitSlice::try_from_slice_mut(self.row_words_mut(row)?)
            .ok()?
            .get_mut(..cols)
    }
}
