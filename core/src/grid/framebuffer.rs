//! Moving a grid from and to the bytes of a 1-bit framebuffer.

use core::convert::identity;

use super::bits::{Grid, GridMut, GridRef};
use super::pages;
use super::rect::{Offset, Overlap, Rect};
use super::span::{masks, window};
use crate::machine::word::WORD_BYTES;
use crate::{NoRoom, Size, Word};

/// How a 1-bit framebuffer packs its pixels into bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PixelOrder {
    /// Row after row, each padded to a byte, the leftmost pixel in the highest bit, as in PBM.
    RowsHighBitFirst,
    /// Row after row, each padded to a byte, the leftmost pixel in the lowest bit, as in XBM.
    RowsLowBitFirst,
    /// Pages of eight rows. A byte is one column of a page, the top pixel in the lowest bit, as
    /// on an SSD1306.
    Pages,
}

impl PixelOrder {
    /// The length of a framebuffer of `size` pixels.
    pub const fn bytes(self, size: Size) -> usize {
        match self {
            Self::RowsHighBitFirst | Self::RowsLowBitFirst => {
                size.rows() as usize * size.row_bytes()
            }
            Self::Pages => (size.rows() as usize).div_ceil(8) * size.cols() as usize,
        }
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// Replaces every cell with the pixel of a framebuffer of the same size.
    ///
    /// ```
    /// use grelha_core::{Grid, PixelOrder, Size, grid};
    ///
    /// const SIZE: Size = Size::of::<2, 4>();
    /// let mut screen = Grid::new(SIZE, [0; SIZE.words()])?;
    /// screen.load(&[0b1100_0000, 0b0001_0000], PixelOrder::RowsHighBitFirst)?;
    /// assert_eq!(screen, grid!('*'; "**..", "...*"));
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    ///
    /// # Errors
    /// If `pixels` is shorter than [`PixelOrder::bytes`]. The grid is then unchanged.
    #[inline]
    pub fn load(&mut self, pixels: &[u8], order: PixelOrder) -> Result<(), NoRoom> {
        let pixels = pixels.get(..order.bytes(self.size)).ok_or(NoRoom)?;
        let grid = self.view_mut();
        match order {
            PixelOrder::RowsHighBitFirst => load_rows(grid, pixels, reverse_each_byte),
            PixelOrder::RowsLowBitFirst => load_rows(grid, pixels, identity),
            PixelOrder::Pages => pages::load(grid, pixels),
        }
        Ok(())
    }
}

impl<S: AsRef<[Word]>> Grid<S> {
    /// Writes every cell to a framebuffer of the same size. Its padding becomes zero.
    ///
    /// ```
    /// use grelha_core::{PixelOrder, grid};
    ///
    /// let mut page = [0; 3];
    /// grid!('*'; "**.", ".**").store(&mut page, PixelOrder::Pages)?;
    /// assert_eq!(page, [0b01, 0b11, 0b10]);
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    ///
    /// # Errors
    /// If `pixels` is shorter than [`PixelOrder::bytes`]. It is then unchanged.
    #[inline]
    pub fn store(&self, pixels: &mut [u8], order: PixelOrder) -> Result<(), NoRoom> {
        let pixels = pixels.get_mut(..order.bytes(self.size)).ok_or(NoRoom)?;
        match order {
            PixelOrder::RowsHighBitFirst => store_rows(self.view(), pixels, reverse_each_byte),
            PixelOrder::RowsLowBitFirst => store_rows(self.view(), pixels, identity),
            PixelOrder::Pages => pages::store(self.view(), pixels),
        }
        Ok(())
    }

