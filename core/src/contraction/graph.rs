//! A weighted graph from which nodes can be removed without changing the others' distances.

use core::mem;
use core::ops::{Add, Range};

use bytemuck::{Pod, Zeroable};

use crate::NoRoom;
use crate::machine::room::Room;

/// A node starts with room for an edge on each side.
const FIRST_CAPACITY: u16 = 4;
/// While the pool is compacted, marks a list's first edge as naming the list's owner instead.
const OWNER: u32 = 1 << 31;
const NONE: u32 = u32::MAX;

/// An edge, as one of its ends lists it.
pub(crate) trait Edge: Pod {
    type Length: Pod + Ord + Add<Output = Self::Length>;

    /// More than any length, yet twice it can be added up.
    const FAR: Self::Length;

    /// An edge that stands for two, which meet at `via`. Its length stays below [`Edge::FAR`].
    fn shortcut(to: u32, length: Self::Length, via: u32) -> Self;

    /// Becomes the shortcut by way of `via`, if that is shorter.
    fn shorten(&mut self, length: Self::Length, via: u32);

    /// The same edge, but to another node.
    fn towards(self, to: u32) -> Self;

    fn to(self) -> u32;

    fn length(self) -> Self::Length;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Node<L> {
    /// Where its edges start in the pool.
    start: u32,
    degree: u16,
    capacity: u16,
    /// The length of its edge to the node being worked on, or `FAR`.
    length: L,
    /// The last neighbour of that node which was seen to have an edge to this one.
    seen_from: u32,
}

impl<L> Node<L> {
    #[inline(always)]
    fn edges(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.degree)
    }
}

/// Each edge is listed at both its ends. There are no loops, and no two edges with the same ends.
pub(crate) struct Graph<'w, E: Edge> {
    nodes: &'w mut [Node<E::Length>],
    pool: &'w mut [E],
    /// The lists, and the gaps that they have left, end here. No edge before it has `OWNER` set.
    used: usize,
    /// How much may be used before the gaps are closed, so that little of the pool is touched.
    allowed: usize,
}

impl<'w, E: Edge> Graph<'w, E> {
    /// A graph with no edges, which takes all of `room`. If it will be `sparse`, a node has no list
    /// until its first edge.
    pub(crate) fn new(count: usize, sparse: bool, mut room: Room<'w>) -> Result<Self, NoRoom> {
        let capacity = if sparse { 0 } else { FIRST_CAPACITY };
        let nodes = room.take::<Node<E::Length>>(count)?;
        let edges = room.capacity::<E>().min(NONE as usize);
        let pool = room.take::<E>(edges)?;
        let used = (count.checked_mul(capacity.into()))
            .filter(|&used| used <= edges)
            .ok_or(NoRoom)?;
        for (index, node) in nodes.iter_mut().enumerate() {
            let start = index as u32 * u32::from(capacity);
            *node = Node {
                start,
                degree: 0,
                capacity,
                length: E::FAR,
                seen_from: NONE,
            };
        }
        pool[..used].fill(E::zeroed());
        Ok(Self {
            nodes,
            pool,
            used,
            allowed: edges.min(count.saturating_mul(2 * usize::from(FIRST_CAPACITY))),
        })
    }

