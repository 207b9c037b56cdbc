//! The `route` problem: cheapest routes with diagonals and costs, on maps that may change.
//!
//! A [`Request`] holds the map as a route may use it. Water and clearance have been applied by
//! then, so a solver meets only costs and blocked cells.

mod floor;
mod messages;
mod payoff;
mod report;
mod solve;
#[cfg(test)]
mod tests;

pub use messages::{Answer, Ground, Patch, Request, Routes, Scenario, Step, Task};
pub use report::{Frame, Published, Report};
pub use solve::{Needs, Scratch, solve};
