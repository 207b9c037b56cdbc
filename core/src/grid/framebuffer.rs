//! Reading a grid from the bytes of a 1-bit framebuffer.

use super::bits::Grid;
use crate::machine::word::{WORD_BITS, WORD_BYTES};
use crate::{NoRoom, Size, Word};

/// How a 1-bit framebuffer packs its pixels into bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        match order {
            PixelOrder::RowsHighBitFirst => {
                self.load_rows(pixels, |word| word.reverse_bits().swap_bytes())
            }
            PixelOrder::RowsLowBitFirst => self.load_rows(pixels, |word| word),
            PixelOrder::Pages => self.load_pages(pixels),
        }
        Ok(())
    }

    fn load_rows(&mut self, pixels: &[u8], reorder: impl Fn(Word) -> Word) {
        let mut rows = pixels.chunks(self.size.row_bytes().max(1));
        for words in self.word_rows_mut() {
            let mut bytes = rows.next().unwrap_or_default();
            for word in words {
                *word = reorder(match bytes.split_first_chunk::<WORD_BYTES>() {
                    Some((whole, rest)) => {
                        bytes = rest;
                        Word::from_le_bytes(*whole)
                    }
                    None => bytes
                        .iter()
                        .rfold(0, |word, &byte| word << 8 | Word::from(byte)),
                });
            }
        }
        self.clear_padding();
    }

    fn load_pages(&mut self, pixels: &[u8]) {
        let cols = self.size.cols() as usize;
        for (row, words) in self.word_rows_mut().enumerate() {
            let page = pixels
                .get(row / 8 * cols..)
                .and_then(|rest| rest.get(..cols))
                .unwrap_or_default();
            for (word, columns) in words.iter_mut().zip(page.chunks(WORD_BITS)) {
                *word = columns.iter().rfold(0, |word, column| {
                    word << 1 | Word::from(column >> (row % 8) & 1)
                });
            }
        }
    }
}
