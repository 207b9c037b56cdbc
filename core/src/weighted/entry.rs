//! The integers that a field keeps its costs in.

use super::cost::STRAIGHT;
use super::lane::Lane;
use super::{Cost, Direction, Rules};

/// What a [`Field`](super::Field) keeps for each cell.
///
/// | Entry | Holds | Moves |
/// | --- | --- | --- |
/// | `u16` | Whole costs up to 65,534 | Four, king |
/// | `u32` | Whole costs up to [`Cost::MAX`] | Four, king |
/// | `u64` | Any [`Cost`] | Any |
#[allow(private_bounds, reason = "the encoding must stay out of reach")]
pub trait Entry: Encoding {}

/// A cost as the kernels add and compare it. It is private, which seals [`Entry`].
pub(crate) trait Encoding: Copy + Ord {
    /// What vector code holds it in.
    type Lane: Lane;

    /// Above every cost.
    const UNREACHED: Self;
    /// The largest cost that it holds.
    const TOP: Cost;
    /// Whether it holds only whole costs.
    const IS_WHOLE: bool;

    /// The largest entry that is not above `cost`.
    fn at_most(cost: Cost) -> Self;

    fn cost(self) -> Option<Cost>;

    /// This cost, and that of a move into a cell that costs `paid`.
    fn after(self, rules: Rules, way: Direction, paid: u8) -> Self;

    /// Grows with the cost, by at least 1 a move.
    fn bucket(self) -> u32;

    /// [`Lane::FAR`] if it is unreached.
    fn to_lane(self) -> Self::Lane;

    /// The inverse, for a cost that it holds.
    fn from_lane(lane: Self::Lane) -> Self;
}

macro_rules! whole_entry {
    ($entry:ty, $top:expr) => {
        impl Entry for $entry {}

        impl Encoding for $entry {
            type Lane = i32;

            const UNREACHED: Self = Self::MAX;
            const TOP: Cost = $top;
            const IS_WHOLE: bool = true;

            #[inline]
            fn at_most(cost: Cost) -> Self {
                cost.min(Self::TOP).floor() as Self
            }

            #[inline]
            fn cost(self) -> Option<Cost> {
                let cost = Cost::try_from_key(u64::from(self) * STRAIGHT).ok();
                cost.filter(|_| self != Self::UNREACHED)
            }

            #[inline(always)]
            fn after(self, _: Rules, _: Direction, paid: u8) -> Self {
                self.saturating_add(paid.into())
            }

            #[inline(always)]
            fn bucket(self) -> u32 {
                self.into()
            }

            #[inline(always)]
            fn to_lane(self) -> i32 {
                if self == Self::UNREACHED {
                    i32::FAR
                } else {
                    self as i32
                }
            }

            #[inline(always)]
            fn from_lane(lane: i32) -> Self {
                lane as Self
            }
        }
    };
}

whole_entry!(
    u16,
    match Cost::new(u16::MAX as u32 - 1, 0) {
        Ok(top) => top,
        Err(_) => Cost::MAX,
    }
);
whole_entry!(u32, Cost::MAX);

impl Entry for u64 {}

/// The cost's key.
impl Encoding for u64 {
    type Lane = i64;

    const UNREACHED: Self = Self::MAX;
    const TOP: Cost = Cost::MAX;
    const IS_WHOLE: bool = false;

    #[inline]
    fn at_most(cost: Cost) -> Self {
        cost.key()
    }

    #[inline]
    fn cost(self) -> Option<Cost> {
        Cost::try_from_key(self).ok()
    }

    #[inline(always)]
    fn after(self, rules: Rules, way: Direction, paid: u8) -> Self {
        self.wrapping_add(rules.unit(way) * Self::from(paid))
    }

    #[inline(always)]
    fn bucket(self) -> u32 {
        (self >> STRAIGHT.ilog2()) as u32
    }

    #[inline(always)]
    fn to_lane(self) -> i64 {
        self as i64 & i64::FAR
    }

    #[inline(always)]
    fn from_lane(lane: i64) -> Self {
        lane as Self
    }
}
