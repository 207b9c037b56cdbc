//! Bit-packed grids, pattern search and BFS with no allocation.
//!
//! The caller owns all memory, and a `const fn` gives the room that each job needs, so the same
//! code serves a `static` array on a microcontroller and a `Vec` on a desktop. Too little room is
//! an error of its own, and no argument makes a function panic.
//!
//! | Layer | Where |
//! | --- | --- |
//! | Grids and mazes | [`Grid`], [`grid!`], [`Maze`], [`Queue`] |
//! | Algorithms on them | [`search`], [`pattern`], [`tour`] |
//! | Problems built on those | [`turtle`], [`digits`], [`wumpus`], [`mazes`] |
//! | Messages to plugins and boards | [`wire`], [`serial`] |
//!
//! The feature `embedded-graphics-08` makes a [`Grid`] a draw target and an image.

#![no_std]

#[cfg(test)]
extern crate std;

mod cell;
#[cfg(feature = "embedded-graphics-08")]
mod graphics;
mod grid;
mod largest;
mod maze;
mod queue;
mod room;
#[cfg(test)]
mod samples;
mod size;
mod unsolved;
mod vector;
mod word;

pub mod digits;
pub mod mazes;
pub mod pattern;
pub mod search;
pub mod serial;
pub mod tour;
pub mod turtle;
pub mod wire;
pub mod wumpus;

pub use rand_core;

pub use cell::{Cell, Col, Heading, Row};
pub use grid::{Grid, GridMut, GridRef, PictureError, PixelOrder};
pub use maze::{Maze, MazeMut, MazeRef, SizeMismatch};
pub use queue::Queue;
pub use room::NoRoom;
pub use size::{Outside, Size, SizeError, Topology};
pub use unsolved::SolveError;
pub use word::Word;
