//! One view of both kinds of ground, so that each kernel is written once.

use crate::machine::word::{WORD_BITS, low_bits};
use crate::{Cell, Grid, GridRef, Heading, Maze, Size, Topology, Word};

/// What a search runs on: a [`Maze`], or a [`Grid`] whose set cells are passable.
///
/// A reference to either converts into one. A grid is then bounded; [`Terrain::passable`] can
/// make it a torus. No route starts, ends or passes at a blocked cell.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    size: Size,
    topology: Topology,
    pub(super) source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    Walls { west: &'a [Word], north: &'a [Word] },
    Passable(&'a [Word]),
}

/// The open ways of one word of cells. Padding, and the outer wall of a bounded terrain, are zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ways {
    pub(crate) west: Word,
    pub(crate) north: Word,
}

/// The rows, and the columns, of a [`Block`].
pub(crate) const BLOCK_SIDE: u32 = 8;

/// The open ways of 8 by 8 cells, a byte a row. A block at the far edges may be cut short.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Block {
    /// The ways that stay inside it.
    pub(crate) west: u64,
    pub(crate) north: u64,
    /// For each heading, the cells from which it leads out.
    pub(crate) exits: [u64; 4],
}

impl Block {
    pub(crate) const FIRST_COL: u64 = u64::MAX / 0xff;
    pub(crate) const RIM: u64 = (Self::FIRST_COL * 0x81) | 0xff << 56 | 0xff;

    /// The cells one move from `cells` in a block, by the ways given for each heading.
    #[inline(always)]
    pub(crate) fn around(cells: u64, [north, east, south, west]: [u64; 4]) -> u64 {
        ((cells & north) >> BLOCK_SIDE | cells << 1 & east)
            | (cells << BLOCK_SIDE & south | (cells & west) >> 1)
    }

    /// For the block that starts at `first`, on a ring of `side` rows or columns: the one before
    /// it, its last, and the one after it.
    #[inline(always)]
    pub(crate) fn span(first: u32, side: u32) -> [u32; 3] {
        let end = side.min(first + BLOCK_SIDE);
        let before = if first == 0 { side } else { first } - 1;
        [before, end - 1, if end == side { 0 } else { end }]
    }
}

impl<'a> Terrain<'a> {
    /// The terrain on which one may move between adjacent set cells of `grid`.
    pub fn passable(grid: GridRef<'a>, topology: Topology) -> Self {
        Self {
            size: grid.size(),
            topology,
            source: Source::Passable(grid.into_words()),
        }
    }

    /// The torus whose ways west and north are set in two planes of `size`.
    pub(super) fn torus(size: Size, [west, north]: [&'a [Word]; 2]) -> Self {
        Self {
            size,
            topology: Topology::Torus,
            source: Source::Walls { west, north },
        }
    }

    /// Its rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether it wraps.
    #[inline]
    pub const fn topology(&self) -> Topology {
        self.topology
    }

    /// Whether one may stand on `cell`.
    #[inline]
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && match self.source {
                Source::Walls { .. } => true,
                Source::Passable(cells) => self.bit(cells, cell),
            }
    }

    /// Where one move from `cell` leads, or `None` if the way is barred or `cell` is outside.
    #[inline]
    pub fn step(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        let next = self.size.neighbour(cell, heading, self.topology)?;
        self.joins(cell, heading, next).then_some(next)
    }

    /// Whether the way is open from `cell` to `next`, its neighbour towards `heading`.
    #[inline(always)]
    pub(crate) fn joins(&self, cell: Cell, heading: Heading, next: Cell) -> bool {
        match self.source {
            Source::Walls { west, north } => {
                let (plane, owner) = heading.way([west, north], cell, next);
                self.bit(plane, owner)
            }
            Source::Passable(cells) => self.bit(cells, cell) & self.bit(cells, next),
        }
    }

    /// The west and north planes, if it is a maze. They may open the outer wall of a bounded one.
    #[inline(always)]
    pub(crate) fn planes(&self) -> Option<[&'a [Word]; 2]> {
        match self.source {
            Source::Walls { west, north } => Some([west, north]),
            Source::Passable(_) => None,
        }
    }

    /// The passable cells of the `word`th word of `row`, both of which exist.
    #[inline]
    pub(crate) fn cells(&self, row: usize, word: usize) -> Word {
        match self.source {
            Source::Walls { .. } => low_bits(self.size.cols() as usize - word * WORD_BITS),
            Source::Passable(cells) => at(cells, row * self.size.row_words() + word),
        }
    }

