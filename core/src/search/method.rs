//! The ways in which a search can be carried out.

use core::fmt;

/// How a search is carried out. Each is chosen from the input, unless
/// [`Search::force`](super::Search::force) says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A word-sized tile of cells at a time. It does every job, in either workspace.
    Tiles,
    /// A whole row at a time, on a terrain no wider or higher than a word has bits.
    /// It finds the reachable set, in either workspace.
    Rows,
    /// A cell at a time, with no branch on the walls, and from both ends for a pair.
    /// It finds fields and pairs, in a roomy workspace.
    Cells,
    /// A*, straight from the wall planes. It finds pairs, in a roomy workspace.
    Guided,
    /// A sweep of the bit planes for each move that a route must make back towards its start.
    /// It finds matrices, in a roomy workspace.
    Detours,
    /// A contraction hierarchy, built for the one call. It finds matrices and lists of pairs, in a
    /// roomy workspace.
    Hierarchy,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::Tiles,
        Self::Rows,
        Self::Cells,
        Self::Guided,
        Self::Detours,
        Self::Hierarchy,
    ];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiles => "tiles",
            Self::Rows => "rows",
            Self::Cells => "cells",
            Self::Guided => "guided",
            Self::Detours => "detours",
            Self::Hierarchy => "hierarchy",
        })
    }
}
