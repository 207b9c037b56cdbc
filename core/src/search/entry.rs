//! The widths in which a field can hold its distances.

use super::Distance;

/// What a [`CompactField`](super::CompactField) holds for each cell.
///
/// | Type | Longest distance | A cell with no distance |
/// | --- | --- | --- |
/// | `u8` | 254 | `u8::MAX` |
/// | `u16` | 65,534 | `u16::MAX` |
/// | `Option<Distance>` | Any | `None` |
///
/// Nothing else can implement it.
#[allow(private_bounds, reason = "it seals the trait")]
pub trait Entry: Width {}

impl Entry for u8 {}
impl Entry for u16 {}
impl Entry for Option<Distance> {}

pub(super) trait Width: Copy + Eq {
    const NONE: Self;
    /// The fewest moves that do not fit.
    const TOO_FAR: u32;

    /// The entry for up to `TOO_FAR` moves, which give `NONE` if there is a route so long.
    fn of(moves: u32) -> Self;

    fn distance(self) -> Option<Distance>;

    /// The same entries, if they are wide enough to link a front through.
    #[inline(always)]
    fn wide(_entries: &mut [Self]) -> Option<&mut [Option<Distance>]> {
        None
    }
}

macro_rules! narrow {
    ($($integer:ty),*) => {$(
        impl Width for $integer {
            const NONE: Self = Self::MAX;
            const TOO_FAR: u32 = Self::MAX as u32;

            #[inline(always)]
            fn of(moves: u32) -> Self {
                moves as Self
            }

            #[inline(always)]
            fn distance(self) -> Option<Distance> {
                (self != Self::NONE).then(|| Distance::new(self.into()))
            }
        }
    )*};
}

narrow!(u8, u16);

impl Width for Option<Distance> {
    const NONE: Self = None;
    const TOO_FAR: u32 = u32::MAX;

    #[inline(always)]
    fn of(moves: u32) -> Self {
        Distance::from_count(moves.wrapping_add(1))
    }

    #[inline(always)]
    fn distance(self) -> Self {
        self
    }

    #[inline(always)]
    fn wide(entries: &mut [Self]) -> Option<&mut [Self]> {
        Some(entries)
    }
}
