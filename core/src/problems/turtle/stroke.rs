//! A straight run of cells, and how it is marked.

use crate::machine::word::WORD_BITS;
use crate::{Cell, GridMut, Word};

/// The cells from `first` to `last`, both included, which share a row or a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    first: Cell,
    last: Cell,
}

impl Stroke {
    #[inline]
    pub(super) fn between(one: Cell, other: Cell) -> Self {
        Self {
            first: Cell::new(one.row.min(other.row), one.col.min(other.col)),
            last: Cell::new(one.row.max(other.row), one.col.max(other.col)),
        }
    }

    #[inline]
    pub(super) fn is_in_one_row(self) -> bool {
        self.first.row == self.last.row
    }

    #[inline]
    pub(super) fn transposed(self) -> Self {
        Self {
            first: self.first.transposed(),
            last: self.last.transposed(),
        }
    }

    /// Sets its cells, which lie inside `grid`.
    #[inline]
    pub(super) fn mark(self, grid: &mut GridMut<'_>) {
        let stride = grid.size().row_words();
        let index = |cell: Cell| cell.row.0 as usize * stride + cell.col.0 as usize / WORD_BITS;
        let from_first = Word::MAX << (self.first.col.0 % Word::BITS);
        let to_last = Word::MAX >> (Word::BITS - 1 - self.last.col.0 % Word::BITS);
        let span = index(self.first)..index(self.last) + 1;
        match grid.words_mut().get_mut(span).unwrap_or_default() {
            [first, between @ .., last] if self.is_in_one_row() => {
                *first |= from_first;
                between.fill(Word::MAX);
                *last |= to_last;
            }
            column => {
                for word in column.iter_mut().step_by(stride.max(1)) {
                    *word |= from_first & to_last;
                }
            }
        }
    }
}
