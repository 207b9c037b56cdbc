//! The distance matrix, by one wave from each cell.
//!
//! A wave must notice which of the cells it passes, and the tiles have no bit to spare for marking
//! them. But the last row of the matrix follows from the others by symmetry, so until the end it
//! holds the cells' indices, sorted by tile, for a binary search.

use super::wave::Wave;
use super::{Tiles, Visit};
use crate::Cell;
use crate::search::{Distance, Terrain};

impl Tiles<'_> {
    /// Fills the square `distances`, which has a row for each of `cells`.
    pub(in crate::search) fn matrix(
        mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) {
        distances.fill(None);
        let (side, tiling) = (cells.len(), self.tiling);
        let Some((rows, by_tile)) = distances.split_at_mut_checked(side * side.saturating_sub(1))
        else {
            return;
        };
        let key = |cell| tiling.index(Visit::of(cell).0);
        let listed = |entry: &Option<Distance>| {
            let index = Distance::to_count(*entry) as usize;
            (index, cells.get(index).copied().unwrap_or_default())
        };
        for (index, &cell) in cells.iter().enumerate() {
            let before = cells
                .iter()
                .enumerate()
                .filter(|&(other, &at)| (key(at), other) < (key(cell), index));
            if let Some(entry) = by_tile.get_mut(before.count()) {
                *entry = Distance::from_count(index as u32);
            }
        }

        for (source, (&cell, row)) in cells.iter().zip(rows.chunks_mut(side.max(1))).enumerate() {
            let mut wave = Wave::new(self.fresh(), terrain, &[cell]);
            let mut missing = side - source;
            while missing > 0 {
                let distance = Some(Distance::new(wave.moves));
                let advanced = wave.advance_tiles(|at, _, front| {
                    let first =
                        by_tile.partition_point(|entry| key(listed(entry).1) < tiling.index(at));
                    let here = by_tile
                        .iter()
                        .skip(first)
                        .map(listed)
                        .take_while(|&(_, cell)| key(cell) == tiling.index(at));
                    for (index, cell) in here {
                        if index >= source
                            && front & Visit::of(cell).1 != 0
                            && let Some(entry) = row.get_mut(index)
                        {
                            *entry = distance;
                            missing -= 1;
                        }
                    }
                });
                if advanced.is_none() {
                    break;
                }
            }
        }

        if let Some((&cell, entry)) = cells.last().zip(by_tile.last_mut()) {
            *entry = terrain.is_passable(cell).then_some(Distance::ZERO);
        }
        mirror(distances, side);
    }
}

/// Copies what is above the diagonal to below it.
fn mirror(distances: &mut [Option<Distance>], side: usize) {
    for row in 0..side {
        for col in 0..row {
            let above = distances.get(col * side + row).copied().flatten();
            if let Some(below) = distances.get_mut(row * side + col) {
                *below = above;
            }
        }
    }
}
