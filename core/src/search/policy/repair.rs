//! When to give up mending a field, and search anew.

use crate::Size;

/// Enough for the neighbours of a change and a little more, on any terrain.
const LEAST_CELLS: usize = 16;

/// Listing a cell costs about as much as this many cells of a lean workspace's new field.
const LEAN_CELLS: usize = 32;

/// And as this many of a roomy one's, on the open ground where that is fastest.
const ROOMY_CELLS: usize = 64;

/// The cells that a repair may list before it has cost as much as a new field.
pub(in crate::search) const fn lean_budget(size: Size) -> usize {
    LEAST_CELLS + size.area() / LEAN_CELLS
}

/// The same, in a roomy workspace.
pub(in crate::search) const fn roomy_budget(size: Size) -> usize {
    LEAST_CELLS + size.area() / ROOMY_CELLS
}
