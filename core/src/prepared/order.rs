//! The order in which corners are contracted. A hierarchy that is asked many times is worth a finer
//! one than [that of a single matrix](crate::contraction::order).

use bytemuck::{Pod, Zeroable};

use crate::NoRoom;
use crate::contraction::graph::{Edge, Graph};

/// What edges and levels count for. Few edges keep the index small, and few levels keep the
/// climbs and the labels short.
const EDGE_WEIGHT: u32 = 3;
const LEVEL_WEIGHT: u32 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Standing {
    /// Lowest goes first. It is brought up to date only when it seems to be the lowest.
    priority: u32,
    /// The most contracted corners on a way up to this one.
    level: u32,
    /// 1 if its edges have not changed since they were pruned.
    is_pruned: u32,
}

/// Removes every corner, and writes them to `order` as they go. `standings` start as zeros. Returns
/// the most corners on any way up.
#[inline(always)]
pub(super) fn remove_all(
    graph: &mut Graph<'_, impl Edge>,
    standings: &mut [Standing],
    mut live: &mut [u32],
    order: &mut [u32],
) -> Result<usize, NoRoom> {
    (0..)
        .zip(&mut *live)
        .for_each(|(corner, place)| *place = corner);
    let (mut removed, mut height, mut threshold) = (0, 0, 0);
    while !live.is_empty() {
        let (mut left, mut lowest) = (0, u32::MAX);
        for place in 0..live.len() {
            let corner = live[place];
            let standing = &mut standings[corner as usize];
            if standing.priority <= threshold {
                if standing.is_pruned == 0 && graph.degree(corner) > 2 {
                    graph.prune(corner);
                }
                standing.is_pruned = 1;
                standing.priority =
                    EDGE_WEIGHT * graph.degree(corner) as u32 + LEVEL_WEIGHT * standing.level;
            }
            let Standing {
                priority, level, ..
            } = *standing;
            if priority > threshold {
                (live[left], lowest) = (corner, lowest.min(priority));
                left += 1;
                continue;
            }
            graph.bypass(corner)?;
            for edge in graph.edges(corner) {
                let above = &mut standings[edge.to() as usize];
                (above.level, above.is_pruned) = (above.level.max(level + 1), 0);
            }
            (order[removed], height) = (corner, height.max(level + 1));
            removed += 1;
        }
        (live, threshold) = (&mut live[..left], lowest);
    }
    Ok(height as usize)
}