    /// Writes `part` of the grid at `to` in a framebuffer of `screen` pixels, and changes no other.
    ///
    /// What lies outside the grid or the screen is left out. With a screen of eight rows, a
    /// display is sent a page at a time, and needs no framebuffer.
    ///
    /// ```
    /// use grelha_core::{Offset, PixelOrder, Size, grid};
    ///
    /// let (icon, screen) = (grid!('*'; "*.*"), Size::of::<2, 8>());
    /// let (mut pixels, order) = ([0xff; 2], PixelOrder::RowsHighBitFirst);
    /// icon.store_rect(icon.size().into(), &mut pixels, order, screen, Offset { down: 1, right: 2 })?;
    /// assert_eq!(pixels, [0xff, 0b1110_1111]);
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    ///
    /// # Errors
    /// If `pixels` is shorter than [`PixelOrder::bytes`] of `screen`. It is then unchanged.
    #[inline]
    pub fn store_rect(
        &self,
        part: Rect,
        pixels: &mut [u8],
        order: PixelOrder,
        screen: Size,
        to: Offset,
    ) -> Result<(), NoRoom> {
        let pixels = pixels.get_mut(..order.bytes(screen)).ok_or(NoRoom)?;
        let Some(overlap) = Overlap::of(self.size, part, screen, to) else {
            return Ok(());
        };
        let grid = self.view();
        match order {
            PixelOrder::RowsHighBitFirst => {
                patch_rows(grid, overlap, pixels, screen, reverse_each_byte);
            }
            PixelOrder::RowsLowBitFirst => patch_rows(grid, overlap, pixels, screen, identity),
            PixelOrder::Pages => pages::patch(grid, overlap, pixels, screen),
        }
        Ok(())
    }
}

fn load_rows(mut grid: GridMut<'_>, pixels: &[u8], reorder: impl Fn(Word) -> Word) {
    let mut rows = pixels.chunks(grid.size.row_bytes().max(1));
    for words in grid.word_rows_mut() {
        let mut bytes = rows.next().unwrap_or_default();
        for word in words {
            *word = reorder(read_word(bytes));
            bytes = bytes.get(WORD_BYTES..).unwrap_or_default();
        }
    }
    grid.clear_padding();
}

fn store_rows(grid: GridRef<'_>, pixels: &mut [u8], reorder: impl Fn(Word) -> Word) {
    let mut rows = pixels.chunks_mut(grid.size.row_bytes().max(1));
    for words in grid.word_rows() {
        let mut bytes = rows.next().unwrap_or_default();
        for &word in words {
            write_word(bytes, reorder(word));
            bytes = bytes.get_mut(WORD_BYTES..).unwrap_or_default();
        }
    }
}

fn patch_rows(
    grid: GridRef<'_>,
    [rows, cols]: [Overlap; 2],
    pixels: &mut [u8],
    screen: Size,
    reorder: impl Fn(Word) -> Word,
) {
    for row in rows.target.clone() {
        let words = grid.row_words(rows.source_row(row)).unwrap_or_default();
        for (index, mask) in masks(&cols.target) {
            // The word may run on into the next row, whose pixels the mask keeps.
            let start = row * screen.row_bytes() + index * WORD_BYTES;
            let bytes = pixels.get_mut(start..).unwrap_or_default();
            let old = reorder(read_word(bytes));
            let new = old ^ (old ^ window(words, index, cols.to_source)) & mask;
            write_word(bytes, reorder(new));
        }
    }
}

#[inline]
fn reverse_each_byte(word: Word) -> Word {
    word.reverse_bits().swap_bytes()
}

/// The word at the start of `bytes`, which may end before it does.
#[inline(always)]
fn read_word(bytes: &[u8]) -> Word {
    match bytes.first_chunk() {
        Some(whole) => Word::from_le_bytes(*whole),
        None => (bytes.iter()).rfold(0, |word, &byte| word << 8 | Word::from(byte)),
    }
}

/// Writes as much of `word` as there is room for at the start of `bytes`.
#[inline(always)]
fn write_word(bytes: &mut [u8], mut word: Word) {
    match bytes.first_chunk_mut() {
        Some(whole) => *whole = word.to_le_bytes(),
        None => bytes
            .iter_mut()
            .for_each(|byte| (*byte, word) = (word as u8, word >> 8)),
    }
}
