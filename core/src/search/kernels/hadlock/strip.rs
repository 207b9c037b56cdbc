//! Reads up to a word of columns from any row of a plane: wrapped, and mirrored if need be.

use core::ops::Range;

use super::axis::Sense;
use crate::Word;
use crate::machine::word::{WORD_BITS, low_bits};

/// The columns at a run of offsets, worked out once for all the rows.
#[derive(Debug)]
pub(super) struct Strip {
    /// The run may start in one word, cover a short last word, and go on in the first.
    pieces: [Piece; 3],
    sense: Sense,
}

#[derive(Clone, Copy, Debug, Default)]
struct Piece {
    word: usize,
    /// The turn to the left that brings its bits into place.
    rotation: u32,
    /// Its bits after that.
    mask: Word,
}

impl Strip {
    /// The `offsets` lie within one word, and `column` gives the column at each, out of `cols`.
    #[inline(always)]
    pub(super) fn new(
        offsets: Range<usize>,
        sense: Sense,
        cols: usize,
        column: impl Fn(usize) -> usize,
    ) -> Self {
        let mut pieces = [Piece::default(); 3];
        let mut left = offsets.len();
        if left > 0 {
            // Columns are gathered in rising order, and mirrored afterwards.
            let (mut col, mut bit) = match sense {
                Sense::Rising => (column(offsets.start), offsets.start % WORD_BITS),
                Sense::Falling => (
                    column(offsets.end - 1),
                    offsets.end.wrapping_neg() % WORD_BITS,
                ),
            };
            for piece in &mut pieces {
                let count = left.min(cols - col).min(WORD_BITS - col % WORD_BITS);
                *piece = Piece {
                    word: col / WORD_BITS,
                    rotation: (bit.wrapping_sub(col) % WORD_BITS) as u32,
                    mask: low_bits(count) << (bit % WORD_BITS),
                };
                (left, bit) = (left - count, bit + count);
                col = if col + count == cols { 0 } else { col + count };
            }
        }
        Self { pieces, sense }
    }

    /// The strip of the row that starts at word `start`, with each offset at its own bit.
    #[inline(always)]
    pub(super) fn read(&self, plane: &[Word], start: usize) -> Word {
        let mut bits = 0;
        for piece in self.pieces.iter().take_while(|piece| piece.mask != 0) {
            bits |= plane[start + piece.word].rotate_left(piece.rotation) & piece.mask;
        }
        match self.sense {
            Sense::Rising => bits,
            Sense::Falling => bits.reverse_bits(),
        }
    }
}
