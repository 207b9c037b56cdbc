//! Symmetric shadowcasting, with no recursion and no division.
//!
//! Each quarter of the view is scanned in ranks, away from the eye. A beam is the light between two
//! edges, and each run of floor that it meets passes a narrower one on to the next rank:
//!
//! ```text
//!   \ . . . /   \ . /      rank 3
//!     \ . . # # . /        rank 2
//!       \ . . . /          rank 1
//!           @
//! ```
//!
//! Beams wait on a short stack, the rightmost on top. A full stack drops its leftmost, and the light
//! up to there is cast again afterwards: its capacity affects speed, never the answer.

use heapless::Deque;

use crate::machine::word::{WORD_BITS, low_bits, ones_of};
use crate::{Cell, GridMut, GridRef, Heading, Outside, Shape, SizeMismatch, Word};

/// The beams that may wait. A microcontroller's views are small, and so is its stack.
const BEAMS: usize = if WORD_BITS < 64 { 8 } else { 64 };

/// Why a field of view could not be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SightError {
    /// The eye lies outside the grid.
    #[error(transparent)]
    Outside(#[from] Outside),
    /// The output is not the size of the floor.
    #[error(transparent)]
    SizeMismatch(#[from] SizeMismatch),
}

/// Sets in `seen` the cells within `range` of `eye` that it can see. It clears none.
///
/// A floor cell is seen if its centre is, so of two floor cells each sees the other or neither
/// does. An obstacle is seen if any light falls on it, so a room's walls have no gaps. It casts the
/// shadow of a bar across its middle. The eye's own cell is seen, and hides nothing.
///
/// The time depends on what is in view, and not on the size of the grid.
///
/// # Errors
/// If `eye` lies outside, or the grids differ in size.
pub fn field_of_view(
    floor: GridRef<'_>,
    eye: Cell,
    range: Shape,
    seen: GridMut<'_>,
) -> Result<(), SightError> {
    shadowcast::<BEAMS>(floor, eye, range, seen)
}

pub(super) fn shadowcast<const CAPACITY: usize>(
    floor: GridRef<'_>,
    eye: Cell,
    range: Shape,
    mut seen: GridMut<'_>,
) -> Result<(), SightError> {
    let size = floor.size();
    size.must_be(seen.size())?;
    seen.set(eye, true)?;
    let radius = range.half_width(0, size.rows().max(size.cols()));
    let radius = radius.unwrap_or(0) as i32;
    let (above, below) = (eye.row.0 as i32, (size.rows() - 1 - eye.row.0) as i32);
    let (before, after) = (eye.col.0 as i32, (size.cols() - 1 - eye.col.0) as i32);
    for heading in Heading::ALL {
        let (ranks, sides) = match heading {
            Heading::North => (above, (-before, after)),
            Heading::South => (below, (-before, after)),
            Heading::West => (before, (-above, below)),
            Heading::East => (after, (-above, below)),
        };
        let quarter = Quarter {
            floor: floor.words(),
            stride: size.row_words(),
            eye,
            range,
            heading,
            ranks: ranks.min(radius),
            sides,
        };
        let mut uncast = Some(Edge::diagonal(1));
        while let Some(right) = uncast {
            let beam = Beam {
                rank: 0,
                half_width: radius,
                left: Edge::diagonal(-1),
                right,
            };
            uncast = quarter.cast::<CAPACITY>(beam, seen.words_mut());
        }
    }
    Ok(())
}

/// A straight line from the eye, at one rank. Places in a rank count from the one straight ahead.
#[derive(Clone, Copy)]
struct Edge {
    /// The place that it passes through.
    place: i32,
    /// How far into that place, of which there are `2 * half` parts.
    parts: i32,
    half: i32,
    /// The parts that it moves in a rank.
    drift: i32,
}

impl Edge {
    /// A side of the quarter, at the eye.
    const fn diagonal(side: i32) -> Self {
        Self {
            place: 0,
            parts: 1,
            half: 1,
            drift: 2 * side,
        }
    }

    /// The line through the left side of `place` in `rank`.
    const fn left_of(place: i32, rank: i32) -> Self {
        Self {
            place,
            parts: 0,
            half: rank,
            drift: 2 * place - 1,
        }
    }

    const fn at_eye(self) -> Self {
        Self {
            place: 0,
            parts: self.half,
            ..self
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.parts += self.drift;
        if self.parts < 0 {
            (self.place, self.parts) = (self.place - 1, self.parts + 2 * self.half);
        } else if self.parts >= 2 * self.half {
            (self.place, self.parts) = (self.place + 1, self.parts - 2 * self.half);
        }
    }
}

/// Light that has passed a rank.
#[derive(Clone, Copy)]
struct Beam {
    rank: i32,
    /// How far to either side the range reaches there.
    half_width: i32,
    left: Edge,
    right: Edge,
}

/// The cells between two diagonals from the eye.
struct Quarter<'a> {
    floor: &'a [Word],
    stride: usize,
    eye: Cell,
    range: Shape,
    heading: Heading,
    /// The last rank that is both in range and in the grid.
    ranks: i32,
    /// The first and last places in the grid.
    sides: (i32, i32),
}

impl Quarter<'_> {
    /// Follows `beam` to its ends, and gives the right edge of whatever light had to be dropped.
    fn cast<const CAPACITY: usize>(&self, mut beam: Beam, seen: &mut [Word]) -> Option<Edge> {
        let mut waiting = Deque::<Beam, CAPACITY>::new();
        let mut uncast = None;
        loop {
            let goes_on = beam.rank < self.ranks
                && self.scan(&mut beam, seen, |split| {
                    if waiting.is_full() {
                        uncast = waiting.pop_front().map(|dropped| dropped.right.at_eye());
                    }
                    // Room has just been made.
                    let _ = waiting.push_back(split);
                });
            if !goes_on {
                match waiting.pop_back() {
                    Some(next) => beam = next,
                    None => return uncast,
                }
            }
        }
    }

    /// Lights the next rank from left to right. The beam narrows to the run of floor that it ends
    /// on, if it ends on one, and the other runs are handed to `split`.
    #[inline(always)]
    fn scan(&self, beam: &mut Beam, seen: &mut [Word], mut split: impl FnMut(Beam)) -> bool {
        beam.rank += 1;
        beam.left.advance();
        beam.right.advance();
        let Beam {
            rank, left, right, ..
        } = *beam;
        while beam.half_width > 0 && !self.range.contains(rank as u32, beam.half_width as u32) {
            beam.half_width -= 1;
        }
        let first = left.place.max(-beam.half_width).max(self.sides.0);
        let last = right.place - i32::from(right.parts == 0);
        let last = last.min(beam.half_width).min(self.sides.1);

        let (mut from, mut is_in_run) = (first, first <= last);
        while from <= last {
            let stretch = self.stretch(rank, from, (last + 1 - from) as usize);
            let (cells, all) = (stretch.read(self.floor), low_bits(stretch.len));
            let to = from + stretch.len as i32 - 1;
            // Only the outermost places can have their centres out of the beam.
            let mut dim = Word::from(from == left.place && left.parts > left.half);
            if to == right.place && right.parts < right.half {
                dim |= all ^ all >> 1;
            }
            stretch.light(seen, all & !(cells & dim));

            for change in ones_of((cells ^ (cells << 1 | Word::from(is_in_run))) & all) {
                let place = from + change as i32;
                let edge = Edge::left_of(place, rank);
                if !is_in_run {
                    beam.left = edge;
                } else if place > first {
                    split(Beam {
                        right: edge,
                        ..*beam
                    });
                }
                is_in_run = !is_in_run;
            }
            from = to + 1;
        }
        is_in_run
    }

    /// Up to `most` places of `rank`, from `place` on.
    #[inline(always)]
    fn stretch(&self, rank: i32, place: i32, most: usize) -> Stretch {
        let (down, across, step) = match self.heading {
            Heading::North => (-rank, place, 0),
            Heading::South => (rank, place, 0),
            Heading::West => (place, -rank, self.stride),
            Heading::East => (place, rank, self.stride),
        };
        let row = self.eye.row.0.wrapping_add_signed(down) as usize;
        let col = self.eye.col.0.wrapping_add_signed(across) as usize;
        let shift = col % WORD_BITS;
        Stretch {
            index: row * self.stride + col / WORD_BITS,
            shift,
            step,
            len: most.min(WORD_BITS - if step == 0 { shift } else { 0 }),
        }
    }
}

