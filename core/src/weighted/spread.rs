//! What a field is asked for: its rules, its sense, its limit and its sources.

use super::{Cost, Rules};
use crate::Cell;

/// What a [`Field`](super::Field) measures.
///
/// A move pays for the cell that it enters, so going to a source and coming from it can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Spread {
    pub(super) rules: Rules,
    pub(super) is_outward: bool,
    pub(super) limit: Option<Cost>,
}

impl Spread {
    /// The cost of going from each cell to a source, as when monsters chase a player.
    pub const fn to_sources(rules: Rules) -> Self {
        Self {
            rules,
            is_outward: false,
            limit: None,
        }
    }

    /// The cost of going from a source to each cell, as for how far a unit can move.
    pub const fn from_sources(rules: Rules) -> Self {
        Self {
            rules,
            is_outward: true,
            limit: None,
        }
    }

    /// Leaves unreached the cells whose cost is above `limit`.
    #[must_use]
    pub const fn limit(mut self, limit: Cost) -> Self {
        self.limit = Some(limit);
        self
    }
}

/// A cell that a field spreads from. A [`Cell`] converts to one that starts at 0, and a
/// `(Cell, Cost)` to one that starts at that cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Source {
    /// Where it is.
    pub cell: Cell,
    /// What is added to every route that ends or begins there.
    pub start: Cost,
}

impl From<Cell> for Source {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell, Cost::ZERO).into()
    }
}

impl From<&Cell> for Source {
    #[inline]
    fn from(&cell: &Cell) -> Self {
        cell.into()
    }
}

impl From<(Cell, Cost)> for Source {
    #[inline]
    fn from((cell, start): (Cell, Cost)) -> Self {
        Self { cell, start }
    }
}
