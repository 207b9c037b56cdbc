//! Options as they travel: what a problem declares, and what the user gave.

use grelha_core::Cell;
use serde::{Deserialize, Serialize};

/// The option names that belong to the host, now or later. No problem may declare one.
pub const RESERVED_OPTIONS: &[&str] = &[
    "baud",
    "color",
    "colour",
    "config",
    "device",
    "device-timeout",
    "format",
    "help",
    "input",
    "interactive",
    "jobs",
    "json",
    "lang",
    "memory",
    "output",
    "plugin-dir",
    "program",
    "progress",
    "quiet",
    "random",
    "repeat",
    "save",
    "scale",
    "sdk",
    "seed",
    "solver",
    "solves",
    "threads",
    "timeout",
    "verbose",
    "version",
];

/// An option that a problem takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declaration {
    /// Its name, without the two dashes: small letters, digits and `-`.
    pub name: String,
    /// What stands for its value in `--help`.
    pub placeholder: String,
    /// One line for `--help`.
    pub help: String,
    /// The values that it takes.
    pub kind: Kind,
}

/// The values that an option takes. Both ends of a range are in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields' names say it all")]
#[non_exhaustive]
pub enum Kind {
    /// None: it is given or not.
    Flag,
    /// A whole number.
    Whole { min: u64, max: u64, default: u64 },
    /// A real number.
    Real { min: f64, max: f64, default: f64 },
    /// One of these words. The first is the default.
    Choice(Vec<String>),
    /// A file, which the host reads.
    File,
    /// `ROW,COL`.
    Cell,
    /// Two finite real numbers, `A,B`.
    Pair,
    /// A whole number that may be negative. It has no default.
    Signed { min: i64, max: i64 },
}

impl Kind {
    /// Whether `value` is one of them.
    pub fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Flag, Value::Flag)
            | (Self::File, Value::File)
            | (Self::Cell, Value::Cell(_)) => true,
            (Self::Whole { min, max, .. }, Value::Whole(number)) => (min..=max).contains(&number),
            (Self::Real { min, max, .. }, Value::Real(number)) => (min..=max).contains(&number),
            (Self::Choice(words), Value::Choice(word)) => words.contains(word),
            (Self::Pair, Value::Pair(pair)) => pair.iter().all(|number| number.is_finite()),
            (Self::Signed { min, max }, Value::Signed(number)) => (min..=max).contains(&number),
            _ => false,
        }
    }
}

/// An option that the user gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// The name that it was declared with.
    pub name: String,
    /// What was given.
    pub value: Value,
}

/// The value of a [`Setting`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// The flag was given.
    Flag,
    /// A whole number.
    Whole(u64),
    /// A real number.
    Real(f64),
    /// One of the declared words.
    Choice(String),
    /// A file, whose bytes are a part of the call.
    File,
    /// A row and a column.
    Cell(Cell),
    /// Two real numbers.
    Pair([f64; 2]),
    /// A whole number that may be negative.
    Signed(i64),
}
