//! Swaps rows and columns, a square of a word's side at a time.

use core::array;

use super::bits::{Grid, GridMut, GridRef};
use super::size::SizeMismatch;
use crate::Word;
use crate::machine::vector;
use crate::machine::word::WORD_BITS;

impl<S: AsRef<[Word]>> Grid<S> {
    /// Writes to `target` this grid with its rows as columns.
    ///
    /// ```
    /// use grelha_core::{Grid, grid};
    ///
    /// let wide = grid!('*'; "**.", "..*");
    /// let mut tall = Grid::new(wide.size().transposed(), [0; 3])?;
    /// wide.transpose_into(&mut tall)?;
    /// assert_eq!(tall, grid!('*'; "*.", "*.", ".*"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the size of `target` is not [`Size::transposed`](crate::Size::transposed).
    pub fn transpose_into(
        &self,
        target: &mut Grid<impl AsRef<[Word]> + AsMut<[Word]>>,
    ) -> Result<(), SizeMismatch> {
        target.size.must_be(self.size.transposed())?;
        target.fill(false);
        merge(self.view(), &mut target.view_mut());
        Ok(())
    }
}

/// Sets each cell of `target` whose mirror image is set in `source`, which has the transposed size.
pub(crate) fn merge(source: GridRef<'_>, target: &mut GridMut<'_>) {
    let (source_stride, target_stride) = (source.size.row_words(), target.size.row_words());
    let (source, target) = (source.words(), target.words_mut());
    for target_word in 0..target_stride {
        let band = source.get(target_word * WORD_BITS * source_stride..);
        for source_word in 0..source_stride {
            let mut square = gather(band.unwrap_or_default(), source_stride, source_word);
            if square.iter().all(|&word| word == 0) {
                continue;
            }
            transpose_square(&mut square);
            for (row, cells) in (source_word * WORD_BITS..).zip(square) {
                if let Some(word) = target.get_mut(row * target_stride + target_word) {
                    *word |= cells;
                }
            }
        }
    }
}

/// The square at `word` in the first rows of `band`, blank where that ends early.
pub(crate) fn gather(band: &[Word], stride: usize, word: usize) -> [Word; WORD_BITS] {
    array::from_fn(|row| band.get(row * stride + word).copied().unwrap_or(0))
}

/// Swaps the top right and bottom left quarters of `square`, then those of each quarter.
pub(crate) fn transpose_square(square: &mut [Word; WORD_BITS]) {
    vector::run(
        #[inline(always)]
        || {
            swap_quarters::<32>(square);
            swap_quarters::<16>(square);
            swap_quarters::<8>(square);
            swap_quarters::<4>(square);
            swap_quarters::<2>(square);
            swap_quarters::<1>(square);
        },
    );
}

/// Transposes each of the squares of 8 by 8 that stand side by side in eight rows.
#[inline(always)]
pub(super) fn transpose_eights([a, b, c, d, e, f, g, h]: &mut [Word; 8]) {
    // Each four is finished before the other, so that it stays in a small processor's registers.
    swap_runs::<1>(a, b);
    swap_runs::<1>(c, d);
    swap_runs::<2>(a, c);
    swap_runs::<2>(b, d);
    swap_runs::<1>(e, f);
    swap_runs::<1>(g, h);
    swap_runs::<2>(e, g);
    swap_runs::<2>(f, h);
    swap_runs::<4>(a, e);
    swap_runs::<4>(b, f);
    swap_runs::<4>(c, g);
    swap_runs::<4>(d, h);
}

/// Does nothing if a quarter's side, `HALF`, is a whole word.
#[inline(always)]
fn swap_quarters<const HALF: usize>(square: &mut [Word; WORD_BITS]) {
    for [upper, lower] in square.as_chunks_mut::<HALF>().0.as_chunks_mut().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            swap_runs::<HALF>(upper, lower);
        }
    }
}

/// Swaps the second, fourth... runs of `RUN` cells in `upper` with the first, third... in `lower`.
#[inline(always)]
fn swap_runs<const RUN: usize>(upper: &mut Word, lower: &mut Word) {
    let Some(unit) = Word::checked_shl(1, RUN as u32) else {
        return;
    };
    let odd_runs = Word::MAX / (unit + 1);
    let differing = (*upper >> RUN ^ *lower) & odd_runs;
    *upper ^= differing << RUN;
    *lower ^= differing;
}
