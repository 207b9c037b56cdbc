//! A file a method. A kernel runs, and chooses nothing.
//!
//! Every search for a route runs backwards, from all the goals to the start. Many goals then cost no
//! more than one, the heuristic has a single cell to aim at, and the way back is the route.

pub(super) mod astar;
mod batch;
mod bellman_ford;
pub(super) mod buckets;
pub(super) mod dial;
pub(super) mod heap_astar;
pub(super) mod jump;
pub(super) mod labels;
pub(super) mod places;
mod scan;
pub(super) mod tiles;
