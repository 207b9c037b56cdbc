//! An index of a map, prepared once, that then gives any route in microseconds.
//!
//! A shortest route bends only at the corners of obstacles. Those corners and the straight runs
//! between them make a subgoal graph, which is contracted into a hierarchy. As far as there is
//! room, its corners also get hub labels, from the top down. A query jumps from its two ends to the
//! nearest corners, climbs the hierarchy until it comes to labels, and joins those.
//!
//! ```
//! use grelha_core::prepared::Index;
//! use grelha_core::weighted::{Cost, Direction, Rules};
//! use grelha_core::{Cell, Col, GridRef, Row, grid};
//!
//! const FLOOR: GridRef = grid!('.';
//!     "....",
//!     ".##.",
//!     "....",
//! );
//! let mut bytes = [0; Index::bytes(FLOOR.size())];
//! let mut scratch = [0; Index::build_words(FLOOR.size())];
//! let index = Index::build(&FLOOR, Rules::OCTILE, &mut bytes, &mut scratch)?;
//!
//! let mut queries = index.queries(&mut scratch)?;
//! let (west, east) = (Cell::new(Row(1), Col(0)), Cell::new(Row(1), Col(3)));
//! assert_eq!(queries.cost(west, east)?, Some(Cost::from(5)));
//! let mut moves = [Direction::North; 12];
//! assert_eq!(queries.route(west, east, &mut moves)?.map(|route| route.moves.len()), Some(5));
//!
//! // The same bytes serve again from a file or from flash.
//! assert!(Index::open(&FLOOR, index.as_bytes())?.connects(west, east)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod climb;
mod corners;
mod error;
mod format;
mod guess;
mod hierarchy;
mod index;
mod jumps;
mod key;
mod labels;
mod links;
mod order;
mod pen;
mod queries;
#[cfg(test)]
mod tests;

pub use error::IndexError;
pub use index::Index;
pub use queries::Queries;
