//! Costs as vector code takes them: signed, which every CPU can compare, and with bits to spare.

use core::ops::{Add, BitOr, Sub};

/// A cost in one lane of a vector.
pub(crate) trait Lane:
    Copy + Ord + Add<Output = Self> + Sub<Output = Self> + BitOr<Output = Self>
{
    const ZERO: Self;
    /// Above every cost. It is all ones below its top bit, so an OR with it bars a move, and four of
    /// it add up without overflow.
    const FAR: Self;
    /// Whether it counts whole costs, and not keys.
    const IS_WHOLE: bool;

    /// What a move pays for a cell of `cost`, given the key that it pays for a cell of cost 1.
    fn paid(cost: u8, unit: u32) -> Self;

    /// As `min`, in a form that is inlined into vector code at any level of optimisation.
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }
}

impl Lane for i32 {
    const ZERO: Self = 0;
    const FAR: Self = Self::MAX / 4;
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn paid(cost: u8, _: u32) -> Self {
        cost.into()
    }
}

impl Lane for i64 {
    const ZERO: Self = 0;
    const FAR: Self = Self::MAX / 4;
    const IS_WHOLE: bool = false;

    #[inline(always)]
    fn paid(cost: u8, unit: u32) -> Self {
        Self::from(cost) * Self::from(unit)
    }
}
