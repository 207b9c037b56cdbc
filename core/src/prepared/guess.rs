//! A guess at the most that a route will cost, from the routes before it.
//!
//! A climb passes over each corner that cannot beat the best route so far, but it finds its first
//! route only near the top. Given a bound from the start, it keeps to a narrow ellipse. If no route
//! is within that, it climbs again with none, so the guess decides only the speed.

use super::key::{Key, STRAIGHT};

/// Stretches are counted in these parts of 1.
const UNIT: Key = 1024;
/// What a route may lose near its ends, however close they are.
const SLACK: Key = 8 * STRAIGHT;

/// How many times its cost on open ground a route is taken to cost.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    stretch: Key,
}

impl Guess {
    pub(super) const fn new() -> Self {
        Self {
            stretch: UNIT + UNIT / 4,
        }
    }

    /// For a route whose key would be `direct` with no obstacles.
    #[inline(always)]
    pub(super) fn bound(self, direct: Key) -> Key {
        direct / UNIT * self.stretch + SLACK
    }

    /// It rises fast and falls slowly, and so settles where about one guess in 16 is too low.
    #[inline(always)]
    pub(super) fn learn(&mut self, direct: Key, found: Key) {
        self.stretch = match found < self.bound(direct) {
            true => UNIT.max(self.stretch - self.stretch / 1024),
            false => (16 * UNIT).min(self.stretch + self.stretch / 64),
        };
    }
}
