//! Reachability a row at a time, with a word for the rows that have work to do.
//!
//! Sweeps go down and up the rows in turn. A row that has gained cells is filled along its open
//! ways, and passes them on to the rows above and below.

use crate::search::Terrain;
use crate::{Cell, GridMut, Topology, Word};

/// A maze whose rows are one word each, with no more of them than a word has bits.
pub(in crate::search) struct Rows<'a> {
    west: &'a [Word],
    north: &'a [Word],
    last_col: u32,
    wraps: bool,
}

impl<'a> Rows<'a> {
    /// The terrain, if it is such a maze.
    #[inline]
    pub(in crate::search) fn of(terrain: &Terrain<'a>) -> Option<Self> {
        let size = terrain.size();
        let [west, north] = terrain
            .planes()
            .filter(|_| size.rows().max(size.cols()) <= Word::BITS)?;
        Some(Self {
            west,
            north,
            last_col: size.cols() - 1,
            wraps: terrain.topology() == Topology::Torus,
        })
    }

    /// Sets in `reached` exactly the cells that `from` can reach.
    pub(in crate::search) fn reachable(self, from: Cell, mut reached: GridMut<'_>) {
        let reached = reached.words_mut();
        let rows = reached.len();
        let (Some(west), Some(north)) = (self.west.get(..rows), self.north.get(..rows)) else {
            return;
        };
        reached.fill(0);
        let seam = if self.wraps {
            north.first().copied().unwrap_or(0)
        } else {
            0
        };
        let inside = !Word::from(!self.wraps);
        let mut row = from.row.0 as usize;
        let mut pending = seep(reached, row, 1 << from.col.0);
        let mut downwards = true;
        while row < rows {
            pending ^= 1 << row;
            let cells = fill(reached[row], west[row] & inside, self.last_col);
            reached[row] = cells;
            pending |= if row > 0 {
                seep(reached, row - 1, cells & north[row])
            } else {
                seep(reached, rows - 1, cells & seam)
            };
            pending |= if row + 1 < rows {
                seep(reached, row + 1, cells & north[row + 1])
            } else {
                seep(reached, 0, cells & seam)
            };
            if pending == 0 {
                return;
            }
            downwards = if downwards {
                pending >> row != 0
            } else {
                pending & ((1 << row) - 1) == 0
            };
            let step = if downwards { 1 } else { -1 };
            while pending >> row & 1 == 0 {
                row = row.wrapping_add_signed(step);
            }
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
