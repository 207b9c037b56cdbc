//! Distances on open ground, by Hadlock's algorithm: counting detours.
//!
//! A route is as long as the way with no walls, plus an *excess* of two for each move that it
//! makes back towards its source. The cells of one excess follow from those of the last by a
//! single sweep outward, hundreds of cells to an instruction. So a search costs a sweep for each
//! move back on the worst route wanted: one on an open plain, and hopelessly many in a maze.

mod axis;
pub(in crate::search) mod field;
mod frame;
pub(in crate::search) mod matrix;
mod quad;
mod walls;

/// What each kind of work takes from a budget.
#[derive(Debug)]
pub(in crate::search) struct Prices {
    /// Loading a vector of a frame.
    pub(in crate::search) load: u64,
    /// Sweeping one.
    pub(in crate::search) sweep: u64,
    /// Starting a sweep, beside 1 for each block that it looks at.
    pub(in crate::search) start: u64,
    /// Looking for a target after it.
    pub(in crate::search) look: u64,
    /// What each cell of a field gives back, by sparing a wave that cell.
    pub(in crate::search) cell: u64,
}
