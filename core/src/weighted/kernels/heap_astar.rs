//! A* in 4 bits a cell. Only the frontier has costs, in a binary heap. A settled cell keeps just the
//! way to its goal.
//!
//! A cell may be in the heap more than once. When the heap fills, it is cut down to one entry a cell.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::buckets::Stop;
use super::places::{Place, Places};
use crate::weighted::{Cost, Direction, Map, Rules};
use crate::{Cell, NoRoom, Size};

/// The marks. The eight from `WAY` on are settled cells, with the way on.
const UNSETTLED: u32 = 0;
const GOAL: u32 = 1;
/// Only while the heap is being cut down.
const KEPT: u32 = 2;
const WAY: u32 = 8;

const MARK_BITS: u32 = 4;
const MARK: u32 = (1 << MARK_BITS) - 1;
const MARKS_A_WORD: usize = 8;

/// A way to reach a cell.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
struct Offer {
    /// The key of the least that a route can cost this way, above the mark that the cell would get.
    marked_total: u64,
    place: Place,
}

impl Offer {
    #[inline(always)]
    fn total(self) -> u64 {
        self.marked_total >> MARK_BITS
    }
}

/// What the search keeps while it is paused, and from one search to the next.
#[derive(Clone, Debug)]
pub(crate) struct State {
    offers: usize,
    /// How many words of marks are known to be zero, but for those in `written`.
    blank: usize,
    written: Range<usize>,
    /// The key of the route, once it is found.
    best: u64,
}

impl State {
    /// For memory that may hold anything.
    pub(crate) const NEW: Self = Self {
        offers: 0,
        blank: 0,
        written: 0..0,
        best: u64::MAX,
    };

    pub(crate) const fn best(&self) -> u64 {
        self.best
    }
}

#[derive(Debug)]
pub(crate) struct HeapAStar<'a, M> {
    map: &'a M,
    rules: Rules,
    start: Cell,
    places: Places,
    state: &'a mut State,
    marks: &'a mut [u32],
    heap: &'a mut [Offer],
}

/// The `u32`s for a map of `size`, and a frontier of so many cells.
pub(crate) const fn room(size: Size, frontier: usize) -> usize {
    let offers = frontier.saturating_mul(size_of::<Offer>() / 4);
    offers.saturating_add(size.area().div_ceil(MARKS_A_WORD))
}

impl<'a, M: Map> HeapAStar<'a, M> {
    pub(crate) fn new(
        map: &'a M,
        rules: Rules,
        start: Cell,
        state: &'a mut State,
        memory: &'a mut [u32],
    ) -> Result<Self, NoRoom> {
        let (marks, heap) = (memory.split_at_mut_checked(room(map.size(), 0))).ok_or(NoRoom)?;
        Ok(Self {
            map,
            rules,
            start,
            places: Places::new(map.size()),
            state,
            marks,
            heap: bytemuck::try_cast_slice_mut(heap.as_chunks_mut::<3>().0).unwrap_or_default(),
        })
    }

    /// Forgets the last search.
    pub(crate) fn wipe(&mut self) {
        let blank = self.marks.len();
        let stale = match self.state.blank == blank {
            true => self.state.written.clone(),
            false => 0..blank,
        };
        self.marks.get_mut(stale).unwrap_or_default().fill(0);
        *self.state = State {
            blank,
            written: blank..0,
            ..State::NEW
        };
    }

    pub(crate) fn add_goal(&mut self, goal: Cell) -> Result<(), NoRoom> {
        self.offer(goal, 0, GOAL)
    }

    /// Takes up to `budget` offers from the heap.
    pub(crate) fn run(&mut self, budget: u32) -> Result<Stop, NoRoom> {
        for _ in 0..budget {
            let Some(offer) = self.pop() else {
                return Ok(Stop::Empty);
            };
            let cell = self.places.cell(offer.place);
            if self.mark(cell) != UNSETTLED {
                continue;
            }
            self.flip(cell, offer.marked_total as u32 & MARK);
            if cell == self.start || offer.total() > Cost::MAX.key() {
                self.state.best = offer.total();
                return Ok(Stop::Settled);
            }
            let here = offer.total() - self.rules.estimate(cell, self.start);
            let paid = u64::from(self.map.cost(cell));
            let ways = self.rules.ways(self.map.passable_around(cell));
            for way in Direction::ALL {
                let next = way.after(cell, 1);
                if ways >> way as u8 & 1 == 1 && self.mark(next) == UNSETTLED {
                    let key = here + paid * self.rules.unit(way);
                    self.offer(next, key, WAY + way.reverse() as u32)?;
                }
            }
        }
        Ok(Stop::Paused)
    }

