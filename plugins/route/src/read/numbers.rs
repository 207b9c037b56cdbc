//! What a number means, in a table and in a text grid alike.

use grelha_plugin::{Error, Result};

/// Turns a file's numbers into costs, and notes which it has met.
#[derive(Debug)]
pub(super) struct Numbers {
    /// The number that marks a blocked cell, if the user has said.
    blocked: Option<i64>,
    met_zero: bool,
    met_one: bool,
    met_other: bool,
}

impl Numbers {
    pub(super) fn new(blocked: Option<i64>) -> Self {
        Self {
            blocked,
            met_zero: false,
            met_one: false,
            met_other: false,
        }
    }

    /// The cost of a cell that holds `number`, with 0 for blocked, unless it is too high.
    #[inline]
    pub(super) fn cost(&mut self, number: i64) -> Option<u8> {
        self.met_zero |= number == 0;
        self.met_one |= number == 1;
        self.met_other |= number != 0 && number != 1;
        match self.blocked {
            Some(blocked) if number == blocked => Some(0),
            Some(_) => number.max(1).try_into().ok(),
            None => number.max(0).try_into().ok(),
        }
    }

    /// Whether they were all 0 or 1, with nothing to say which of the two is the wall.
    pub(super) fn are_ambiguous(&self) -> bool {
        self.blocked.is_none() && self.met_zero && self.met_one && !self.met_other
    }

    /// Ends a map of nothing but numbers.
    pub(super) fn finish(&self) -> Result<()> {
        if !self.are_ambiguous() {
            return Ok(());
        }
        Err(Error::bad_input(
            "this map of 0s and 1s is ambiguous: say which are the walls, with --blocked 0 or \
             --blocked 1",
        ))
    }
}
