//! Why an index could not be built or opened.

use crate::NoRoom;

/// Why an [`Index`](super::Index) could not be built or opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum IndexError {
    /// The bytes or the scratch are too small for this map's index.
    #[error("the storage given is too small for the index")]
    NoRoom,
    /// The map has more than [`Index::MAX_CELLS`](super::Index::MAX_CELLS) cells.
    #[error("an index holds at most 2^24 cells")]
    TooLarge,
    /// The map is a torus.
    #[error("an index needs a bounded map")]
    Torus,
    /// Diagonal moves were asked for between thin walls.
    #[error("a maze of thin walls has only four moves")]
    ThinWalls,
    /// The bytes are not an index, or are cut short, or have changed since it was built.
    #[error("the bytes are not a whole index")]
    Damaged,
    /// The bytes are an index of a later release.
    #[error("the index is of version {0}, which this release does not read")]
    Version(u32),
    /// The index was built for another map, or for this one before it changed.
    #[error("the index is another map's")]
    OtherMap,
}

impl From<NoRoom> for IndexError {
    fn from(NoRoom: NoRoom) -> Self {
        Self::NoRoom
    }
}
