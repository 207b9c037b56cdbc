//! The distance field of one source: each cell's offsets, plus the excess that first reaches it.
//!
//! Unlike a wave, this writes the field along its rows, which is what the cache wants.

use super::Prices;
use super::axis::{Axis, SENSES, Sense};
use super::frame::Frame;
use super::quad::{Quad, lane};
use super::walls::Walls;
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::{WORD_BITS, low_bits, ones_of};
use crate::search::{Distance, Terrain};
use crate::{Cell, NoRoom, Size, Word};

/// From this many new cells in a word, writing them all by vectors is faster.
const CROWD: u32 = WORD_BITS as u32 / 4;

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
    let walls = Walls::new(size, |row, word| terrain.ways(row, word), &mut room)?;
    let mut sheet = Sheet::new(size, axes, room.take(Frame::quads(last))?, distances);
    vector::run(
        #[inline(always)]
        || {
            let mut frame = Frame::new(&walls, axes, last, &mut room)?;
            let start = prices.start + Frame::blocks(last) as u64;
            let mut credit = trial.saturating_mul(start + Frame::quads(last) as u64 * prices.sweep);
            for excess in (0..).step_by(frame.stride() as usize) {
                // Looking for the new cells costs as much as the sweep.
                let cost = 2 * (start + frame.advance(excess) * prices.sweep);
                frame.for_each_gain(
                    excess,
                    #[inline(always)]
                    |word, row, reached| {
                        credit = credit.saturating_add(
                            sheet.write_new(word, row, reached, excess) * prices.cell,
                        );
                    },
                );
                if frame.is_spent() || credit < cost {
                    break;
                }
                credit -= cost;
            }
            Ok(frame.is_spent())
        },
    )
}

/// The field, as seen from a frame.
struct Sheet<'a> {
    axes: [Axis; 2],
    cols: usize,
    /// The rows of the frame.
    height: usize,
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
        let height = axes[0].span() + 1;
        for (word, strip) in unwritten.chunks_mut(height).enumerate() {
            strip[..rows].fill(Quad([low_bits(cols.saturating_sub(word * WORD_BITS)); 4]));
            strip[rows..].fill(Quad::NONE);
        }
        Self {
            axes,
            cols: size.cols() as usize,
            height,
            unwritten,
            distances,
        }
    }

    /// Writes the cells of a block that `excess` is the first to reach, and counts them.
    #[inline(always)]
    fn write_new(&mut self, word: usize, first_row: usize, reached: &[Quad], excess: u32) -> u64 {
        let ([rows, cols], first_col) = (self.axes, word * WORD_BITS);
        let unwritten = &mut self.unwritten[word * self.height + first_row..];
        let mut written = 0;
        for (row, (&reached, unwritten)) in (first_row..).zip(reached.iter().zip(unwritten)) {
            let new = reached & *unwritten;
            if new.any() == 0 {
                continue;
            }
            *unwritten = *unwritten ^ new;
            let count = (row + first_col) as u32 + excess + 1;
            for down in SENSES {
                for across in SENSES {
                    let cells = new.0[lane(down, across)];
                    if cells != 0 {
                        written += u64::from(cells.count_ones());
                        let line =
                            &mut self.distances[rows.place(down, row) * self.cols..][..self.cols];
                        write_word(line, (cols.place(across, first_col), across), cells, count);
                    }
                }
            }
        }
        written
    }
}

/// Writes `cells`, whose lowest bit is for `line[first]` and would have `count`.
#[inline(always)]
fn write_word(
    line: &mut [Option<Distance>],
    (first, sense): (usize, Sense),
    cells: Word,
    count: u32,
) {
    const LAST: u32 = WORD_BITS as u32 - 1;
    let span = match sense {
        _ if cells.count_ones() < CROWD => None,
        Sense::Rising => line[first..].first_chunk_mut::<WORD_BITS>(),
        Sense::Falling => line[..=first].last_chunk_mut(),
    };
    let Some(span) = span else {
        for bit in ones_of(cells) {
            let col = if sense == Sense::Rising {
                first + bit as usize
            } else {
                first + line.len() - bit as usize
            };
            line[col.min(col.wrapping_sub(line.len()))] = Distance::from_count(count + bit);
        }
        return;
    };
    let (cells, count, step) = match sense {
        Sense::Rising => (cells, count, 1),
        Sense::Falling => (cells.reverse_bits(), count + LAST, u32::MAX),
    };
    for (start, entries) in (0..).step_by(32).zip(span.as_chunks_mut::<32>().0) {
        let cells = (cells >> start) as u32;
        for (bit, entry) in entries.iter_mut().enumerate() {
            let count = count.wrapping_add(step.wrapping_mul(start + bit as u32));
            let new = count & (cells >> bit & 1).wrapping_neg();
            // An unwritten entry counts as 0.
            *entry = Distance::from_count(Distance::to_count(*entry) | new);
        }
    }
}
