//! The four quadrants around a source, mirrored so that "outward" is down and right in each.
//!
//! ```text
//!    3 | 2       The quadrants are the four lanes of a vector. The source's row and column are
//!   ---S---      offset 0 of the quadrants on both sides, and on a torus the far ends meet too.
//!    1 | 0       Cells held twice are kept in step by swapping lanes.
//! ```
//!
//! A frame is stored in strips one word wide, each cut into blocks. A sweep passes over a block
//! unless it or a neighbour has gained cells, and after a few sweeps that leaves only a front.

use core::ops::Range;

use super::axis::{Axis, Sense};
use super::quad::{ACROSS, DOWN, Quad, lane};
use super::walls::Walls;
use crate::machine::room::{Room, words_for};
use crate::machine::word::WORD_BITS;
use crate::{NoRoom, Word};

const BLOCK_ROWS: usize = 16;
const LAST_BIT: usize = WORD_BITS - 1;

/// A block is due because outward moves may enter it, or because inward ones may.
const OUTWARD: u8 = 1;
const INWARD: u8 = 2;

/// The walls around a source, and the cells reached so far.
#[derive(Debug)]
pub(super) struct Frame<'w> {
    /// The last offsets of a row and of a column.
    last: [usize; 2],
    /// Where the last row and column are in the opposite quadrant, if they meet round a torus.
    meeting: [Option<usize>; 2],
    /// The way into each cell from the row before.
    down: &'w [Quad],
    /// The way into each cell from the column before.
    across: &'w [Quad],
    /// For an even excess, and for an odd one. Only going round a torus with an odd side makes an
    /// excess odd; otherwise the second is empty.
    layers: [Layer<'w>; 2],
}

