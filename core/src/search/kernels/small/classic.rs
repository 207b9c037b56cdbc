//! Pairs and matrices in a maze of 16 by 16, where a [`folded`] field costs less than any other
//! method's preparation.

use super::Square;
use super::folded::{self, Distances, Start};
use crate::search::error::output;
use crate::search::{Distance, Field, SearchError, Terrain};
use crate::{Cell, Heading};

/// A maze of 16 by 16.
pub(in crate::search) struct Classic<'a> {
    terrain: Terrain<'a>,
    maze: Square<'a, 16>,
}

impl<'a> Classic<'a> {
    /// The terrain, if it is such a maze.
    pub(in crate::search) fn of(terrain: &Terrain<'a>) -> Option<Self> {
        Some(Self {
            terrain: *terrain,
            maze: Square::of(terrain)?,
        })
    }

    /// The distance between two cells and, given `moves`, a route.
    pub(in crate::search) fn pair(
        &self,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        let distances = &self.around(to, |distances| distances[index(from)].is_some());
        let field = Field {
            terrain: self.terrain,
            distances,
        };
        let Some(distance) = field.get(from) else {
            return Ok(None);
        };
        if let Some((moves, route)) = moves.zip(field.route(from)) {
            let moves = output(moves, distance.moves() as usize)?;
            moves
                .iter_mut()
                .zip(route)
                .for_each(|(place, heading)| *place = heading);
        }
        Ok(Some(distance))
    }

    /// Fills the square `matrix`, which has a row for each of `cells`.
    pub(in crate::search) fn matrix(&self, cells: &[Cell], matrix: &mut [Option<Distance>]) {
        for (&from, row) in cells.iter().zip(matrix.chunks_mut(cells.len().max(1))) {
            let distances = self.around(from, |_| false);
            for (entry, &to) in row.iter_mut().zip(cells) {
                *entry = distances[index(to)];
            }
        }
    }

    /// The distances from `source`, outwards until they are enough.
    #[inline(always)]
    fn around(&self, source: Cell, is_enough: impl Fn(&Distances) -> bool) -> Distances {
        let mut distances = [None; 256];
        if let Some(start) = Start::new(&[source]) {
            folded::field(self.maze, &start, &mut distances, is_enough);
        }
        distances
    }
}

fn index(cell: Cell) -> usize {
    (cell.row.0 * 16 + cell.col.0) as usize % 256
}