/// Up to a word of cells in a line: along one word of a row, or down a column.
#[derive(Clone, Copy)]
struct Stretch {
    /// The word and the bit of the first.
    index: usize,
    shift: usize,
    /// The words from each to the next, which are none along a row.
    step: usize,
    len: usize,
}

impl Stretch {
    /// Its cells, the first in the lowest bit. The bits after the last mean nothing.
    #[inline(always)]
    fn read(self, words: &[Word]) -> Word {
        match self.step {
            0 => words.get(self.index).map_or(0, |word| word >> self.shift),
            _ => self.read_column(words),
        }
    }

    /// Sets those of its cells that are set in `cells`.
    #[inline(always)]
    fn light(self, words: &mut [Word], cells: Word) {
        match (self.step, words.get_mut(self.index)) {
            (0, Some(word)) => *word |= cells << self.shift,
            _ => self.light_column(words, cells),
        }
    }

    // Apart, these two loops fit a small processor's registers.

    #[inline(never)]
    fn read_column(self, words: &[Word]) -> Word {
        let (mut cells, mut index) = (0, self.index + self.len * self.step);
        while index != self.index {
            index -= self.step;
            let Some(word) = words.get(index) else { break };
            cells = cells << 1 | word >> self.shift & 1;
        }
        cells
    }

    #[inline(never)]
    fn light_column(self, words: &mut [Word], mut cells: Word) {
        let mut index = self.index;
        while cells != 0
            && let Some(word) = words.get_mut(index)
        {
            *word |= (cells & 1) << self.shift;
            (cells, index) = (cells >> 1, index + self.step);
        }
    }
}
