//! What the queue holds.

/// What waits on the [`Queue`](crate::Queue) of a search: a place to look at again.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    // Of a tile or of a cell, by the kernel.
    pub(super) row: u32,
    pub(super) col: u32,
}
