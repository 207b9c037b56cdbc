//! What every function returns, and the core's errors as that.

use grelha_core::mouse::{MouseError, RestoreError, TimesError};
use grelha_core::search::{self, SearchError};
use grelha_core::sight::SightError;
use grelha_core::weighted::{self, RouteError};
use grelha_core::{NoRoom, Outside, SizeError, SizeMismatch, WordsError};

pub(crate) use grelha_result::*;

/// How a call ended. Values above 0 are answers, and those below 0 are refusals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum grelha_result {
    /// The work is done, and the outputs are written.
    GRELHA_OK = 0,
    /// There is no such thing: no match, no obstacle, no set cell, no move left to make.
    GRELHA_NONE = 1,
    /// The start and a goal are passable, but no route joins them.
    GRELHA_NO_ROUTE = 2,
    /// The start is not passable.
    GRELHA_START_BLOCKED = 3,
    /// No goal is passable.
    GRELHA_GOAL_BLOCKED = 4,
    /// A pointer is null or misaligned, or its array would pass the end of memory.
    GRELHA_BAD_POINTER = -1,
    /// A handle has not been set up, or is of another kind.
    GRELHA_BAD_HANDLE = -2,
    /// A constant is not one of those listed for it, or does not suit the job.
    GRELHA_BAD_VALUE = -3,
    /// A size has no rows, no columns, or too many cells: more than 2^30, unless a function says less.
    GRELHA_BAD_SIZE = -4,
    /// Words to be wrapped have a bit set beyond the last column.
    GRELHA_BAD_WORDS = -5,
    /// A cell lies outside the grid.
    GRELHA_OUTSIDE = -6,
    /// Grids that must be the same size are not.
    GRELHA_SIZE_MISMATCH = -7,
    /// Storage, scratch or an array with an item a cell is too short.
    GRELHA_NO_ROOM = -8,
    /// A list is too short for the answer. The length that would do has been written.
    GRELHA_SHORT_LIST = -9,
    /// Memory that the call writes is also another of its arguments.
    GRELHA_OVERLAP = -10,
    /// The call would change constant words.
    GRELHA_READ_ONLY = -11,
    /// A distance or a cost is too large to hold.
    GRELHA_OVERFLOW = -12,
    /// Bytes are no explorer's state, are damaged, or are of a later release.
    GRELHA_BAD_STATE = -13,
}

/// Any result but `GRELHA_OK` ends a call early.
pub(crate) type Outcome<T = ()> = Result<T, grelha_result>;

/// Implements `From` for each error, as the `match` that follows it.
macro_rules! results {
    ($($error:ty { $($case:pat => $result:ident),+ $(,)? })+) => {$(
        impl From<$error> for grelha_result {
            #[inline]
            fn from(error: $error) -> Self {
                match error {
                    $($case => $result),+
                }
            }
        }
    )+};
}

results! {
    NoRoom { _ => GRELHA_NO_ROOM }
    Outside { _ => GRELHA_OUTSIDE }
    SizeError { _ => GRELHA_BAD_SIZE }
    SizeMismatch { _ => GRELHA_SIZE_MISMATCH }
    WordsError {
        WordsError::TooFew => GRELHA_NO_ROOM,
        _ => GRELHA_BAD_WORDS,
    }
    SightError {
        SightError::Outside(_) => GRELHA_OUTSIDE,
        _ => GRELHA_SIZE_MISMATCH,
    }
    SearchError {
        SearchError::Outside(_) => GRELHA_OUTSIDE,
        SearchError::NoRoom | SearchError::ShortOutput { .. } => GRELHA_NO_ROOM,
        SearchError::SizeMismatch(_) => GRELHA_SIZE_MISMATCH,
        SearchError::TooFar { .. } => GRELHA_OVERFLOW,
        _ => GRELHA_BAD_VALUE,
    }
    RouteError {
        RouteError::Outside(_) => GRELHA_OUTSIDE,
        RouteError::NoRoom | RouteError::ShortOutput { .. } => GRELHA_NO_ROOM,
        RouteError::SizeMismatch(_) => GRELHA_SIZE_MISMATCH,
        RouteError::Overflow => GRELHA_OVERFLOW,
        _ => GRELHA_BAD_VALUE,
    }
    MouseError {
        MouseError::Outside(_) => GRELHA_OUTSIDE,
        MouseError::NoRoom(_) => GRELHA_NO_ROOM,
        MouseError::TooLarge => GRELHA_BAD_SIZE,
        _ => GRELHA_BAD_VALUE,
    }
    TimesError { _ => GRELHA_BAD_VALUE }
    RestoreError {
        RestoreError::OtherSize => GRELHA_SIZE_MISMATCH,
        _ => GRELHA_BAD_STATE,
    }
    search::NoRoute {
        search::NoRoute::StartBlocked => GRELHA_START_BLOCKED,
        search::NoRoute::TargetsBlocked => GRELHA_GOAL_BLOCKED,
        _ => GRELHA_NO_ROUTE,
    }
    weighted::NoRoute {
        weighted::NoRoute::StartBlocked => GRELHA_START_BLOCKED,
        weighted::NoRoute::TargetsBlocked => GRELHA_GOAL_BLOCKED,
        _ => GRELHA_NO_ROUTE,
    }
}
