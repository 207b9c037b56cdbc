//! A distance field a cell at a time, in no memory but the field itself.
//!
//! An entry passes through three forms:
//!
//! | The cell is | Bit 31 | The other bits |
//! | --- | --- | --- |
//! | Not found | 1 | What the search must know of it: its ways, and whether it ends a row |
//! | On a front | 0 | A link: the index of the next cell on that front, and the same of that one |
//! | Behind it | 0 | Its distance, plus 1 |
//!
//! So a front is a linked list through its own entries, and cannot overflow. A blocked cell is zero
//! from the start, which is `None`.

mod grid;
mod maze;

use crate::search::terrain::Source;
use crate::search::{Distance, Terrain};
use crate::{Cell, Topology, Word};

/// The most cells that a link has room for.
pub(in crate::search) const MOST_CELLS: usize = (1 << 15) - 1;

const NOT_FOUND: u32 = 1 << 31;
/// The link that ends a front. It leads past the last entry.
const END: u32 = (MOST_CELLS as u32) << 16;

type Entry = Option<Distance>;

#[inline(always)]
fn read(entry: &Entry) -> u32 {
    Distance::to_count(*entry)
}

#[inline(always)]
fn write(entry: &mut Entry, bits: u32) {
    *entry = Distance::from_count(bits);
}

/// Writes each cell's distance from the nearest of `sources`. There are at most [`MOST_CELLS`].
#[inline(always)]
pub(in crate::search) fn field(terrain: &Terrain<'_>, sources: &[Cell], entries: &mut [Entry]) {
    let cols = terrain.size().cols() as usize;
    let sources = (sources.iter()).map(|Cell { row, col }| row.0 as usize * cols + col.0 as usize);
    let wraps = terrain.topology() == Topology::Torus;
    let shape = Shape { cols, wraps };
    match terrain.source {
        Source::Walls { west, north } => maze::field(entries, shape, [west, north], sources),
        Source::Passable(cells) => grid::field(entries, shape, cells, sources),
    }
    blank(entries);
}

#[derive(Clone, Copy)]
struct Shape {
    cols: usize,
    wraps: bool,
}

/// Makes `None` of the entries that were never found.
#[inline(never)]
fn blank(entries: &mut [Entry]) {
    let each = |entries: &mut [Entry]| {
        for entry in entries {
            if read(entry) & NOT_FOUND != 0 {
                *entry = None;
            }
        }
    };
    let (fours, rest) = entries.as_chunks_mut::<4>();
    for four in fours {
        let [a, b, c, d] = &*four;
        if (read(a) | read(b) | read(c) | read(d)) & NOT_FOUND != 0 {
            each(four);
        }
    }
    each(rest);
}

#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "a word may be wider")]
fn narrow(bits: Word) -> u32 {
    bits as u32
}
