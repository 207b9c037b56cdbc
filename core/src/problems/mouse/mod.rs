//! A whole micromouse: explore a maze, prove which run is best, and plan it.
//!
//! | To | Use |
//! | --- | --- |
//! | Say how long steps and turns take | [`Times`] |
//! | Plan the fastest run through a known maze | [`fastest_run`], [`legs`] |
//! | Explore an unknown one | [`Explorer`] |
//! | Make one to practise on | [`contest_maze`] |
//! | Answer a [`Request`] | [`solve`] |
//!
//! A run is a list of moves from cell to cell that never goes straight back. The clock starts as the
//! mouse leaves the start cell, and stops as it first enters a goal. It travels between the middles
//! of the sides that it crosses, so each two moves in a row make a *step*: straight if they are the
//! same, and diagonal if not. A *leg* is as many steps in a row as share a direction.

mod contest;
mod error;
mod explorer;
mod index;
mod messages;
mod planner;
mod run;
mod solve;
#[cfg(test)]
mod tests;
mod times;

pub use contest::contest_maze;
pub use error::MouseError;
pub use explorer::{Advice, Aim, Explorer, RestoreError, Square, Wall, state_bytes};
pub use messages::{Answer, Mouse, Request, TimeLists};
pub use planner::{fastest_run, fastest_words};
pub use run::{Leg, Run, legs};
pub use solve::{Scratch, solve, solve_words};
pub use times::{Times, TimesError};
