//! The stack of a depth-first search over legs: where it has forked, and how to go back there.

use super::legs::{Leg, Legs};
use crate::NoRoom;
use crate::room::{Room, words_for};

/// Each fork that is kept requires a leg, and a tour has as many legs as stops. So that many
/// places are enough, even for a probe, which needs a leg that is still free.
pub(super) struct Forks<'w> {
    legs: &'w mut [Leg],
    /// The mark of the trail just before each fork.
    marks: &'w mut [u32],
    /// The weights just before each fork, a row for each.
    weights: &'w mut [i32],
    depth: usize,
}

impl<'w> Forks<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        words_for::<Leg>(stops) + words_for::<u32>(stops) + words_for::<i32>(stops * stops)
    }

    pub(super) fn new(stops: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        Ok(Self {
            legs: room.take(stops)?,
            marks: room.take(stops)?,
            weights: room.take(stops * stops)?,
            depth: 0,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.depth == 0
    }

    /// Notes how things stand before `leg` is decided.
    pub(super) fn push(&mut self, leg: Leg, legs: &Legs<'_>, weights: &[i32]) {
        let stops = legs.stops();
        self.legs[self.depth] = leg;
        self.marks[self.depth] = legs.mark() as u32;
        self.weights[self.depth * stops..][..stops].copy_from_slice(&weights[..stops]);
        self.depth += 1;
    }

    /// Puts things back as they stood before the last fork, if there is one, and returns its leg.
    pub(super) fn retreat(&mut self, legs: &mut Legs<'_>, weights: &mut [i32]) -> Option<Leg> {
        let stops = legs.stops();
        self.depth = self.depth.checked_sub(1)?;
        weights[..stops].copy_from_slice(&self.weights[self.depth * stops..][..stops]);
        legs.undo(self.marks[self.depth] as usize);
        Some(self.legs[self.depth])
    }
}
