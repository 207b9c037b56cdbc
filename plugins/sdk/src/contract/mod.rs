//! The messages that every problem shares. A plugin written with this crate never meets them.
//!
//! Each is [`VERSION`] as a varint and then a postcard value. Bulk data is never wrapped: it is a
//! part of the call by itself, so that nothing large is copied on its way in.
//!
//! | Operation | Parts | Reply |
//! | --- | --- | --- |
//! | `DESCRIBE` | | [`Description`] |
//! | `SOLVE` | request | answer |
//! | `PARSE` | [`Parse`], input, a file for each [`Value::File`] | request |
//! | `WRITE_TEXT`, `WRITE_JSON`, `DRAW_TEXT` | request, answer | UTF-8 |
//! | `DRAW_SCENE` | request, answer | [`Scene`](crate::scene::Scene) |
//! | `GENERATE` | [`Generate`] | input |
//! | `SAMPLE` | a seed, `u64` | input |
//! | `JUDGE` | request, the stock answer, another answer | [`Verdict`](crate::Verdict) |
//! | `JUDGE_TEXT` | request, the stock answer, printed text | [`Verdict`](crate::Verdict) |
//! | `RECOGNISE` | the start of a file | `bool` |
//! | `CONVERSE` | the replies so far, `Vec<u64>` | [`Step`](crate::dialogue::Step) |
//! | `TEMPLATE` | [`Language`](crate::Language) | `Vec<`[`SourceFile`]`>` |
//! | `TRIAL` | a seed, `u64` | [`Trial`](crate::Trial) |
//! | `MARK` | request, the stock answer, another answer or printed text, whether it is text | `f64` |
//! | `QUALITY` | request, an answer or printed text, whether it is text | `Option<`[`Quality`](crate::Quality)`>` |
//! | `OPTION_OF` | an input | the option's name, `Option<String>` |

mod option;
#[cfg(test)]
mod tests;

use grelha_core::wire::{self, Contradiction, Message, WireError};
use serde::{Deserialize, Serialize};

pub use crate::error::Span;
pub use option::{Declaration, Kind, RESERVED_OPTIONS, Setting, Value};

use crate::{Job, Purpose, Result};

/// The version of these messages.
pub const VERSION: u32 = 1;

/// What a plugin is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// Its own name. That of a problem plugin is the problem's.
    pub name: String,
    /// Its own version, in any form.
    pub version: String,
    /// The problem that it solves.
    pub problem: String,
    /// The version of that problem's messages that it speaks.
    pub wire_version: u32,
    /// The rest of a problem plugin's description. A solver has none.
    pub interface: Option<Interface>,
}

/// How a problem appears on the command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interface {
    /// One line for `--help`.
    pub summary: String,
    /// The options of `run`, `show` and `race`.
    pub run_options: Vec<Declaration>,
    /// The options of `gen`.
    pub gen_options: Vec<Declaration>,
    /// Whether it leads a dialogue.
    pub dialogue: bool,
    /// Whether `run -o` shows its text drawing while the answer goes to the file.
    pub draws_beside_file: bool,
}

/// How to read an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parse {
    /// What the answer is wanted for.
    pub purpose: Purpose,
    /// The options that the user gave.
    pub settings: Vec<Setting>,
}

/// Which input to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generate {
    /// The same seed and settings always give the same input.
    pub seed: u64,
    /// The options that the user gave. A file for each [`Value::File`] follows as a part.
    pub settings: Vec<Setting>,
}

/// One file of a template.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Where it goes within the new folder, with `/` between folders.
    pub path: String,
    /// What it holds.
    pub text: String,
}

/// The bytes of `message`.
///
/// # Errors
/// If memory cannot be had.
pub fn encode(message: &impl Serialize) -> Result<Vec<u8>> {
    Ok(wire::encode(VERSION, message, &mut Job::detached().sink())?.to_vec())
}

/// Reads a whole message.
///
/// # Errors
/// If `bytes` are anything but exactly one message of this [`VERSION`].
pub fn decode<'a, M: Serialize + Deserialize<'a>>(bytes: &'a [u8]) -> Result<M, WireError> {
    wire::decode(VERSION, bytes).map(|Unchecked(message)| message)
}

/// A message whose fields cannot disagree.
#[derive(Serialize, Deserialize)]
struct Unchecked<M>(M);

impl<'a, M: Serialize + Deserialize<'a>> Message<'a> for Unchecked<M> {
    fn check(&self) -> Result<(), Contradiction> {
        Ok(())
    }
}
