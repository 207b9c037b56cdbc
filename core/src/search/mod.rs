//! Shortest distances and routes, on wall mazes and on grids of passable cells.
//!
//! Moves go to the four adjacent cells and cost 1. Every job is a method of [`Search`], which two
//! workspaces implement:
//!
//! | Workspace | Memory | For |
//! | --- | --- | --- |
//! | [`Lean`] | 4 bits a cell | Firmware: it links only the small kernels |
//! | [`Roomy`] | Up to 64 bytes a cell | Speed: it picks a [`Method`] to suit the input |
//!
//! Room decides speed, never the distances, and so does the capacity of the [`Queue`](crate::Queue).
//! Which of several shortest routes comes back is unspecified. A workspace keeps nothing from one
//! search to the next, so walls may change in between.
//!
//! ```
//! use grelha_core::search::{Lean, Search};
//! use grelha_core::{Cell, Col, GridRef, Queue, Row, grid};
//!
//! const FLOOR: GridRef = grid!('.';
//!     ".#..",
//!     ".#.#",
//!     "....",
//! );
//! let mut words = [0; Lean::words(FLOOR.size())];
//! let mut queue = Queue::<_, 8>::new();
//! let mut search = Lean::new(&mut words, &mut queue);
//!
//! let distance = search.distance(&FLOOR, Cell::ORIGIN, Cell::new(Row(0), Col(3)))?;
//! assert_eq!(distance.map(|distance| distance.moves()), Some(7));
//! # Ok::<(), grelha_core::search::SearchError>(())
//! ```

mod compact;
mod distance;
mod entry;
mod error;
mod frame;
mod kernels;
mod method;
#[cfg(test)]
pub(crate) mod plain;
mod policy;
mod results;
mod targets;
mod terrain;
#[cfg(test)]
mod tests;
mod workspace;

pub use compact::{CompactField, Directions, entries_within};
pub use distance::Distance;
pub use entry::Entry;
pub use error::SearchError;
pub use kernels::tiles::wave::Wave;
pub use kernels::visit::Visit;
pub use method::Method;
pub use results::{Component, Field, Matrix};
pub use targets::{NoRoute, Route, Targets};
pub use terrain::Terrain;
pub use workspace::contest::contest_field;
pub use workspace::jobs::Search;
pub use workspace::lean::Lean;
pub use workspace::plan::MatrixPlan;
pub use workspace::resumable::{Progress, Resumable};
pub use workspace::roomy::Roomy;
