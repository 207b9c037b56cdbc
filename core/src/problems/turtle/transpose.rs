//! Swaps rows and columns, a square of a word's side at a time.

use core::array;

use crate::machine::vector;
use crate::machine::word::WORD_BITS;
use crate::{Cell, Col, GridMut, GridRef, Row, Size, Word};

pub(super) const fn size(size: Size) -> Size {
    match Size::new(size.cols(), size.rows()) {
        Ok(transposed) => transposed,
        // The area is the same, so it cannot be refused.
        Err(_) => size,
    }
}

#[inline]
pub(super) const fn cell(cell: Cell) -> Cell {
    Cell::new(Row(cell.col.0), Col(cell.row.0))
}

/// Sets each cell of `target` whose mirror image is set in `source`, which has the transposed size.
pub(super) fn merge(source: GridRef<'_>, target: &mut GridMut<'_>) {
    let (source_stride, target_stride) = (source.size().row_words(), target.size().row_words());
    let target = target.words_mut();
    for (target_word, band) in source.words().chunks(source_stride * WORD_BITS).enumerate() {
        let target_bands = target.chunks_mut(target_stride * WORD_BITS);
        for (source_word, target_band) in target_bands.enumerate() {
            let mut square = gather(band, source_stride, source_word);
            if square.iter().any(|&word| word != 0) {
                flip(&mut square);
                let column = target_band.iter_mut().skip(target_word);
                for (word, cells) in column.step_by(target_stride).zip(square) {
                    *word |= cells;
                }
            }
        }
    }
}

/// The square at `word` in a band of rows, blank where the band ends early.
pub(super) fn gather(band: &[Word], stride: usize, word: usize) -> [Word; WORD_BITS] {
    array::from_fn(|row| band.get(row * stride + word).copied().unwrap_or(0))
}

/// Transposes a square: swaps its top right and bottom left quarters, then those of each quarter.
pub(super) fn flip(square: &mut [Word; WORD_BITS]) {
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

/// Does nothing if a quarter's side, `HALF`, is a whole word.
#[inline(always)]
fn swap_quarters<const HALF: usize>(square: &mut [Word; WORD_BITS]) {
    let Some(unit) = Word::checked_shl(1, HALF as u32) else {
        return;
    };
    // Runs of `HALF` ones and `HALF` zeros in turn.
    let left_halves = Word::MAX / (unit + 1);
    for rows in square.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = rows.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> HALF ^ *lower) & left_halves;
            *upper ^= differing << HALF;
            *lower ^= differing;
        }
    }
}
