//! Shifting, flipping and turning a whole grid.

use core::mem;

use super::bits::{Grid, GridMut};
use super::cell::Heading;
use super::parts::fill;
use super::rect::Offset;
use super::size::SizeMismatch;
use super::span::window;
use crate::Word;
use crate::machine::word::WORD_BITS;

impl<S: AsRef<[Word]>> Grid<S> {
    /// Writes to `target` this grid, turned so that its top faces `heading`.
    ///
    /// ```
    /// use grelha_core::{Grid, Heading, grid};
    ///
    /// let piece = grid!('*'; "***", "*..");
    /// let mut turned = Grid::new(piece.size().transposed(), [0; 3])?;
    /// piece.turn_into(Heading::East, &mut turned)?;
    /// assert_eq!(turned, grid!('*'; "**", ".*", ".*"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `target` is not the size of the turned grid.
    pub fn turn_into(
        &self,
        heading: Heading,
        target: &mut Grid<impl AsRef<[Word]> + AsMut<[Word]>>,
    ) -> Result<(), SizeMismatch> {
        match heading {
            Heading::North | Heading::South => target.copy_from(self)?,
            Heading::East | Heading::West => self.transpose_into(target)?,
        }
        if matches!(heading, Heading::East | Heading::South) {
            target.flip_left_to_right();
        }
        if matches!(heading, Heading::South | Heading::West) {
            target.flip_top_to_bottom();
        }
        Ok(())
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// Moves every cell by `offset`. Those that leave are lost, and those that enter are clear.
    ///
    /// ```
    /// use grelha_core::{Grid, Offset, Size, grid};
    ///
    /// let mut map = Grid::from_words(Size::of::<2, 3>(), [0b011, 0b100])?;
    /// map.shift(Offset { down: 1, right: -1 });
    /// assert_eq!(map, grid!('*'; "...", "*.."));
    /// # Ok::<(), grelha_core::WordsError>(())
    /// ```
    pub fn shift(&mut self, offset: Offset) {
        shift(self.view_mut(), offset);
    }

    /// Reverses the order of the columns.
    pub fn flip_left_to_right(&mut self) {
        flip_left_to_right(self.view_mut());
    }

    /// Reverses the order of the rows.
    pub fn flip_top_to_bottom(&mut self) {
        let stride = self.size.row_words();
        let mut rest = self.words_mut();
        while let Some((top, below)) = rest.split_at_mut_checked(stride)
            && let Some((between, bottom)) =
                below.split_at_mut_checked(below.len().wrapping_sub(stride))
        {
            (top.iter_mut().zip(bottom)).for_each(|(top, bottom)| mem::swap(top, bottom));
            rest = between;
        }
    }
}

fn shift(mut grid: GridMut<'_>, Offset { down, right }: Offset) {
    let size = grid.size;
    if down.unsigned_abs() >= size.rows() || right.unsigned_abs() >= size.cols() {
        return grid.fill(false);
    }
    let words = down as isize * size.row_words() as isize;
    slide(grid.words_mut(), words, right as isize);
    // The columns that entered hold what left the neighbouring rows.
    let (cols, entered) = (size.cols() as usize, right.unsigned_abs() as usize);
    let first = if right < 0 { cols - entered } else { 0 };
    let rows = 0..size.rows() as usize;
    fill(grid.view_mut(), rows, first..first + entered, false);
    grid.clear_padding();
}

fn flip_left_to_right(mut grid: GridMut<'_>) {
    for row in grid.word_rows_mut() {
        row.reverse();
        row.iter_mut().for_each(|word| *word = word.reverse_bits());
    }
    // Each row now starts with its padding, which becomes that of the row above.
    let padding = (grid.size.cols() as usize).wrapping_neg() % WORD_BITS;
    slide(grid.words_mut(), 0, -(padding as isize));
}

/// Moves `words`, as one string of bits, towards their end by so many words and so many more bits.
fn slide(words: &mut [Word], by_words: isize, by_bits: isize) {
    let forwards = by_words + by_bits.div_euclid(WORD_BITS as isize) >= 0;
    for step in 0..words.len() {
        // No word is written before it has been read.
        let index = if forwards {
            words.len() - 1 - step
        } else {
            step
        };
        let cells = window(words, index.wrapping_add_signed(-by_words), -by_bits);
        if let Some(word) = words.get_mut(index) {
            *word = cells;
        }
    }
}
