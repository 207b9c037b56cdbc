//! The Wumpus's cave: the positions that matter in it, and the distances between them.
//!
//! A [`Cave`] is a maze on a torus with coins and at most one Wumpus. A [`Survey`] finds its
//! interesting positions, and [`solve`] goes all the way from a [`Request`] to its [`Answer`].
//!
//! ```
//! use grelha_core::search::Lean;
//! use grelha_core::wumpus::{Aim, Cave, Kill, Listing, Survey};
//! use grelha_core::{Cell, Col, Heading, Queue, Row, Size};
//!
//! const SIZE: Size = Size::of::<1, 7>();
//! let at = |col| Cell::new(Row(0), Col(col));
//! let mut cave = Cave::walled(SIZE, [[0; SIZE.words()]; 3])?;
//! for col in 0..4 {
//!     cave.set_open(at(col), Heading::East, true)?;
//! }
//! cave.set_coin(at(1), true)?;
//! cave.set_coin(at(4), true)?;
//!
//! // The coin at (0,1) is on the way to the other one.
//! let mut words = [0; Lean::words(SIZE)];
//! let mut queue = Queue::<_, 16>::new();
//! let mut search = Lean::new(&mut words, &mut queue);
//! let mut scratch = [0; Survey::words(SIZE)];
//! let survey = Survey::new(cave.view_mut(), Aim::OpenWays, Listing::Pruned, &mut search, &mut scratch)?;
//! assert!(survey.positions().map(|position| position.cell).eq([at(0), at(4)]));
//! assert_eq!(survey.kill(), Kill::Impossible);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cave;
mod cuts;
mod game;
mod messages;
mod random;
pub mod score;
mod solve;
mod survey;
#[cfg(test)]
mod tests;

pub use cave::{Aim, Cave, CaveMut, CaveRef, ENTRANCE};
pub use game::Misstep;
pub use messages::{Answer, Chart, Request, Score, Task, Wumpus};
pub use random::{Chance, Recipe, RecipeError};
pub use solve::{solve, solve_words};
pub use survey::{Kill, Listing, Position, Role, Survey};
