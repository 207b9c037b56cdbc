//! The problems built on the engine: a folder each, with its messages and its solve.

pub mod digits;
mod error;
pub mod mazes;
pub mod mouse;
pub mod route;
pub mod tour;
pub mod turtle;
pub mod wumpus;

pub use error::SolveError;