    /// Takes back the part of the room that holds no list. No edge can be added afterwards.
    pub(crate) fn shrink(&mut self) -> Room<'w> {
        if self.used > self.pool.len() / 2 {
            self.compact();
        }
        let (pool, rest) = mem::take(&mut self.pool).split_at_mut(self.used);
        self.pool = pool;
        Room::new(bytemuck::try_cast_slice_mut(rest).unwrap_or_default())
    }

    #[inline(always)]
    pub(crate) fn degree(&self, node: u32) -> usize {
        self.nodes[node as usize].degree.into()
    }

    #[inline(always)]
    pub(crate) fn edges(&self, node: u32) -> &[E] {
        &self.pool[self.nodes[node as usize].edges()]
    }

    /// Adds an edge from `a`, unless it is a loop or there is a shorter one.
    #[inline(always)]
    pub(crate) fn join(&mut self, a: u32, new: E) -> Result<(), NoRoom> {
        let b = new.to();
        if a == b {
            return Ok(());
        }
        for (from, to) in [(a, b), (b, a)] {
            let edges = &mut self.pool[self.nodes[from as usize].edges()];
            if let Some(edge) = edges.iter_mut().find(|edge| edge.to() == to) {
                if new.length() < edge.length() {
                    *edge = new.towards(to);
                }
            } else {
                let at = self.extend(from, 1)?.start;
                self.pool[at] = new.towards(to);
            }
        }
        Ok(())
    }

    /// Removes each edge of `node` that is no shorter than a way round by two others.
    #[inline(always)]
    pub(crate) fn prune(&mut self, node: u32) {
        let edges = self.nodes[node as usize].edges();
        self.mark(edges.clone());
        let mut end = edges.start;
        for at in edges.clone() {
            let edge = self.pool[at];
            let mut round = E::FAR;
            for next in self.edges(edge.to()) {
                round = round.min(self.nodes[next.to() as usize].length + next.length());
            }
            if round <= edge.length() {
                self.unlink(edge.to(), node);
            } else {
                self.pool.swap(at, end);
                end += 1;
            }
        }
        self.unmark(edges.clone());
        self.nodes[node as usize].degree = (end - edges.start) as u16;
    }

    /// Joins every two neighbours of `node`, and takes it out of their lists. Its own list stays.
    #[inline(always)]
    pub(crate) fn bypass(&mut self, node: u32) -> Result<(), NoRoom> {
        let edges = self.nodes[node as usize].edges();
        self.mark(edges.clone());
        // Lengthening one list can move all the others, this node's included.
        for at in 0..edges.len() {
            let first = self.edges(node)[at];
            let (from, length) = (first.to(), first.length());
            let list = self.nodes[from as usize].edges();
            let list = &mut self.pool[list];
            let (mut missing, mut back) = (edges.len() - 1, 0);
            for (index, edge) in list.iter_mut().enumerate() {
                let other = &mut self.nodes[edge.to() as usize];
                edge.shorten(length + other.length, node);
                missing -= usize::from({ other.length } < E::FAR);
                other.seen_from = from;
                back = if edge.to() == node { index } else { back };
            }
            list[back] = list[list.len() - 1];
            self.nodes[from as usize].degree -= 1;
            self.nodes[from as usize].seen_from = from;

            let mut places = self.extend(from, missing)?;
            let mut next = self.nodes[node as usize].start as usize;
            while !places.is_empty() {
                let edge = self.pool[next];
                self.pool[places.start] = E::shortcut(edge.to(), length + edge.length(), node);
                places.start += usize::from(self.nodes[edge.to() as usize].seen_from != from);
                next += 1;
            }
        }
        self.unmark(self.nodes[node as usize].edges());
        Ok(())
    }

    /// Frees the list of a node that has been bypassed.
    #[inline(always)]
    pub(crate) fn forget(&mut self, node: u32) {
        self.nodes[node as usize].degree = 0;
    }

    #[inline(always)]
    fn mark(&mut self, edges: Range<usize>) {
        for edge in &self.pool[edges] {
            let node = &mut self.nodes[edge.to() as usize];
            (node.length, node.seen_from) = (edge.length(), NONE);
        }
    }

    #[inline(always)]
    fn unmark(&mut self, edges: Range<usize>) {
        for edge in &self.pool[edges] {
            self.nodes[edge.to() as usize].length = E::FAR;
        }
    }

    #[inline(always)]
    fn unlink(&mut self, from: u32, to: u32) {
        let node = &mut self.nodes[from as usize];
        let list = &mut self.pool[node.edges()];
        if let Some(at) = list.iter().position(|edge| edge.to() == to) {
            list[at] = list[list.len() - 1];
            node.degree -= 1;
        }
    }

    /// Lengthens the list of `node`, and returns the new places.
    #[inline(always)]
    fn extend(&mut self, node: u32, count: usize) -> Result<Range<usize>, NoRoom> {
        let degree = self.degree(node) + count;
        if degree > self.nodes[node as usize].capacity.into() {
            self.rehouse(node, degree)?;
        }
        let node = &mut self.nodes[node as usize];
        node.degree = degree as u16;
        Ok(node.edges().end - count..node.edges().end)
    }

    /// Moves the edges of `node` to a list that can hold `degree`, and a few more.
    fn rehouse(&mut self, node: u32, degree: usize) -> Result<(), NoRoom> {
        let capacity = match self.degree(node) {
            0 => degree.max(FIRST_CAPACITY.into()),
            _ => degree + degree / 4 + 1,
        };
        if self.used + capacity > self.allowed {
            self.compact();
            let spare = self.pool.len() - self.used;
            // With less to spare, compacting again and again would take all the time.
            if spare < capacity + self.used / 8 {
                return Err(NoRoom);
            }
            self.allowed = self
                .allowed
                .max(self.used + spare.min(capacity + self.used));
        }
        let node = &mut self.nodes[node as usize];
        node.capacity = capacity.try_into().map_err(|_| NoRoom)?;
        self.pool[self.used..][..capacity].fill(E::zeroed());
        self.pool.copy_within(node.edges(), self.used);
        node.start = self.used as u32;
        self.used += capacity;
        Ok(())
    }

    /// Slides the lists together, leaving no spare places.
    fn compact(&mut self) {
        for (index, node) in (0..).zip(self.nodes.iter_mut()) {
            node.capacity = node.degree;
            if node.degree == 0 {
                node.start = 0;
            } else {
                let first = &mut self.pool[node.start as usize];
                (node.start, *first) = (first.to(), first.towards(OWNER | index));
            }
        }
        let (mut at, end) = (0, mem::take(&mut self.used));
        while at < end {
            let Some(owner) = self.pool[at].to().checked_sub(OWNER) else {
                at += 1;
                continue;
            };
            let node = &mut self.nodes[owner as usize];
            self.pool[at] = self.pool[at].towards(node.start);
            node.start = self.used as u32;
            let degree = usize::from(node.degree);
            self.pool.copy_within(at..at + degree, self.used);
            (at, self.used) = (at + degree, self.used + degree);
        }
    }
}
