//! Points of the unbounded grid, and straight runs of edges between them.

use core::fmt;

use serde::{Deserialize, Serialize};

/// A point where grid lines cross.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Point {
    /// Grows to the right.
    pub x: i64,
    /// Grows upward.
    pub y: i64,
}

impl Point {
    /// The point at `x` and `y`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The point `steps` further along `axis`, wrapping at the end of the coordinates.
    #[inline]
    pub(super) const fn along(self, axis: Axis, steps: u32) -> Self {
        match axis {
            Axis::Horizontal => Self::new(self.x.wrapping_add(steps as i64), self.y),
            Axis::Vertical => Self::new(self.x, self.y.wrapping_add(steps as i64)),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Axis {
    /// Along x.
    Horizontal,
    /// Along y.
    Vertical,
}

/// One or more edges end to end. It travels as its start, its axis and its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct Line {
    start: Point,
    axis: Axis,
    /// At least 1, and the end's coordinates do not overflow.
    length: u32,
}

/// Why there is no such [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LineError {
    /// Its ends share neither x nor y.
    #[error("the line is diagonal")]
    Diagonal,
    /// Its ends are one point.
    #[error("the line's ends coincide")]
    Empty,
    /// It has 2^32 edges or more, or runs past the last coordinate.
    #[error("the line is too long")]
    TooLong,
}

impl Line {
    /// The line of `length` edges that runs right or up from `start`.
    ///
    /// # Errors
    /// If the length is zero, or the line runs past the last coordinate.
    #[inline]
    pub const fn new(start: Point, axis: Axis, length: u32) -> Result<Self, LineError> {
        let end = start.along(axis, length);
        if length == 0 {
            Err(LineError::Empty)
        } else if end.x < start.x || end.y < start.y {
            Err(LineError::TooLong)
        } else {
            Ok(Self {
                start,
                axis,
                length,
            })
        }
    }

    /// The line between two points, in either order.
    ///
    /// # Errors
    /// If it is diagonal, empty or too long.
    #[inline]
    pub fn between(one: Point, other: Point) -> Result<Self, LineError> {
        let (axis, length) = match (one.x.abs_diff(other.x), one.y.abs_diff(other.y)) {
            (length, 0) => (Axis::Horizontal, length),
            (0, length) => (Axis::Vertical, length),
            _ => return Err(LineError::Diagonal),
        };
        let length = u32::try_from(length).map_err(|_| LineError::TooLong)?;
        Self::new(one.min(other), axis, length)
    }

    /// Its left or lower end.
    #[inline]
    pub const fn start(self) -> Point {
        self.start
    }

    /// Its right or upper end.
    #[inline]
    pub const fn end(self) -> Point {
        self.start.along(self.axis, self.length)
    }

    /// The way that it runs.
    #[inline]
    pub const fn axis(self) -> Axis {
        self.axis
    }

    /// How many edges it has.
    #[inline]
    pub const fn length(self) -> u32 {
        self.length
    }

    /// Its edges, each a line of length 1, from its start.
    pub fn edges(self) -> impl Iterator<Item = Self> + Clone {
        (0..self.length).map(move |steps| Self {
            start: self.start.along(self.axis, steps),
            axis: self.axis,
            length: 1,
        })
    }
}

/// A [`Line`] as it is read, before it is checked.
#[derive(Deserialize)]
struct Parts {
    start: Point,
    axis: Axis,
    length: u32,
}

impl TryFrom<Parts> for Line {
    type Error = LineError;

    #[inline]
    fn try_from(parts: Parts) -> Result<Self, LineError> {
        Self::new(parts.start, parts.axis, parts.length)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.start, self.end())
    }
}
