//! The order in which nodes are removed: in rounds, those with the fewest edges first.

use super::graph::{Edge, Graph};
use crate::NoRoom;

/// The node is a kept cell, or one that a kept cell climbs to.
pub(crate) const NEEDED: u8 = 1;
/// Its edges have changed since it was last pruned.
const CHANGED: u8 = 2;
/// A neighbour has been removed in this round.
const RESTING: u8 = 4;

/// Removing a node with this many edges adds no more than it takes away.
const FEW_EDGES: usize = 3;
/// Among nodes with up to this many, neighbours must take turns, or a long path would be removed
/// from end to end and leave as long a climb. With more, the growing lists see to that.
const CHAIN_EDGES: usize = 5;
/// After a round that removes less than one node in this many, nodes with more edges may go.
const POOR_ROUND: usize = 16;

/// So many nodes get [`WINDOW_ROUNDS`] in a row, while they and their edges are in the cache. The
/// unit tests have small graphs, which should span several windows too.
const WINDOW: usize = if cfg!(test) { 64 } else { 4096 };
const WINDOW_ROUNDS: usize = 6;

/// Removes every node, and returns the needed ones in the order of their removal.
///
/// `states` starts as [`NEEDED`] or zero. `live` and `order` have a place for each node. Before each
/// pass, `proceed` is told how many are left and how many edges one may go with, and can stop it.
#[inline(always)]
pub(crate) fn remove_all<'o, Stop: From<NoRoom>>(
    graph: &mut Graph<'_, impl Edge>,
    states: &mut [u8],
    mut live: &mut [u32],
    order: &'o mut [u32],
    mut proceed: impl FnMut(usize, usize) -> Result<(), Stop>,
) -> Result<&'o [u32], Stop> {
    let mut count = 0;
    for (node, state) in (0..).zip(states.iter()) {
        live[count] = node;
        count += usize::from(graph.degree(node) > 0 || *state == NEEDED);
    }
    live = &mut live[..count];

    let mut removal = Removal {
        graph,
        states,
        order,
        ordered: 0,
        most_edges: FEW_EDGES,
    };
    while !live.is_empty() {
        proceed(live.len(), removal.most_edges)?;
        // What is left of the windows, and what their last rounds started with.
        let (mut left, mut tried) = (0, 0);
        for start in (0..live.len()).step_by(WINDOW) {
            let mut after = WINDOW.min(live.len() - start);
            let mut before = after;
            for _ in 0..WINDOW_ROUNDS {
                (before, after) = (after, removal.round(&mut live[start..][..after])?);
                if is_poor(before, after) {
                    break;
                }
            }
            live.copy_within(start..start + after, left);
            (left, tried) = (left + after, tried + before);
        }
        if is_poor(tried, left) {
            removal.most_edges += removal.most_edges.div_ceil(8);
        }
        live = &mut live[..left];
    }
    Ok(&removal.order[..removal.ordered])
}

/// Whether a round that went from `before` nodes to `after` did little.
fn is_poor(before: usize, after: usize) -> bool {
    (before - after) * POOR_ROUND < before
}

/// A graph on its way to having no nodes.
struct Removal<'a, 'w, 'o, E: Edge> {
    graph: &'a mut Graph<'w, E>,
    states: &'a mut [u8],
    /// Starts with the needed nodes that have gone, `ordered` of them.
    order: &'o mut [u32],
    ordered: usize,
    /// No node with more may go yet.
    most_edges: usize,
}

impl<E: Edge> Removal<'_, '_, '_, E> {
    /// Removes those of `nodes` that may go. Moves the others to the start, and counts them.
    #[inline(always)]
    fn round(&mut self, nodes: &mut [u32]) -> Result<usize, NoRoom> {
        let (graph, states) = (&mut *self.graph, &mut *self.states);
        let mut left = 0;
        for at in 0..nodes.len() {
            let node = nodes[at];
            let mut state = states[node as usize];
            if state & (CHANGED | RESTING) == CHANGED && graph.degree(node) > FEW_EDGES {
                graph.prune(node);
                state &= !CHANGED;
            }
            if state & RESTING != 0 || graph.degree(node) > self.most_edges {
                states[node as usize] = state & !RESTING;
                nodes[left] = node;
                left += 1;
                continue;
            }
            graph.bypass(node)?;
            for edge in graph.edges(node) {
                let rests = if edge.to() > node && self.most_edges <= CHAIN_EDGES {
                    RESTING
                } else {
                    0
                };
                states[edge.to() as usize] |= state & NEEDED | CHANGED | rests;
            }
            if state & NEEDED == 0 {
                graph.forget(node);
            } else {
                self.order[self.ordered] = node;
                self.ordered += 1;
            }
        }
        Ok(left)
    }
}
