//! A file as the host read it.

use std::fmt;
use std::ops::Range;

use crate::abi::Status;
use crate::error::{Error, Span};

/// The raw bytes of the main input, an option's file or a fetched one. It knows which, for its errors.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    number: u32,
    bytes: &'a [u8],
}

impl<'a> Input<'a> {
    /// A main input.
    pub fn new(bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::numbered(0, bytes.as_ref())
    }

    pub(crate) fn numbered(number: u32, bytes: &'a [u8]) -> Self {
        Self { number, bytes }
    }

    pub(crate) fn number(self) -> u32 {
        self.number
    }

    /// The bytes as they were saved, for a binary format.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// An error about these of its bytes.
    pub fn error(self, bytes: Range<usize>, message: impl fmt::Display) -> Error {
        let span = Span {
            input: self.number,
            start: bytes.start as u64,
            end: bytes.end as u64,
        };
        Error::new(Status::BAD_INPUT, message, Some(span))
    }
}
