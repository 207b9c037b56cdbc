//! The plain twin of every search: textbook BFS, a cell at a time.

use std::collections::VecDeque;
use std::prelude::rust_2024::*;
use std::vec;

use super::{Distance, Terrain};
use crate::{Cell, Heading};

/// The distance from each cell, row after row, to the nearest source.
pub(crate) fn field(terrain: Terrain<'_>, sources: &[Cell]) -> Vec<Option<Distance>> {
    let size = terrain.size();
    let mut distances = vec![None; size.area()];
    let passable = sources.iter().filter(|&&cell| terrain.is_passable(cell));
    let mut queue: VecDeque<_> = passable.map(|&cell| (cell, 0)).collect();
    while let Some((cell, moves)) = queue.pop_front() {
        let distance = &mut distances[size.index(cell).unwrap()];
        if distance.is_none() {
            *distance = Some(Distance::new(moves));
            queue.extend(
                Heading::ALL
                    .map(|heading| terrain.step(cell, heading))
                    .into_iter()
                    .flatten()
                    .map(|next| (next, moves + 1)),
            );
        }
    }
    distances
}

pub(crate) fn distance(terrain: Terrain<'_>, from: Cell, to: Cell) -> Option<Distance> {
    field(terrain, &[from])[terrain.size().index(to).unwrap()]
}

/// The distances between `cells`, row after row.
pub(crate) fn matrix(terrain: Terrain<'_>, cells: &[Cell]) -> Vec<Option<Distance>> {
    let row = |&from| {
        let distances = field(terrain, &[from]);
        cells
            .iter()
            .map(move |&to| distances[terrain.size().index(to).unwrap()])
    };
    cells.iter().flat_map(row).collect()
}
