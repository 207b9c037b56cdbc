//! A board as a solver: [`wire`](crate::wire) messages over a serial line.
//!
//! The host sends a [`Call`], and the board sends one [`Reply`] under the same [`Ticket`]. Each
//! travels in a [`Frame`], COBS-encoded between two zero bytes, so that a reader finds the next
//! frame whatever noise came before:
//!
//! ```text
//! 00  COBS( version | ticket | message | checksum )  00
//!           1 byte    varint   postcard  CRC-32 of the rest, lowest byte first
//! ```
//!
//! The places of the version and the checksum are the same in every version.
//!
//! ```
//! use grelha_core::serial::{Call, Frame, Receiver, Ticket};
//!
//! let hello = Frame { ticket: Ticket(7), message: Call::Hello };
//! let mut buffer = [0; 64];
//! let mut receiver = Receiver::new(&mut buffer);
//! let mut frames = 0;
//! hello.send(&mut |byte| {
//!     if let Some(frame) = receiver.push(byte) {
//!         assert_eq!(frame, Ok(hello));
//!         frames += 1;
//!     }
//! });
//! assert_eq!(frames, 1);
//! ```

mod frame;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use frame::{Frame, FrameError, Receiver, Ticket};

/// The version of the frames, calls and replies. Each problem versions its own messages.
pub const VERSION: u8 = 1;

/// The length of a [`Receiver`]'s buffer that holds any frame around a request or an answer of
/// `message` bytes, for a problem whose name has at most 32.
pub const fn buffer_bytes(message: usize) -> usize {
    const VARINT: usize = 5;
    const NAME: usize = 1 + 32;
    const ENVELOPE: usize = 1 + VARINT + frame::CHECKSUM_BYTES;
    message.saturating_add(ENVELOPE + 1 + NAME + VARINT)
}

/// What a host asks of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Call<'a> {
    /// Say [`Reply::Ready`].
    Hello,
    /// Solve a request.
    Solve {
        /// The problem's [name](crate::wire::Problem::NAME).
        problem: &'a str,
        /// The bytes that a plugin would be given.
        #[serde(serialize_with = "whole")]
        request: &'a [u8],
    },
}

/// What a board says to a [`Call`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reply<'a> {
    /// It is listening.
    Ready {
        /// Its name, for people to read.
        board: &'a str,
        /// The bytes of the longest request that it takes.
        largest_request: u32,
    },
    /// The bytes that a plugin would reply with.
    Answer(#[serde(serialize_with = "whole")] &'a [u8]),
    /// There is no answer. The board is ready for the next call.
    Refused(Refusal),
}

/// Why a board gives no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// It could not read the frame, and so replies under [`Ticket::UNREAD`].
    #[error("the request was damaged on its way to the board")]
    Damaged,
    /// The request is longer than it takes. The ticket may be [`Ticket::UNREAD`].
    #[error("the request is too large for the board")]
    TooLarge,
    /// It does not solve that problem.
    #[error("the board does not solve this problem")]
    UnknownProblem,
    /// It knows another version of the problem's messages.
    #[error("the board expects wire version {expected} of this problem")]
    WireVersion {
        /// The version that the board knows.
        expected: u32,
    },
    /// The request does not decode, or contradicts itself.
    #[error("the board cannot read the request")]
    BadRequest,
    /// The work, or its answer, does not fit in memory.
    #[error("the job is too large for the board's memory")]
    NoRoom,
    /// It solves the problem, but not this kind of request.
    #[error("the board does not serve this kind of request")]
    Unsupported,
}

impl From<FrameError> for Refusal {
    fn from(error: FrameError) -> Self {
        match error {
            FrameError::TooLarge => Self::TooLarge,
            FrameError::Damaged | FrameError::Version { .. } => Self::Damaged,
        }
    }
}

/// Serde would take a bare slice a byte at a time.
fn whole<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
