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
    source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Walls { west: &'a [Word], north: &'a [Word] },
    Passable(&'a [Word]),
}

/// The open ways of one word of cells. Padding, and the outer wall of a bounded terrain, are zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ways {
    pub(crate) west: Word,
    pub(crate) north: Word,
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
