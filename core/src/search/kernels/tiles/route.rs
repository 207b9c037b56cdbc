//! One pair of cells, and a route between them with no memory beyond the tiles.
//!
//! Once the front has left a cell, its two wall bits matter no more: every open way from it has
//! been taken, and nothing enters it again. So they are overwritten with its distance modulo 4.
//! Adjacent cells are at most one move apart, which makes that enough to walk back by.

use super::wave::Wave;
use super::{Tile, Tiles};
use crate::search::error::output;
use crate::search::results::first_step;
use crate::search::{Distance, SearchError, Terrain};
use crate::{Cell, Heading, Word};

/// The west and north planes of cells that are `moves` from the source.
fn stamp(moves: u32) -> (Word, Word) {
    (
        Word::from(moves & 1).wrapping_neg(),
        Word::from(moves >> 1 & 1).wrapping_neg(),
    )
}

impl Tiles<'_> {
    /// The distance between two cells and, given `moves`, a route.
    pub(in crate::search) fn pair(
        self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        // Searching from the far end makes the walk back come out in travelling order.
        let mut wave = Wave::new(self, terrain, &[to]);
        let Some(distance) = wave.run_to(from, moves.is_some()) else {
            return Ok(None);
        };
        if let Some(moves) = moves {
            let mut cell = from;
            for (left, place) in (0..distance.moves())
                .rev()
                .zip(output(moves, distance.moves() as usize)?)
            {
                if let Some(step) = first_step(terrain, cell, |next| wave.is_stamped(next, left)) {
                    (*place, cell) = step;
                }
            }
        }
        Ok(Some(distance))
    }
}

impl Wave<'_> {
    /// Advances until `goal` is reached, and if asked stamps the cells that the front leaves.
    fn run_to(&mut self, goal: Cell, stamping: bool) -> Option<Distance> {
        loop {
            let (west, north) = stamp(self.moves);
            let distance = self.advance_tiles(|_, tile, front| {
                if stamping {
                    tile.west ^= (tile.west ^ west) & front;
                    tile.north ^= (tile.north ^ north) & front;
                }
            })?;
            if self.has_reached(goal) {
                return Some(distance);
            }
        }
    }

    fn is_stamped(&self, cell: Cell, moves: u32) -> bool {
        let (west, north) = stamp(moves);
        let matches =
            |(tile, bit): (&Tile, Word)| ((tile.west ^ west) | (tile.north ^ north)) & bit == 0;
        self.has_reached(cell) && self.tile_of(cell).is_some_and(matches)
    }
}
