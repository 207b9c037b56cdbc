//! Places on a grid, and the four ways to leave one.

use core::fmt;

use serde::{Deserialize, Serialize};

/// A row, counted from 0 at the top.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Row(pub u32);

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// A column, counted from 0 at the left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Col(pub u32);

impl fmt::Display for Col {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// One place on a grid. Cells are ordered as text is read: by row, then by column.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Its row.
    pub row: Row,
    /// Its column.
    pub col: Col,
}

impl Cell {
    /// The top left cell.
    pub const ORIGIN: Self = Self::new(Row(0), Col(0));

    /// The cell where `row` meets `col`.
    #[inline]
    pub const fn new(row: Row, col: Col) -> Self {
        Self { row, col }
    }

    /// Where it stands once rows and columns have been swapped.
    #[inline]
    pub(crate) const fn transposed(self) -> Self {
        Self::new(Row(self.col.0), Col(self.row.0))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row.0, self.col.0)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A direction of travel. North is up, towards row 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Heading {
    /// To the row above.
    #[default]
    North,
    /// To the next column.
    East,
    /// To the row below.
    South,
    /// To the previous column.
    West,
}

impl Heading {
    /// The four headings, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading that many quarter turns clockwise from north.
    #[inline]
    pub(crate) const fn from_quarters(quarters: u8) -> Self {
        match quarters % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// The heading after a quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn right(self) -> Self {
        Self::from_quarters(self as u8 + 1)
    }

    /// The heading after a half turn.
    #[inline]
    #[must_use]
    pub const fn reverse(self) -> Self {
        Self::from_quarters(self as u8 + 2)
    }

    /// The heading after a quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn left(self) -> Self {
        Self::from_quarters(self as u8 + 3)
    }

    /// `N`, `E`, `S` or `W`.
    #[inline]
    pub const fn letter(self) -> char {
        match self {
            Self::North => 'N',
            Self::East => 'E',
            Self::South => 'S',
            Self::West => 'W',
        }
    }

    /// The heading that a capital letter names, if any.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|heading| heading.letter() == letter)
    }
}

/// Prints its [letter](Heading::letter).
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.letter(), f)
    }
}
