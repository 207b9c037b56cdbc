//! Cutsets, the legs that leave a set of stops, each with a rule on how often a tour crosses it.
//!
//! A tour crosses any cutset an even number of times. But where three corridors lead into one part of
//! a cave, the best trees use each once, and no decision on a single leg stops them, since another
//! leg through the same corridor stands in for it. Splitting into "twice" and "four times or more"
//! does. A rule is kept as the stops' two legs are: by a toll on each crossing, and a refund.

use super::costs::{COST_LIMIT, LANES, Leg};
use super::distances::Stop;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// One for each bit of a mask.
const MAX_CUTSETS: usize = u32::BITS as usize;

/// All the tolls together come to no more than four times [`COST_LIMIT`].
const TOLL_LIMIT: i32 = COST_LIMIT / (MAX_CUTSETS as i32 / 4);

pub(super) struct Cutsets<'w> {
    /// For each stop, a bit for each cutset that it is inside. Padded as a row is.
    masks: &'w mut [u32],
    /// A bit for each cutset that is crossed exactly twice. The others are crossed more often.
    tight: u32,
    count: usize,
}

impl<'w> Cutsets<'w> {
    /// How many may stand at once. A small tour does without, which saves a board their room.
    pub(super) const fn capacity(stops: usize) -> usize {
        match stops.saturating_sub(15) {
            few @ ..MAX_CUTSETS => few,
            _ => MAX_CUTSETS,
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

    /// Adds the cutset round `inside`, with no rule yet. There must be capacity for it.
    pub(super) fn enclose(&mut self, inside: &[Stop]) {
        for &stop in inside {
            self.masks[usize::from(stop)] |= 1 << self.count;
        }
        self.count += 1;
    }

    /// Rules that the last cutset is crossed exactly twice, or else at least four times.
    pub(super) fn rule(&mut self, is_tight: bool) {
        let last = self.count - 1;
        self.tight = (self.tight & !(1 << last)) | (u32::from(is_tight) << last);
    }

    /// Drops all but the first `count`.
    pub(super) fn truncate(&mut self, count: usize) {
        if count < self.count {
            self.masks
                .iter_mut()
                .for_each(|mask| *mask &= (1 << count) - 1);
            self.count = count;
        }
    }

    /// The crossings that the rule of a cutset names.
    pub(super) fn quota(&self, cutset: usize) -> i32 {
        if (self.tight >> cutset) & 1 == 1 {
            2
        } else {
            4
        }
    }

    /// The lowest and highest toll that give a true bound. More crossings than the quota are
    /// allowed only on a cutset that is not tight, and there they must not be charged for.
    pub(super) fn toll_range(&self, cutset: usize) -> [i32; 2] {
        [
            -TOLL_LIMIT,
            if self.quota(cutset) == 2 {
                TOLL_LIMIT
            } else {
                0
            },
        ]
    }

    /// The cutsets that `leg` crosses.
    #[inline(always)]
    pub(super) fn crossed(&self, [from, to]: Leg) -> impl Iterator<Item = usize> + use<> {
        let mut mask = self.masks[usize::from(from)] ^ self.masks[usize::from(to)];
        core::iter::from_fn(move || {
            let cutset = (mask != 0).then(|| mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            cutset
        })
    }

    /// Adds to the entry of each stop in `row` the `tolls` on the way to it from `from`.
    pub(super) fn charge(&self, from: Stop, tolls: &[i32], row: &mut [i32]) {
        for (to, entry) in (0..).zip(row) {
            let crossed = self.crossed([from, to]);
            *entry += crossed.map(|cutset| tolls[cutset]).sum::<i32>();
        }
    }

    /// Turns a row that was charged for the start of `step` into one charged for its end.
    #[inline(always)]
    pub(super) fn recharge(&self, step: Leg, tolls: &[i32], row: &mut [i32]) {
        let here = self.masks[usize::from(step[1])];
        for cutset in self.crossed(step) {
            let (bit, toll) = (1 << cutset, tolls[cutset]);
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
