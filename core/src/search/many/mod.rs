//! Many distances on one terrain, in a roomy workspace.
//!
//! The walls are copied and [trimmed](trim), within the cells' [vicinity] if they lie close
//! together. [`detours`] then suits open ground, and [`hierarchy`] caves, mazes and long lists of
//! pairs. A matrix starts with one search by detours, which gives up once the whole would cost more
//! than a hierarchy. Whatever runs out of room leaves the job to one search at a time.

mod detours;
mod hierarchy;
mod pairs;
mod plan;
mod planes;
mod plazas;
#[cfg(test)]
mod tests;
mod trim;
mod vicinity;

pub(super) use detours::field;
pub(super) use pairs::distances;
pub use plan::MatrixPlan;

use super::jobs::Kernels;
use super::{Distance, Roomy, SearchError, Terrain};
use crate::Cell;

/// Up to this many cells, a search for each pair costs less than any preparation.
const FEW_CELLS: usize = 3;

pub(super) fn matrix(
    roomy: &mut Roomy<'_>,
    terrain: &Terrain<'_>,
    cells: &[Cell],
    distances: &mut [Option<Distance>],
) -> Result<(), SearchError> {
    let side = cells.len();
    if side <= FEW_CELLS && roomy.lean.forced.is_none() {
        for (from, &start) in cells.iter().enumerate() {
            for (to, &end) in cells.iter().enumerate().skip(from) {
                let distance = roomy.find_pair(terrain, start, end, None)?;
                (distances[from * side + to], distances[to * side + from]) = (distance, distance);
            }
        }
        return Ok(());
    }
    if let Ok((plan, scratch)) = MatrixPlan::new(&mut roomy.lean, terrain, cells)
        && plan.fill(0, distances, scratch).is_ok()
    {
        return plan.finish(distances).map(drop);
    }
    roomy.lean.find_matrix(terrain, cells, distances)
}
