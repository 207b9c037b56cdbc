//! Many distances on one terrain, in a roomy workspace.

use super::jobs::Kernels;
use super::{Distance, Roomy, SearchError, Terrain};
use crate::Cell;

pub(super) fn matrix(
    room: &mut Roomy<'_>,
    terrain: &Terrain<'_>,
    cells: &[Cell],
    distances: &mut [Option<Distance>],
) -> Result<(), SearchError> {
    room.lean.find_matrix(terrain, cells, distances)
}

pub(super) fn distances(
    room: &mut Roomy<'_>,
    terrain: &Terrain<'_>,
    pairs: &[[Cell; 2]],
    distances: &mut [Option<Distance>],
) -> Result<(), SearchError> {
    room.lean.find_distances(terrain, pairs, distances)
}
