//! From a map to the bytes of its index.

use core::iter;

use bytemuck::{Pod, Zeroable};

use super::corners::{find_ways, is_corner};
use super::format::{self, Header, Preamble, carve};
use super::hierarchy::{Edge, Hierarchy, NONE, node, to_u24};
use super::jumps::{self, Jumps};
use super::key::{self, FAR, Key, MAX_KEY};
use super::labels;
use super::order;
use crate::contraction::graph;
use crate::machine::room::Room;
use crate::search::Terrain;
use crate::weighted::Rules;
use crate::weighted::direction::Ways;
use crate::{Cell, NoRoom, Size};

/// An edge of the graph while it is contracted, when corners are known by their numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shortcut {
    key: Key,
    to: u32,
    via: u32,
}

impl graph::Edge for Shortcut {
    type Length = Key;

    const FAR: Key = FAR;

    #[inline(always)]
    fn shortcut(to: u32, key: Key, via: u32) -> Self {
        let key = key.min(MAX_KEY);
        Self { key, to, via }
    }

    #[inline(always)]
    fn shorten(&mut self, key: Key, via: u32) {
        self.via = if key < self.key { via } else { self.via };
        self.key = self.key.min(key);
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
    fn length(self) -> Key {
        self.key
    }
}

type Graph<'w> = graph::Graph<'w, Shortcut>;

/// Writes the index at the start of `whole`, with as many labels as leave it no longer than `ample`.
#[inline(always)]
pub(super) fn write(
    terrain: &Terrain<'_>,
    rules: Rules,
    whole: &mut [u8],
    ample: usize,
    mut room: Room<'_>,
) -> Result<(), NoRoom> {
    let (size, capacity) = (terrain.size(), whole.len());
    let bytes = &mut &mut *whole;
    carve::<Preamble>(bytes, 1)?;
    let (jumps, blocks) = (
        carve(bytes, size.area())?,
        carve(bytes, size.area().div_ceil(32))?,
    );
    let ways = room.take(size.area())?;
    find_ways(terrain, rules, ways);
    let corners = jumps::mark_corners(ways, blocks);
    jumps::stop_at_corners(size, ways, jumps);
    let diagonal = key::diagonal(rules.moves);
    let (hierarchy, height) = contract(
        &Jumps {
            size,
            diagonal,
            jumps,
            blocks,
        },
        ways,
        corners,
        bytes,
        room.lend(),
    )?;
    jumps::stop_at_jump_points(size, ways, jumps);

    let spare = (ample + bytes.len()).saturating_sub(capacity);
    let spare = bytes
        .split_off_mut(..spare.min(bytes.len()))
        .unwrap_or_default();
    let (labelled, entries) = labels::build(&hierarchy, spare, room).unwrap_or_default();
    let header = Header {
        size,
        rules,
        map: format::digest(terrain),
        corners,
        edges: hierarchy.edges.len() / hierarchy.edge_bytes,
        edge_bytes: hierarchy.edge_bytes,
        components: hierarchy.tops.len(),
        height,
        labelled,
        entries,
    };
    format::seal(header, whole)
}

/// Writes the hierarchy of the subgoal graph, and returns it with its height.
#[inline(always)]
fn contract<'a>(
    jumps: &Jumps<'_>,
    ways: &[Ways],
    corners: usize,
    bytes: &mut &'a mut [u8],
    mut room: Room<'_>,
) -> Result<(Hierarchy<'a>, usize), NoRoom> {
    let cells = room.take::<u32>(corners)?;
    let places = (0..).zip(ways).filter(|&(_, &ways)| is_corner(ways));
    iter::zip(&mut *cells, places).for_each(|(cell, (at, _))| *cell = at);
    let standings = room.filled(corners, Zeroable::zeroed())?;
    let (ranks, order) = (room.take(corners)?, room.take(corners)?);
    let sorted = room.take(corners)?;

    let mut graph = Graph::new(corners, false, room)?;
    for (from, &at) in (0..).zip(&*cells) {
        jumps.subgoals(at as usize, ways, |to, key| match to as u32 {
            // Each edge is seen from both its ends.
            to if to > from => graph.join(from, Shortcut { key, to, via: NONE }),
            _ => Ok(()),
        })?;
    }
    let height = order::remove_all(&mut graph, standings, ranks, order)?;
    rank_by_component(&graph, order, ranks, sorted);
    (0..)
        .zip(&*ranks)
        .for_each(|(corner, &rank)| sorted[rank as usize] = corner);
    Ok((
        store(jumps.size, &graph, cells, ranks, sorted, bytes)?,
        height,
    ))
}

/// Ranks the corners in `order`, but one component after another.
fn rank_by_component(graph: &Graph<'_>, order: &[u32], ranks: &mut [u32], next: &mut [u32]) {
    // First each corner notes the top of its component, which counts them.
    next.fill(0);
    for &corner in order.iter().rev() {
        let top = graph
            .edges(corner)
            .first()
            .map_or(corner, |edge| ranks[edge.to as usize]);
        ranks[corner as usize] = top;
        next[top as usize] += 1;
    }
    let mut start = 0;
    for next in &mut *next {
        (*next, start) = (start, start + *next);
    }
    for &corner in order {
        let next = &mut next[ranks[corner as usize] as usize];
        (ranks[corner as usize], *next) = (*next, *next + 1);
    }
}

/// Writes the graph with ranks for its corners, which `sorted` lists by rank.
fn store<'a>(
    size: Size,
    graph: &Graph<'_>,
    cells: &[u32],
    ranks: &[u32],
    sorted: &[u32],
    bytes: &mut &'a mut [u8],
) -> Result<Hierarchy<'a>, NoRoom> {
    let degrees = sorted.iter().map(|&corner| graph.degree(corner));
    let stored_ranks = carve(bytes, ranks.len())?;
    let nodes = carve(bytes, ranks.len() + 1)?;
    let keys = sorted
        .iter()
        .flat_map(|&corner| graph.edges(corner))
        .map(|edge| edge.key);
    let edge_bytes = Edge::bytes_for(keys.max().unwrap_or(0));
    let length =
        u32::try_from(edge_bytes.saturating_mul(degrees.clone().sum())).map_err(|_| NoRoom)?;
    let edges = carve(bytes, length as usize)?;
    let tops = carve(bytes, degrees.clone().filter(|&degree| degree == 0).count())?;

    iter::zip(&mut *stored_ranks, ranks).for_each(|(stored, &rank)| *stored = to_u24(rank));
    let top_ranks = (0..).zip(degrees).filter(|&(_, degree)| degree == 0);
    iter::zip(&mut *tops, top_ranks).for_each(|(top, (rank, _))| *top = to_u24(rank));
    let rank = |corner: u32| ranks.get(corner as usize).copied().unwrap_or(NONE);
    let mut count = 0;
    for (stored, &corner) in iter::zip(&mut *nodes, sorted) {
        let cell = size
            .cell(cells[corner as usize] as usize)
            .unwrap_or(Cell::ORIGIN);
        *stored = node(size, count, cell);
        for &Shortcut { key, to, via } in graph.edges(corner) {
            Edge {
                key,
                to: rank(to),
                via: rank(via),
            }
            .store(&mut edges[count..][..edge_bytes]);
            count += edge_bytes;
        }
    }
    nodes[ranks.len()] = node(size, count, Cell::ORIGIN);
    Ok(Hierarchy {
        size,
        ranks: stored_ranks,
        nodes,
        edges,
        edge_bytes,
        tops,
    })
}
