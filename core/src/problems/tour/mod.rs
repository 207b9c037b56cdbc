//! Shortest round trips through a table of distances, with a proof.
//!
//! [`shortest`] always has a walk and a true bound to give, so it can be stopped at any time. It
//! works in four stages:
//!
//! 1. Stops on dead ends and cut vertices, which cost the same in every tour, are set aside.
//! 2. Local search finds a short tour of the rest.
//! 3. Weighted 1-trees give the Held-Karp bound.
//! 4. Branch and bound closes the gap. It splits on a leg, or on how often a set is left.
//!
//! It uses no recursion and no floating point, and gives the same walk on every platform.

mod messages;
#[cfg(test)]
mod tests;

pub use messages::{Answer, Minus, Position, Request, Tour, solve, solve_words};

pub use crate::tsp::{
    Distances, Estimate, MAX_DISTANCE, MAX_STOPS, TableError, Walk, shortest, shortest_words,
};
