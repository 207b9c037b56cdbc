//! The ways that routes between some cells may need, copied into the workspace as two planes.

mod squares;
pub(in crate::search) mod trim;
pub(in crate::search) mod vicinity;

use crate::machine::room::Room;
use crate::machine::word::WORD_BITS;
use crate::search::Terrain;
use crate::search::terrain::Ways;
use crate::{Cell, NoRoom, Size, Word};

/// The ways west and north, laid out like a [`Grid`](crate::Grid).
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

    #[inline]
    pub(in crate::search) fn ways(&self, row: usize, word: usize) -> Ways {
        let at = row * self.size.row_words() + word;
        Ways {
            west: self.west[at],
            north: self.north[at],
        }
    }

    /// Calls `visit` with the index of each word, and its cells' ways north, east, south and west.
    #[inline(always)]
    pub(in crate::search) fn for_each_word(&self, mut visit: impl FnMut(usize, [Word; 4])) {
        let (width, seam) = (self.size.row_words(), Seam::new(self));
        for start in (0..self.size.words()).step_by(width) {
            let below = if start + width == self.size.words() {
                0
            } else {
                start + width
            };
            for word in 0..width {
                let (at, east) = (start + word, seam.east_of(self.west, start, word));
                visit(
                    at,
                    [
                        self.north[at],
                        east,
                        self.north[below + word],
                        self.west[at],
                    ],
                );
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

    /// The word to the west of `word`, and the bit of its last cell.
    #[inline(always)]
    pub(in crate::search) fn before(self, word: usize) -> (usize, usize) {
        match word {
            0 => (self.last_word, self.last_bit),
            _ => (word - 1, WORD_BITS - 1),
        }
    }

    /// The word to the east of `word`, and the bit of the last cell of `word`.
    #[inline(always)]
    pub(in crate::search) fn after(self, word: usize) -> (usize, usize) {
        if word == self.last_word {
            (0, self.last_bit)
        } else {
            (word + 1, WORD_BITS - 1)
        }
    }

    /// For each cell in a word of the row at `start`, the bit of the cell to its east.
    #[inline(always)]
    pub(in crate::search) fn east_of(self, plane: &[Word], start: usize, word: usize) -> Word {
        let (after, last_bit) = self.after(word);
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
