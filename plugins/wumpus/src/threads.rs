//! The matrix of the positions, in as much room as can be had.

use grelha_core::search::{Distance, Lean, Roomy, Search};
use grelha_core::{Cell, MazeRef, Queue};
use grelha_plugin::{Error, Job, Result, reserved, zeroed};

use crate::solve::QUEUE_PLACES;

/// The distances between `cells`, row after row.
pub(crate) fn matrix(maze: MazeRef<'_>, cells: &[Cell], _: &Job) -> Result<Vec<Option<Distance>>> {
    let mut distances = reserved(cells.len() * cells.len())?;
    distances.resize(cells.len() * cells.len(), None);
    let mut words =
        zeroed(Roomy::words(maze.size())).or_else(|_| zeroed(Lean::words(maze.size())))?;
    let mut queue = Queue::<_, QUEUE_PLACES>::new();
    let mut search = Roomy::new(&mut words, &mut queue);
    search
        .matrix(&maze, cells, &mut distances)
        .map_err(Error::failed)?;
    Ok(distances)
}
