//! What a drawing comes to, in three numbers.

use serde::{Deserialize, Serialize};

use crate::{GridRef, Size, Word};

/// Words of each row that are folded together in one pass down the grid: a cache line's worth.
const BAND: usize = 8;

/// How much of a grid is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Statistics {
    /// The cells that are marked.
    pub marked: u32,
    /// The rows with no mark.
    pub empty_rows: u32,
    /// The columns with no mark.
    pub empty_cols: u32,
}

impl Statistics {
    /// Counts the marks of `grid`.
    pub fn of(grid: GridRef<'_>) -> Self {
        let (mut marked, mut empty_rows) = (0, 0);
        for row in grid.word_rows() {
            let in_row = ones(row);
            marked += in_row;
            empty_rows += u32::from(in_row == 0);
        }
        let mut empty_cols = grid.size().cols();
        for band in 0..grid.size().row_words().div_ceil(BAND) {
            let mut used = [0; BAND];
            for row in grid.word_rows() {
                let words = row.get(band * BAND..).unwrap_or_default();
                used.iter_mut()
                    .zip(words)
                    .for_each(|(used, word)| *used |= word);
            }
            empty_cols -= ones(&used);
        }
        Self {
            marked,
            empty_rows,
            empty_cols,
        }
    }

    /// The marked share of a grid of `size`, in hundredths, rounded down.
    pub fn percentage(self, size: Size) -> u32 {
        let share = (u64::from(self.marked) * 100).checked_div(size.area() as u64);
        share.map_or(0, |share| share.min(100) as u32)
    }
}

fn ones(words: &[Word]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}