    /// Gives each move of the route, once it has been found.
    pub(crate) fn walk(&self, mut leg: impl FnMut(Direction, u32)) {
        let mut cell = self.start;
        while let mark @ WAY.. = self.mark(cell) {
            let way = Direction::from_eighths(mark as u8);
            leg(way, 1);
            cell = way.after(cell, 1);
        }
    }

    #[inline(always)]
    fn mark(&self, cell: Cell) -> u32 {
        let index = self.places.index(cell);
        let word = self.marks.get(index / MARKS_A_WORD);
        word.map_or(GOAL, |word| {
            word >> ((index % MARKS_A_WORD) as u32 * MARK_BITS) & MARK
        })
    }

    /// Gives an unsettled cell `mark`, or takes it away again.
    fn flip(&mut self, cell: Cell, mark: u32) {
        let index = self.places.index(cell);
        let (at, written) = (index / MARKS_A_WORD, &mut self.state.written);
        if let Some(word) = self.marks.get_mut(at) {
            *word ^= mark << ((index % MARKS_A_WORD) as u32 * MARK_BITS);
            *written = written.start.min(at)..written.end.max(at + 1);
        }
    }

    fn offer(&mut self, cell: Cell, key: u64, mark: u32) -> Result<(), NoRoom> {
        if self.state.offers == self.heap.len() {
            self.cut_down();
        }
        let total = key + self.rules.estimate(cell, self.start);
        let offer = Offer {
            marked_total: total << MARK_BITS | u64::from(mark),
            place: self.places.of(cell),
        };
        let heap = self.heap.get_mut(..=self.state.offers).ok_or(NoRoom)?;
        rise(heap, offer);
        self.state.offers += 1;
        Ok(())
    }

    fn pop(&mut self) -> Option<Offer> {
        let (&mut last, heap) = self.heap.get_mut(..self.state.offers)?.split_last_mut()?;
        self.state.offers -= 1;
        let first = heap.first().copied().unwrap_or(last);
        sink(heap, last);
        Some(first)
    }

    /// Keeps only the best offer for each unsettled cell.
    #[cold]
    fn cut_down(&mut self) {
        // As in heapsort, what is taken out is laid at the far end.
        let mut kept = self.heap.len();
        while let Some(offer) = self.pop() {
            let cell = self.places.cell(offer.place);
            if self.mark(cell) == UNSETTLED {
                self.flip(cell, KEPT);
                kept -= 1;
                if let Some(entry) = self.heap.get_mut(kept) {
                    *entry = offer;
                }
            }
        }
        // In rising order, they are a heap.
        self.heap.reverse();
        self.state.offers = self.heap.len() - kept;
        for at in 0..self.state.offers {
            if let Some(&offer) = self.heap.get(at) {
                self.flip(self.places.cell(offer.place), KEPT);
            }
        }
    }
}

/// Fills the hole at the end of `heap`. The newest of equals goes on top, so that open ground is
/// crossed in a line.
fn rise(mut heap: &mut [Offer], offer: Offer) {
    while let Some((hole, above)) = heap.split_last_mut() {
        let parent = above.len().wrapping_sub(1) / 2;
        match above.get_mut(..=parent) {
            Some(rest @ &mut [.., parent]) if offer.total() <= parent.total() => {
                *hole = parent;
                heap = rest;
            }
            _ => return *hole = offer,
        }
    }
}

/// Fills the hole at the top of `heap`.
fn sink(heap: &mut [Offer], offer: Offer) {
    let mut hole = 0;
    loop {
        let first = 2 * hole + 1;
        let (at, child) = match heap.get(first..) {
            Some(&[left, right, ..]) if right.total() < left.total() => (first + 1, right),
            Some(&[left, ..]) => (first, left),
            _ => (first, offer),
        };
        let is_lower = child.total() < offer.total();
        if let Some(entry) = heap.get_mut(hole) {
            *entry = if is_lower { child } else { offer };
        }
        if !is_lower {
            return;
        }
        hole = at;
    }
}
