//! A list of pairs: one search for each, unless the first few show that a hierarchy would pay.

use super::hierarchy::{self, Hierarchy};
use super::planes::Planes;
use crate::machine::room::Room;
use crate::search::jobs::Kernels;
use crate::search::{Distance, Method, Roomy, SearchError, Terrain};
use crate::{Cell, NoRoom, Topology, Word};

/// How many pairs, spread over the list, are searched to judge the rest by.
const SAMPLES: usize = 8;
/// What a search for one pair costs for each cell that it visits, in nanoseconds, roughly.
const VISIT_COST: u64 = 8;

pub(in crate::search) fn distances(
    roomy: &mut Roomy<'_>,
    terrain: &Terrain<'_>,
    pairs: &[[Cell; 2]],
    distances: &mut [Option<Distance>],
) -> Result<(), SearchError> {
    let stride = pairs.len().div_ceil(SAMPLES).max(1);
    let samples = match roomy.lean.forced {
        None => SAMPLES,
        Some(_) => 0,
    };
    // What the pairs between the samples would cost.
    let mut cost = 0u64;
    for (distance, &[from, to]) in distances
        .iter_mut()
        .zip(pairs)
        .step_by(stride)
        .take(samples)
    {
        *distance = roomy.find_pair(terrain, from, to, None)?;
        let each = visits(terrain, [from, to], *distance) * VISIT_COST;
        cost = cost.saturating_add(each.saturating_mul(stride as u64 - 1));
    }
    let budget = match roomy.lean.forced {
        None => cost,
        Some(Method::Hierarchy) => u64::MAX,
        Some(_) => 0,
    };
    if budget > terrain.size().area() as u64 * hierarchy::CELL_COST
        && by_hierarchy(terrain, pairs, distances, budget, roomy.lean.words) == Ok(true)
    {
        roomy.lean.used = Some(Method::Hierarchy);
        return Ok(());
    }
    for (index, (distance, &[from, to])) in distances.iter_mut().zip(pairs).enumerate() {
        if samples == 0 || index % stride != 0 {
            *distance = roomy.find_pair(terrain, from, to, None)?;
        }
    }
    Ok(())
}

/// About how many cells a search visited. Once its route has to turn back, it fills the rectangle
/// between the ends, and spreads further with each such move.
fn visits(terrain: &Terrain<'_>, [from, to]: [Cell; 2], distance: Option<Distance>) -> u64 {
    let size = terrain.size();
    let gap = |from: u32, to: u32, side: u32| match terrain.topology() {
        Topology::Bounded => from.abs_diff(to),
        Topology::Torus => from.abs_diff(to).min(side - from.abs_diff(to)),
    };
    let rows = u64::from(gap(from.row.0, to.row.0, size.rows()));
    let cols = u64::from(gap(from.col.0, to.col.0, size.cols()));
    let spread = match distance.map(|distance| u64::from(distance.moves())) {
        None => u64::MAX,
        Some(moves) if moves == rows + cols => 2 * moves,
        Some(moves) => rows * cols + 2 * moves * (moves - rows - cols),
    };
    spread.min(size.area() as u64 / 2)
}

/// Whether a hierarchy was within `budget`, and so has given all the answers.
fn by_hierarchy(
    terrain: &Terrain<'_>,
    pairs: &[[Cell; 2]],
    distances: &mut [Option<Distance>],
    budget: u64,
    words: &mut [Word],
) -> Result<bool, NoRoom> {
    let (cells, mut room) = (pairs.as_flattened(), Room::new(words));
    let planes = Planes::new(terrain, cells, None, &mut room)?;
    if hierarchy::estimate(&planes) > budget {
        return Ok(false);
    }
    Hierarchy::new(&planes, terrain, cells, &mut room)?.pairs(distances, room)?;
    Ok(true)
}
