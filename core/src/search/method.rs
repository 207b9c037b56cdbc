//! The ways in which a search can be carried out.

use core::fmt;

/// How a search is carried out. Each is chosen from the input, unless
/// [`Search::force`](super::Search::force) says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Method {
    /// A word-sized tile of cells at a time. It does every job, in either workspace. For
    /// components a tile is a word of one row, whose runs of cells are labelled.
    Tiles,
    /// Whole rows to a word. In either workspace, it finds the reachable set of a maze no wider or
    /// higher than a word has bits, and the field of one of 16 by 16 if the sources would be on
    /// one colour of a chessboard. At 16 by 16 it finds distances too, and in a roomy one routes.
    /// In a lean one, it finds the field of a bounded grid of up to 128 cells and 31 columns.
    Rows,
    /// A cell at a time. In a roomy workspace it finds fields and pairs, with no branch on the
    /// walls. In a lean one it finds fields of up to 32,767 cells. In either, it finds compact
    /// fields, directions and the nearest target.
    Cells,
    /// A*, straight from the wall planes. It finds pairs, and matrices a pair at a time. In a lean
    /// workspace it cannot go half way round a torus with an odd side, and may run out of room.
    Guided,
    /// Hadlock's algorithm: a sweep of the bit planes for each move that a route must make back
    /// towards its start. It finds matrices and the field of one source, in a roomy workspace.
    Detours,
    /// A contraction hierarchy, built for the one call. It finds matrices, by PHAST, and lists of
    /// pairs, in a roomy workspace.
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
