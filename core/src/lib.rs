//! Bit-packed grids, pattern search and BFS with no allocation.
//!
//! The caller owns all memory, and a `const fn` gives the room that each job needs, so the same
//! code serves a `static` array on a microcontroller and a `Vec` on a desktop. Too little room is
//! an error of its own, and no argument makes a function panic.
//!
//! | Layer | Where |
//! | --- | --- |
//! | Grids and mazes | [`Grid`], [`grid!`], [`Maze`], [`Queue`] |
//! | Algorithms on them | [`search`], [`weighted`], [`prepared`], [`pattern`], [`sight`], [`tour`] |
//! | Problems built on those | [`turtle`], [`digits`], [`wumpus`], [`mazes`], [`mouse`], [`route`] |
//! | Messages to plugins and boards | [`wire`], [`serial`] |
//!
//! The feature `embedded-graphics-08` makes a [`Grid`] a draw target and an image. The feature
//! `defmt` lets firmware log cells, distances, routes, errors and the other plain values.

#![no_std]

#[cfg(test)]
extern crate std;

mod contraction;
mod grid;
mod largest;
#[cfg(feature = "defmt")]
mod logging;
mod machine;
mod problems;
#[cfg(test)]
mod samples;
mod tsp;

pub mod pattern;
pub mod prepared;
pub mod search;
pub mod serial;
pub mod sight;
pub mod weighted;
pub mod wire;

pub use rand_core;

pub use grid::{
    Cell, Col, Grid, GridMut, GridRef, Heading, Maze, MazeMut, MazeRef, Offset, Outside,
    PictureError, PixelOrder, Queue, Rect, Row, Shape, Size, SizeError, SizeMismatch, Topology,
    WordsError,
};
pub use machine::room::NoRoom;
pub use machine::word::Word;
pub use problems::{SolveError, digits, mazes, mouse, route, tour, turtle, wumpus};
