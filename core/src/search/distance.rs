//! A number of moves that leaves room for "unreachable".

use core::fmt;
use core::num::NonZeroU32;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A number of moves.
///
/// Where there may be no route, it comes as an `Option<Distance>`, which is four bytes too. Serde
/// sees the number of moves.
///
/// ```
/// # use grelha_core::search::Distance;
/// assert_eq!(u32::from(Distance::new(7)), 7);
/// assert_eq!(size_of::<Option<Distance>>(), 4);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(
    /// The moves plus one, so that `None` is zero and a blank field costs no flash.
    NonZeroU32,
);

impl Distance {
    /// The distance from a cell to itself.
    pub const ZERO: Self = Self(NonZeroU32::MIN);

    /// The largest distance, `u32::MAX - 1`. No route is nearly so long.
    pub const MAX: Self = Self(NonZeroU32::MAX);

    /// A distance of `moves`, or [`Distance::MAX`] if that is less.
    #[inline]
    pub const fn new(moves: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(moves))
    }

    /// The number of moves.
    #[inline]
    pub const fn moves(self) -> u32 {
        self.0.get() - 1
    }

    /// The sum, or `None` if that is above [`Distance::MAX`].
    #[inline]
    #[must_use]
    pub const fn checked_add(self, other: Self) -> Option<Self> {
        match self.0.checked_add(other.moves()) {
            Some(sum) => Some(Self(sum)),
            None => None,
        }
    }

    /// The cells on a route of this length, both ends included; zero for no route.
    ///
    /// This is how an `Option<Distance>` lies in memory, so kernels convert for free.
    #[inline]
    pub(crate) fn to_count(distance: Option<Self>) -> u32 {
        distance.map_or(0, |distance| distance.0.get())
    }

    /// The inverse of [`Distance::to_count`].
    #[inline]
    pub(crate) fn from_count(cells: u32) -> Option<Self> {
        NonZeroU32::new(cells).map(Self)
    }
}

impl From<Distance> for u32 {
    #[inline]
    fn from(distance: Distance) -> Self {
        distance.moves()
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.moves(), f)
    }
}

impl fmt::Debug for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Distance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.moves().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Distance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = NonZeroU32::MIN.checked_add(u32::deserialize(deserializer)?);
        let too_large = || D::Error::custom("a distance is at most 4294967294");
        count.map(Self).ok_or_else(too_large)
    }
}
