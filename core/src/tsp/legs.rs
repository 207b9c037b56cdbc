//! The legs that a branch of the search must use, may use or must not, with a trail to undo them.

use super::costs::{LANES, Leg, SHIFT, Scale, State};
use super::cutsets::Cutsets;
use super::distances::{Distances, Stop};
use super::watch::Halt;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

pub(super) struct Legs<'w> {
    pub(super) scale: Scale,
    pub(super) cutsets: Cutsets<'w>,
    stride: usize,
    costs: &'w mut [i32],
    /// For each stop, how many of its legs are required, and how many are free.
    required: &'w mut [u16],
    free: &'w mut [u16],
    /// The legs that are not free, in the order in which they were decided.
    trail: &'w mut [Leg],
    decided: usize,
}

impl<'w> Legs<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        words_for::<i32>(stops * stops.next_multiple_of(LANES))
            + 2 * words_for::<u16>(stops)
            + Cutsets::words(stops)
            + words_for::<Leg>(stops * stops / 2)
    }

    /// Every leg free.
    pub(super) fn new(distances: Distances<'_>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let stops = distances.stops();
        let stride = stops.next_multiple_of(LANES);
        let scale = Scale::of(distances);
        let costs = room.filled(stops * stride, SHIFT)?;
        for (from, row) in (0..).zip(costs.chunks_exact_mut(stride)) {
            for (to, cost) in (0..).zip(&mut row[..stops]).filter(|&(to, _)| to != from) {
                *cost = scale.cost(distances.between(from, to)) as i32;
            }
        }
        Ok(Self {
            scale,
            cutsets: Cutsets::new(stops, room)?,
            stride,
            costs,
            required: room.filled(stops, 0)?,
            free: room.filled(stops, stops as u16 - 1)?,
            trail: room.take(stops * stops / 2)?,
            decided: 0,
        })
    }

    pub(super) fn stops(&self) -> usize {
        self.free.len()
    }

    /// The costs from `stop`, with its own place and the padding banned.
    #[inline(always)]
    pub(super) fn row(&self, stop: Stop) -> &[i32] {
        &self.costs[usize::from(stop) * self.stride..][..self.stride]
    }

    #[inline]
    pub(super) fn cost(&self, [from, to]: Leg) -> i32 {
        self.costs[usize::from(from) * self.stride + usize::from(to)]
    }

    #[inline]
    pub(super) fn state(&self, leg: Leg) -> State {
        State::of(self.cost(leg))
    }

    /// Requires or bans a free leg.
    pub(super) fn decide(&mut self, leg: Leg, state: State) {
        debug_assert!(self.state(leg) == State::Free && state != State::Free);
        self.shift(leg, state, 1);
        self.trail[self.decided] = leg;
        self.decided += 1;
    }

    pub(super) fn are_all_decided(&self) -> bool {
        self.free.iter().all(|&free| free == 0)
    }

    /// How many legs have been decided: a point to [`undo`](Self::undo) to.
    pub(super) fn mark(&self) -> usize {
        self.decided
    }

    pub(super) fn undo(&mut self, mark: usize) {
        while self.decided > mark {
            self.decided -= 1;
            let leg = self.trail[self.decided];
            self.shift(leg, self.state(leg), -1);
        }
    }

    /// Decides what follows from each stop having exactly two legs.
    pub(super) fn propagate(&mut self) -> Result<(), Halt> {
        loop {
            let mark = self.decided;
            for from in 0..self.stops() as Stop {
                let (required, free) = (self.required[from as usize], self.free[from as usize]);
                let state = match (required, required + free) {
                    // A tour has two legs at each stop: no more, and no fewer.
                    (3.., _) | (_, ..2) => return Err(Halt::Barren),
                    _ if free == 0 => continue,
                    (2, _) => State::Banned,
                    (_, 2) => State::Required,
                    _ => continue,
                };
                for to in 0..self.stops() as Stop {
                    if self.state([from, to]) == State::Free {
                        self.decide([from, to], state);
                    }
                }
            }
            if self.decided == mark {
                return Ok(());
            }
        }
    }

    /// Applies a decision if `sign` is 1, and takes it back if it is -1.
    fn shift(&mut self, leg: Leg, state: State, sign: i16) {
        let [a, b] = leg.map(usize::from);
        for (from, to) in [(a, b), (b, a)] {
            self.free[from] = self.free[from].wrapping_add_signed(-sign);
            let cost = &mut self.costs[from * self.stride + to];
            if state == State::Required {
                self.required[from] = self.required[from].wrapping_add_signed(sign);
                *cost -= i32::from(sign) * SHIFT;
            } else {
                *cost += i32::from(sign) * SHIFT;
            }
        }
    }
}
