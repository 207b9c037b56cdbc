//! Closes, a run of cells at a time, ways that no shortest route between kept cells needs.
//!
//! ```text
//!   a dead end        a corner: whatever goes through v can go through u
//!
//!   v--a--                 v--a--            v  a--
//!                          |  |      ->         |
//!   v  a--                 b--u              b--u
//! ```
//!
//! Either may leave `a` as the next to go. A carry follows that along the row, and the order of the
//! rows follows it down or up, so one sweep takes a whole straight corridor of any width.

use core::convert::identity;
use core::{cell, mem};

use super::{Planes, Seam, plane_of, squares};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BITS;
use crate::{Cell, NoRoom, Word};

impl<'w> Planes<'w> {
    /// Closes ways that no route between the `kept` cells needs, and finds the crossings. It sweeps
    /// down and up in turn, for as long as `pays` says so of a sweep's number and the cells it took.
    pub(in crate::search) fn trimmed(
        mut self,
        kept: &[Cell],
        pays: impl Fn(u64, u64) -> bool,
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let (size, rows) = (self.size, self.size.rows() as usize);
        self.kept = plane_of(size, kept, room)?;
        let crossings = room.filled(size.words(), 0)?;
        let inside = room.lend().filled(size.words(), 0)?;
        vector::run(
            #[inline(always)]
            || {
                for sweep in 0.. {
                    let (mut closed, downward) = (0, sweep % 2 == 0);
                    for step in 0..rows {
                        let row = if downward { step } else { rows - 1 - step };
                        let line = Line::new(&mut self, row, downward);
                        closed += line.eastward() + line.westward();
                    }
                    if sweep > 0 && !pays(sweep, closed) {
                        break;
                    }
                }
                squares::find(&self, crossings, inside);
            },
        );
        self.crossings = crossings;
        Ok(self)
    }
}

/// Words of a plane. On a torus of one or two rows, two of a [`Line`]'s are the same.
type Words<'p> = &'p [cell::Cell<Word>];

/// The ways around one row, as a sweep meets it.
struct Line<'p> {
    seam: Seam,
    kept: &'p [Word],
    along: Words<'p>,
    /// The ways to the row that the sweep does next, and to the one that it has done.
    ahead: Words<'p>,
    behind: Words<'p>,
    /// The ways along the next row.
    far: Words<'p>,
}

impl<'p> Line<'p> {
    #[inline(always)]
    fn new(planes: &'p mut Planes<'_>, row: usize, downward: bool) -> Self {
        let (rows, width) = (planes.size.rows() as usize, planes.size.row_words());
        let seam = Seam::new(planes);
        let above = if row == 0 { rows } else { row } - 1;
        let below = if row + 1 == rows { 0 } else { row + 1 };
        let (ahead, behind, far) = match downward {
            true => (below, row, below),
            false => (row, below, above),
        };
        let [west, north] = [&mut *planes.west, &mut *planes.north]
            .map(|plane| cell::Cell::from_mut(plane).as_slice_of_cells());
        Self {
            seam,
            kept: &planes.kept[row * width..][..width],
            along: &west[row * width..][..width],
            ahead: &north[ahead * width..][..width],
            behind: &north[behind * width..][..width],
            far: &west[far * width..][..width],
        }
    }

    /// Takes the runs of dead ends and corners that have no way behind, from their western ends, and
    /// counts their cells.
    #[inline(always)]
    fn eastward(&self) -> u64 {
        let (mut count, mut w) = (0, self.along[0].get());
        let mut take = identity(
            #[inline(always)]
            |word: usize, (after, last_bit): (usize, usize)| {
                let from_east = |here: Word, after: Word| here >> 1 | (after & 1) << last_bit;
                let (forward, w_after) = (self.ahead[word].get(), self.along[after].get());
                let e = from_east(w, w_after);
                if e | forward == 0 {
                    self.along[word].set(mem::replace(&mut w, w_after));
                    return;
                }
                let squares = from_east(
                    forward & self.far[word].get(),
                    self.ahead[after].get() & self.far[after].get(),
                );
                let may_go = self.loose(word) & (!(e & forward) | squares);
                let ends = may_go & !w;
                let gone = (may_go.wrapping_add(ends) ^ may_go) & may_go | ends;
                self.along[word].set(w & !(gone << 1));
                self.ahead[word].set(forward & !gone);
                count += u64::from((gone & (e | forward)).count_ones());
                w = w_after & !(gone >> last_bit & 1);
            },
        );
        for after in 1..self.along.len() {
            take(after - 1, (after, WORD_BITS - 1));
        }
        take(self.along.len() - 1, (0, self.seam.last_bit));
        self.along[0].set(self.along[0].get() & (w | !1));
        count
    }

    /// Likewise from their eastern ends.
    #[inline(always)]
    fn westward(&self) -> u64 {
        let (mut count, mut e_last) = (0, (self.along[0].get() & 1) << self.seam.last_bit);
        let mut take = identity(
            #[inline(always)]
            |word: usize, (before, last_bit): (usize, usize)| {
                let (w, forward) = (self.along[word].get(), self.ahead[word].get());
                if w | forward == 0 {
                    e_last = 0;
                    return;
                }
                let forward_before = forward << 1 | self.ahead[before].get() >> last_bit & 1;
                let may_go =
                    self.loose(word) & (!(w & forward) | forward_before & self.far[word].get());
                let gone = spread_down(may_go & !(w >> 1 | e_last), may_go & w >> 1);
                self.along[word].set(w & !gone);
                self.ahead[word].set(forward & !gone);
                count += u64::from((gone & (w | forward)).count_ones());
                e_last = (w & !gone) << (WORD_BITS - 1);
            },
        );
        for word in (1..self.along.len()).rev() {
            take(word, (word - 1, WORD_BITS - 1));
        }
        take(0, (self.along.len() - 1, self.seam.last_bit));
        count
    }

    #[inline(always)]
    fn loose(&self, word: usize) -> Word {
        !(self.kept[word] | self.behind[word].get())
    }
}

/// `bits`, and the runs of `through` just below them: a carry in the direction that addition lacks.
#[inline(always)]
fn spread_down(mut bits: Word, mut through: Word) -> Word {
    for step in 0..WORD_BITS.ilog2() {
        // Runs of over eight cells are rare, or else usual, so the CPU foresees this.
        if step == 3 && bits >> 8 & through == 0 {
            break;
        }
        bits |= bits >> (1 << step) & through;
        through &= through >> (1 << step);
    }
    bits
}
