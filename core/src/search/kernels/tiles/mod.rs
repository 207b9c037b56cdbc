//! Searching a tile of cells at a time.
//!
//! A tile is eight cells wide and as high as a word has bytes, so each of its planes is one word.
//! A move is then a shift, by 1 sideways and by 8 up or down:
//!
//! ```text
//!  0  1  2  3  4  5  6  7
//!  8  9 10 11 12 13 14 15
//! 16 17 18 19 20 21 22 23
//!           ...
//! ```
//!
//! Two planes hold the walls and two the state of the search: 4 bits a cell. Tiles with work to do
//! wait on the queue. When it is full, the state planes still show their work, so the rows of
//! tiles that missed a place are scanned instead.

mod flood;
mod matrix;
mod route;
pub(in crate::search) mod wave;

use core::mem;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::visit::Visit;
use crate::grid::QueueView;
use crate::machine::room::{Room, words_for};
use crate::machine::word::{WORD_BYTES, ones_of};
use crate::search::Terrain;
use crate::{Cell, Col, NoRoom, Row, Size, Word};

const TILE_COLS: u32 = 8;
const TILE_ROWS: u32 = WORD_BYTES as u32;
const FIRST_ROW: Word = 0xff;
const FIRST_COL: Word = Word::MAX / FIRST_ROW;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    west: Word,
    north: Word,
    /// All zero before a search. Floods and waves each give the planes their own meaning.
    state: [Word; 2],
}

impl Tile {
    /// The cells of this tile that are one move from `cells`, without leaving it.
    #[inline(always)]
    fn around(&self, cells: Word) -> Word {
        let west = self.west & !FIRST_COL;
        (cells << 1 & west)
            | (cells & west) >> 1
            | (cells << 8 & self.north)
            | (cells & self.north) >> 8
    }
}

impl Visit {
    /// The tile of `cell`, and the cell's bit in it.
    #[inline]
    fn of(Cell { row, col }: Cell) -> (Self, Word) {
        let bit = row.0 % TILE_ROWS * TILE_COLS + col.0 % TILE_COLS;
        (
            Self {
                row: row.0 / TILE_ROWS,
                col: col.0 / TILE_COLS,
            },
            1 << bit,
        )
    }

    /// The cells that `bits` stand for in this tile.
    #[inline(always)]
    fn cells(self, bits: Word) -> impl Iterator<Item = Cell> {
        ones_of(bits).map(move |bit| {
            Cell::new(
                Row(self.row * TILE_ROWS + bit / TILE_COLS),
                Col(self.col * TILE_COLS + bit % TILE_COLS),
            )
        })
    }

    /// Gives those cells `value`, in an array with one entry for each cell of `size`.
    #[inline(always)]
    fn write<T: Copy>(self, bits: Word, size: Size, entries: &mut [T], value: T) {
        let corner = self.row * TILE_ROWS * size.cols() + self.col * TILE_COLS;
        let Some(entries) = entries.get_mut(corner as usize..) else {
            return;
        };
        let beyond_tile = size.cols().wrapping_sub(TILE_COLS);
        for bit in ones_of(bits) {
            if let Some(entry) = entries.get_mut(
                (bit / TILE_COLS)
                    .wrapping_mul(beyond_tile)
                    .wrapping_add(bit) as usize,
            ) {
                *entry = value;
            }
        }
    }
}

/// How a terrain is cut into tiles.
#[derive(Clone, Copy, Debug)]
struct Tiling {
    size: Size,
    rows: u32,
    cols: u32,
}

impl Tiling {
    const fn new(size: Size) -> Self {
        Self {
            size,
            rows: size.rows().div_ceil(TILE_ROWS),
            cols: size.cols().div_ceil(TILE_COLS),
        }
    }

    const fn len(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    #[inline(always)]
    fn index(self, visit: Visit) -> usize {
        (visit.row * self.cols + visit.col) as usize
    }

    /// Calls `cross` for each side through which `cells` of the tile at `at` may leave it.
    ///
    /// Tiles always wrap: the outer wall of a bounded terrain is closed in their planes. The last
    /// row and column of tiles may be cut short, which moves their far side.
    #[inline(always)]
    fn crossings(self, at: Visit, tile: &Tile, cells: Word, mut cross: impl FnMut(Crossing)) {
        let last_col = (self.size.cols() - 1) % TILE_COLS;
        let last_row = (self.size.rows() - 1) % TILE_ROWS * TILE_COLS;
        let (whole_col, whole_row) = (TILE_COLS - 1, (TILE_ROWS - 1) * TILE_COLS);

        let (col, side) = if at.col + 1 < self.cols {
            (at.col + 1, whole_col)
        } else {
            (0, last_col)
        };
        cross(Crossing {
            to: Visit { col, ..at },
            cells: cells >> side & FIRST_COL,
            gate: Gate::West,
        });
        let (row, side) = if at.row + 1 < self.rows {
            (at.row + 1, whole_row)
        } else {
            (0, last_row)
        };
        cross(Crossing {
            to: Visit { row, ..at },
            cells: cells >> side,
            gate: Gate::North,
        });
        let (col, side) = if at.col > 0 {
            (at.col - 1, whole_col)
        } else {
            (self.cols - 1, last_col)
        };
        cross(Crossing {
            to: Visit { col, ..at },
            cells: (cells & tile.west & FIRST_COL) << side,
            gate: Gate::Passed,
        });
        let (row, side) = if at.row > 0 {
            (at.row - 1, whole_row)
        } else {
            (self.rows - 1, last_row)
        };
        cross(Crossing {
            to: Visit { row, ..at },
            cells: (cells & tile.north & FIRST_ROW) << side,
            gate: Gate::Passed,
        });
    }
}

/// Cells that a search is about to enter, if the walls of their own tile allow.
#[derive(Clone, Copy)]
struct Crossing {
    to: Visit,
    cells: Word,
    gate: Gate,
}

/// Which plane of the tile entered has the last word on a [`Crossing`].
#[derive(Clone, Copy)]
enum Gate {
    West,
    North,
    Passed,
}

impl Crossing {
    /// Stepping straight onto `cell`.
    fn onto(cell: Cell) -> Self {
        let (to, cells) = Visit::of(cell);
        Self::within(to, cells)
    }

