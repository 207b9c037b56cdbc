//! Exact costs of the form a + b√2, held in one integer.
//!
//! A cost is kept as its *key*, `a × STRAIGHT + b × DIAGONAL`. The two constants solve Pell's
//! equation D² − 2S² = 1, so no fraction with a denominator below S lies between D/S and √2. While
//! b stays below S, keys therefore add, tie and order exactly as the real numbers do, and give a and
//! b back.

use core::fmt;

use serde::{Deserialize, Serialize};

/// The key of 1.
pub(crate) const STRAIGHT: u64 = 543_339_720;
/// The key of √2.
pub(crate) const DIAGONAL: u64 = 768_398_401;
const _: () = assert!(DIAGONAL * DIAGONAL == 2 * STRAIGHT * STRAIGHT + 1);

const MILLION: u64 = 1_000_000;

/// A cost of a + b√2, for whole a and b. Costs are equal and ordered exactly as those numbers are.
///
/// It prints to six decimals, with no point if those are all 0.
///
/// ```
/// # use grelha_core::weighted::Cost;
/// let cost = Cost::new(3, 2).unwrap();
/// assert!(Cost::from(5) < cost && cost < Cost::from(6));
/// assert_eq!((cost.straight(), cost.diagonal()), (3, 2));
/// assert_eq!(cost.to_string(), "5.828427");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Parts", into = "Parts")]
pub struct Cost(u64);

/// A cost is too large to hold: above [`Cost::MAX`], or above what a [`Field`](super::Field)'s
/// entries take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("a cost is too large to hold")]
pub struct Overflow;

impl Cost {
    /// The cost of staying put.
    pub const ZERO: Self = Self(0);
    /// The largest cost, 500,000,000.
    pub const MAX: Self = Self(500 * MILLION * STRAIGHT);

    /// `straight + diagonal × √2`.
    ///
    /// # Errors
    /// If that is above [`Cost::MAX`].
    #[inline]
    pub const fn new(straight: u32, diagonal: u32) -> Result<Self, Overflow> {
        Self::try_from_key(straight as u64 * STRAIGHT + diagonal as u64 * DIAGONAL)
    }

    /// The a of a + b√2.
    pub const fn straight(self) -> u32 {
        ((self.0 - self.diagonal() as u64 * DIAGONAL) / STRAIGHT) as u32
    }

    /// The b of a + b√2. It is 0 unless moves are octile.
    pub const fn diagonal(self) -> u32 {
        // D is its own inverse modulo S.
        (self.0 % STRAIGHT * DIAGONAL % STRAIGHT) as u32
    }

    /// The cost, rounded down to a whole number.
    pub const fn floor(self) -> u32 {
        (self.0 / STRAIGHT) as u32
    }

    /// The cost in millionths, rounded to the nearest.
    pub const fn millionths(self) -> u64 {
        let diagonal = (self.diagonal() as u64 * MILLION) as u128;
        let twice = (8 * diagonal * diagonal).isqrt() as u64;
        self.straight() as u64 * MILLION + twice.div_ceil(2)
    }

    /// The sum of two costs.
    ///
    /// # Errors
    /// If it is above [`Cost::MAX`].
    #[inline]
    pub const fn plus(self, other: Self) -> Result<Self, Overflow> {
        Self::try_from_key(self.0 + other.0)
    }

    /// The integer that stands for this cost: a sum of [`STRAIGHT`]s and [`DIAGONAL`]s.
    #[inline]
    pub(crate) const fn key(self) -> u64 {
        self.0
    }

    /// The inverse of [`Cost::key`].
    #[inline]
    pub(crate) const fn try_from_key(key: u64) -> Result<Self, Overflow> {
        if key <= Self::MAX.0 {
            Ok(Self(key))
        } else {
            Err(Overflow)
        }
    }
}

impl From<u16> for Cost {
    #[inline]
    fn from(whole: u16) -> Self {
        Self(u64::from(whole) * STRAIGHT)
    }
}

impl From<Cost> for f64 {
    fn from(cost: Cost) -> Self {
        Self::from(cost.straight()) + Self::from(cost.diagonal()) * core::f64::consts::SQRT_2
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millionths = self.millionths();
        match (millionths / MILLION, millionths % MILLION) {
            (whole, 0) => write!(f, "{whole}"),
            (whole, decimals) => write!(f, "{whole}.{decimals:06}"),
        }
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} + {}√2", self.straight(), self.diagonal())
    }
}

/// A [`Cost`] as it travels.
#[derive(Serialize, Deserialize)]
struct Parts {
    straight: u32,
    diagonal: u32,
}

impl From<Cost> for Parts {
    fn from(cost: Cost) -> Self {
        Self {
            straight: cost.straight(),
            diagonal: cost.diagonal(),
        }
    }
}

impl TryFrom<Parts> for Cost {
    type Error = Overflow;

    fn try_from(parts: Parts) -> Result<Self, Overflow> {
        Self::new(parts.straight, parts.diagonal)
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_closest_costs_keep_their_order() {
        // The convergents of √2 lie on either side of it in turn, and nothing smaller is closer.
        let (mut a, mut b, mut above) = (1, 1, false);
        while let (Ok(whole), Ok(root)) = (Cost::new(a, 0), Cost::new(0, b)) {
            assert_eq!((whole > root, whole < root), (above, !above), "{a} {b}");
            assert_eq!(root.floor(), a - u32::from(above));
            (a, b, above) = (a + 2 * b, a + b, !above);
        }
        assert_eq!(a, 768_398_401);
    }

    #[test]
    fn costs_print_to_six_decimals() {
        let printed = |a, b| Cost::new(a, b).unwrap().to_string();
        assert_eq!(printed(7, 0), "7");
        assert_eq!(printed(0, 1), "1.414214");
        assert_eq!(printed(1, 5), "8.071068");
        assert_eq!(printed(0, 1_136_689), "1607521");
        assert_eq!(printed(0, 350_000_000), "494974746.830583");
    }

    #[test]
    fn too_much_is_an_error() {
        assert_eq!(Cost::new(500_000_000, 0), Ok(Cost::MAX));
        assert_eq!(Cost::new(499_999_999, 1), Err(Overflow));
        assert_eq!(Cost::new(u32::MAX, u32::MAX), Err(Overflow));
        assert_eq!(Cost::MAX.plus(Cost::from(1)), Err(Overflow));
        assert!(serde_json::from_str::<Cost>(r#"{"straight":0,"diagonal":400000000}"#).is_err());
    }

    proptest! {
        #[test]
        fn the_parts_come_back(a in 0..200_000_000u32, b in 0..200_000_000u32) {
            let cost = Cost::new(a, b).unwrap();
            prop_assert_eq!((cost.straight(), cost.diagonal()), (a, b));
            prop_assert!((f64::from(cost) * 1e6 - cost.millionths() as f64).abs() < 0.7);
            let json = serde_json::to_string(&cost).unwrap();
            prop_assert_eq!(serde_json::from_str::<Cost>(&json).unwrap(), cost);
        }
    }
}
