//! Why a search could not be made. That there is no route is an answer, not an error.

use super::Overflow;
use crate::{NoRoom, Outside, SizeMismatch};

/// Why a search with diagonals or costs could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RouteError {
    /// A given cell lies outside the map.
    #[error(transparent)]
    Outside(#[from] Outside),
    /// The workspace is too small for the map, or for the search's frontier.
    #[error("the workspace is too small")]
    NoRoom,
    /// The output slice is too short for the answer.
    #[error("the output needs {needed} entries")]
    ShortOutput {
        /// The length that would do.
        needed: usize,
    },
    /// The field is not the size of the map, or there is not one cost a cell.
    #[error(transparent)]
    SizeMismatch(#[from] SizeMismatch),
    /// A cost is above [`Cost::MAX`](super::Cost::MAX), or above what the field's entries take.
    #[error("a cost is too large to hold")]
    Overflow,
    /// A field of whole numbers was given octile moves, or a source whose cost is not whole.
    #[error("only a field of u64 holds multiples of √2")]
    NotWhole,
    /// There is nothing to resume: the workspace's last search was another job, or on another map.
    #[error("no such search has been started")]
    NotStarted,
}

impl From<NoRoom> for RouteError {
    fn from(NoRoom: NoRoom) -> Self {
        Self::NoRoom
    }
}

impl From<Overflow> for RouteError {
    fn from(Overflow: Overflow) -> Self {
        Self::Overflow
    }
}
