//! Why a run could not be planned. That there is none is an answer, not an error.

use crate::{NoRoom, Outside};

/// Why a run could not be planned, or a maze explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MouseError {
    /// A given cell lies outside the maze.
    #[error(transparent)]
    Outside(#[from] Outside),
    /// The memory given is too small for the maze, or for the time that its run takes.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    /// The maze is a torus.
    #[error("a micromouse maze does not wrap")]
    Wraps,
    /// The maze has more cells than [`Square::MAX_CELLS`](super::Square::MAX_CELLS).
    #[error("the maze has too many cells for this type of square")]
    TooLarge,
}