    /// The ways of the `word`th word of `row`, both of which exist.
    #[inline]
    pub(crate) fn ways(&self, row: usize, word: usize) -> Ways {
        let row_words = self.size.row_words();
        let index = row * row_words + word;
        let mut ways = match self.source {
            Source::Walls { west, north } => Ways {
                west: at(west, index),
                north: at(north, index),
            },
            Source::Passable(cells) => {
                let carry = match word {
                    0 => {
                        at(cells, index + row_words - 1)
                            >> ((self.size.cols() as usize - 1) % WORD_BITS)
                    }
                    _ => at(cells, index - 1) >> (WORD_BITS - 1),
                };
                let above = if row == 0 { index + cells.len() } else { index } - row_words;
                let here = at(cells, index);
                Ways {
                    west: here & (here << 1 | carry),
                    north: here & at(cells, above),
                }
            }
        };
        if self.topology == Topology::Bounded {
            ways.west &= !Word::from(word == 0);
            ways.north = if row == 0 { 0 } else { ways.north };
        }
        ways
    }

    /// The ways of a word of cells from any column on. Those that lead out of the word or round a
    /// torus, and those past the end of the row, mean nothing.
    #[inline(always)]
    pub(crate) fn window(&self, row: usize, col: usize) -> Ways {
        let read = |plane, row| self.unaligned(plane, row, col);
        match self.source {
            Source::Walls { west, north } => Ways {
                west: read(west, row),
                north: read(north, row),
            },
            Source::Passable(cells) => {
                let here = read(cells, row);
                Ways {
                    west: here & here << 1,
                    north: here & read(cells, row.saturating_sub(1)),
                }
            }
        }
    }

    /// The ways west and north among 8 by 8 cells, all inside, from any row and column on.
    #[inline(always)]
    pub(crate) fn patch(&self, top: u32, left: u32) -> [u64; 2] {
        let [west, north] = match self.source {
            Source::Walls { west, north } => {
                [self.bytes(west, top, left), self.bytes(north, top, left)]
            }
            Source::Passable(cells) => {
                let here = self.bytes(cells, top, left);
                [here & here << 1, here & here << 8]
            }
        };
        [west & !Block::FIRST_COL, north & !0xff]
    }

    /// The ways west and north of 32 by 32 cells, which lie inside unless the terrain is smaller.
    /// Those that lead out of the square mean nothing.
    #[inline(always)]
    pub(crate) fn square(&self, top: u32, left: u32) -> [[u32; 32]; 2] {
        let mut ways = [[0; 32]; 2];
        match self.source {
            Source::Walls { west, north } => {
                self.rows::<32>(west, [top, left], |row, bits| ways[0][row] |= bits as u32);
                self.rows::<32>(north, [top, left], |row, bits| ways[1][row] |= bits as u32);
            }
            Source::Passable(cells) => {
                let mut here = [0; 33];
                self.rows::<32>(cells, [top, left], |row, bits| here[row + 1] |= bits as u32);
                for row in 0..32 {
                    ways[0][row] = here[row + 1] & here[row + 1] << 1;
                    ways[1][row] = here[row + 1] & here[row];
                }
            }
        }
        ways
    }

    /// 8 by 8 bits of a plane, a byte a row.
    #[inline(always)]
    fn bytes(&self, plane: &[Word], top: u32, left: u32) -> u64 {
        let mut bytes = 0;
        self.rows::<8>(plane, [top, left], |row, bits| {
            bytes |= u64::from(bits as u8) << (8 * row)
        });
        bytes
    }

    /// Hands `add` the low bits of each row of a square of a plane, in one part or two.
    #[inline(always)]
    fn rows<const SIDE: usize>(
        &self,
        plane: &[Word],
        [top, left]: [u32; 2],
        mut add: impl FnMut(usize, Word),
    ) {
        let (row_words, left) = (self.size.row_words(), left as usize);
        let (first, shift) = (
            top as usize * row_words + left / WORD_BITS,
            left % WORD_BITS,
        );
        for row in 0..SIDE {
            add(row, at(plane, first + row * row_words) >> shift);
        }
        if shift + SIDE > WORD_BITS {
            for row in 0..SIDE {
                add(
                    row,
                    at(plane, first + 1 + row * row_words) << (WORD_BITS - shift),
                );
            }
        }
    }

