//! The methods of search. A kernel runs, within the budget that it is given, and chooses nothing.

pub(super) mod a_star;
pub(super) mod bfs;
pub(super) mod bitmap;
pub(super) mod cells;
pub(super) mod components;
pub(super) mod hadlock;
pub(super) mod hierarchy;
pub(super) mod labels;
pub(super) mod linked;
pub(super) mod planes;
pub(super) mod repair;
pub(super) mod small;
pub(super) mod spans;
pub(super) mod tiles;
pub(super) mod visit;
