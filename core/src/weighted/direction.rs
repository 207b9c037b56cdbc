//! The eight ways to leave a cell.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cell, Col, Heading, Row};

/// A set of directions: bit n stands for the one n eighths of a turn clockwise from north.
pub(crate) type Ways = u8;

pub(super) const STRAIGHT_WAYS: Ways = 0b0101_0101;

/// The directions whose neighbours pass `test`, given the neighbours clockwise from north.
#[inline(always)]
pub(super) fn ways_where<T>(around: [T; 8], test: impl Fn(T) -> bool) -> Ways {
    // Written out, since a build for size unrolls no loop.
    let [n, ne, e, se, s, sw, w, nw] = around;
    let and = |ways: u32, neighbour| 2 * ways + u32::from(test(neighbour));
    let west = and(and(and(and(0, nw), w), sw), s);
    and(and(and(and(west, se), e), ne), n) as Ways
}

/// The directions whose neighbours have a cost, given the costs clockwise from north.
#[inline(always)]
pub(super) fn passable([n, ne, e, se, s, sw, w, nw]: [u8; 8]) -> Ways {
    // A carry sets the top bit of each byte that is not 0, and a product gathers those four.
    let half = |costs| {
        let costs = u32::from_le_bytes(costs);
        let tops = (((costs & 0x7f7f_7f7f) + 0x7f7f_7f7f) | costs) & 0x8080_8080;
        tops.wrapping_mul(0x0020_4081) >> 28
    };
    (half([n, ne, e, se]) | half([s, sw, w, nw]) << 4) as Ways
}

/// One of eight directions of travel. North is up, towards row 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Direction {
    /// Up.
    #[default]
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// The eight directions, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The direction that many eighths of a turn clockwise from north.
    #[inline(always)]
    pub(crate) const fn from_eighths(eighths: u8) -> Self {
        Self::ALL[eighths as usize % 8]
    }

    /// Takes the first direction out of `ways`.
    #[inline(always)]
    pub(super) fn take_first(ways: &mut Ways) -> Option<Self> {
        use Direction::*;
        /// A de Bruijn sequence gives each single bit its own three-bit number, on a CPU that cannot
        /// count zeros.
        const SEQUENCE: u8 = 0b0001_0111;
        const BY_NUMBER: [Direction; 8] = [
            North, NorthEast, East, South, NorthWest, SouthEast, West, SouthWest,
        ];
        let first = *ways & ways.wrapping_neg();
        *ways ^= first;
        (first != 0).then(|| BY_NUMBER[usize::from(first.wrapping_mul(SEQUENCE) >> 5)])
    }

    /// The direction after a half turn.
    #[inline(always)]
    #[must_use]
    pub const fn reverse(self) -> Self {
        Self::from_eighths(self as u8 + 4)
    }

    /// Whether it changes both the row and the column.
    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// What a move adds to the row and to the column.
    #[inline(always)]
    pub const fn offset(self) -> (i32, i32) {
        const SINE: [i8; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        (
            SINE[(self as usize + 6) % 8] as i32,
            SINE[self as usize] as i32,
        )
    }

    /// The cell `moves` moves on from `cell`. Above row 0 or left of column 0 it wraps round, to a
    /// cell that is outside every map.
    #[inline(always)]
    pub(crate) const fn after(self, cell: Cell, moves: u32) -> Cell {
        let (down, right) = self.offset();
        Cell::new(
            Row(cell.row.0.wrapping_add(moves.wrapping_mul(down as u32))),
            Col(cell.col.0.wrapping_add(moves.wrapping_mul(right as u32))),
        )
    }

    /// `N`, `NE`, `E` and so on, which is also how it prints.
    pub const fn letters(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }

    /// The direction that capital letters name, if any.
    pub fn from_letters(letters: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letters() == letters)
    }
}

impl From<Heading> for Direction {
    #[inline]
    fn from(heading: Heading) -> Self {
        Self::from_eighths(2 * heading as u8)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cost_but_zero_is_passable_on_every_side() {
        for ways in 0..=Ways::MAX {
            for cost in 1..=u8::MAX {
                let costs = Direction::ALL.map(|way| (ways >> way as u8 & 1) * cost);
                assert_eq!(passable(costs), ways, "{costs:?}");
            }
        }
    }
}
