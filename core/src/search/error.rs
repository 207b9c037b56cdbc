//! Why a search could not be made. That there is no route is an answer, not an error.

use super::Method;
use crate::{NoRoom, Outside, SizeMismatch};

/// Why a search could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchError {
    /// A given cell lies outside the terrain.
    #[error(transparent)]
    Outside(#[from] Outside),
    /// The workspace is too small for the terrain.
    #[error("the workspace is too small")]
    NoRoom,
    /// The output slice is too short for the answer.
    #[error("the output needs {needed} entries")]
    ShortOutput {
        /// The length that would do.
        needed: usize,
    },
    /// The output grid is not the size of the terrain.
    #[error(transparent)]
    SizeMismatch(#[from] SizeMismatch),
    /// The forced method cannot do this job, on this terrain, in this workspace.
    #[error("the {0} method cannot do this search")]
    Unsuited(Method),
    /// A distance is too long for the entries of the field.
    #[error("a cell is more than {limit} moves away, which the field's entries cannot hold")]
    TooFar {
        /// The longest that fits.
        limit: u32,
    },
}

impl From<NoRoom> for SearchError {
    fn from(NoRoom: NoRoom) -> Self {
        Self::NoRoom
    }
}

/// The first `needed` entries of an output.
pub(super) fn output<T>(entries: &mut [T], needed: usize) -> Result<&mut [T], SearchError> {
    entries
        .get_mut(..needed)
        .ok_or(SearchError::ShortOutput { needed })
}
