//! Finds the cells of open squares at which no route needs to turn.
//!
//! ```text
//!   o--o--o--o--o      A route across a square with no wall in it can do its turning on the rim.
//!   o--+--+--+--o      So a cell inside (+) is only two corridors that cross, and no node.
//!   o--+--K--o--o      A kept cell (K) is a node all the same, and so is a cell in line with
//!   o--+--o--K--o      kept cells both ways, for the routes between them.
//!   o--o--o--o--o
//! ```

use super::{Planes, Seam};
use crate::Word;
use crate::machine::word::low_bits;

/// The moves along a side of the squares, which start at multiples of that. Each divides a word.
const SIDES: [usize; 5] = [32, 16, 8, 4, 2];

/// Sets in `crossings` the cells that routes need only pass straight through.
///
/// Both it and `inside`, which is scratch, start blank.
#[inline(always)]
pub(super) fn find(planes: &Planes<'_>, crossings: &mut [Word], inside: &mut [Word]) {
    let (width, seam, kept) = (planes.size.row_words(), Seam::new(planes), planes.kept);
    for side in SIDES {
        let squares = Squares::new(side);
        for top in (0..(planes.size.rows() as usize).saturating_sub(side)).step_by(side) {
            for word in 0..width {
                let corner = top * width + word;
                let east_of = |plane, row| seam.east_of(plane, (top + row) * width, word);
                let is_part_of_larger = inside[corner + width] >> 1 & squares.firsts;
                let mut open = squares.whole(east_of(planes.west, 0) & !is_part_of_larger);
                let mut row = 1;
                while open != 0 && row <= side {
                    let north = planes.north[corner + row * width] & east_of(planes.north, row);
                    open &= squares.whole(north & east_of(planes.west, row));
                    row += 1;
                }
                if open == 0 {
                    continue;
                }
                let within = squares.spread(open) & !squares.firsts;
                let rows = (1..side).map(|row| corner + row * width);
                let kept_cols = rows.clone().fold(0, |cols, at| cols | kept[at]);
                for at in rows {
                    let kept_rows = !squares.spread(squares.whole(!(kept[at] & within)));
                    crossings[at] |= within & !(kept_rows & kept_cols);
                    inside[at] |= within;
                }
            }
        }
    }
}

/// A word as a row of squares, each owning the columns from its west rim up to its east rim.
#[derive(Clone, Copy, Debug)]
struct Squares {
    side: usize,
    /// The first bit of each.
    firsts: Word,
}

impl Squares {
    fn new(side: usize) -> Self {
        Self {
            side,
            firsts: Word::MAX / low_bits(side),
        }
    }

    /// The first bit of each square that has all its `bits` set.
    #[inline(always)]
    fn whole(self, bits: Word) -> Word {
        let lasts = self.firsts << (self.side - 1);
        (((bits & !lasts) + self.firsts) & bits & lasts) >> (self.side - 1)
    }

    /// All the bits of the squares that have their first set.
    #[inline(always)]
    fn spread(self, firsts: Word) -> Word {
        firsts * low_bits(self.side)
    }
}
