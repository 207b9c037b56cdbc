//! The machine word that every bit plane is made of.

use core::iter;

/// The unit of grid and workspace storage: `u64` on a 64-bit target, `u32` elsewhere.
#[cfg(all(target_pointer_width = "64", not(grelha_word32)))]
pub type Word = u64;

/// The unit of grid and workspace storage: `u64` on a 64-bit target, `u32` elsewhere.
#[cfg(not(all(target_pointer_width = "64", not(grelha_word32))))]
pub type Word = u32;

/// Cells in one word of a row.
pub(crate) const WORD_BITS: usize = Word::BITS as usize;

/// Bytes in one word.
pub(crate) const WORD_BYTES: usize = size_of::<Word>();

/// A word with its lowest `count` bits set: all of them if `count` is a word or more.
#[inline]
pub(crate) const fn low_bits(count: usize) -> Word {
    if count < WORD_BITS {
        (1 << count) - 1
    } else {
        Word::MAX
    }
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones_of(mut word: Word) -> impl Iterator<Item = u32> + Clone {
    iter::from_fn(move || {
        (word != 0).then(|| {
            let lowest = word.trailing_zeros();
            word &= word - 1;
            lowest
        })
    })
}
