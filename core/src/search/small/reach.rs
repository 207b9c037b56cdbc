//! Reachability a row at a time, with a word for the rows that have work to do.
//!
//! Sweeps go down and up the rows in turn. A row that has gained cells is filled along its open
//! ways, and passes them on to the rows above and below.

use crate::search::Terrain;
use crate::search::terrain::Ways;
use crate::word::WORD_BITS;
use crate::{Cell, GridMut, Size, Word};

/// Whether a row is one word, and a word has a bit for each row.
#[inline(always)]
pub(in crate::search) const fn suits(size: Size) -> bool {
    size.rows() as usize <= WORD_BITS && size.cols() as usize <= WORD_BITS
}

/// Sets in `reached` exactly the cells that `from` can reach.
pub(in crate::search) fn reachable(terrain: &Terrain<'_>, from: Cell, mut reached: GridMut<'_>) {
    let reached = reached.words_mut();
    reached.fill(0);
    let last_row = reached.len().saturating_sub(1);
    let last_col = terrain.size().cols() - 1;
    let mut row = from.row.0 as usize;
    let Some(start) = reached.get_mut(row).filter(|_| terrain.is_passable(from)) else {
        return;
    };
    *start = 1 << from.col.0;
    let mut pending: Word = 1 << row;
    let mut downwards = true;
    loop {
        pending ^= 1 << row;
        let Ways { west, north } = terrain.ways_of_row(row);
        let Some(cells) = reached.get_mut(row) else {
            return;
        };
        *cells = fill(*cells, west, last_col);
        let cells = *cells;
        let above = row.checked_sub(1).unwrap_or(last_row);
        let below = if row == last_row { 0 } else { row + 1 };
        pending |= seep(reached, above, cells & north);
        pending |= seep(reached, below, cells & terrain.ways_of_row(below).north);
        if pending == 0 {
            return;
        }
        downwards = if downwards {
            pending >> row != 0
        } else {
            pending << (WORD_BITS - 1 - row) == 0
        };
        while pending >> row & 1 == 0 {
            row = if downwards { row + 1 } else { row - 1 };
        }
    }
}

/// Adds `cells` to `row`, and returns the row's bit if any of them is new.
#[inline(always)]
fn seep(reached: &mut [Word], row: usize, cells: Word) -> Word {
    match reached.get_mut(row) {
        Some(known) if cells & !*known != 0 => {
            *known |= cells;
            1 << row
        }
        _ => 0,
    }
}

/// All the cells of a row that `cells` reach along it. Bit 0 of `west` is the way round a torus.
#[inline]
fn fill(mut cells: Word, west: Word, last_col: u32) -> Word {
    let inner = west & !1;
    loop {
        // Eastwards, a carry runs through the open ways that follow a reached cell.
        let entered = cells << 1 & inner;
        cells |= (inner.wrapping_add(entered) ^ inner) & inner | entered;
        while (cells & inner) >> 1 & !cells != 0 {
            cells |= (cells & inner) >> 1;
        }
        if (cells ^ cells >> last_col) & west & 1 == 0 {
            return cells;
        }
        cells |= 1 | 1 << last_col;
    }
}
