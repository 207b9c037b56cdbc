//! An array of times, in 16 bits each or in a word each. One planner serves both, to spare flash.

use crate::Word;
use crate::machine::word::WORD_BYTES;

#[derive(Clone, Copy, Debug)]
pub(super) enum Width {
    Narrow,
    Wide,
}

impl Width {
    /// Stands for no time at all. Every time that fits is less.
    #[inline(always)]
    pub(super) const fn never(self) -> Word {
        match self {
            Self::Narrow => u16::MAX as Word,
            Self::Wide => Word::MAX,
        }
    }

    pub(super) const fn words(self, count: usize) -> usize {
        match self {
            Self::Narrow => count.div_ceil(WORD_BYTES / 2),
            Self::Wide => count,
        }
    }
}

/// Beyond its end, it reads as 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticks<S> {
    pub(super) words: S,
    pub(super) width: Width,
}

impl<S: AsRef<[Word]>> Ticks<S> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Word {
        let words = self.words.as_ref();
        match self.width {
            Width::Narrow => {
                let halves: &[u16] = bytemuck::try_cast_slice(words).unwrap_or_default();
                halves.get(index).copied().unwrap_or(0).into()
            }
            Width::Wide => words.get(index).copied().unwrap_or(0),
        }
    }
}

impl Ticks<&mut [Word]> {
    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, ticks: Word) {
        match self.width {
            Width::Narrow => {
                let halves: &mut [u16] =
                    bytemuck::try_cast_slice_mut(self.words).unwrap_or_default();
                if let Some(half) = halves.get_mut(index) {
                    *half = ticks as u16;
                }
            }
            Width::Wide => {
                if let Some(word) = self.words.get_mut(index) {
                    *word = ticks;
                }
            }
        }
    }
}
