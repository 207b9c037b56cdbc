//! Figures for the rig to judge. Each is a line on the UART that carries its own limit:
//!
//! ```text
//! budget|LABEL|UNIT|FIGURE|BASELINE|LIMIT
//! ```
//!
//! A baseline or a limit of 0 stands for none.

use core::fmt::Display;

use crate::say;

/// Holds the instructions of ours to `percent` of those of the plain code, if that is given.
pub fn ratio(label: impl Display, [ours, plain]: [u32; 2], percent: Option<u32>) {
    say!(
        "budget|{label}|percent|{ours}|{plain}|{}",
        percent.unwrap_or(0)
    );
}

/// Holds a count of instructions to `limit`, if there is one.
pub fn instructions(label: impl Display, count: u32, limit: Option<u32>) {
    say!(
        "budget|{label}|instructions|{count}|0|{}",
        limit.unwrap_or(0)
    );
}

/// Holds a number of bytes to `limit`, if there is one.
pub fn bytes(label: impl Display, bytes: usize, limit: Option<usize>) {
    say!("budget|{label}|bytes|{bytes}|0|{}", limit.unwrap_or(0));
}
