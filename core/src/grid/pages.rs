//! Display pages: eight rows in a byte a column.
//!
//! A block is a word of each of the eight rows. Once its squares of 8 by 8 have been transposed,
//! byte `j` of word `k` is the page's column `8 * j + k`.

use core::array;

use super::bits::{GridMut, GridRef};
use super::rect::Overlap;
use super::size::Size;
use super::span::window;
use super::transpose::transpose_eights;
use super::unroll::eight_times;
use crate::Word;
use crate::machine::word::{WORD_BITS, WORD_BYTES, low_bits};

/// Reads `pixels`, which are the size of `grid`.
pub(super) fn load(mut grid: GridMut<'_>, pixels: &[u8]) {
    let (stride, cols) = (grid.size.row_words(), grid.size.cols() as usize);
    let (words, mut first) = (grid.words_mut(), 0);
    for page in pixels.chunks(cols.max(1)) {
        let (blocks, rest) = page.as_chunks();
        for (index, columns) in (first..).zip(blocks) {
            load_block(columns, words, index, stride);
        }
        if !rest.is_empty() {
            let mut columns = [0; WORD_BITS];
            (columns.iter_mut().zip(rest)).for_each(|(column, &byte)| *column = byte);
            load_block(&columns, words, first + blocks.len(), stride);
        }
        first += 8 * stride;
    }
}

/// Fills `pixels`, which are the size of `grid`.
pub(super) fn store(grid: GridRef<'_>, pixels: &mut [u8]) {
    let (stride, cols) = (grid.size.row_words(), grid.size.cols() as usize);
    let (words, mut first) = (grid.words(), 0);
    for page in pixels.chunks_mut(cols.max(1)) {
        let (blocks, rest) = page.as_chunks_mut();
        for (index, columns) in (first..).zip(&mut *blocks) {
            store_block(words, index, stride, columns);
        }
        if !rest.is_empty() {
            let mut columns = [0; WORD_BITS];
            store_block(words, first + blocks.len(), stride, &mut columns);
            (rest.iter_mut().zip(&columns)).for_each(|(byte, &column)| *byte = column);
        }
        first += 8 * stride;
    }
}

/// Writes some rows and columns of `pixels`, which are the size of `screen`.
pub(super) fn patch(
    grid: GridRef<'_>,
    [rows, cols]: [Overlap; 2],
    pixels: &mut [u8],
    screen: Size,
) {
    let first_col = cols.target.start as isize + cols.to_source;
    for page in rows.target.start / 8..rows.target.end.div_ceil(8) {
        let top = page * 8;
        let kept =
            low_bits(rows.target.start.saturating_sub(top)) | !low_bits(rows.target.end - top);
        let sources: [_; 8] =
            array::from_fn(|row| (grid.row_words(rows.source_row(top + row))).unwrap_or_default());
        let start = page * screen.cols() as usize;
        let bytes = pixels.get_mut(start + cols.target.start..start + cols.target.end);
        for (index, bytes) in bytes.unwrap_or_default().chunks_mut(WORD_BITS).enumerate() {
            let block = sources.map(|words| window(words, index, first_col));
            let mut columns = [0; WORD_BITS];
            store_block(&block, 0, 1, &mut columns);
            for (byte, &column) in bytes.iter_mut().zip(&columns) {
                *byte = column ^ (column ^ *byte) & kept as u8;
            }
        }
    }
}

/// Writes the block that starts at word `index`. Its rows below the last are dropped.
#[inline(never)]
fn load_block(columns: &[u8; WORD_BITS], words: &mut [Word], mut index: usize, stride: usize) {
    let mut block = [0; 8];
    eight_times(
        #[inline(always)]
        |row| {
            eight_times(
                #[inline(always)]
                |byte| {
                    if byte < WORD_BYTES {
                        block[row] |= Word::from(columns[8 * byte + row]) << (8 * byte);
                    }
                },
            );
        },
    );
    transpose_eights(&mut block);
    eight_times(
        #[inline(always)]
        |row| {
            if let Some(word) = words.get_mut(index) {
                *word = block[row];
            }
            index += stride;
        },
    );
}

/// Reads the block that starts at word `index`. Its rows below the last are clear.
#[inline(never)]
fn store_block(words: &[Word], mut index: usize, stride: usize, columns: &mut [u8; WORD_BITS]) {
    let mut block = [0; 8];
    eight_times(
        #[inline(always)]
        |row| {
            block[row] = words.get(index).copied().unwrap_or(0);
            index += stride;
        },
    );
    transpose_eights(&mut block);
    eight_times(
        #[inline(always)]
        |row| {
            eight_times(
                #[inline(always)]
                |byte| {
                    if byte < WORD_BYTES {
                        columns[8 * byte + row] = (block[row] >> (8 * byte)) as u8;
                    }
                },
            );
        },
    );
}
