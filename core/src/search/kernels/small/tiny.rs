//! The distance field of a bounded grid of up to 128 cells, a whole front at a time.
//!
//! On so small a grid most cells are near the rim, where a search a cell at a time is slowest. Here
//! the rows lie end to end in four words, so a move is a shift, and a bit's number is its cell's.

use super::folded::hash;
use super::low_half;
use crate::search::terrain::Source;
use crate::search::{Distance, Terrain};
use crate::{Cell, Topology, Word};

const WORDS: usize = 4;
const BITS: usize = u32::BITS as usize;

/// A grid that is small enough.
pub(in crate::search) struct Tiny<'a> {
    rows: &'a [Word],
    cols: usize,
}

impl<'a> Tiny<'a> {
    /// The terrain, if it is such a grid.
    #[inline(always)]
    pub(in crate::search) fn of(terrain: &Terrain<'a>) -> Option<Self> {
        let (cols, area) = (terrain.size().cols() as usize, terrain.size().area());
        match (terrain.source, terrain.topology()) {
            (Source::Passable(rows), Topology::Bounded) if area <= WORDS * BITS && cols < BITS => {
                Some(Self { rows, cols })
            }
            _ => None,
        }
    }

    /// Writes each cell's distance from the nearest of `sources`.
    #[inline(never)]
    pub(in crate::search) fn field(&self, sources: &[Cell], distances: &mut [Option<Distance>]) {
        distances.fill(None);
        let cols = self.cols % BITS;
        // A row may reach into the word after its own.
        let (mut unseen, mut west, mut front) = ([0; WORDS + 1], [u32::MAX; WORDS], [0; WORDS]);
        for (row, &cells) in self.rows.iter().enumerate() {
            let (word, bit) = (row * cols / BITS % WORDS, row * cols % BITS);
            unseen[word] |= low_half(cells) << bit;
            unseen[word + 1] |= low_half(cells) >> 1 >> (BITS - 1 - bit);
            west[word] ^= 1 << bit;
        }
        for Cell { row, col } in sources {
            let index = row.0 as usize * cols + col.0 as usize;
            front[index / BITS % WORDS] |= 1 << (index % BITS);
        }
        let rest = (BITS - cols) % BITS;
        for count in 1.. {
            // Macros, because a build for size would neither unroll a loop nor inline a closure.
            macro_rules! settle {
                ($word:literal) => {{
                    let cells = front[$word] & unseen[$word];
                    if cells != 0 {
                        unseen[$word] ^= cells;
                        write(
                            cells,
                            distances.get_mut($word * BITS..).unwrap_or_default(),
                            count,
                        );
                    }
                    cells
                }};
            }
            let [a, b, c, d] = [settle!(0), settle!(1), settle!(2), settle!(3)];
            if a | b | c | d == 0 {
                return;
            }
            macro_rules! around {
                ($word:literal, $before:expr, $cells:ident, $after:expr) => {
                    if unseen[$word] == 0 {
                        0
                    } else {
                        (($cells << 1 | $before >> 31) & west[$word])
                            | (($cells & west[$word]) >> 1
                                | ($after & west[($word + 1) % WORDS]) << 31)
                            | ($cells << cols | $before >> rest)
                            | ($cells >> cols | $after << rest)
                    }
                };
            }
            front = [
                around!(0, 0u32, a, b),
                around!(1, a, b, c),
                around!(2, b, c, d),
                around!(3, c, d, 0u32),
            ];
        }
    }
}

/// Gives the `cells` of a word their `count`.
#[inline(always)]
fn write(mut cells: u32, distances: &mut [Option<Distance>], count: u32) {
    while cells != 0 {
        if let Some(entry) = distances.get_mut(usize::from(NUMBERS[hash(cells)])) {
            *entry = Distance::from_count(count);
        }
        cells &= cells - 1;
    }
}

/// The number of a bit, by its [`hash`].
static NUMBERS: [u8; BITS] = {
    let mut table = [0; BITS];
    let mut number = 0;
    while number < BITS {
        table[hash(1 << number)] = number as u8;
        number += 1;
    }
    table
};
