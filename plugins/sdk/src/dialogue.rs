//! Questions for a user who gave no file.
//!
//! A dialogue is a function from the replies so far to the next [`Step`], so it keeps no state.
//! The host asks, asks again until the reply fits, and remembers the names of files.
//!
//! ```
//! use grelha_plugin::dialogue::Step;
//! # use grelha_plugin::options::Whole;
//! # const SIDE: Whole = Whole::new("side", "N", 1..=99, 8, "");
//!
//! fn converse(replies: &[u64]) -> Step {
//!     match *replies {
//!         [] => Step::choose("Which board?", &["one from a file", "a random one"]),
//!         [0] => Step::InputFile("Its name".into()),
//!         [0, _] => Step::Read,
//!         [_] => Step::whole("Its side", 1..=99),
//!         [.., side] => Step::Generate(vec![SIDE.set(side)]),
//!     }
//! }
//! assert_eq!(converse(&[1, 12]), Step::Generate(vec![SIDE.set(12)]));
//! ```

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::contract::Setting;

/// A question, or the end of the dialogue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields' names say it all")]
#[non_exhaustive]
pub enum Step {
    /// Asks for one of `choices`. The reply is its index, from 0.
    Choose {
        prompt: String,
        choices: Vec<String>,
    },
    /// Asks for a number from `min` to `max`, which is the reply.
    Whole { prompt: String, min: u64, max: u64 },
    /// Asks which file to read. The reply is 0.
    InputFile(String),
    /// Asks where to write the answer, as `-o` would say. The reply is 0.
    OutputFile(String),
    /// Ends: run on the file that was named.
    Read,
    /// Ends: run on an input generated with these settings.
    Generate(Vec<Setting>),
}

impl Step {
    /// A [`Step::Choose`].
    pub fn choose(prompt: impl Into<String>, choices: &[&str]) -> Self {
        Self::Choose {
            prompt: prompt.into(),
            choices: choices.iter().map(|&choice| choice.into()).collect(),
        }
    }

    /// A [`Step::Whole`].
    pub fn whole(prompt: impl Into<String>, range: RangeInclusive<u64>) -> Self {
        Self::Whole {
            prompt: prompt.into(),
            min: *range.start(),
            max: *range.end(),
        }
    }
}
