//! Distances by a contraction hierarchy: much work once, and then little for each answer.
//!
//! [Corridors](corridors) become edges, a [window] removes the nodes that have few, and the graph
//! that is left is [contracted](crate::contraction).

mod corridors;
mod edge;
pub(in crate::search) mod phast;
mod walk;
mod window;

use core::convert::identity;
use core::mem;

use self::corridors::{Corridor, Corridors};
use self::edge::{Edge, Graph};
use self::walk::Walk;
use self::window::Window;
use super::planes::Planes;
use crate::contraction::order;
use crate::machine::room::{Room, words_for};
use crate::machine::vector;
use crate::search::Terrain;
use crate::{Cell, Heading, NoRoom, Word};

/// The rank of a blocked cell.
const BLOCKED: u32 = u32::MAX;

/// What the work of building one follows.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Census {
    /// The cells in words that have any way open.
    pub(in crate::search) area: u64,
    /// The cells that have any way open.
    pub(in crate::search) cells: u64,
    /// The cells with three ways or four.
    pub(in crate::search) junctions: u64,
    /// Those of them at which a route may turn, and the kept cells.
    pub(in crate::search) nodes: u64,
}

impl Census {
    pub(in crate::search) fn of(planes: &Planes<'_>) -> Self {
        let (mut census, width) = (Self::default(), Word::BITS.min(planes.size.cols()));
        vector::run(
            #[inline(always)]
            || {
                planes.for_each_word(
                    #[inline(always)]
                    |at, [n, e, s, w], _| {
                        let forks = n & s & (e | w) | e & w & (n | s);
                        census.junctions += u64::from(forks.count_ones());
                        let nodes = forks & !planes.crossings[at] | planes.kept[at];
                        census.nodes += u64::from(nodes.count_ones());
                        census.cells += u64::from((n | e | s | w).count_ones());
                        census.area += u64::from(if n | e | s | w == 0 { 0 } else { width });
                    },
                );
            },
        );
        census
    }
}

/// The nodes that some cells can climb to, known by their rank in the order of removal.
#[derive(Debug)]
pub(in crate::search) struct Hierarchy<'a> {
    /// The rank of each of the cells.
    ranks: &'a [u32],
    /// Where the edges of each rank start, and where the last end.
    starts: &'a [u32],
    edges: &'a [Edge],
}

impl<'a> Hierarchy<'a> {
    /// Builds it for `cells`, leaving in `room` what it does not need, for as long as `proceed` lets
    /// [the contraction](order::remove_all) go on.
    pub(in crate::search) fn new<Stop: From<NoRoom>>(
        planes: &Planes<'_>,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        proceed: impl FnMut(usize, usize) -> Result<(), Stop>,
        room: &mut Room<'a>,
    ) -> Result<Self, Stop> {
        let ranks = room.take::<u32>(cells.len())?;
        vector::run(
            #[inline(always)]
            move || {
                let (mut corridors, starts) = Corridors::new(planes, room)?;
                let count = starts.len();
                let states = room.filled(count, 0)?;
                for &cell in cells {
                    states[corridors.node(cell) as usize] = order::NEEDED;
                }
                let mut graph = graph_of(&mut corridors, (planes, starts), states, room)?;

                let (live, order) = bytemuck::cast_slice_mut(starts).split_at_mut(count);
                let order = order::remove_all(&mut graph, states, live, order, proceed)?;
                let rank_of = live;
                for (rank, &node) in (0..).zip(order) {
                    rank_of[node as usize] = rank;
                }
                for (rank, &cell) in ranks.iter_mut().zip(cells) {
                    let node = corridors.node(cell) as usize;
                    *rank = if terrain.is_passable(cell) {
                        rank_of[node]
                    } else {
                        BLOCKED
                    };
                }
                *room = graph.shrink();
                Ok(Self::gather(&graph, order, rank_of, ranks, room)?)
            },
        )
    }

    /// Copies the edges of the nodes in `order`, with ranks for their ends.
    fn gather(
        graph: &Graph<'_>,
        order: &[u32],
        rank_of: &[u32],
        ranks: &'a [u32],
        room: &mut Room<'a>,
    ) -> Result<Self, NoRoom> {
        let starts = room.filled(order.len() + 1, 0)?;
        let edges = room.take(order.iter().map(|&node| graph.degree(node)).sum())?;
        let mut end = 0;
        for (&node, next_start) in order.iter().zip(&mut starts[1..]) {
            for &Edge { to, moves } in graph.edges(node) {
                edges[end] = Edge {
                    to: rank_of[to as usize],
                    moves,
                };
                end += 1;
            }
            *next_start = end as u32;
        }
        Ok(Self {
            ranks,
            starts,
            edges,
        })
    }
}

/// The graph of `corridors`, less the nodes that a window can remove. It takes all of `room`.
#[inline(always)]
fn graph_of<'w>(
    corridors: &mut Corridors<'_>,
    (planes, starts): (&Planes<'_>, &[Walk]),
    states: &[u8],
    room: &mut Room<'w>,
) -> Result<Graph<'w>, NoRoom> {
    /// The lists of the graph need most of the room.
    const SHARE: usize = 32;
    /// A small terrain has none to spare, so a window of this many nodes is on the stack.
    const SMALL: usize = 32;
    const fn words(width: usize) -> usize {
        Window::words(width) + words_for::<[Walk; 2]>(width)
    }
    let count = starts.len();
    let width = room.capacity::<Word>() / SHARE * SMALL / words(SMALL);
    let width = width.min(count).clamp(SMALL, Window::MOST_NODES);
    let mut small = [0; words(SMALL)];
    let scratch = &mut Room::new(match width {
        SMALL => &mut small,
        _ => room.take(words(width))?,
    });
    let mut window = Window::new(width, scratch)?;
    let walks = scratch.take(2 * width.min(Walk::BATCH))?;
    let mut graph = Graph::new(count, true, mem::replace(room, Room::new(&mut [])))?;

    let link = |graph: &mut Graph<'_>, corridor: Corridor| {
        let ([from, to], moves) = (corridor.nodes, corridor.moves);
        graph.join(from, Edge { to, moves })
    };
    let mut northward = corridors.wrapping(planes, Heading::North);
    let mut westward = corridors.wrapping(planes, Heading::West).peekable();
    while let Some(nodes) = window.advance(count) {
        let mut join = identity(
            #[inline(always)]
            |corridor| match window.join(corridor) {
                true => Ok(()),
                false => link(&mut graph, corridor),
            },
        );
        northward.try_for_each(&mut join)?;
        while let Some(way) = westward.next_if(|way| (way.nodes[0] as usize) < nodes.end) {
            join(way)?;
        }
        corridors.trace(nodes, (starts, walks), join)?;
        window.contract(|node| (states[node] != 0) | (graph.degree(node as u32) > 0));
        window.hand_over(&mut graph)?;
    }
    Ok(graph)
}
