//! Removes most nodes before they reach the graph: those with few edges, a window of them at a time.
//!
//! In the graph, lists of every length make the CPU mispredict their ends. Here a node's edges lie in
//! the lanes of one vector, and each change to them is a few instructions with no branch.

use core::hint::select_unpredictable;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::corridors::Corridor;
use super::edge::{Edge, Graph};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};
use crate::machine::vector;
use crate::machine::word::ones_of;

const LANES: usize = 8;
/// After a round that removes less than one node in this many, nodes with more edges may go.
const POOR_ROUND: usize = 4;
/// Edges this long might not add up within their bits.
const LONG: u32 = 0x8000;

/// The far ends, counted from the window's first node, and the lengths. Two may have the same end.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Edges {
    ends: [u16; LANES],
    lengths: [u16; LANES],
}

impl Edges {
    /// The shortest edge to each end in `lanes`, which are at most `MOST`. The others lead to `spare`.
    #[inline(always)]
    fn distinct<const MOST: usize>(&self, lanes: u8, spare: u16) -> [(u16, u32); MOST] {
        let (mut edges, mut lanes) = ([(spare, 0); MOST], u32::from(lanes));
        for at in 0..MOST {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let (to, length) = (self.ends[lane], u32::from(self.lengths[lane]));
            let mut is_new = lanes != 0;
            for (earlier, known) in &mut edges[..at] {
                let is_twin = is_new & (*earlier == to);
                *known = select_unpredictable(is_twin, length.min(*known), *known);
                is_new &= !is_twin;
            }
            edges[at] = (
                select_unpredictable(is_new, to, spare),
                select_unpredictable(is_new, length, 0),
            );
            lanes &= lanes.wrapping_sub(1);
        }
        edges
    }
}

/// Some consecutive nodes, and the edges among them.
pub(super) struct Window<'w> {
    nodes: Range<usize>,
    /// One more takes what is done to the far end of no edge.
    edges: &'w mut [Edges],
    /// For each of those, a bit for each lane that holds an edge.
    lanes: &'w mut [u8],
    waiting: &'w mut [u16],
}

impl<'w> Window<'w> {
    /// They stay in the second cache. The unit tests have small graphs, which should span several.
    pub(super) const MOST_NODES: usize = if cfg!(test) { 200 } else { 1 << 14 };

    pub(super) const fn words(nodes: usize) -> usize {
        words_for::<Edges>(nodes + 1) + words_for::<u8>(nodes + 1) + words_for::<u16>(nodes)
    }

    pub(super) fn new(nodes: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        Ok(Self {
            nodes: 0..0,
            edges: room.take(nodes + 1)?,
            lanes: room.take(nodes + 1)?,
            waiting: room.take(nodes)?,
        })
    }

    /// Moves on to the next of `count` nodes, which have no edges yet, unless there are none left.
    #[inline(always)]
    pub(super) fn advance(&mut self, count: usize) -> Option<Range<usize>> {
        self.nodes = self.nodes.end..count.min(self.nodes.end + self.waiting.len());
        self.lanes.fill(0);
        Some(self.nodes.clone()).filter(|nodes| !nodes.is_empty())
    }

    /// Adds a corridor, and says so, unless it leaves the window or is too long for it.
    #[inline(always)]
    pub(super) fn join(&mut self, corridor: Corridor) -> bool {
        let [a, b] = (corridor.nodes).map(|node| (node as usize).wrapping_sub(self.nodes.start));
        if a.max(b) >= self.nodes.len() || corridor.moves >= LONG {
            return false;
        }
        for ([from, to], lane) in [[a, b], [b, a]].into_iter().zip(corridor.sides) {
            let edges = &mut self.edges[from];
            (edges.ends[lane], edges.lengths[lane]) = (to as u16, corridor.moves as u16);
            self.lanes[from] |= u8::from(a != b) << lane;
        }
        true
    }

    /// Removes nodes with few edges, but for those that `stay`.
    #[inline(always)]
    pub(super) fn contract(&mut self, stays: impl Fn(usize) -> bool) {
        let mut count = 0;
        for (local, node) in (0..).zip(self.nodes.clone()) {
            self.waiting[count] = local;
            count += usize::from(!stays(node));
        }
        let count = self.rounds::<2>(count);
        let count = self.rounds::<3>(count);
        self.rounds::<4>(count);
    }

    /// Removes the first `count` nodes that wait, as they come to have at most `MOST` edges, while
    /// a round takes a good share of them. Counts those that are left.
    #[inline(always)]
    fn rounds<const MOST: usize>(&mut self, mut count: usize) -> usize {
        loop {
            let mut left = 0;
            for at in 0..count {
                let node = self.waiting[at];
                if !self.bypass::<MOST>(node) {
                    self.waiting[left] = node;
                    left += 1;
                }
            }
            if (count - left) * POOR_ROUND <= count {
                return left;
            }
            count = left;
        }
    }

    /// Joins every two neighbours of `node` in its place, if it has at most `MOST` and they have room.
    #[inline(always)]
    fn bypass<const MOST: usize>(&mut self, node: u16) -> bool {
        let lanes = self.lanes[usize::from(node)];
        if lanes.count_ones() as usize > MOST {
            return false;
        }
        let spare = self.waiting.len() as u16;
        let own = self.edges[usize::from(node)].distinct::<MOST>(lanes, spare);
        self.lanes[usize::from(spare)] = 0;

        // All is read before any is written, or the CPU would wait to see where each write goes.
        let (mut changes, mut used, mut overflow) = ([[(0, 0); MOST]; MOST], [0; MOST], 0);
        for (first, &(from, length)) in own.iter().enumerate() {
            let edges = &self.edges[usize::from(from)];
            let old =
                u32::from(self.lanes[usize::from(from)] & !vector::matches(&edges.ends, node));
            let mut lanes = old;
            for other in 1..MOST {
                let (to, more) = own[(first + other) % MOST];
                let twins = old & u32::from(vector::matches(&edges.ends, to));
                let lane = select_unpredictable(twins == 0, !lanes, twins).trailing_zeros();
                let known = edges.lengths[twins.trailing_zeros() as usize % LANES];
                let known = u32::from(known) | u32::from(twins == 0) << 16;
                changes[first][other] = (lane as usize % LANES, known.min(length + more) as u16);
                lanes |= u32::from(to != spare) << lane;
                overflow |= lane / LANES as u32;
            }
            overflow |= length / LONG;
            used[first] = lanes as u8;
        }
        if overflow != 0 {
            return false;
        }
        for (first, &(from, _)) in own.iter().enumerate() {
            let edges = &mut self.edges[usize::from(from)];
            for other in 1..MOST {
                let (lane, length) = changes[first][other];
                (edges.ends[lane], edges.lengths[lane]) = (own[(first + other) % MOST].0, length);
            }
            self.lanes[usize::from(from)] = used[first];
        }
        self.lanes[usize::from(node)] = 0;
        true
    }

    /// Adds to `graph` the edges that are left.
    #[inline(always)]
    pub(super) fn hand_over(&self, graph: &mut Graph<'_>) -> Result<(), NoRoom> {
        let first = self.nodes.start as u32;
        let lists = self.edges.iter().zip(&self.lanes[..self.nodes.len()]);
        for (from, (edges, &lanes)) in (first..).zip(lists) {
            for lane in ones_of(lanes.into()).map(|lane| lane as usize) {
                let (to, moves) = (
                    first + u32::from(edges.ends[lane]),
                    edges.lengths[lane].into(),
                );
                if from < to {
                    graph.join(from, Edge { to, moves })?;
                }
            }
        }
        Ok(())
    }
}
