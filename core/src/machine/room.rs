//! Scratch memory: the caller lends words, and an algorithm carves its arrays out of them.

use core::mem;

use bytemuck::Pod;

use crate::Word;
use crate::machine::word::WORD_BYTES;

/// The storage that the caller gave is too small for the job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("the storage given is too small")]
pub struct NoRoom;

/// The words that [`Room::take`] may use up for `count` items.
pub(crate) const fn words_for<T>(count: usize) -> usize {
    let alignment_gap = (align_of::<T>() - 1) / WORD_BYTES;
    count.saturating_mul(size_of::<T>()).div_ceil(WORD_BYTES) + alignment_gap
}

/// The part of a workspace that has not been handed out yet.
#[derive(Debug)]
pub(crate) struct Room<'w> {
    free: &'w mut [Word],
}

impl<'w> Room<'w> {
    pub(crate) fn new(words: &'w mut [Word]) -> Self {
        Self { free: words }
    }

    /// Hands out `count` items. They hold whatever was there before, so that memory which a job
    /// never reads is never touched.
    #[inline]
    pub(crate) fn take<T: Pod>(&mut self, count: usize) -> Result<&'w mut [T], NoRoom> {
        if words_for::<T>(count) > self.free.len() {
            return Err(NoRoom);
        }
        let (taken, free) = mem::take(&mut self.free)
            .split_at_mut_checked(words_for::<T>(count))
            .ok_or(NoRoom)?;
        self.free = free;
        let gap = taken.as_ptr().addr().wrapping_neg() % align_of::<T>();
        let bytes: &mut [u8] = bytemuck::try_cast_slice_mut(taken).map_err(|_| NoRoom)?;
        let bytes = bytes
            .get_mut(gap..gap + count * size_of::<T>())
            .ok_or(NoRoom)?;
        bytemuck::try_cast_slice_mut(bytes).map_err(|_| NoRoom)
    }

    /// Hands out `count` items, each set to `value`.
    #[inline]
    pub(crate) fn filled<T: Pod>(&mut self, count: usize, value: T) -> Result<&'w mut [T], NoRoom> {
        let items = self.take(count)?;
        items.fill(value);
        Ok(items)
    }

    /// The most items that can be taken.
    pub(crate) fn capacity<T>(&self) -> usize {
        self.free.len().saturating_sub(words_for::<T>(0)) * WORD_BYTES / size_of::<T>()
    }

    /// Lends what is free. Whatever is taken from the loan comes back when it ends.
    pub(crate) fn lend(&mut self) -> Room<'_> {
        Room::new(self.free)
    }

    /// Everything that is still free.
    pub(crate) fn rest(self) -> &'w mut [Word] {
        self.free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_words_suffice_at_any_alignment() {
        const WORDS: usize = words_for::<u8>(3) + words_for::<u128>(2);
        let mut words = [0; WORDS + 4];
        for start in 0..4 {
            let mut room = Room::new(&mut words[start..start + WORDS]);
            assert_eq!(room.filled(3, 7u8).unwrap(), [7; 3]);
            assert_eq!(room.capacity::<u128>(), 2);
            assert_eq!(room.lend().take::<u128>(3), Err(NoRoom));
            assert_eq!(room.filled(2, u128::MAX).unwrap(), [u128::MAX; 2]);
            assert!(room.rest().is_empty());
        }
    }
}