    /// A word of a plane from any column on.
    #[inline(always)]
    fn unaligned(&self, plane: &[Word], row: usize, col: usize) -> Word {
        let (index, shift) = (
            row * self.size.row_words() + col / WORD_BITS,
            col % WORD_BITS,
        );
        at(plane, index) >> shift | at(plane, index + 1) << 1 << (WORD_BITS - 1 - shift)
    }

    /// The block whose first row and column are `top` and `left`, both multiples of its side.
    #[inline(always)]
    pub(crate) fn block(&self, top: u32, left: u32) -> Block {
        const FIRST_COL: u64 = Block::FIRST_COL;
        let [above, bottom, below] = Block::span(top, self.size.rows());
        let [before, right, after] = Block::span(left, self.size.cols());
        let row_words = self.size.row_words();
        let byte = |plane, row: u32, col: u32| {
            let word = at(plane, row as usize * row_words + col as usize / WORD_BITS);
            u64::from((word >> (col as usize % WORD_BITS)) as u8)
        };
        let [north, east, south, west] = match self.source {
            Source::Walls { west, north } => [
                self.bytes(north, top, left),
                (self.bytes(west, top, after) & FIRST_COL) << (right - left),
                byte(north, below, left) << (8 * (bottom - top)),
                self.bytes(west, top, left),
            ],
            Source::Passable(cells) => {
                let here = self.bytes(cells, top, left);
                let last_before = self.bytes(cells, top, before & !7) >> (before % 8);
                [
                    here & (here << 8 | byte(cells, above, left)),
                    here & (self.bytes(cells, top, after) & FIRST_COL) << (right - left),
                    here & byte(cells, below, left) << (8 * (bottom - top)),
                    here & (here << 1 & !FIRST_COL | last_before & FIRST_COL),
                ]
            }
        };
        let unless_outer = |ways, place| {
            if place == 0 && self.topology == Topology::Bounded {
                0
            } else {
                ways
            }
        };
        Block {
            west: west & !FIRST_COL,
            north: north & !0xff,
            exits: [
                unless_outer(north & 0xff, top),
                unless_outer(east, after),
                unless_outer(south, below),
                unless_outer(west & FIRST_COL, left),
            ],
        }
    }

    /// How open the ground is where it is not solid, in percent, from a sample of its words.
    ///
    /// It is the share of cells with both their ways open among those with either: 100 on an open
    /// plain, 54 and 33 where ways are open with probability 0.7 and 0.5, less in a perfect maze.
    pub(crate) fn openness(&self) -> u32 {
        const SAMPLES: usize = 32;
        let (rows, row_words) = (self.size.rows() as usize, self.size.row_words());
        let (mut both, mut either) = (0, 0);
        // An odd stride does not fall into step with rooms or corridors of the usual pitches.
        for (sample, row) in (0..rows).rev().step_by((rows / SAMPLES) | 1).enumerate() {
            let Ways { west, north } = self.ways(row, sample * 5 % row_words);
            both += (west & north).count_ones();
            either += (west | north).count_ones();
        }
        (100 * both).checked_div(either).unwrap_or(0)
    }

    #[inline(always)]
    fn bit(&self, plane: &[Word], cell: Cell) -> bool {
        let (row, col) = (cell.row.0 as usize, cell.col.0 as usize);
        at(plane, row * self.size.row_words() + col / WORD_BITS) >> (col % WORD_BITS) & 1 == 1
    }
}

#[inline(always)]
fn at(plane: &[Word], index: usize) -> Word {
    plane.get(index).copied().unwrap_or(0)
}

impl<'a, S: AsRef<[Word]>> From<&'a Maze<S>> for Terrain<'a> {
    #[inline]
    fn from(maze: &'a Maze<S>) -> Self {
        let source = Source::Walls {
            west: maze.west().into_words(),
            north: maze.north().into_words(),
        };
        Self {
            size: maze.size(),
            topology: maze.topology(),
            source,
        }
    }
}

impl<'a, S: AsRef<[Word]>> From<&'a Grid<S>> for Terrain<'a> {
    #[inline]
    fn from(grid: &'a Grid<S>) -> Self {
        Self::passable(grid.view(), Topology::Bounded)
    }
}
