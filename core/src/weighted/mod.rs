//! Cheapest routes with diagonal moves and costs, in exact arithmetic.
//!
//! A [`Map`] is walked under some [`Rules`]. Every job is a method of [`Search`], which two
//! workspaces implement:
//!
//! | Workspace | Memory | For |
//! | --- | --- | --- |
//! | [`Lean`] | 4 bits a cell, and the frontier | Firmware: it links only the small kernels |
//! | [`Roomy`] | 16 bytes a cell | Speed, above all on a [`JumpGrid`] |
//!
//! Both give the same [`Cost`] on every machine. Which of several cheapest routes comes back is
//! unspecified. A workspace keeps nothing of a map, so that may change between searches.
//!
//! For a round robot, first [shrink](crate::Grid::shrink_into) the passable cells by a disc. Then
//! [`waypoints`] turns its route into straight legs.
//!
//! ```
//! use grelha_core::weighted::{Lean, Rules, Search};
//! use grelha_core::{Cell, Col, GridRef, Row, grid};
//!
//! const FLOOR: GridRef = grid!('.';
//!     ".#..",
//!     ".#..",
//!     "....",
//! );
//! let mut words = [0; Lean::words(FLOOR.size(), 14)];
//! let mut search = Lean::new(&mut words);
//!
//! let cost = search.cost(&FLOOR, Rules::OCTILE, Cell::ORIGIN, Cell::new(Row(0), Col(3)))?;
//! assert_eq!(cost.unwrap().to_string(), "6.414214");
//! # Ok::<(), grelha_core::weighted::RouteError>(())
//! ```

pub(crate) mod cost;
pub(crate) mod direction;
mod entry;
mod error;
mod field;
mod jobs;
mod jump_grid;
mod kernels;
mod lane;
mod lean;
mod map;
#[cfg(test)]
pub(crate) mod plain;
mod policy;
mod query;
mod roomy;
mod rules;
mod sight;
mod spread;
#[cfg(test)]
mod tests;

pub use cost::{Cost, Overflow};
pub use direction::Direction;
pub use entry::Entry;
pub use error::RouteError;
pub use field::Field;
pub use jobs::Search;
pub use jump_grid::JumpGrid;
pub use lean::Lean;
pub use map::{CostFn, Costs, Map};
pub use query::{NoRoute, Progress, Route};
pub use roomy::Roomy;
pub use rules::{Corners, Moves, Rules};
pub use sight::{in_sight, waypoints};
pub use spread::{Source, Spread};
