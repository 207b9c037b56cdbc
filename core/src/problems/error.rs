//! Why a problem's request was not answered.

use crate::NoRoom;
use crate::search::SearchError;
use crate::weighted::RouteError;
use crate::wire::Contradiction;

/// Why a request was not answered, where there may be more to it than [`NoRoom`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// The scratch, the search's workspace or the sink is too small.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    /// A search failed for another reason.
    #[error(transparent)]
    Search(SearchError),
    /// The request cannot be true.
    #[error("the request contradicts itself: {0}")]
    Contradiction(#[from] Contradiction),
    /// This function does not do the request's kind of task.
    #[error("this solver does not do that task")]
    Unsupported,
    /// A search with diagonals or costs failed for another reason than room.
    #[error(transparent)]
    Route(RouteError),
}

impl From<SearchError> for SolveError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::NoRoom | SearchError::ShortOutput { .. } => Self::NoRoom(NoRoom),
            other => Self::Search(other),
        }
    }
}

impl From<RouteError> for SolveError {
    fn from(error: RouteError) -> Self {
        match error {
            RouteError::NoRoom | RouteError::ShortOutput { .. } => Self::NoRoom(NoRoom),
            other => Self::Route(other),
        }
    }
}
