//! Reading and masking runs of cells that do not start or end with a word.

use core::ops::Range;

use crate::Word;
use crate::machine::word::{WORD_BITS, low_bits};

/// The word of cells that starts `shift` cells into `low`, for a shift of less than a word.
#[inline(always)]
pub(crate) fn shifted([low, high]: [Word; 2], shift: u32) -> Word {
    // Two steps, since a shift by a whole word is not defined.
    low >> shift | high << 1 << (Word::BITS - 1 - shift)
}

/// The word of cells that starts `offset` cells after word `index` does. Outside `words` they are
/// clear.
#[inline(always)]
pub(super) fn window(words: &[Word], index: usize, offset: isize) -> Word {
    // An index before the first word wraps to one after the last.
    let index = index.wrapping_add_signed(offset.div_euclid(WORD_BITS as isize));
    let at = |index: usize| words.get(index).copied().unwrap_or(0);
    let shift = offset.rem_euclid(WORD_BITS as isize) as u32;
    shifted([at(index), at(index.wrapping_add(1))], shift)
}

/// Each word of a row that `cols` reach into: its index, and which of its cells they cover.
#[inline(always)]
pub(super) fn masks(cols: &Range<usize>) -> impl Iterator<Item = (usize, Word)> + Clone + use<> {
    let Range { start, end } = *cols;
    let mut from_start = Word::MAX << (start % WORD_BITS);
    (start / WORD_BITS..end.div_ceil(WORD_BITS)).map(move |index| {
        let mask = from_start & low_bits(end - index * WORD_BITS);
        from_start = Word::MAX;
        (index, mask)
    })
}
