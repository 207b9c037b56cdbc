//! Grids of one size as sets of cells.

use super::bits::Grid;
use super::size::SizeMismatch;
use crate::Word;

/// Each of these fails, and changes nothing, if the two grids differ in size.
///
/// ```
/// use grelha_core::{Grid, Size, grid};
///
/// let mut cells = Grid::new(Size::of::<1, 4>(), [0; 1])?;
/// cells.copy_from(&grid!('*'; "**.."))?;
/// cells.xor(&grid!('*'; ".**."))?;
/// assert_eq!(cells, grid!('*'; "*.*."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// Takes every cell from `other`.
    pub fn copy_from(&mut self, other: &Grid<impl AsRef<[Word]>>) -> Result<(), SizeMismatch> {
        self.combine(other, |_, theirs| theirs)
    }

    /// Keeps the cells that are set in `other` too.
    pub fn and(&mut self, other: &Grid<impl AsRef<[Word]>>) -> Result<(), SizeMismatch> {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    /// Sets the cells that are set in `other`.
    pub fn or(&mut self, other: &Grid<impl AsRef<[Word]>>) -> Result<(), SizeMismatch> {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    /// Flips the cells that are set in `other`.
    pub fn xor(&mut self, other: &Grid<impl AsRef<[Word]>>) -> Result<(), SizeMismatch> {
        self.combine(other, |ours, theirs| ours ^ theirs)
    }

    /// Clears the cells that are set in `other`.
    pub fn and_not(&mut self, other: &Grid<impl AsRef<[Word]>>) -> Result<(), SizeMismatch> {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// `rule` keeps two clear cells clear, and so the padding.
    #[inline]
    fn combine(
        &mut self,
        other: &Grid<impl AsRef<[Word]>>,
        rule: impl Fn(Word, Word) -> Word,
    ) -> Result<(), SizeMismatch> {
        self.size.must_be(other.size)?;
        for (ours, &theirs) in self.words_mut().iter_mut().zip(other.words()) {
            *ours = rule(*ours, theirs);
        }
        Ok(())
    }
}
