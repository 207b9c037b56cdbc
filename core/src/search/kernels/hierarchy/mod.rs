//! Distances by a contraction hierarchy: much work once, and then little for each answer.
//!
//! [Corridors](corridors) become edges, and that graph is [contracted](crate::contraction).

mod corridors;
mod edge;
pub(in crate::search) mod phast;

use core::mem;

use self::corridors::Corridors;
use self::edge::{Edge, Graph};
use super::planes::Planes;
use crate::contraction::order;
use crate::machine::room::Room;
use crate::machine::vector;
use crate::search::Terrain;
use crate::{Cell, NoRoom, Word};

/// The rank of a blocked cell.
const BLOCKED: u32 = u32::MAX;

/// What the work of building one follows.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Census {
    /// The cells in words that have any way open.
    pub(in crate::search) cells: u64,
    /// The cells with three ways or four.
    pub(in crate::search) junctions: u64,
    /// Those of them at which a route may turn.
    pub(in crate::search) nodes: u64,
    /// The shorter side of the terrain.
    pub(in crate::search) breadth: u64,
}

impl Census {
    pub(in crate::search) fn of(planes: &Planes<'_>) -> Self {
        let (mut census, width) = (Self::default(), Word::BITS.min(planes.size.cols()));
        census.breadth = planes.size.rows().min(planes.size.cols()).into();
        planes.for_each_word(|at, [n, e, s, w]| {
            let forks = n & s & (e | w) | e & w & (n | s);
            census.junctions += u64::from(forks.count_ones());
            census.nodes += u64::from((forks & !planes.crossings[at]).count_ones());
            census.cells += u64::from(if n | e | s | w == 0 { 0 } else { width });
        });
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
    /// Builds it for `cells`, leaving in `room` what it does not need.
    pub(in crate::search) fn new(
        planes: &Planes<'_>,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        room: &mut Room<'a>,
    ) -> Result<Self, NoRoom> {
        let ranks = room.take::<u32>(cells.len())?;
        vector::run(
            #[inline(always)]
            move || {
                let mut corridors = Corridors::new(planes, room)?;
                let count = corridors.nodes();
                let (states, lists) = (room.filled(count, 0)?, room.take::<[u32; 2]>(count)?);
                let mut graph = Graph::new(count, mem::replace(room, Room::new(&mut [])))?;
                corridors.trace(cells, lists, &mut graph)?;
                for &cell in cells {
                    states[corridors.node(cell) as usize] = order::NEEDED;
                }

                let (live, order) = lists.as_flattened_mut().split_at_mut(count);
                let order = order::remove_all(&mut graph, states, live, order)?;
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
                Self::gather(&graph, order, rank_of, ranks, room)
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
