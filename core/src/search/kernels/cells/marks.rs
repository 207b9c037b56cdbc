//! A byte for each cell, written only for a rectangle that grows with the search.
//!
//! ```text
//! bit        7      6      5      4      3      2      1      0
//! open       0      0      0     RIM   west   south  east   north
//! closed    side  the way back    0      0      0      0      0
//! unloaded   0      0      0      1      0      0      0      0
//! ```
//!
//! The cells next to the rectangle are marked as unloaded, and those beyond hold rubbish.

use core::ops::Range;

use crate::machine::vector;
use crate::machine::word::WORD_BITS;
use crate::search::Terrain;
use crate::{Cell, Heading, Word};

/// The cell needs a closer look: one of its ways wraps round the torus, or it is not loaded.
pub(super) const RIM: u8 = 1 << 4;
const UNLOADED: u8 = RIM;
/// A cell that a move has entered is open if it has any of these.
pub(super) const WAYS: u8 = 15;

/// The fewest rows that are loaded beyond one that is needed.
const MARGIN: usize = 8;

pub(super) struct Marks<'w> {
    pub(super) terrain: &'w Terrain<'w>,
    /// Row after row.
    pub(super) bytes: &'w mut [u8],
    /// The rectangle: its rows, and its words of each.
    rows: Range<usize>,
    words: Range<usize>,
}

impl<'w> Marks<'w> {
    pub(super) fn new(terrain: &'w Terrain<'w>, bytes: &'w mut [u8]) -> Self {
        Self {
            terrain,
            bytes,
            rows: 0..0,
            words: 0..0,
        }
    }

    /// Loads `cell` and its neighbours round the torus. Gives its mark, and how far on in the array
    /// each neighbour is.
    #[cold]
    pub(super) fn inspect(&mut self, cell: Cell) -> (u8, [isize; 4]) {
        let size = self.terrain.size();
        let index = |cell| size.index(cell).unwrap_or(0);
        self.cover(cell);
        let mark = self.bytes[index(cell)];
        let offsets = Heading::ALL.map(|heading| {
            let next = size
                .neighbour(cell, heading, self.terrain.topology())
                .unwrap_or(cell);
            if mark & RIM != 0 {
                self.cover(next);
            }
            index(next) as isize - index(cell) as isize
        });
        (mark, offsets)
    }

    #[inline(never)]
    fn cover(&mut self, cell: Cell) {
        let (row, word) = (cell.row.0 as usize, cell.col.0 as usize / WORD_BITS);
        if !self.rows.contains(&row) || !self.words.contains(&word) {
            vector::run(
                #[inline(always)]
                || self.grow(row, word),
            );
        }
    }

    /// A side that moves goes on by a quarter of the rectangle, so that it seldom has to.
    #[inline(always)]
    fn grow(&mut self, row: usize, word: usize) {
        let size = self.terrain.size();
        let (height, cols) = (size.rows() as usize, size.cols() as usize);
        let grown = |old: &Range<usize>, at: usize, least: usize, end: usize| {
            let margin = least.max(old.len() / 4);
            let new = at.saturating_sub(margin)..end.min(at + margin + 1);
            match old {
                _ if old.is_empty() => new,
                _ if at < old.start => new.start..old.end,
                _ if at >= old.end => old.start..new.end,
                _ => old.clone(),
            }
        };
        let rows = grown(&self.rows, row, MARGIN, height);
        let words = grown(&self.words, word, 0, size.row_words());
        let span = words.start * WORD_BITS..cols.min(words.end * WORD_BITS);
        for row in rows.clone() {
            let loaded = if self.rows.contains(&row) {
                self.words.clone()
            } else {
                words.end..words.end
            };
            for word in (words.start..loaded.start).chain(loaded.end..words.end) {
                self.load(row, word);
            }
        }
        for row in [rows.start.wrapping_sub(1), rows.end] {
            if row < height {
                self.bytes[row * cols..][span.clone()].fill(UNLOADED);
            }
        }
        for col in [span.start.wrapping_sub(1), span.end] {
            if col < cols {
                rows.clone()
                    .for_each(|row| self.bytes[row * cols + col] = UNLOADED);
            }
        }
        (self.rows, self.words) = (rows, words);
    }

    #[inline(always)]
    fn load(&mut self, row: usize, word: usize) {
        let (terrain, size) = (self.terrain, self.terrain.size());
        let cols = size.cols() as usize;
        let len = WORD_BITS.min(cols - word * WORD_BITS);
        let below = if row + 1 < size.rows() as usize {
            row + 1
        } else {
            0
        };
        let after = if word + 1 < size.row_words() {
            word + 1
        } else {
            0
        };
        let (ways, south) = (terrain.ways(row, word), terrain.ways(below, word).north);
        let onward = (terrain.ways(row, after).west & 1) << (len - 1);
        let wrapping = |ways: Word, place: usize| if place == 0 { ways } else { 0 };
        let rim = wrapping(ways.north, row)
            | wrapping(onward, after)
            | wrapping(south, below)
            | wrapping(ways.west & 1, word);
        let mut marks = [[0; 8]; WORD_BITS / 32];
        for plane in [rim, ways.west, south, ways.west >> 1 | onward, ways.north] {
            for (half, marks) in marks.iter_mut().enumerate() {
                for (nibble, four) in marks.iter_mut().enumerate() {
                    *four = *four << 1 | spread((plane >> (32 * half)) as u32 >> (4 * nibble));
                }
            }
        }
        marks
            .as_flattened_mut()
            .iter_mut()
            .for_each(|four| *four = four.to_le());
        let (marks, bytes) = (
            bytemuck::bytes_of(&marks),
            &mut self.bytes[row * cols + word * WORD_BITS..][..len],
        );
        match bytes.first_chunk_mut::<WORD_BITS>() {
            Some(whole) => whole.copy_from_slice(marks),
            None => bytes.copy_from_slice(&marks[..len]),
        }
    }
}

/// The lowest four bits, one to a byte.
#[inline(always)]
fn spread(bits: u32) -> u32 {
    ((bits & 15) * 0x0020_4081) & 0x0101_0101
}
