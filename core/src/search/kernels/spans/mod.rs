//! A* for one pair, in Hadlock's form, a span of 16 cells at a time.
//!
//! A route is as long as the gap between its ends, plus two for each move that leads away from the
//! goal: a detour. So the search takes all the cells that need no detour, then those that need one,
//! and so on. Moves along a row that gain on the goal are free, and one addition makes them all.
//!
//! It reads the terrain in place, and keeps the number of detours in [labels](super::labels) that
//! are cleared as it goes. So it costs what it touches, in 2 bits a cell and a list.

mod axis;
mod lists;

use core::cmp::Ordering;

use axis::Axis;
use lists::{Arrival, Lists};

use super::labels::window::Window;
use super::labels::{self, Label, Labels, SPAN, row_spans};
use crate::machine::word::WORD_BITS;
use crate::search::terrain::Source;
use crate::search::{Distance, Terrain};
use crate::{Cell, Heading, Word};

const ALL: u32 = (1 << SPAN) - 1;
/// The list of a terrain whose workspace leaves room for no longer one.
const SHORT_LIST: usize = 24;
/// A visit adds an arrival for each heading, and one for its own span.
const MOST_PUSHED: usize = 5;

/// The search ran out of visits or of room, or half way round a torus with an odd side.
pub(in crate::search) struct GaveUp;

/// The distance between two cells. Each visit to a span is taken from `patience`.
/// It writes a route at the start of `moves`, if there is one and it fits.
#[inline]
pub(in crate::search) fn pair(
    terrain: &Terrain<'_>,
    [from, to]: [Cell; 2],
    (words, patience): (&mut [Word], &mut usize),
    moves: &mut [Heading],
) -> Result<Option<Distance>, GaveUp> {
    if !terrain.is_passable(from) || !terrain.is_passable(to) {
        return Ok(None);
    }
    let (size, topology) = (terrain.size(), terrain.topology());
    let (words, spare) = words
        .split_at_mut_checked(labels::words(size))
        .ok_or(GaveUp)?;
    let spare: &mut [u32] = bytemuck::try_cast_slice_mut(spare).map_err(|_| GaveUp)?;
    let mut short;
    let places = match spare.as_chunks_mut().0 {
        long if long.len() >= SHORT_LIST => long,
        _ => {
            short = [[0; 2]; SHORT_LIST];
            &mut short
        }
    };
    let mut search = Spans {
        window: Window::new(Labels::over(size, words).ok_or(GaveUp)?, size, from),
        rows: Axis::new(size.rows(), to.row.0, topology),
        cols: Axis::new(size.cols(), to.col.0, topology),
        row_shift: u32::BITS - (row_spans(size) - 1).leading_zeros(),
        terrain,
    };
    let lists = Lists::new(places);
    let detours = match terrain.source {
        Source::Walls { west, north } => {
            search.run::<true>([west, north], [from, to], lists, patience)
        }
        Source::Passable(cells) => search.run::<false>([cells; 2], [from, to], lists, patience),
    };
    let Some(detours) = detours? else {
        return Ok(None);
    };
    let length = search.rows.gap(from.row.0) + search.cols.gap(from.col.0) + 2 * detours;
    if let Some(moves) = moves.get_mut(..length as usize) {
        search.trace([from, to], moves);
    }
    Ok(Some(Distance::new(length)))
}

struct Spans<'a> {
    terrain: &'a Terrain<'a>,
    window: Window<'a>,
    rows: Axis,
    cols: Axis,
    /// The place of a span is its row, shifted by this, plus its column.
    row_shift: u32,
}

