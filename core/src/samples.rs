//! Seeded inputs for the crate's tests.

use std::prelude::rust_2024::*;
use std::vec;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{Cell, Grid, Maze, Size, Topology, Word};

pub(crate) fn seeded(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}

/// Sizes around the borders of tiles and words, and sides of 1 and 2.
pub(crate) fn sizes() -> impl Iterator<Item = Size> {
    const ROWS: [u32; 8] = [1, 2, 3, 4, 7, 8, 9, 17];
    const COLS: [u32; 14] = [1, 2, 3, 7, 8, 9, 16, 31, 32, 33, 63, 64, 65, 130];
    ROWS.into_iter()
        .flat_map(|rows| COLS.map(|cols| Size::new(rows, cols).unwrap()))
}

pub(crate) fn blank_grid(size: Size) -> Grid<Vec<Word>> {
    Grid::new(size, vec![0; size.words()]).unwrap()
}

/// A grid with each cell set with probability `density`.
pub(crate) fn random_grid(size: Size, density: f64, rng: &mut impl Rng) -> Grid<Vec<Word>> {
    let mut grid = blank_grid(size);
    for cell in size.cells() {
        grid.set(cell, f64::from(rng.next_u32()) < density * 2f64.powi(32))
            .unwrap();
    }
    grid
}

/// A maze with each way open with probability `open`.
pub(crate) fn random_maze(
    size: Size,
    topology: Topology,
    open: f64,
    rng: &mut impl Rng,
) -> Maze<Vec<Word>> {
    Maze::from_planes(
        random_grid(size, open, rng),
        random_grid(size, open, rng),
        topology,
    )
    .unwrap()
}

pub(crate) fn random_cell(size: Size, rng: &mut impl Rng) -> Cell {
    size.cell(rng.next_u32() as usize % size.area()).unwrap()
}

/// The grid whose set cells are those that `is_set` says.
pub(crate) fn grid_where(size: Size, is_set: impl FnMut(Cell) -> bool) -> Grid<Vec<Word>> {
    Grid::from_fn(size, blank_grid(size).into_storage(), is_set).unwrap()
}
