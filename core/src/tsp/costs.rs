//! The cost of a leg: its distance in fixed point, and its state.
//!
//! A leg's state is folded into its cost, so that a spanning tree takes the required legs first and
//! the banned ones last without looking anything up:
//!
//! ```text
//!   -2^29            0    2^25          2^29
//!     |-- required    |--free--|          |-- banned
//! ```

use super::distances::{Distances, Stop};

/// Rows are padded to a multiple of this, so that a vector loop has no remainder.
pub(super) const LANES: usize = 8;

/// Free costs, and the weights of stops, are smaller than this.
pub(super) const COST_LIMIT: i32 = 1 << 25;

/// What a ban adds to a cost, and a requirement takes away.
pub(super) const SHIFT: i32 = 1 << 29;

pub(super) type Leg = [Stop; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Required,
    Free,
    Banned,
}

impl State {
    /// The state of a leg with this cost, with or without the weights of its ends.
    #[inline]
    pub(super) const fn of(cost: i32) -> Self {
        if cost < -SHIFT / 2 {
            Self::Required
        } else if cost < SHIFT / 2 {
            Self::Free
        } else {
            Self::Banned
        }
    }
}

/// Converts between distances and costs, which are distances in fixed point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// A cost is a distance times `2^up`, divided by `2^down` and rounded down.
    up: u32,
    down: u32,
    /// Divides the length of every tour.
    grain: i64,
}

impl Scale {
    pub(super) fn of(distances: Distances<'_>) -> Self {
        // No two stops are farther apart than by way of stop 0.
        let reach = (0..distances.stops() as Stop).map(|stop| distances.between(0, stop));
        let bits = (2 * reach.fold(1, i64::max)).ilog2() + 1;
        Self {
            up: COST_LIMIT.ilog2().saturating_sub(bits),
            down: bits.saturating_sub(COST_LIMIT.ilog2()),
            grain: distances.grain(),
        }
    }

    /// Costs round down, so a bound on costs is a bound on distances.
    pub(super) const fn cost(self, distance: i64) -> i64 {
        distance << self.up >> self.down
    }

    /// The least length of a tour that costs at least `cost`.
    pub(super) const fn bound(self, cost: i64) -> i64 {
        let length = -(-cost << self.down >> self.up);
        length + (-length).rem_euclid(self.grain)
    }

    /// The most that a tour shorter than `length` can cost.
    pub(super) const fn allowance(self, length: i64) -> i64 {
        self.cost(length - 1 - (length - 1).rem_euclid(self.grain))
    }

    /// The cost of the least difference between two tours.
    pub(super) const fn grain(self) -> i64 {
        self.cost(self.grain)
    }
}
