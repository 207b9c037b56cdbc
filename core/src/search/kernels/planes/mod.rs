//! The ways that routes between some cells may need, copied into the workspace as two planes.

mod squares;
pub(in crate::search) mod trim;
pub(in crate::search) mod vicinity;

use core::mem;

use super::tiles::Tiles;
use crate::grid::QueueView;
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BITS;
use crate::search::terrain::Ways;
use crate::search::{Terrain, Visit};
use crate::{Cell, Grid, NoRoom, Size, Word};

/// The ways west and north, laid out like a [`Grid`].
///
/// The outer wall of a bounded terrain is closed in them, so they can always be read as a torus.
#[derive(Debug)]
pub(in crate::search) struct Planes<'w> {
    pub(in crate::search) size: Size,
    pub(in crate::search) west: &'w mut [Word],
    pub(in crate::search) north: &'w mut [Word],
    /// The cells whose distances from one another are as they are on the terrain.
    pub(in crate::search) kept: &'w [Word],
    /// The cells that routes between those need only pass straight through.
    pub(in crate::search) crossings: &'w [Word],
}

impl<'w> Planes<'w> {
    /// Every way of the terrain, or only those of a plane of cells `within` which routes stay.
    pub(in crate::search) fn copy(
        terrain: &Terrain<'_>,
        within: Option<&[Word]>,
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let size = terrain.size();
        let (west, north) = (room.take(size.words())?, room.take(size.words())?);
        let rows = west
            .chunks_mut(size.row_words())
            .zip(north.chunks_mut(size.row_words()));
        for (row, (west, north)) in rows.enumerate() {
            for (word, (west, north)) in west.iter_mut().zip(north).enumerate() {
                let ways = terrain.ways(row, word);
                let within = within.map_or(Word::MAX, |plane| plane[row * size.row_words() + word]);
                (*west, *north) = (ways.west & within, ways.north & within);
            }
        }
        Ok(Self {
            size,
            west,
            north,
            kept: &[],
            crossings: &[],
        })
    }

    /// Closes the ways that none of `cells` can reach.
    pub(in crate::search) fn confine(
        &mut self,
        cells: &[Cell],
        mut room: Room<'_>,
        queue: &mut QueueView<Visit>,
    ) -> Result<(), NoRoom> {
        let mut reached = Grid::new(self.size, room.take(self.size.words())?)?;
        let terrain = Terrain::torus(self.size, [self.west, self.north]);
        let tiles = Tiles::load(&terrain, room.rest(), queue)?;
        vector::run(
            #[inline(always)]
            || tiles.reachable(&terrain, cells, reached.view_mut()),
        );
        for plane in [&mut *self.west, &mut *self.north] {
            (plane.iter_mut().zip(reached.words())).for_each(|(ways, cells)| *ways &= cells);
        }
        Ok(())
    }

    #[inline]
    pub(in crate::search) fn ways(&self, row: usize, word: usize) -> Ways {
        let at = row * self.size.row_words() + word;
        Ways {
            west: self.west[at],
            north: self.north[at],
        }
    }

    /// Calls `visit` with the index of each word, its cells' ways north, east, south and west, and
    /// those of them that do not go round the torus.
    #[inline(always)]
    pub(in crate::search) fn for_each_word(
        &self,
        mut visit: impl FnMut(usize, [Word; 4], [Word; 4]),
    ) {
        let (width, last_bit) = (self.size.row_words(), Seam::new(self).last_bit);
        let unless_first = |start| if start == 0 { 0 } else { Word::MAX };
        for start in (0..self.size.words()).step_by(width) {
            let below = if start + width == self.size.words() {
                0
            } else {
                start + width
            };
            let west = &self.west[start..][..width];
            let (north, south) = (&self.north[start..][..width], &self.north[below..][..width]);
            let mut inner_west = !1;
            for word in 0..width {
                let [n, s, w] = [north[word], south[word], west[word]];
                let (inner_east, wrapping) = match west.get(word + 1) {
                    Some(after) => (w >> 1 | after << (WORD_BITS - 1), 0),
                    None => (w >> 1, (west[0] & 1) << last_bit),
                };
                let inner = [
                    n & unless_first(start),
                    inner_east,
                    s & unless_first(below),
                    w & mem::replace(&mut inner_west, Word::MAX),
                ];
                visit(start + word, [n, inner_east | wrapping, s, w], inner);
            }
        }
    }
}

/// How the words of a row join, its last column being next to its first.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Seam {
    last_word: usize,
    last_bit: usize,
}

impl Seam {
    pub(in crate::search) fn new(planes: &Planes<'_>) -> Self {
        let last_col = planes.size.cols() as usize - 1;
        Self {
            last_word: last_col / WORD_BITS,
            last_bit: last_col % WORD_BITS,
        }
    }

    /// For each cell in a word of the row at `start`, the bit of the cell to its east.
    #[inline(always)]
    pub(in crate::search) fn east_of(self, plane: &[Word], start: usize, word: usize) -> Word {
        let (after, last_bit) = match word == self.last_word {
            true => (0, self.last_bit),
            false => (word + 1, WORD_BITS - 1),
        };
        plane[start + word] >> 1 | (plane[start + after] & 1) << last_bit
    }
}

/// A plane in which exactly `cells` are set.
pub(in crate::search) fn plane_of<'w>(
    size: Size,
    cells: &[Cell],
    room: &mut Room<'w>,
) -> Result<&'w mut [Word], NoRoom> {
    let plane = room.filled(size.words(), 0)?;
    for &cell in cells {
        let (word, bit) = size.locate(cell);
        plane[word] |= bit;
    }
    Ok(plane)
}