#[derive(Debug)]
struct Layer<'w> {
    /// The rows, and the blocks, in a strip.
    rows: usize,
    height: usize,
    reached: &'w mut [Quad],
    /// For each block, why a sweep should visit it.
    due: &'w mut [u8],
    /// Whether its last advance gained any cell.
    is_live: bool,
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
    /// The words for the whole frame of these axes.
    pub(super) fn words(axes: [Axis; 2]) -> usize {
        let last = axes.map(Axis::span);
        let layers = Self::layers(axes, last);
        let planes = words_for::<Quad>(Self::quads(last).saturating_mul(2 + layers));
        planes.saturating_add(words_for::<u8>(layers * Self::blocks(last)))
    }

    #[inline(always)]
    fn layers(axes: [Axis; 2], last: [usize; 2]) -> usize {
        let is_odd = |at: usize| {
            axes[at]
                .meeting(last[at])
                .is_some_and(|far| far != last[at])
        };
        if is_odd(0) || is_odd(1) { 2 } else { 1 }
    }

    /// The vectors in one plane of such a frame.
    pub(super) const fn quads(last: [usize; 2]) -> usize {
        (last[0] + 1).saturating_mul(last[1] / WORD_BITS + 1)
    }

    pub(super) const fn blocks(last: [usize; 2]) -> usize {
        (last[0] / BLOCK_ROWS + 1) * (last[1] / WORD_BITS + 1)
    }

    /// The frame out to the offsets `last`, with only the source reached.
    #[inline(always)]
    pub(super) fn new(
        walls: &Walls<'_>,
        [rows, cols]: [Axis; 2],
        last: [usize; 2],
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let (len, blocks) = (Self::quads(last), Self::blocks(last));
        let meeting = [rows.meeting(last[0]), cols.meeting(last[1])];
        let layers = Self::layers([rows, cols], last);
        let quads = room.filled(len.saturating_mul(2 + layers), Quad::NONE)?;
        let (down, quads) = quads.split_at_mut(len);
        let (across, quads) = quads.split_at_mut(len);
        let (reached, due) = (
            quads.split_at_mut(len),
            room.filled(blocks * layers, 0)?.split_at_mut(blocks),
        );
        (reached.0[0], due.0[0]) = (Quad([1; 4]), OUTWARD);

        for (word, strip) in down
            .chunks_mut(last[0] + 1)
            .zip(across.chunks_mut(last[0] + 1))
            .enumerate()
        {
            walls.load([rows, cols], (word, last[1]), strip.into());
        }
        let layer = |reached, due| Layer {
            rows: last[0] + 1,
            height: last[0] / BLOCK_ROWS + 1,
            reached,
            due,
            is_live: false,
        };
        Ok(Self {
            last,
            meeting,
            down,
            across,
            layers: [layer(reached.0, due.0), layer(reached.1, due.1)],
        })
    }

    /// The gap between one possible excess and the next.
    pub(super) fn stride(&self) -> u32 {
        if self.layers[1].reached.is_empty() {
            2
        } else {
            1
        }
    }

    /// Reaches the cells whose excess is `excess`, and counts the vectors that it has swept. Every
    /// smaller excess must have been done.
    #[inline(always)]
    pub(super) fn advance(&mut self, excess: u32) -> u64 {
        let (parity, mut swept) = (excess as usize % 2, 0);
        self.layers[parity].is_live = false;
        for reasons in [INWARD | OUTWARD, OUTWARD] {
            let [even, odd] = &mut self.layers;
            let (layer, other) = if parity == 0 {
                (even, odd)
            } else {
                (odd, even)
            };
            swept += layer.sweep([self.down, self.across, other.reached], reasons);
            // Just past halfway round an odd side, a cell is one nearer by the opposite quadrant.
            if reasons == OUTWARD || !self.join_far_ends(parity ^ 1, parity) {
                break;
            }
        }
        self.join_far_ends(parity, parity);
        swept
    }

    /// Whether no further excess can reach anything new.
    pub(super) fn is_spent(&self) -> bool {
        !self.layers[0].is_live && !self.layers[1].is_live
    }

    /// Hands `visit` the word, first row and reached cells of the first block and of every other that
    /// may have gained some, once [`Frame::advance`] has done `excess`.
    #[inline(always)]
    pub(super) fn for_each_gain(&self, excess: u32, mut visit: impl FnMut(usize, usize, &[Quad])) {
        let layer = &self.layers[excess as usize % 2];
        for (word, (due, strip)) in layer
            .due
            .chunks(layer.height)
            .zip(layer.reached.chunks(layer.rows))
            .enumerate()
        {
            for (band, (&due, block)) in due.iter().zip(strip.chunks(BLOCK_ROWS)).enumerate() {
                if due != 0 || word + band == 0 {
                    visit(word, band * BLOCK_ROWS, block);
                }
            }
        }
    }

    /// Whether `spot` has been reached, once [`Frame::advance`] has done `excess`.
    #[inline(always)]
    pub(super) fn has(&self, spot: Spot, excess: u32) -> bool {
        let (layer, col) = (&self.layers[excess as usize % 2], spot.col as usize);
        let quad = &layer.reached[col / WORD_BITS * layer.rows + spot.row as usize];
        quad.0[spot.lane as usize % 4] >> (col % WORD_BITS) & 1 == 1
    }

    /// Passes cells between quadrants that meet round a torus, from one parity to another, and says
    /// whether any was new.
    #[inline(always)]
    fn join_far_ends(&mut self, from: usize, to: usize) -> bool {
        let ([last_row, last_col], Layer { rows, height, .. }) = (self.last, &self.layers[0]);
        let (rows, height, last_word) = (*rows, *height, last_col / WORD_BITS);
        let [row, col] = [0, 1].map(|axis| {
            self.meeting[axis].filter(|&offset| (offset == self.last[axis]) == (from == to))
        });
        let mut has_gained = false;
        if let Some(row) = row {
            for word in 0..=last_word {
                let given = self.layers[from].reached[word * rows + last_row];
                has_gained |= self.layers[to].add(word, row, given.swapped(DOWN));
            }
        }
        if let Some(col) = col {
            for band in 0..height {
                if self.layers[from].due[last_word * height + band] == 0 {
                    continue;
                }
                for row in self.layers[from].rows_of(band) {
                    let given = self.layers[from].reached[last_word * rows + row];
                    let given = given
                        .map(|cells| (cells >> (last_col % WORD_BITS) & 1) << (col % WORD_BITS));
                    has_gained |= self.layers[to].add(col / WORD_BITS, row, given.swapped(ACROSS));
                }
            }
        }
        has_gained
    }
}

