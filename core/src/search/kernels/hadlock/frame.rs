//! The four quadrants around a source, mirrored so that "outward" is down and right in each.
//!
//! ```text
//!    3 | 2       The quadrants are the four lanes of a vector. The source's row and column are
//!   ---S---      offset 0 of the quadrants on both sides, and on a torus the far ends meet too.
//!    1 | 0       Cells held twice are kept in step by swapping lanes.
//! ```

use super::axis::{Axis, Sense};
use super::strip::Strip;
use crate::machine::room::{Room, words_for};
use crate::machine::word::WORD_BITS;
use crate::search::kernels::planes::Planes;
use crate::{NoRoom, Word};

/// A word of cells in each quadrant.
pub(super) type Quad = [Word; 4];

/// The bit of a lane's number that tells east from west.
const ACROSS: usize = 1;
/// The bit of a lane's number that tells south from north.
const DOWN: usize = 2;
pub(super) const SENSES: [Sense; 2] = [Sense::Rising, Sense::Falling];

/// The lane of the quadrant that lies those ways from the source.
#[inline(always)]
pub(super) const fn lane(down: Sense, across: Sense) -> usize {
    down as usize * DOWN + across as usize * ACROSS
}

/// The walls around a source, and the cells reached so far.
#[derive(Debug)]
pub(super) struct Frame<'w> {
    /// The last offsets of a row and of a column.
    last: [usize; 2],
    /// Where the last row and column are in the opposite quadrant, if they meet round a torus.
    meeting: [Option<usize>; 2],
    /// The words in a row.
    width: usize,
    /// The way into each cell from the row before.
    down: &'w [Quad],
    /// The way into each cell from the column before.
    across: &'w [Quad],
    /// The cells reached with an even excess, and with an odd one. Only going round a torus with
    /// an odd side makes an excess odd; otherwise the second is empty.
    reached: [&'w mut [Quad]; 2],
}

/// Where a cell is in a frame.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Spot {
    row: u32,
    col: u32,
    lane: u32,
}

impl Spot {
    #[inline(always)]
    pub(super) fn new((down, row): (Sense, usize), (across, col): (Sense, usize)) -> Self {
        Self {
            row: row as u32,
            col: col as u32,
            lane: lane(down, across) as u32,
        }
    }

    /// Its offsets from the source.
    #[inline(always)]
    pub(super) fn offsets(self) -> [u32; 2] {
        [self.row, self.col]
    }
}

impl<'w> Frame<'w> {
    /// The words for a frame with these last offsets.
    pub(super) const fn words(last: [usize; 2]) -> usize {
        words_for::<Quad>(Self::quads(last)).saturating_mul(4)
    }

    /// The vectors in one plane of such a frame.
    pub(super) const fn quads(last: [usize; 2]) -> usize {
        (last[0] + 1).saturating_mul(last[1] / WORD_BITS + 1)
    }

    /// The frame out to the offsets `last`, with only the source reached.
    #[inline(always)]
    pub(super) fn new(
        planes: &Planes<'_>,
        [rows, cols]: [Axis; 2],
        last: [usize; 2],
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let (len, width) = (Self::quads(last), last[1] / WORD_BITS + 1);
        let meeting = [rows.meeting(last[0]), cols.meeting(last[1])];
        let is_odd = |axis: usize| meeting[axis].is_some_and(|offset| offset != last[axis]);
        let odd_len = if is_odd(0) || is_odd(1) { len } else { 0 };
        let (down, across) = (room.filled(len, [0; 4])?, room.filled(len, [0; 4])?);
        let reached = [room.filled(len, [0; 4])?, room.filled(odd_len, [0; 4])?];
        reached[0][0] = [1; 4];

        let row_words = planes.size.row_words();
        for word in 0..width {
            for sideways in SENSES {
                let end = (last[1].min(cols.limit(sideways)) + 1).min((word + 1) * WORD_BITS);
                let strip = |first, place: fn(Axis, Sense, usize) -> usize| {
                    Strip::new(
                        first..end,
                        sideways,
                        planes.size.cols() as usize,
                        |offset| place(cols, sideways, offset),
                    )
                };
                let cells = strip(word * WORD_BITS, Axis::place);
                let ways = strip((word * WORD_BITS).max(1), Axis::way);
                for sense in SENSES {
                    let lane = lane(sense, sideways);
                    for offset in 0..=last[0].min(rows.limit(sense)) {
                        let at = offset * width + word;
                        across[at][lane] =
                            ways.read(planes.west, rows.place(sense, offset) * row_words);
                        if offset > 0 {
                            down[at][lane] =
                                cells.read(planes.north, rows.way(sense, offset) * row_words);
                        }
                    }
                }
            }
        }
        Ok(Self {
            last,
            meeting,
            width,
            down,
            across,
            reached,
        })
    }

    /// The gap between one possible excess and the next.
    pub(super) fn stride(&self) -> u32 {
        if self.reached[1].is_empty() { 2 } else { 1 }
    }

