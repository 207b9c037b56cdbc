//! The edges of a hierarchy that answers distances only.

use bytemuck::{Pod, Zeroable};

use crate::Size;
use crate::contraction::graph;

/// More than any distance, yet twice it fits a `u32`.
pub(super) const FAR: u32 = Size::MAX_CELLS;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) moves: u32,
}

pub(super) type Graph<'w> = graph::Graph<'w, Edge>;

impl graph::Edge for Edge {
    type Length = u32;

    const FAR: u32 = FAR;

    #[inline(always)]
    fn shortcut(to: u32, moves: u32, _via: u32) -> Self {
        let moves = moves.min(FAR - 1);
        Self { to, moves }
    }

    #[inline(always)]
    fn shorten(&mut self, moves: u32, _via: u32) {
        self.moves = self.moves.min(moves);
    }

    #[inline(always)]
    fn towards(self, to: u32) -> Self {
        Self { to, ..self }
    }

    #[inline(always)]
    fn to(self) -> u32 {
        self.to
    }

    #[inline(always)]
    fn length(self) -> u32 {
        self.moves
    }
}