impl Layer<'_> {
    #[inline(always)]
    fn rows_of(&self, band: usize) -> Range<usize> {
        band * BLOCK_ROWS..self.rows.min((band + 1) * BLOCK_ROWS)
    }

    /// Reaches `cells`, and says whether any is new.
    #[inline(always)]
    fn add(&mut self, word: usize, row: usize, cells: Quad) -> bool {
        let reached = &mut self.reached[word * self.rows + row];
        let is_new = ((*reached | cells) ^ *reached).any() != 0;
        if is_new {
            *reached |= cells;
            self.wake(
                word * self.height + row / BLOCK_ROWS,
                INWARD | OUTWARD,
                [true; 4],
            );
        }
        is_new
    }

    /// Makes a block due that has gained cells, and its neighbours at the `sides` where it has:
    /// above, left, below and right.
    #[inline(always)]
    fn wake(&mut self, block: usize, reasons: u8, sides: [bool; 4]) {
        self.is_live = true;
        self.due[block] |= reasons;
        let neighbours = [
            (block.wrapping_sub(1), INWARD),
            (block.wrapping_sub(self.height), INWARD),
            (block + 1, OUTWARD),
            (block + self.height, OUTWARD),
        ];
        for ((neighbour, reason), is_touched) in neighbours.into_iter().zip(sides) {
            if let Some(due) = self.due.get_mut(neighbour) {
                *due |= reason * u8::from(is_touched);
            }
        }
    }

    /// In each block that is due for `reasons`, makes one inward move if that is among them, and then
    /// all outward ones. Cells `known` to the other layer are no gain. Counts the vectors.
    #[inline(always)]
    fn sweep(&mut self, [down, across, known]: [&[Quad]; 3], reasons: u8) -> u64 {
        let (rows, width, mut swept) = (self.rows, self.due.len() / self.height, 0);
        let inward = Quad([Word::from(reasons & INWARD != 0).wrapping_neg(); 4]);
        for word in 0..width {
            for band in 0..self.height {
                let block = word * self.height + band;
                if self.due[block] & reasons == 0 {
                    continue;
                }
                self.due[block] &= !reasons;
                let (len, at) = (self.rows_of(band).len(), word * rows + band * BLOCK_ROWS);
                let (before, rest) = self.reached.split_at_mut(at);
                let (cells, after) = rest.split_at_mut(len);
                // No way leads into row 0 or column 0, so any cells will do beyond the frame.
                let has_right = word + 1 < width;
                let surroundings = Surroundings {
                    down: &down[at..][..len],
                    across: &across[at..][..len],
                    left: if word > 0 { &before[at - rows..] } else { down },
                    right: if has_right {
                        [&after[rows - len..], &across[at + rows..]]
                    } else {
                        [across; 2]
                    },
                    above: *before.last().unwrap_or(&Quad::NONE),
                    below: after
                        .first()
                        .map_or(Quad::NONE, |&cells| cells & down[at + len]),
                    known: known.get(at..at + len).unwrap_or(&[Quad::NONE; BLOCK_ROWS]),
                    on_axes: [band == 0, word == 0],
                    inward,
                };
                let (top, bottom) = (cells[0], cells[len - 1]);
                let gained = surroundings.sweep(cells).any();
                swept += len as u64;
                if gained != 0 {
                    let sides = [
                        (top ^ cells[0]).any(),
                        gained & 1,
                        (bottom ^ cells[len - 1]).any(),
                        gained >> LAST_BIT,
                    ];
                    self.wake(block, INWARD, sides.map(|cells| cells != 0));
                }
            }
        }
        swept
    }
}

/// All that the sweep of a block reads but its own cells.
struct Surroundings<'a> {
    down: &'a [Quad],
    across: &'a [Quad],
    /// The cells of the block before it, and the cells and ways across of the one after.
    left: &'a [Quad],
    right: [&'a [Quad]; 2],
    /// The cells of the row above it, and those of the row below that can come up.
    above: Quad,
    below: Quad,
    known: &'a [Quad],
    /// Whether it holds row 0, and column 0.
    on_axes: [bool; 2],
    /// All ones if an inward move is to be made.
    inward: Quad,
}

impl Surroundings<'_> {
    /// Gives the columns in which cells were gained. Along a row, a carry runs through open ways.
    #[inline(always)]
    fn sweep(&self, cells: &mut [Quad]) -> Quad {
        let len = cells.len();
        let (down, across, left) = (&self.down[..len], &self.across[..len], &self.left[..len]);
        let (right, right_ways, known) = (
            &self.right[0][..len],
            &self.right[1][..len],
            &self.known[..len],
        );
        let rising = |cells: &[Quad], row: usize| {
            if row < len {
                cells[row] & down[row]
            } else {
                self.below
            }
        };
        let axis = Quad([Word::from(self.on_axes[1]); 4]);
        let mut above = self.above;
        let mut shared = if self.on_axes[0] {
            rising(cells, 1).swapped(DOWN)
        } else {
            Quad::NONE
        };
        let mut gained = Quad::NONE;
        for row in 0..len {
            let (old, ways) = (cells[row], across[row]);
            let beside = (old & ways).zip(right[row] & right_ways[row], |here, right| {
                here >> 1 | right << LAST_BIT
            });
            let back = (beside | beside.swapped(ACROSS) & axis | rising(cells, row + 1) | shared)
                & self.inward;
            let seeds =
                old | back | left[row].map(|cells| cells >> LAST_BIT) & ways | above & down[row];
            above = seeds.zip(ways, |seeds, ways| {
                seeds | ((ways >> 1) + (seeds & ways >> 1)) ^ ways >> 1
            });
            gained |= above.zip(old | known[row], |new, old| new & !old);
            (cells[row], shared) = (above, Quad::NONE);
        }
        gained
    }
}
