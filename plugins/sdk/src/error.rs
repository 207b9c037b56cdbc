//! Why an operation failed, and whose fault that is.

use std::collections::TryReserveError;
use std::{fmt, io};

use grelha_core::wire::{Contradiction, WireError};
use grelha_core::{NoRoom, SolveError};
use serde::{Deserialize, Serialize};

use crate::abi::Status;

/// What a plugin's functions return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed. [`Text::error`](crate::text::Text::error) makes one that points at
/// the input.
///
/// It is one pointer wide, so that a parser's hot loop may return it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    status: Status,
    message: String,
    span: Option<Span>,
}

/// The bytes of an input that an error is about, counted in the file as it was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// 0 for the main input; from 1, the files of options, in the order of their settings;
    /// then the files that were fetched.
    pub input: u32,
    /// The first byte.
    pub start: u64,
    /// The byte after the last.
    pub end: u64,
}

impl Error {
    #[cold]
    pub(crate) fn new(status: Status, message: impl fmt::Display, span: Option<Span>) -> Self {
        Self(Box::new(Details {
            status,
            message: message.to_string(),
            span,
        }))
    }

    /// The user's input or options are wrong, or past a limit, at no one place.
    pub fn bad_input(message: impl fmt::Display) -> Self {
        Self::new(Status::BAD_INPUT, message, None)
    }

    /// The plugin could not do its job, through no fault of the user's.
    pub fn failed(message: impl fmt::Display) -> Self {
        Self::new(Status::FAILED, message, None)
    }

    /// Memory could not be had.
    pub fn out_of_memory() -> Self {
        Self::new(Status::OUT_OF_MEMORY, "not enough memory", None)
    }

    /// The plugin does not do this operation.
    pub fn unsupported() -> Self {
        Self::new(Status::UNSUPPORTED, "not supported", None)
    }

    /// What kind of failure it is.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// Where the input is wrong, if at one place.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// A desktop's sinks grow, so one that has no room has run out of memory.
impl From<NoRoom> for Error {
    fn from(NoRoom: NoRoom) -> Self {
        Self::out_of_memory()
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::NoRoom(no_room) => no_room.into(),
            other => Self::failed(other),
        }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

impl From<WireError> for Error {
    fn from(error: WireError) -> Self {
        Self::failed(error)
    }
}

impl From<Contradiction> for Error {
    fn from(contradiction: Contradiction) -> Self {
        WireError::Contradiction(contradiction).into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => Self::out_of_memory(),
            _ => Self::failed(error),
        }
    }
}
