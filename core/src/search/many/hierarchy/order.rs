//! The order in which nodes are removed: in rounds, those with the fewest edges first.

use super::graph::Graph;
use crate::NoRoom;

/// The node is a kept cell, or one that a kept cell climbs to.
pub(super) const NEEDED: u8 = 1;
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

/// Removes every node, and returns the needed ones in the order of their removal.
///
/// `states` starts as [`NEEDED`] or zero. `live` and `order` have a place for each node.
#[inline(always)]
pub(super) fn remove_all<'o>(
    graph: &mut Graph<'_>,
    states: &mut [u8],
    mut live: &mut [u32],
    order: &'o mut [u32],
) -> Result<&'o [u32], NoRoom> {
    let (mut count, mut ordered) = (0, 0);
    for (node, state) in (0..).zip(states.iter()) {
        live[count] = node;
        count += usize::from(graph.degree(node) > 0 || *state == NEEDED);
    }
    live = &mut live[..count];

    let mut most_edges = FEW_EDGES;
    while !live.is_empty() {
        let mut left = 0;
        for at in 0..live.len() {
            let node = live[at];
            let mut state = states[node as usize];
            if state & (CHANGED | RESTING) == CHANGED && graph.degree(node) > FEW_EDGES {
                graph.prune(node);
                state &= !CHANGED;
            }
            if state & RESTING != 0 || graph.degree(node) > most_edges {
                states[node as usize] = state & !RESTING;
                live[left] = node;
                left += 1;
                continue;
            }
            graph.bypass(node)?;
            for edge in graph.edges(node) {
                let rests = if edge.to > node && most_edges <= CHAIN_EDGES {
                    RESTING
                } else {
                    0
                };
                states[edge.to as usize] |= state & NEEDED | CHANGED | rests;
            }
            if state & NEEDED == 0 {
                graph.forget(node);
            } else {
                order[ordered] = node;
                ordered += 1;
            }
        }
        if (live.len() - left) * POOR_ROUND < live.len() {
            most_edges += most_edges.div_ceil(8);
        }
        live = &mut live[..left];
    }
    Ok(&order[..ordered])
}
