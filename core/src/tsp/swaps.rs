//! Bans the legs that a small exchange would improve on, given the legs that are required.
//!
//! A cave has a great many shortest tours: a stop in a corridor that is walked twice can be visited
//! on either pass. So ties are broken by a second length, and the search looks only for the tour
//! that is shortest by both. No exchange improves that one, so these rules never cut it.

use super::costs::{Leg, State};
use super::distances::{Distances, Stop};
use super::legs::Legs;
use super::watch::{Halt, Pulse};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// In place of the far end of a leg that is not required yet.
const NOBODY: Stop = Stop::MAX;

pub(super) struct Swaps<'w> {
    distances: Distances<'w>,
    /// For each stop, the far ends of its required legs.
    mates: &'w mut [[Stop; 2]],
}

impl<'w> Swaps<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        words_for::<[Stop; 2]>(stops)
    }

    pub(super) fn new(distances: Distances<'w>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let mates = room.take(distances.stops())?;
        Ok(Self { distances, mates })
    }

    pub(super) fn apply(&mut self, legs: &mut Legs<'_>, pulse: &mut Pulse<'_>) -> Result<(), Halt> {
        legs.propagate()?;
        let stops = legs.stops() as Stop;
        for (from, mates) in (0..stops).zip(&mut *self.mates) {
            let mut required = (0..stops).filter(|&to| legs.state([from, to]) == State::Required);
            *mates = [(); 2].map(|()| required.next().unwrap_or(NOBODY));
        }
        for from in 0..stops {
            for leg in (0..from).map(|to| [from, to]) {
                let state = legs.state(leg);
                if state == State::Banned {
                    continue;
                }
                pulse.spend(8 * usize::from(stops))?;
                match (self.is_beaten(leg), state) {
                    (false, _) => {}
                    (true, State::Free) => legs.decide(leg, State::Banned),
                    (true, _) => return Err(Halt::Barren),
                }
            }
        }
        Ok(())
    }

    /// Whether an exchange improves every tour that has this leg and the required ones.
    fn is_beaten(&self, [c, d]: Leg) -> bool {
        let length = |from, to| self.length(from, to);
        let detour = |via, from, to| length(via, from) + length(via, to) - length(from, to);
        // What taking either end out of the tour saves, if its other leg is known.
        let saving = |end: Stop, other| {
            let mates = self.mates[usize::from(end)];
            let mate = mates
                .into_iter()
                .find(|&mate| mate != other && mate != NOBODY);
            mate.map(|mate| (end, detour(end, mate, other)))
        };
        let (leg, savings) = (length(c, d), [saving(c, d), saving(d, c)]);
        let is_apart = |stop| stop != c && stop != d;
        for (a, &[p, q]) in (0..).zip(&*self.mates) {
            if p == NOBODY || !is_apart(a) {
                continue;
            }
            // Moving a from between its mates into this leg is shorter.
            if q != NOBODY && detour(a, c, d) < detour(a, p, q) {
                return true;
            }
            for b in [p, q].into_iter().filter(|&b| b < a && is_apart(b)) {
                // One of the two other ways to pair the four ends gives a tour, and both are shorter.
                let both = leg + length(a, b);
                if length(a, c) + length(b, d) < both && length(a, d) + length(b, c) < both {
                    return true;
                }
                // Moving an end of this leg into ab is shorter.
                let mut savings = savings.into_iter().flatten();
                if savings.any(|(end, saving)| detour(end, a, b) < saving) {
                    return true;
                }
            }
        }
        false
    }

    /// The distance, above bits that break ties. Sums of three of those cannot reach the distance.
    #[inline]
    fn length(&self, from: Stop, to: Stop) -> i64 {
        let distance = self.distances.between(from, to);
        let scatter = (u32::from(from) + 1) * (u32::from(to) + 1) + u32::from(from ^ to);
        let scatter = scatter.wrapping_mul(0x9e37_79b9) >> 24;
        (distance << 30) + i64::from(scatter)
    }
}