impl Spans<'_> {
    #[inline(always)]
    fn place(&self, row: u32, span: u32) -> u32 {
        row << self.row_shift | span
    }

    #[inline(always)]
    fn locate(&self, place: u32) -> (u32, u32) {
        (place >> self.row_shift, place & ((1 << self.row_shift) - 1))
    }

    /// The cells of a span that have no label.
    #[inline(always)]
    fn unseen(&self, row: u32, span: u32) -> u32 {
        let labels = self.window.labels.span(row, span);
        !(labels | labels >> SPAN) & ALL
    }

    #[inline(always)]
    fn still_new(&self, [place, cells]: Arrival) -> u32 {
        let (row, span) = self.locate(place);
        cells & self.unseen(row, span)
    }

    /// The detours of a shortest route. With `WALLS` the planes are a maze's, and else a grid's.
    #[inline(never)]
    fn run<const WALLS: bool>(
        &mut self,
        [across, down]: [&[Word]; 2],
        [from, to]: [Cell; 2],
        mut lists: Lists<'_>,
        patience: &mut usize,
    ) -> Result<Option<u32>, GaveUp> {
        let size = self.terrain.size();
        let (row_words, last_col) = (size.row_words(), size.cols() - 1);
        let bits = |plane: &[Word], row: u32, span: u32| {
            let col = (span * SPAN) as usize;
            let word = plane.get(row as usize * row_words + col / WORD_BITS);
            word.map_or(0, |word| (word >> (col % WORD_BITS)) as u16 as u32)
        };
        let arrival = |Cell { row, col }| [self.place(row.0, col.0 / SPAN), 1 << (col.0 % SPAN)];
        let (start, goal) = (arrival(from), arrival(to));
        let is_odd = self.rows.is_odd() || self.cols.is_odd();
        let (mut label, mut detours, mut left) = (Label::FIRST, 0, *patience);
        lists.push(true, start[0], start[1]);
        let outcome = loop {
            let Some([place, entered]) = lists.pop() else {
                if !lists.turn(|arrival| self.still_new(arrival)) {
                    break Ok(None);
                }
                (label, detours) = (label.next(), detours + 1);
                continue;
            };
            let (row, span) = self.locate(place);
            let unseen = self.unseen(row, span);
            if entered & unseen == 0 {
                continue;
            }
            self.window.cover(row, span);
            let first = span * SPAN;
            let here = bits(across, row, span);
            let west = if WALLS { here & !1 } else { here & here << 1 };
            let [gain_west, gain_east] = self.cols.span_gains(first);
            let cells = fill(
                entered & unseen,
                (west & gain_west) >> 1 & unseen,
                west & gain_east << 1 & unseen,
            );
            if let Some(labels) = self.window.labels.span_mut(row, span) {
                *labels |= label.on(cells);
            }
            if place == goal[0] && cells & goal[1] != 0 {
                break Ok(Some(detours));
            }
            if left == 0
                || (is_odd && self.is_opposite(row, first))
                || (lists.room() < MOST_PUSHED && !lists.sift(|arrival| self.still_new(arrival)))
            {
                break Err(GaveUp);
            }
            left -= 1;

            let beside = cells << 1 & west | (cells & west) >> 1;
            lists.push(false, place, beside & unseen & !cells);
            let ([above, below], [gain_north, gain_south]) =
                (self.rows.around(row), self.rows.gains(row));
            if let Some(above) = above {
                let open = bits(down, if WALLS { row } else { above }, span);
                let found = cells & open & self.unseen(above, span);
                lists.push(gain_north, self.place(above, span), found);
            }
            if let Some(below) = below {
                let found = cells & bits(down, below, span) & self.unseen(below, span);
                lists.push(gain_south, self.place(below, span), found);
            }
            if cells & 1 != 0
                && let [Some(col), _] = self.cols.around(first)
            {
                let (span, cell) = (col / SPAN, 1 << (col % SPAN));
                let open = if WALLS {
                    (here & 1) * cell
                } else {
                    bits(across, row, span) & cell
                };
                lists.push(
                    gain_west & 1 != 0,
                    self.place(row, span),
                    open & self.unseen(row, span),
                );
            }
            let last = (last_col - first).min(SPAN - 1);
            if cells >> last != 0
                && let [_, Some(col)] = self.cols.around(first + last)
            {
                let span = col / SPAN;
                let found = bits(across, row, span) & 1 & self.unseen(row, span);
                lists.push(gain_east >> last & 1 != 0, self.place(row, span), found);
            }
        };
        *patience = left;
        outcome
    }

    /// Whether a move from this span may cost half a detour.
    #[cold]
    fn is_opposite(&self, row: u32, first: u32) -> bool {
        (self.rows.is_odd() && self.rows.is_opposite(row, 1))
            || (self.cols.is_odd() && self.cols.is_opposite(first, SPAN))
    }

    /// Fills `moves` with the route from `from` to `cell`, which is just that long.
    #[inline(always)]
    fn trace(&self, [from, mut cell]: [Cell; 2], moves: &mut [Heading]) {
        let (terrain, labels) = (self.terrain, &self.window.labels);
        let Some(mut label) = labels.get(cell) else {
            return;
        };
        // Routes tend to go straight on.
        let mut back = match from.row.cmp(&cell.row) {
            Ordering::Less => Heading::North,
            Ordering::Greater => Heading::South,
            Ordering::Equal if from.col < cell.col => Heading::West,
            Ordering::Equal => Heading::East,
        };
        for place in moves.iter_mut().rev() {
            for _ in Heading::ALL {
                if let Some(before) = terrain.step(cell, back) {
                    let is_free = match back {
                        Heading::North => self.rows.gains(before.row.0)[1],
                        Heading::East => self.cols.gains(before.col.0)[0],
                        Heading::South => self.rows.gains(before.row.0)[0],
                        Heading::West => self.cols.gains(before.col.0)[1],
                    };
                    let expected = if is_free { label } else { label.previous() };
                    if labels.get(before) == Some(expected) {
                        (*place, cell, label) = (back.reverse(), before, expected);
                        break;
                    }
                }
                back = back.right();
            }
        }
    }
}

/// All that `cells` reach in their span, given the cells that can be entered from the east, and
/// those that can from the west.
#[inline(always)]
fn fill(mut cells: u32, mut from_east: u32, from_west: u32) -> u32 {
    // Eastwards, a carry runs through the open ways that follow a reached cell.
    let entered = cells << 1 & from_west;
    let eastwards = ((from_west + entered) ^ from_west) & from_west | entered;
    // Westwards, a Kogge-Stone fill doubles its stride.
    if cells >> 1 & from_east != 0 {
        cells |= cells >> 1 & from_east;
        from_east &= from_east >> 1;
        cells |= cells >> 2 & from_east;
        from_east &= from_east >> 2;
        cells |= cells >> 4 & from_east;
        from_east &= from_east >> 4;
        cells |= cells >> 8 & from_east;
    }
    cells | eastwards
}
