//! The planner's priority queue: a tournament tree with a leaf for each cell.
//!
//! A heap of steps would take as much memory again as the labels. This takes a ninth of it, and
//! cannot overflow. Node `n` holds the least of nodes `4n + 1` to `4n + 4`, and the leaves come last.

use super::ticks::Ticks;
use crate::Word;

pub(super) struct Tournament<'w> {
    nodes: Ticks<&'w mut [Word]>,
    first_leaf: usize,
}

impl<'w> Tournament<'w> {
    /// At least a third of the leaves, found with no division, which a Cortex-M0 lacks.
    const fn branches(cells: usize) -> usize {
        cells / 4 + cells / 16 + cells / 32 + 3
    }

    /// Every branch has all four children, though some are no cell's.
    pub(super) const fn nodes(cells: usize) -> usize {
        4 * Self::branches(cells) + 1
    }

    /// `nodes` must all be due never.
    pub(super) fn new(nodes: Ticks<&'w mut [Word]>, cells: usize) -> Self {
        let first_leaf = Self::branches(cells);
        Self { nodes, first_leaf }
    }

    /// Makes `cell` due at `ticks`, unless it is due sooner.
    #[inline]
    pub(super) fn advance(&mut self, cell: usize, ticks: Word) {
        let mut node = self.first_leaf + cell;
        while ticks < self.nodes.get(node) {
            self.nodes.set(node, ticks);
            node = node.saturating_sub(1) / 4;
        }
    }

    /// Makes `cell` due at `ticks`, which is later than it was.
    pub(super) fn postpone(&mut self, cell: usize, mut ticks: Word) {
        let mut node = self.first_leaf + cell;
        while self.nodes.get(node) != ticks {
            self.nodes.set(node, ticks);
            let Some(before) = node.checked_sub(1) else {
                break;
            };
            node = before / 4;
            for child in 1..5 {
                ticks = ticks.min(self.nodes.get(4 * node + child));
            }
        }
    }

    /// The cell that is due first, and when, if that is before `limit`.
    pub(super) fn first(&self, limit: Word) -> Option<(usize, Word)> {
        let due = self.nodes.get(0);
        if due >= limit {
            return None;
        }
        let mut node = 0;
        while node < self.first_leaf {
            node = 4 * node + 1;
            while self.nodes.get(node) > due {
                node += 1;
            }
        }
        Some((node - self.first_leaf, due))
    }
}