    /// Stepping onto `cells` with no wall left to pass.
    #[inline(always)]
    fn within(to: Visit, cells: Word) -> Self {
        Self {
            to,
            cells,
            gate: Gate::Passed,
        }
    }

    #[inline(always)]
    fn entering(self, tile: &Tile) -> Word {
        match self.gate {
            Gate::West => self.cells & tile.west,
            Gate::North => self.cells & tile.north,
            Gate::Passed => self.cells,
        }
    }
}

/// A terrain in tiles, and the tiles that have work to do.
#[derive(Debug)]
pub(in crate::search) struct Tiles<'w> {
    tiling: Tiling,
    tiles: &'w mut [Tile],
    queue: &'w mut QueueView<Visit>,
    /// The rows of tiles in which one found the queue full.
    spilled: Range<u32>,
}

const NONE_SPILLED: Range<u32> = Range {
    start: u32::MAX,
    end: 0,
};

impl<'w> Tiles<'w> {
    pub(in crate::search) const fn words(size: Size) -> usize {
        words_for::<Tile>(Tiling::new(size).len())
    }

    /// Copies the walls of `terrain` into tiles, with nothing reached.
    pub(in crate::search) fn load(
        terrain: &Terrain<'_>,
        words: &'w mut [Word],
        queue: &'w mut QueueView<Visit>,
    ) -> Result<Self, NoRoom> {
        let tiling = Tiling::new(terrain.size());
        let tiles = Room::new(words).take::<Tile>(tiling.len())?;
        let rows = terrain.size().rows() as usize;
        for (band, tiles) in tiles.chunks_mut(tiling.cols.max(1) as usize).enumerate() {
            for (word, tiles) in tiles.chunks_mut(WORD_BYTES).enumerate() {
                let (mut west, mut north) = ([0; WORD_BYTES], [0; WORD_BYTES]);
                for (offset, (west, north)) in west.iter_mut().zip(&mut north).enumerate() {
                    let row = band * WORD_BYTES + offset;
                    if row < rows {
                        let ways = terrain.ways(row, word);
                        (*west, *north) = (ways.west, ways.north);
                    }
                }
                transpose_bytes(&mut west);
                transpose_bytes(&mut north);
                for (tile, (&west, &north)) in tiles.iter_mut().zip(west.iter().zip(&north)) {
                    *tile = Tile {
                        west,
                        north,
                        state: [0; 2],
                    };
                }
            }
        }
        queue.clear();
        Ok(Self {
            tiling,
            tiles,
            queue,
            spilled: NONE_SPILLED,
        })
    }

    /// The same walls with nothing reached, for one more search.
    fn fresh(&mut self) -> Tiles<'_> {
        self.tiles.iter_mut().for_each(|tile| tile.state = [0; 2]);
        self.queue.clear();
        Tiles {
            tiling: self.tiling,
            tiles: self.tiles,
            queue: self.queue,
            spilled: NONE_SPILLED,
        }
    }

    #[inline(always)]
    fn tile(&mut self, at: Visit) -> Option<&mut Tile> {
        self.tiles.get_mut(self.tiling.index(at))
    }

    #[inline(always)]
    fn schedule(&mut self, visit: Visit) {
        if self.queue.push_back(visit).is_err() {
            self.spilled = self.spilled.start.min(visit.row)..self.spilled.end.max(visit.row + 1);
        }
    }

    fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.spilled.is_empty()
    }

    /// Calls `visit` on every tile that is waiting now, and perhaps on idle ones.
    #[inline(always)]
    fn round(&mut self, mut visit: impl FnMut(&mut Self, Visit)) {
        let mut queued = self.queue.storage_len();
        let Range { start, end } = mem::replace(&mut self.spilled, NONE_SPILLED);
        let mut scan = Visit { row: start, col: 0 };
        // One loop serves both sources, so that the kernel in `visit` is compiled once.
        loop {
            let at = if queued > 0
                && let Some(at) = self.queue.pop_front()
            {
                queued -= 1;
                at
            } else if scan.row < end {
                let next = if scan.col + 1 < self.tiling.cols {
                    Visit {
                        col: scan.col + 1,
                        ..scan
                    }
                } else {
                    Visit {
                        row: scan.row + 1,
                        col: 0,
                    }
                };
                mem::replace(&mut scan, next)
            } else {
                return;
            };
            visit(self, at);
        }
    }
}

/// Turns a word from each of some rows into as many tiles, or back.
#[inline]
fn transpose_bytes(words: &mut [Word; WORD_BYTES]) {
    let mut span = WORD_BYTES / 2;
    let mut low_halves = Word::MAX >> (8 * span);
    while span > 0 {
        for upper in 0..WORD_BYTES {
            if upper & span != 0 {
                continue;
            }
            let lower = (upper + span) % WORD_BYTES;
            let swapped = (words[upper] >> (8 * span) ^ words[lower]) & low_halves;
            words[lower] ^= swapped;
            words[upper] ^= swapped << (8 * span);
        }
        span /= 2;
        low_halves ^= low_halves << (8 * span);
    }
}
