//! A word of cells in each of the four quadrants around a source.

use core::ops::{BitAnd, BitOr, BitOrAssign, BitXor};

use bytemuck::{Pod, Zeroable};

use super::axis::Sense;
use crate::Word;

/// The bit of a lane's number that tells east from west.
pub(super) const ACROSS: usize = 1;
/// The bit of a lane's number that tells south from north.
pub(super) const DOWN: usize = 2;

/// The lane of the quadrant that lies those ways from the source.
#[inline(always)]
pub(super) const fn lane(down: Sense, across: Sense) -> usize {
    down as usize * DOWN + across as usize * ACROSS
}

/// It is aligned to its size, so that it never straddles two cache lines.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[cfg_attr(all(target_pointer_width = "64", not(grelha_word32)), repr(align(32)))]
pub(super) struct Quad(pub(super) [Word; 4]);

impl Quad {
    pub(super) const NONE: Self = Self([0; 4]);

    #[inline(always)]
    pub(super) fn map(self, word: impl Fn(Word) -> Word) -> Self {
        self.zip(self, |cells, _| word(cells))
    }

    #[inline(always)]
    pub(super) fn zip(self, other: Self, word: impl Fn(Word, Word) -> Word) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self([
            word(a[0], b[0]),
            word(a[1], b[1]),
            word(a[2], b[2]),
            word(a[3], b[3]),
        ])
    }

    /// With each quadrant in the place of the one [`ACROSS`] or [`DOWN`] from it.
    #[inline(always)]
    pub(super) fn swapped(self, axis: usize) -> Self {
        Self([
            self.0[axis],
            self.0[1 ^ axis],
            self.0[2 ^ axis],
            self.0[3 ^ axis],
        ])
    }

    /// The bits that are set in any quadrant.
    #[inline(always)]
    pub(super) fn any(self) -> Word {
        (self.0[0] | self.0[2]) | (self.0[1] | self.0[3])
    }
}

macro_rules! by_lanes {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, Word::$method)
            }
        }
    )*};
}

by_lanes!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl BitOrAssign for Quad {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
