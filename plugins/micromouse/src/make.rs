//! Mazes that test a solver.

use grelha_core::rand_core::Rng;
use grelha_core::{Cell, Col, Heading, Maze, Row, Size, Topology};
use grelha_plugin::{Error, Output, Result, Trial, zeroed};

use crate::Walls;
use crate::write::drawing;

/// The bottom right cell.
pub fn last_cell(size: Size) -> Cell {
    Cell::new(Row(size.rows() - 1), Col(size.cols() - 1))
}

/// A random cell.
pub fn any_cell(size: Size, rng: &mut impl Rng) -> Cell {
    let [row, col] = [size.rows(), size.cols()].map(|side| rng.next_u32() % side);
    Cell::new(Row(row), Col(col))
}

/// A maze in which every wall stands.
///
/// # Errors
/// If memory cannot be had.
pub fn walled(size: Size) -> Result<Walls> {
    let stores = [zeroed(size.words())?, zeroed(size.words())?];
    Ok(Maze::walled(size, Topology::Bounded, stores)?)
}

/// One corridor through every cell. With an odd number of rows, it ends in the last.
///
/// # Errors
/// If memory cannot be had.
pub fn serpentine(size: Size) -> Result<Walls> {
    let mut maze = walled(size)?;
    for cell in size.cells() {
        let (Row(row), Col(col)) = (cell.row, cell.col);
        let is_bend = col == [0, size.cols() - 1][row as usize % 2];
        for (side, is_open) in [
            (Heading::West, col > 0),
            (Heading::North, row > 0 && is_bend),
        ] {
            maze.set_open(cell, side, is_open).map_err(Error::failed)?;
        }
    }
    Ok(maze)
}

/// A drawing with its own ends, which needs no option.
///
/// # Errors
/// If memory cannot be had.
pub fn marked(maze: &Walls, [start, goal]: [Cell; 2]) -> Result<Trial> {
    let mark = |cell| match cell {
        _ if cell == start => b'S',
        _ if cell == goal => b'G',
        _ => b' ',
    };
    Ok(Trial::written(|out| drawing(maze, mark, out))?.on_grid(maze.size()))
}

/// Draws `maze` with marked ends, and with walls added and removed so that some goals are cut off.
/// `seed` says how many of each.
///
/// # Errors
/// If `out` fails.
pub fn write_disturbed(
    mut maze: Walls,
    seed: u64,
    rng: &mut impl Rng,
    out: &mut Output<'_>,
) -> Result<()> {
    let size = maze.size();
    let mut any_cell = || any_cell(size, rng);
    for change in 0..size.area() * (seed % 5) as usize / 10 {
        let opens = change % 3 != 0;
        maze.set_open(any_cell(), Heading::ALL[change % 4], opens)
            .map_err(Error::failed)?;
    }
    let start = any_cell();
    let goals = Vec::from_iter((0..seed % 7 / 2).map(|_| any_cell()));
    let mark = |cell| match cell {
        _ if cell == start => b'S',
        _ if goals.contains(&cell) => b'G',
        _ => b' ',
    };
    drawing(&maze, mark, out)
}
