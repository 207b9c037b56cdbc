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
//! Beams wait on a short stack, the leftmost on top. A full stack drops its rightmost, and the light
//! from there on is cast again afterwards: its capacity affects speed, never the answer.

use heapless::Deque;

use crate::machine::word::WORD_BITS;
use crate::{Cell, Col, GridMut, GridRef, Heading, Outside, Row, Shape, SizeMismatch};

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
            floor,
            eye,
            range,
            heading,
            ranks: ranks.min(radius),
            sides,
        };
        let mut uncast = Some(Edge::diagonal(-1));
        while let Some(left) = uncast {
            let beam = Beam {
                rank: 0,
                half_width: radius,
                left,
                right: Edge::diagonal(1),
            };
            uncast = quarter.cast::<CAPACITY>(beam, &mut seen);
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
    floor: GridRef<'a>,
    eye: Cell,
    range: Shape,
    heading: Heading,
    /// The last rank that is both in range and in the grid.
    ranks: i32,
    /// The first and last places in the grid.
    sides: (i32, i32),
}

impl Quarter<'_> {
    /// Follows `beam` to its ends, and gives the left edge of whatever light had to be dropped.
    fn cast<const CAPACITY: usize>(&self, mut beam: Beam, seen: &mut GridMut<'_>) -> Option<Edge> {
        let mut waiting = Deque::<Beam, CAPACITY>::new();
        let mut uncast = None;
        loop {
            let goes_on = beam.rank < self.ranks
                && self.scan(&mut beam, seen, |split| {
                    if waiting.is_full() {
                        uncast = waiting.pop_front().map(|dropped| dropped.left.at_eye());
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

    /// Lights the next rank from right to left. The beam narrows to the run of floor that it ends
    /// on, if it ends on one, and the other runs are handed to `split`.
    #[inline(always)]
    fn scan(&self, beam: &mut Beam, seen: &mut GridMut<'_>, mut split: impl FnMut(Beam)) -> bool {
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
        let first_centre = left.place + i32::from(left.parts > left.half);
        let last_centre = right.place - i32::from(right.parts < right.half);

        let (size, floor, seen) = (self.floor.size(), self.floor.words(), seen.words_mut());
        let (ahead, [down, across]) = self.rank(rank);
        let mut is_in_run = first <= last;
        for place in (first..last + 1).rev() {
            let row = ahead.row.0.wrapping_add_signed(place & down);
            let col = ahead.col.0.wrapping_add_signed(place & across);
            let (index, bit) = size.locate(Cell::new(Row(row), Col(col)));
            let (Some(floor), Some(seen)) = (floor.get(index), seen.get_mut(index)) else {
                return false;
            };
            if floor & bit == 0 {
                *seen |= bit;
                if is_in_run && place < last {
                    let left = Edge::left_of(place + 1, rank);
                    split(Beam { left, ..*beam });
                }
                is_in_run = false;
            } else {
                if first_centre <= place && place <= last_centre {
                    *seen |= bit;
                }
                if !is_in_run {
                    beam.right = Edge::left_of(place + 1, rank);
                }
                is_in_run = true;
            }
        }
        is_in_run
    }

    /// The cell straight ahead in `rank`, and masks that make a place into rows and columns from it.
    #[inline(always)]
    fn rank(&self, rank: i32) -> (Cell, [i32; 2]) {
        let (Cell { row, col }, rank) = (self.eye, rank as u32);
        match self.heading {
            Heading::North => (Cell::new(Row(row.0 - rank), col), [0, !0]),
            Heading::South => (Cell::new(Row(row.0 + rank), col), [0, !0]),
            Heading::West => (Cell::new(row, Col(col.0 - rank)), [!0, 0]),
            Heading::East => (Cell::new(row, Col(col.0 + rank)), [!0, 0]),
        }
    }
}
