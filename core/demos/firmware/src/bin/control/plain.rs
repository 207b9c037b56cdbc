//! The baseline: BFS on an array queue, in safe Rust that is compiled for one size.
//!
//! It is handed a byte a cell for free, with its open ways and whether it is a target, so it never
//! tests for an edge. It keeps 16 bits a cell for a field, and 8 where those are enough.

use grelha_core::search::Terrain;
use grelha_core::{Cell, Heading};

const TARGET: u8 = 1 << 4;
/// The places in the queue, which no front here outgrows.
const PLACES: usize = 512;

pub struct Plain<const AREA: usize, const COLS: usize> {
    cells: [u8; AREA],
    queue: [u16; PLACES],
}

/// The loop of every search. `$visit` runs as each cell leaves the queue, and gives the mark for
/// each heading. A macro, because a build for size would neither unroll a loop nor inline a closure.
macro_rules! search {
    ($plain:ident, $start:ident, $marks:ident, $unseen:expr, |$cell:ident| $visit:expr) => {
        $plain.queue[0] = $start as u16;
        let (mut head, mut tail) = (0, 1);
        while head != tail {
            let $cell = usize::from($plain.queue[head % PLACES]);
            head += 1;
            let (ways, marks) = ($plain.cells[$cell], $visit);
            macro_rules! go {
                ($heading:expr, $next:expr) => {
                    if ways & 1 << $heading as u8 != 0 && $marks[$next] == $unseen {
                        $marks[$next] = marks[$heading as usize];
                        $plain.queue[tail % PLACES] = $next as u16;
                        tail += 1;
                    }
                };
            }
            go!(Heading::North, $cell - COLS);
            go!(Heading::East, $cell + 1);
            go!(Heading::South, $cell + COLS);
            go!(Heading::West, $cell - 1);
        }
    };
}

impl<const AREA: usize, const COLS: usize> Plain<AREA, COLS> {
    pub fn new(terrain: Terrain<'_>, is_target: impl Fn(Cell) -> bool) -> Self {
        let mut cells = [0; AREA];
        for (byte, cell) in cells.iter_mut().zip(terrain.size().cells()) {
            *byte = u8::from(is_target(cell)) * TARGET;
            for heading in Heading::ALL {
                *byte |= u8::from(terrain.step(cell, heading).is_some()) << heading as u8;
            }
        }
        Self {
            cells,
            queue: [0; PLACES],
        }
    }

    /// The moves from `start` to each cell, or `u16::MAX`.
    #[inline(never)]
    pub fn field(&mut self, start: usize, distances: &mut [u16; AREA]) {
        distances.fill(u16::MAX);
        distances[start] = 0;
        search!(
            self,
            start,
            distances,
            u16::MAX,
            |cell| [distances[cell] + 1; 4]
        );
    }

    /// The same up to `radius` moves, in bytes.
    #[inline(never)]
    pub fn within(&mut self, start: usize, radius: u8, distances: &mut [u8; AREA]) {
        distances.fill(u8::MAX);
        distances[start] = 0;
        search!(self, start, distances, u8::MAX, |cell| {
            if distances[cell] == radius {
                return;
            }
            [distances[cell] + 1; 4]
        });
    }

    /// Writes the route to the nearest target, last move first, and gives its length.
    #[inline(never)]
    pub fn nearest(
        &mut self,
        start: usize,
        entered: &mut [u8; AREA],
        moves: &mut [u8],
    ) -> Option<usize> {
        entered.fill(0);
        entered[start] = 1;
        search!(self, start, entered, 0, |cell| {
            if self.cells[cell] & TARGET != 0 {
                let (mut cell, mut length) = (cell, 0);
                while cell != start {
                    moves[length] = entered[cell] - 1;
                    cell = [
                        cell + COLS,
                        cell.wrapping_sub(1),
                        cell.wrapping_sub(COLS),
                        cell + 1,
                    ][usize::from(moves[length] % 4)];
                    length += 1;
                }
                return Some(length);
            }
            [1, 2, 3, 4]
        });
        None
    }
}
