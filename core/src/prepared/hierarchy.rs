//! The contracted subgoal graph, as it is stored. A corner is known by its rank in the hierarchy.

use core::hint::select_unpredictable;
use core::iter;
use core::ops::RangeInclusive;

use super::key::Key;
use crate::{Cell, Col, Row, Size};

/// A number below 2^24.
pub(super) type U24 = [u8; 3];

/// In place of a corner.
pub(super) const NONE: u32 = (1 << 24) - 1;

#[inline(always)]
pub(super) const fn from_u24([low, middle, high]: U24) -> u32 {
    u32::from_le_bytes([low, middle, high, 0])
}

pub(super) const fn to_u24(number: u32) -> U24 {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}

/// An edge up the hierarchy.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) key: Key,
    pub(super) to: u32,
    /// The lower corner at which it is joined from two edges, or [`NONE`] if it is direct.
    pub(super) via: u32,
}

impl Edge {
    /// The bytes of a stored edge: its two corners in 3 each, and then its key.
    pub(super) const BYTES: RangeInclusive<usize> = 8..=12;

    /// The fewest of those that hold `key`.
    pub(super) fn bytes_for(key: Key) -> usize {
        (6 + (Key::BITS - key.leading_zeros()).div_ceil(8) as usize).max(*Self::BYTES.start())
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        let eight = |bytes: Option<&[u8; 8]>| bytes.copied().map_or(0, u64::from_le_bytes);
        let corners = eight(bytes.first_chunk());
        Self {
            key: eight(bytes.last_chunk()) >> (8 * (14 - bytes.len())),
            to: corners as u32 & NONE,
            via: (corners >> 24) as u32 & NONE,
        }
    }

    pub(super) fn store(self, bytes: &mut [u8]) {
        let all = u128::from(self.key) << 48 | u128::from(self.via) << 24 | u128::from(self.to);
        bytes.copy_from_slice(&all.to_le_bytes()[..bytes.len()]);
    }
}

/// The byte at which a corner's edges start, and its cell.
pub(super) type Node = [[u8; 4]; 2];

/// The bits of a stored cell that hold its column. Its row lies above them.
#[inline(always)]
const fn col_bits(size: Size) -> u32 {
    u32::BITS - size.cols().leading_zeros()
}

pub(super) fn node(size: Size, first_edge: usize, cell: Cell) -> Node {
    [first_edge as u32, cell.row.0 << col_bits(size) | cell.col.0].map(u32::to_le_bytes)
}

/// The corners of one component have consecutive ranks.
#[derive(Clone, Copy)]
pub(super) struct Hierarchy<'a> {
    pub(super) size: Size,
    /// The rank of each corner, in reading order.
    pub(super) ranks: &'a [U24],
    /// One for each rank, and a last that only ends the edges.
    pub(super) nodes: &'a [Node],
    pub(super) edges: &'a [u8],
    /// Within [`Edge::BYTES`].
    pub(super) edge_bytes: usize,
    /// The highest rank of each component.
    pub(super) tops: &'a [U24],
}

impl<'a> Hierarchy<'a> {
    #[inline(always)]
    pub(super) fn corners(&self) -> usize {
        self.ranks.len()
    }

    #[inline(always)]
    pub(super) fn rank(&self, corner: usize) -> u32 {
        self.ranks.get(corner).copied().map_or(NONE, from_u24)
    }

    pub(super) fn component(&self, rank: u32) -> usize {
        self.tops.partition_point(|&top| from_u24(top) < rank)
    }

    #[inline(always)]
    pub(super) fn cell(&self, rank: u32) -> Cell {
        let cell = self
            .nodes
            .get(rank as usize)
            .map_or(0, |&[_, cell]| u32::from_le_bytes(cell));
        let row = cell >> col_bits(self.size);
        Cell::new(Row(row), Col(cell - (row << col_bits(self.size))))
    }

    /// The edges that lead up from `rank`.
    #[inline(always)]
    pub(super) fn up(&self, rank: u32) -> impl Iterator<Item = Edge> + use<'a> {
        let edges = match self.nodes.get(rank as usize..) {
            Some(&[[start, _], [end, _], ..]) => self
                .edges
                .get(u32::from_le_bytes(start) as usize..u32::from_le_bytes(end) as usize),
            _ => None,
        };
        let (mut edges, each) = (
            edges.unwrap_or_default(),
            self.edge_bytes
                .clamp(*Edge::BYTES.start(), *Edge::BYTES.end()),
        );
        iter::from_fn(move || edges.split_off(..each).map(Edge::load))
    }

    /// The [`Edge::via`] of the edge between two corners.
    #[inline(always)]
    pub(super) fn via(&self, a: u32, b: u32) -> u32 {
        let edge = self.up(a.min(b)).find(|edge| edge.to == a.max(b));
        edge.map_or(NONE, |edge| edge.via)
    }

    /// The same for both halves of the shortcut that joins `ends` by way of `middle`.
    #[inline(always)]
    pub(super) fn halves(&self, middle: u32, ends: [u32; 2]) -> [u32; 2] {
        self.up(middle).fold([NONE; 2], |vias, edge| {
            [0, 1].map(|end| select_unpredictable(edge.to == ends[end], edge.via, vias[end]))
        })
    }

    /// Whether every edge leads up by way of a lower corner, so that every walk on them ends.
    pub(super) fn is_ordered(&self) -> bool {
        (0..self.corners() as u32).all(|rank| {
            self.up(rank)
                .all(|edge| edge.to > rank && (edge.via < rank || edge.via == NONE))
        })
    }
}
