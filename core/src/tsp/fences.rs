//! Fences round sets of stops, each with a rule on how often a tour crosses it.
//!
//! A tour crosses any fence an even number of times. But where three corridors lead into one part of
//! a cave, the best trees use each once, and no decision on a single leg stops them, since another
//! leg through the same corridor stands in for it. Splitting into "twice" and "four times or more"
//! does. A rule is kept as the stops' two legs are: by a toll on each crossing, and a refund.

use super::distances::Stop;
use super::legs::{COST_LIMIT, LANES, Leg};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// One for each bit of a mask.
const MAX_FENCES: usize = u32::BITS as usize;

/// All the tolls together come to no more than four times [`COST_LIMIT`].
const TOLL_LIMIT: i32 = COST_LIMIT / (MAX_FENCES as i32 / 4);

pub(super) struct Fences<'w> {
    /// For each stop, a bit for each fence that it is inside. Padded as a row is.
    masks: &'w mut [u32],
    /// A bit for each fence that is crossed exactly twice. The others are crossed more often.
    tight: u32,
    count: usize,
}

impl<'w> Fences<'w> {
    /// How many may stand at once. A small tour does without, which saves a board their room.
    pub(super) const fn capacity(stops: usize) -> usize {
        match stops.saturating_sub(15) {
            few @ ..MAX_FENCES => few,
            _ => MAX_FENCES,
        }
    }

    pub(super) const fn words(stops: usize) -> usize {
        words_for::<u32>(stops.next_multiple_of(LANES))
    }

    pub(super) fn new(stops: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        Ok(Self {
            masks: room.filled(stops.next_multiple_of(LANES), 0)?,
            tight: 0,
            count: 0,
        })
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Puts up a fence round `inside`, with no rule yet. There must be capacity for it.
    pub(super) fn enclose(&mut self, inside: &[Stop]) {
        for &stop in inside {
            self.masks[usize::from(stop)] |= 1 << self.count;
        }
        self.count += 1;
    }

    /// Rules that the last fence is crossed exactly twice, or else at least four times.
    pub(super) fn rule(&mut self, is_tight: bool) {
        let last = self.count - 1;
        self.tight = (self.tight & !(1 << last)) | (u32::from(is_tight) << last);
    }

    /// Takes down all but the first `count`.
    pub(super) fn truncate(&mut self, count: usize) {
        if count < self.count {
            self.masks
                .iter_mut()
                .for_each(|mask| *mask &= (1 << count) - 1);
            self.count = count;
        }
    }

    /// The crossings that the rule of a fence names.
    pub(super) fn quota(&self, fence: usize) -> i32 {
        if (self.tight >> fence) & 1 == 1 { 2 } else { 4 }
    }

    /// The lowest and highest toll that give a true bound. More crossings than the quota are
    /// allowed only on a fence that is not tight, and there they must not be charged for.
    pub(super) fn toll_range(&self, fence: usize) -> [i32; 2] {
        [
            -TOLL_LIMIT,
            if self.quota(fence) == 2 {
                TOLL_LIMIT
            } else {
                0
            },
        ]
    }

    /// The fences that `leg` crosses.
    #[inline(always)]
    pub(super) fn crossed(&self, [from, to]: Leg) -> impl Iterator<Item = usize> + use<> {
        let mut mask = self.masks[usize::from(from)] ^ self.masks[usize::from(to)];
        core::iter::from_fn(move || {
            let fence = (mask != 0).then(|| mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            fence
        })
    }

    /// Adds to the entry of each stop in `row` the `tolls` on the way to it from `from`.
    pub(super) fn charge(&self, from: Stop, tolls: &[i32], row: &mut [i32]) {
        for (to, entry) in (0..).zip(row) {
            let crossed = self.crossed([from, to]);
            *entry += crossed.map(|fence| tolls[fence]).sum::<i32>();
        }
    }

    /// Turns a row that was charged for the start of `step` into one charged for its end.
    #[inline(always)]
    pub(super) fn recharge(&self, step: Leg, tolls: &[i32], row: &mut [i32]) {
        let here = self.masks[usize::from(step[1])];
        for fence in self.crossed(step) {
            let (bit, toll) = (1 << fence, tolls[fence]);
            for (entry, mask) in row.iter_mut().zip(&*self.masks) {
                *entry += if (mask ^ here) & bit == 0 {
                    -toll
                } else {
                    toll
                };
            }
        }
    }
}
