//! One coordinate of A*'s estimate: the moves to the goal if there were no walls.

use crate::Topology;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    goal: u32,
    /// The moves round a torus. If they are odd, the one across the edge is left out, so that every
    /// other move changes the estimate. On a bounded terrain, too many for the way round to count.
    lap: u32,
}

impl Estimate {
    #[inline(always)]
    pub(super) fn new(side: u32, goal: u32, topology: Topology) -> Self {
        let lap = match topology {
            Topology::Torus => side & !1,
            Topology::Bounded => 1 << 31,
        };
        Self { goal, lap }
    }

    #[inline(always)]
    pub(super) fn at(self, place: u32) -> u32 {
        let direct = place.abs_diff(self.goal);
        direct.min(self.lap - direct)
    }

    /// What the move between two places adds to a route's estimated length: 0, 1 or 2.
    #[inline(always)]
    pub(super) fn detour(self, from: u32, to: u32) -> u8 {
        (self.at(to) + 1).wrapping_sub(self.at(from)) as u8
    }

    /// Of the eight places from `first` on, those that are nearer the goal than the one before.
    /// Each has `bits` bits.
    #[inline(always)]
    pub(super) fn descents(self, first: u32, bits: u32) -> u64 {
        let (goal, half) = (
            i64::from(self.goal) - i64::from(first),
            i64::from(self.lap / 2),
        );
        let after = |place: i64| u64::MAX.unbounded_shl((place + 1).clamp(0, 8) as u32 * bits);
        after(goal - half) & !after(goal) | after(goal + half)
    }
}
