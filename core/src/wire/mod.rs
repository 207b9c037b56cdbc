//! Messages between a host and a solver, whether that is a plugin or a board.
//!
//! A message is the problem's wire version as a varint, then a postcard value, and nothing more.
//! Its bulk data ([`Plane`], [`List`]) is borrowed: from the bytes received, or from a [`Sink`].

mod item;
mod list;
mod plane;
mod sink;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use item::Item;
pub(crate) use item::{ShortReader, ShortWriter};
pub use list::{Items, List, ListWriter};
pub use plane::Plane;
pub(crate) use sink::start_run;
pub use sink::{Shelf, Sink};

use crate::NoRoom;

/// Names a problem and the two messages that its solvers exchange.
pub trait Problem {
    /// Its name on the command line.
    const NAME: &'static str;
    /// The version of its messages. Postcard cannot add a field, so any change is a new version.
    const VERSION: u32;
    /// What a solver is asked.
    type Request<'a>: Message<'a>;
    /// What it replies.
    type Answer<'a>: Message<'a>;
}

/// A request or an answer.
pub trait Message<'a>: Serialize + Deserialize<'a> {
    /// Checks that the fields agree with one another. [`decode`] calls it on all that it reads.
    ///
    /// # Errors
    /// With what is wrong.
    fn check(&self) -> Result<(), Contradiction>;
}

/// What is wrong with a message that decodes but cannot be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("{0}")]
pub struct Contradiction(pub &'static str);

/// Why bytes are not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WireError {
    /// It is of another version.
    #[error("the message is of wire version {found}, not {expected}")]
    Version {
        /// The version that the message gives.
        found: u32,
        /// The version that the reader knows.
        expected: u32,
    },
    /// It ends early.
    #[error("the message is cut short")]
    Truncated,
    /// A field holds what its type does not allow.
    #[error("the message is damaged")]
    Damaged,
    /// More bytes follow it.
    #[error("the message has trailing bytes")]
    Trailing,
    /// Its fields disagree.
    #[error("the message contradicts itself: {0}")]
    Contradiction(Contradiction),
}

/// Writes `message` into `sink`, under wire version `version`.
///
/// # Errors
/// If the sink runs out of room.
pub fn encode<'a>(
    version: u32,
    message: &impl Serialize,
    sink: &mut impl Sink<'a>,
) -> Result<&'a [u8], NoRoom> {
    start_run(sink);
    let written = sink::serialize(&(version, message), sink);
    let bytes = sink.seal();
    written.map(|()| bytes)
}

/// Reads a whole message of wire version `version`, and checks it.
///
/// # Errors
/// If `bytes` are anything but exactly one consistent message of that version.
pub fn decode<'a, M: Message<'a>>(version: u32, bytes: &'a [u8]) -> Result<M, WireError> {
    let unreadable = |error| match error {
        postcard::Error::DeserializeUnexpectedEnd => WireError::Truncated,
        _ => WireError::Damaged,
    };
    let (found, body) = postcard::take_from_bytes(bytes).map_err(unreadable)?;
    if found != version {
        return Err(WireError::Version {
            found,
            expected: version,
        });
    }
    let (message, trailing) = postcard::take_from_bytes::<M>(body).map_err(unreadable)?;
    if !trailing.is_empty() {
        return Err(WireError::Trailing);
    }
    message.check().map_err(WireError::Contradiction)?;
    Ok(message)
}

/// Bytes that are written in one piece: serde would take a bare slice a byte at a time.
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}
