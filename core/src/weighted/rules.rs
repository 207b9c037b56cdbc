//! Which moves there are and what they pay: the one statement of those rules.

use serde::{Deserialize, Serialize};

use super::cost::{DIAGONAL, STRAIGHT};
use super::direction::{STRAIGHT_WAYS, Ways};
use super::{Cost, Direction, Map};
use crate::Cell;

/// What a diagonal move pays. A straight one pays the cost of the cell that it enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Moves {
    /// √2 times the cost of the cell that it enters.
    #[default]
    Octile,
    /// The cost of the cell that it enters.
    King,
    /// There are no diagonal moves.
    Four,
}

/// Which of the two cells beside a diagonal move must be passable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Corners {
    /// Both, as in the Moving AI benchmarks.
    #[default]
    Strict,
    /// One.
    Cut,
    /// Neither.
    Squeeze,
}

/// How a map is walked. The default is [`Rules::OCTILE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rules {
    /// What a diagonal move pays.
    pub moves: Moves,
    /// When one is allowed.
    pub corners: Corners,
}

impl Rules {
    /// Octile moves and strict corners.
    pub const OCTILE: Self = Self::new(Moves::Octile, Corners::Strict);
    /// King moves and strict corners.
    pub const KING: Self = Self::new(Moves::King, Corners::Strict);
    /// No diagonal moves.
    pub const FOUR: Self = Self::new(Moves::Four, Corners::Strict);

    /// These moves, with that rule for corners.
    pub const fn new(moves: Moves, corners: Corners) -> Self {
        Self { moves, corners }
    }

    /// Where one move from `from` leads and what it pays, or `None` if it is not allowed.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// let floor = grid!('.'; ".#", "..");
    /// assert_eq!(Rules::KING.step(&floor, Cell::ORIGIN, Direction::SouthEast), None);
    /// let step = Rules::new(Moves::King, Corners::Cut).step(&floor, Cell::ORIGIN, Direction::SouthEast);
    /// assert_eq!(step, Some((Cell::new(Row(1), Col(1)), Cost::from(1))));
    /// ```
    pub fn step(self, map: &impl Map, from: Cell, way: Direction) -> Option<(Cell, Cost)> {
        if map.cost(from) == 0 || self.ways(map.passable_around(from)) >> way as u8 & 1 == 0 {
            return None;
        }
        let to = way.after(from, 1);
        let key = self.unit(way) * u64::from(map.cost(to));
        Some((to, Cost::try_from_key(key).ok()?))
    }

    /// The moves that are allowed from a cell, given which of its neighbours are passable.
    #[inline(always)]
    pub(crate) const fn ways(self, passable: Ways) -> Ways {
        let straight = passable & STRAIGHT_WAYS;
        let (left, right) = (straight.rotate_left(1), straight.rotate_right(1));
        let diagonal = match (self.moves, self.corners) {
            (Moves::Four, _) => 0,
            (_, Corners::Strict) => left & right,
            (_, Corners::Cut) => left | right,
            (_, Corners::Squeeze) => !STRAIGHT_WAYS,
        };
        straight | (diagonal & passable)
    }

    /// The key of a move into a cell of cost 1.
    #[inline(always)]
    pub(crate) const fn unit(self, way: Direction) -> u64 {
        match self.moves {
            Moves::Octile if way.is_diagonal() => DIAGONAL,
            _ => STRAIGHT,
        }
    }

    /// The key of the cheapest route between two cells on open ground of cost 1: A*'s heuristic.
    #[inline(always)]
    pub(crate) fn estimate(self, from: Cell, to: Cell) -> u64 {
        let rows = from.row.0.abs_diff(to.row.0);
        let cols = from.col.0.abs_diff(to.col.0);
        let sidestep = match self.moves {
            Moves::Octile => DIAGONAL - STRAIGHT,
            Moves::King => 0,
            Moves::Four => STRAIGHT,
        };
        u64::from(rows.max(cols)) * STRAIGHT + u64::from(rows.min(cols)) * sidestep
    }
}
