//! The work that waits: two stacks, from the two ends of one array.

use core::mem;
use core::ops::Range;

/// Some cells to enter: where their span is, and a bit for each.
pub(super) type Arrival = [u32; 2];

/// The stack for this number of detours, and the one for the next.
pub(super) struct Lists<'a> {
    places: &'a mut [Arrival],
    /// The first is in the places before `now`, and the second in those after `later`.
    now: usize,
    later: usize,
}

impl<'a> Lists<'a> {
    #[inline(always)]
    pub(super) fn new(places: &'a mut [Arrival]) -> Self {
        let later = places.len().saturating_sub(1);
        Self {
            places,
            now: 0,
            later,
        }
    }

    /// The places that are free, less one.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.later - self.now
    }

    /// Adds `cells` of the span at `place`, unless there are none. There must be room.
    #[inline(always)]
    pub(super) fn push(&mut self, is_now: bool, place: u32, cells: u32) {
        // It writes in any case, since no CPU can foresee where the walls are.
        let (index, step) = (if is_now { self.now } else { self.later }, cells != 0);
        if let Some(free) = self.places.get_mut(index) {
            *free = [place, cells];
        }
        self.now += usize::from(step & is_now);
        self.later -= usize::from(step & !is_now);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Arrival> {
        self.now = self.now.checked_sub(1)?;
        self.places.get(self.now).copied()
    }

    /// Makes the second stack the first, which must be empty. Of each arrival it keeps what is
    /// `still_new`, and it says whether anything is left.
    #[inline(always)]
    pub(super) fn turn(&mut self, still_new: impl Fn(Arrival) -> u32) -> bool {
        for index in self.take_later() {
            self.push_again(true, index, &still_new);
        }
        self.now > 0
    }

    /// Keeps only what is `still_new` on the second stack, and says whether that has freed enough
    /// to be worth doing again.
    #[inline(always)]
    pub(super) fn sift(&mut self, still_new: impl Fn(Arrival) -> u32) -> bool {
        for index in self.take_later().rev() {
            self.push_again(false, index, &still_new);
        }
        self.room() > self.places.len() / 4
    }

    /// Empties the second stack, and says where its arrivals lie.
    #[inline(always)]
    fn take_later(&mut self) -> Range<usize> {
        let end = self.places.len();
        mem::replace(&mut self.later, end - 1) + 1..end
    }

    #[inline(always)]
    fn push_again(&mut self, is_now: bool, index: usize, still_new: impl Fn(Arrival) -> u32) {
        if let Some(&arrival) = self.places.get(index) {
            self.push(is_now, arrival[0], still_new(arrival));
        }
    }
}
