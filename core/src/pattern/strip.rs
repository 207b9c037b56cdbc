//! Compares a pattern with a word of neighbouring places at once.
//!
//! Bit `i` of a word stands for the place `i` columns into a strip. The grid's row, shifted by
//! `j`, holds the cell that each place would put under the pattern's column `j`:
//!
//! ```text
//! pattern row   * * .
//! grid row      . * * * . * * .     places where column 0 agrees
//! shifted by 1  * * * . * * . .     ... column 1
//! by 2, negated . . * . . * * *     ... column 2
//! AND           . . * . . * . .
//! ```

use core::iter;

use crate::grid::span::shifted;
use crate::machine::word::{WORD_BITS, low_bits, ones_of};
use crate::{Cell, Col, GridRef, Row, Size, Word};

/// The places whose top left cells share one word of the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub(super) top: usize,
    /// Which word of that row.
    pub(super) word: usize,
}

impl Strip {
    /// The next in reading order, with `per_row` strips in each row.
    #[inline]
    pub(super) fn next(self, per_row: usize) -> Self {
        let (top, word) = match self.word + 1 {
            word if word < per_row => (self.top, word),
            _ => (self.top + 1, 0),
        };
        Self { top, word }
    }

    /// The top left cells of the places in `found`.
    pub(super) fn cells(self, found: Word) -> impl Iterator<Item = Cell> {
        let left = (self.word * WORD_BITS) as u32;
        ones_of(found).map(move |bit| Cell::new(Row(self.top as u32), Col(left + bit)))
    }
}

/// How many rows, and how many columns, a match may start in. No row does if no column does.
#[inline]
pub(super) fn corners(grid: Size, pattern: Size) -> (usize, usize) {
    let tops = (grid.rows() + 1).saturating_sub(pattern.rows()) as usize;
    let lefts = (grid.cols() + 1).saturating_sub(pattern.cols()) as usize;
    (if lefts == 0 { 0 } else { tops }, lefts)
}

/// Every place where a pattern fits inside a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places<'a> {
    pub(super) grid: GridRef<'a>,
    pub(super) pattern: GridRef<'a>,
    /// The rows where a match may start: none if the pattern is too tall or too wide.
    pub(super) tops: usize,
    /// The columns where a match may start.
    lefts: usize,
}

impl<'a> Places<'a> {
    pub(super) fn new(grid: GridRef<'a>, pattern: GridRef<'a>) -> Self {
        let (tops, lefts) = corners(grid.size(), pattern.size());
        Self {
            grid,
            pattern,
            tops,
            lefts,
        }
    }

    /// The strips that hold a place, in reading order.
    pub(super) fn strips(self) -> impl Iterator<Item = Strip> {
        let mut next = Strip { top: 0, word: 0 };
        iter::from_fn(move || {
            let strip = (next.top < self.tops).then_some(next)?;
            next = strip.next(self.lefts.div_ceil(WORD_BITS));
            Some(strip)
        })
    }

    /// The places of `strip` that leave the pattern inside the grid.
    #[inline]
    pub(super) fn inside(&self, strip: Strip) -> Word {
        low_bits(self.lefts.saturating_sub(strip.word * WORD_BITS))
    }

    /// Those of the places in `alive` that match. The work done is added to `steps`.
    pub(super) fn compare(&self, strip: Strip, mut alive: Word, steps: &mut usize) -> Word {
        let stride = self.grid.size().row_words();
        let cols = self.pattern.size().cols() as usize;
        let grid = self.grid.words();
        let word = |index: usize| grid.get(index).copied().unwrap_or(0);
        let mut start = strip.top * stride + strip.word;
        let mut col = 0;
        for &wanted in self.pattern.words() {
            if alive == 0 {
                break;
            }
            // The second word may belong to the next row, but no place inside reads that far.
            let index = start + col / WORD_BITS;
            let under = [word(index), word(index + 1)];
            let width = (cols - col).min(WORD_BITS);
            let survivors = alive.count_ones() as usize;
            alive = if survivors < width {
                place_by_place(alive, under, wanted, width)
            } else {
                column_by_column(alive, under, wanted, width)
            };
            *steps = steps.saturating_add(survivors.min(width));
            col += width;
            if col == cols {
                (start, col) = (start + stride, 0);
            }
        }
        alive
    }
}

/// One step for each place that is still alive.
#[inline]
fn place_by_place(alive: Word, under: [Word; 2], wanted: Word, width: usize) -> Word {
    ones_of(alive).fold(0, |kept, place| {
        let agrees = shifted(under, place) & low_bits(width) == wanted;
        kept | Word::from(agrees) << place
    })
}

/// One step for each of the pattern's columns.
#[inline]
fn column_by_column(mut alive: Word, under: [Word; 2], mut wanted: Word, width: usize) -> Word {
    let [mut low, mut high] = under;
    for done in 1..=width {
        alive &= low ^ (wanted & 1).wrapping_sub(1);
        // A test at every column would be mispredicted more than it saves.
        if done % 8 == 0 && alive == 0 {
            break;
        }
        (low, high, wanted) = (shifted([low, high], 1), high >> 1, wanted >> 1);
    }
    alive
}