    /// Reaches the cells whose excess is `excess`. Every smaller one must have been done.
    #[inline(always)]
    pub(super) fn advance(&mut self, excess: u32) {
        let parity = excess as usize % 2;
        if excess > 1 {
            self.step_inward(parity);
        }
        // Just past halfway round an odd side, a cell is one nearer by the opposite quadrant.
        self.join_far_ends(parity ^ 1, parity);
        if excess > 0 {
            self.share_row([parity; 2], [0; 2]);
            self.share_col([parity; 2], [0; 2]);
        }
        self.spread_outward(parity);
        self.join_far_ends(parity, parity);
    }

    /// The cells reached with `excess`, or less of the same parity, once it has been done.
    #[inline(always)]
    pub(super) fn reached(&self, excess: u32) -> &[Quad] {
        self.reached[excess as usize % 2]
    }

    /// Whether `spot` has been reached, once [`Frame::advance`] has done `excess`.
    #[inline(always)]
    pub(super) fn has(&self, spot: Spot, excess: u32) -> bool {
        let (row, col) = (spot.row as usize, spot.col as usize);
        let quad = &self.reached(excess)[row * self.width + col / WORD_BITS];
        quad[spot.lane as usize % 4] >> (col % WORD_BITS) & 1 == 1
    }

    /// A number that grows for as long as new cells are reached.
    #[inline(always)]
    pub(super) fn progress(&self) -> u64 {
        let [even, odd] = [0, 1].map(|parity| self.reached[parity].as_flattened());
        let mut count = 0;
        for (index, word) in even.iter().enumerate() {
            count += u64::from((word | odd.get(index).unwrap_or(&0)).count_ones());
        }
        count
    }

    /// Adds the cells one move nearer the source than a reached cell.
    #[inline(always)]
    fn step_inward(&mut self, parity: usize) {
        let reached = &mut *self.reached[parity];
        let (down, across) = (&self.down[..reached.len()], &self.across[..reached.len()]);
        let leaving = |cells: &[Quad], ways: &[Quad], at: usize| match cells.get(at) {
            Some(cells) => lanes(|lane| cells[lane] & ways[at][lane]),
            None => [0; 4],
        };
        let mut here = leaving(reached, across, 0);
        // No way leads into column 0, so nothing passes from one row's start to another's end.
        for at in 0..reached.len() {
            let (next, below) = (
                leaving(reached, across, at + 1),
                leaving(reached, down, at + self.width),
            );
            let old = reached[at];
            reached[at] = lanes(|lane| {
                old[lane] | below[lane] | here[lane] >> 1 | next[lane] << (WORD_BITS - 1)
            });
            here = next;
        }
    }

    /// Adds all that outward moves reach. Along a row, a carry runs through the open ways.
    #[inline(always)]
    fn spread_outward(&mut self, parity: usize) {
        let width = self.width;
        let ways = self
            .down
            .chunks_exact(width)
            .zip(self.across.chunks_exact(width));
        // No way leads down into row 0, so any row will do as the one above it.
        let mut above = &self.down[..width];
        for (row, (down, across)) in self.reached[parity].chunks_exact_mut(width).zip(ways) {
            let mut carry = [0; 4];
            for ((cells, above), (down, across)) in
                row.iter_mut().zip(above).zip(down.iter().zip(across))
            {
                let old = *cells;
                let new = lanes(|lane| {
                    let (seeds, exits) = (old[lane] | above[lane] & down[lane], across[lane] >> 1);
                    seeds | ((exits + (seeds & exits) + (carry[lane] & across[lane])) ^ exits)
                });
                *cells = new;
                carry = lanes(|lane| new[lane] >> (WORD_BITS - 1));
            }
            above = row;
        }
    }

    /// Passes cells between quadrants that meet round a torus, from one parity to another.
    #[inline(always)]
    fn join_far_ends(&mut self, from: usize, to: usize) {
        let joins = |axis: usize| {
            self.meeting[axis].filter(|&offset| (offset == self.last[axis]) == (from == to))
        };
        let (row, col) = (joins(0), joins(1));
        if let Some(row) = row {
            self.share_row([from, to], [self.last[0], row]);
        }
        if let Some(col) = col {
            self.share_col([from, to], [self.last[1], col]);
        }
    }

    /// Adds a row of each quadrant to a row of the one above or below it.
    #[inline(always)]
    fn share_row(&mut self, [from, to]: [usize; 2], [from_row, to_row]: [usize; 2]) {
        for word in 0..self.width {
            let given = self.reached[from][from_row * self.width + word];
            let cells = &mut self.reached[to][to_row * self.width + word];
            *cells = lanes(|lane| cells[lane] | given[lane ^ DOWN]);
        }
    }

    /// Adds a column of each quadrant to a column of the one beside it.
    #[inline(always)]
    fn share_col(&mut self, [from, to]: [usize; 2], [from_col, to_col]: [usize; 2]) {
        for row in 0..=self.last[0] {
            let given = self.reached[from][row * self.width + from_col / WORD_BITS];
            let cells = &mut self.reached[to][row * self.width + to_col / WORD_BITS];
            *cells = lanes(|lane| {
                cells[lane]
                    | (given[lane ^ ACROSS] >> (from_col % WORD_BITS) & 1) << (to_col % WORD_BITS)
            });
        }
    }
}

#[inline(always)]
fn lanes(mut word: impl FnMut(usize) -> Word) -> Quad {
    [word(0), word(1), word(2), word(3)]
}
