//! Micromouse mazes as files, for the `maze` and `mouse` problems.
//!
//! | To | Use |
//! | --- | --- |
//! | Read one, with its errors and warnings | [`Maze`] |
//! | Let the user choose its ends | [`FROM`], [`TO`], [`chosen_ends`] |
//! | Write one | [`write`](mod@write) |
//! | Make one that tests a solver | [`make`] |

mod ends;
pub mod make;
mod read;
pub mod write;

pub use ends::{FROM, TO, chosen_ends};
pub use read::{MAX_CELLS, Maze};

/// The walls of a maze that is to be written.
pub type Walls = grelha_core::Maze<Vec<grelha_core::Word>>;
