//! The distance field of one source: each cell's offsets, plus the excess that first reaches it.
//!
//! Unlike a wave, this writes the field along its rows, which is what the cache wants.

use super::Prices;
use super::axis::Axis;
use super::frame::{Frame, Quad, SENSES, lane};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::{WORD_BITS, low_bits, ones_of};
use crate::search::kernels::planes::Planes;
use crate::search::{Distance, Terrain};
use crate::{Cell, NoRoom, Size, Word};

/// Writes every cell's distance from `source`, which is passable, and returns true. It gives up and
/// returns false once it has cost `trial` sweeps more than its cells have given back.
pub(in crate::search) fn field(
    terrain: &Terrain<'_>,
    source: Cell,
    (trial, prices): (u64, &Prices),
    words: &mut [Word],
    distances: &mut [Option<Distance>],
) -> Result<bool, NoRoom> {
    let size = terrain.size();
    let axes = [
        Axis::new(size.rows(), source.row.0, terrain.topology()),
        Axis::new(size.cols(), source.col.0, terrain.topology()),
    ];
    let last = axes.map(Axis::span);
    let mut room = Room::new(words);
    let planes = Planes::copy(terrain, None, &mut room)?;
    let mut sheet = Sheet::new(size, axes, room.take(Frame::quads(last))?, distances);
    vector::run(
        #[inline(always)]
        || {
            let mut frame = Frame::new(&planes, axes, last, &mut room)?;
            let sweep_cost = Frame::quads(last) as u64 * 2 * prices.sweep + prices.start;
            let mut credit = trial.saturating_mul(sweep_cost);
            let (mut excess, mut last_fruitful) = (0, 0);
            // A move adds at most 2 to the excess, so nothing lies beyond a gap of 2.
            while excess <= last_fruitful + 2 {
                if credit < sweep_cost {
                    return Ok(false);
                }
                frame.advance(excess);
                let written = sheet.write_new(frame.reached(excess), excess);
                credit = (credit - sweep_cost).saturating_add(written * prices.cell);
                if written > 0 {
                    last_fruitful = excess;
                }
                excess += frame.stride();
            }
            Ok(true)
        },
    )
}

/// The field, as seen from a frame.
struct Sheet<'a> {
    axes: [Axis; 2],
    cols: usize,
    /// The words in a row of the frame.
    width: usize,
    /// The frame's cells that are still to be written.
    unwritten: &'a mut [Quad],
    distances: &'a mut [Option<Distance>],
}

impl<'a> Sheet<'a> {
    fn new(
        size: Size,
        axes: [Axis; 2],
        unwritten: &'a mut [Quad],
        distances: &'a mut [Option<Distance>],
    ) -> Self {
        distances.fill(None);
        // Past halfway round an odd side, a cell's offset overstates its distance. The opposite
        // quadrant has the same cell.
        let [rows, cols] = axes.map(|axis| axis.meeting(axis.span()).unwrap_or(axis.span()) + 1);
        let width = axes[1].span() / WORD_BITS + 1;
        for (row, words) in unwritten.chunks_mut(width).enumerate() {
            for (word, cells) in words.iter_mut().enumerate() {
                *cells = [if row < rows {
                    low_bits(cols.saturating_sub(word * WORD_BITS))
                } else {
                    0
                }; 4];
            }
        }
        Self {
            axes,
            cols: size.cols() as usize,
            width,
            unwritten,
            distances,
        }
    }

    /// Writes the cells that `excess` is the first to reach, and counts them.
    #[inline(always)]
    fn write_new(&mut self, reached: &[Quad], excess: u32) -> u64 {
        let [rows, cols] = self.axes;
        let mut written = 0;
        for (at, (reached, unwritten)) in reached.iter().zip(&mut *self.unwritten).enumerate() {
            let new: Quad = core::array::from_fn(|lane| reached[lane] & unwritten[lane]);
            if new == [0; 4] {
                continue;
            }
            let (row, first_col) = (at / self.width, at % self.width * WORD_BITS);
            for down in SENSES {
                for across in SENSES {
                    let cells = new[lane(down, across)];
                    if cells == 0 {
                        continue;
                    }
                    unwritten[lane(down, across)] ^= cells;
                    written += u64::from(cells.count_ones());
                    let line =
                        &mut self.distances[rows.place(down, row) * self.cols..][..self.cols];
                    for col in ones_of(cells).map(|bit| first_col + bit as usize) {
                        line[cols.place(across, col)] =
                            Distance::from_count((row + col) as u32 + excess + 1);
                    }
                }
            }
        }
        written
    }
}
