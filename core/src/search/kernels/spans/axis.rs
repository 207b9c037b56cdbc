//! Which moves along one axis lead towards the goal.

use crate::Topology;
use crate::search::kernels::labels::SPAN;

/// The rows, or the columns, of a terrain, and the goal's place among them.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    side: u32,
    goal: u32,
    /// The longest gap to the goal: on a torus half a lap, and else more than there can be.
    reach: u32,
    /// The length of a lap, or likewise.
    lap: u32,
}

impl Axis {
    #[inline(always)]
    pub(super) fn new(side: u32, goal: u32, topology: Topology) -> Self {
        let lap = match topology {
            Topology::Torus => side,
            Topology::Bounded => 2 * side,
        };
        Self {
            side,
            goal,
            reach: lap / 2,
            lap,
        }
    }

    /// How far the goal is, going towards higher places and round the lap if need be.
    #[inline(always)]
    fn ahead(self, at: u32) -> u32 {
        let ahead = self.goal.wrapping_sub(at);
        ahead.min(ahead.wrapping_add(self.lap))
    }

    /// The moves from `at` to the goal, with no walls.
    #[inline(always)]
    pub(super) fn gap(self, at: u32) -> u32 {
        self.ahead(at).min(self.lap - self.ahead(at))
    }

    /// Whether a move to the place before `at`, and one to the place after, leads towards the goal.
    #[inline(always)]
    pub(super) fn gains(self, at: u32) -> [bool; 2] {
        let ahead = self.ahead(at);
        [
            self.lap - ahead <= self.reach,
            ahead.wrapping_sub(1) < self.reach,
        ]
    }

    /// [`gains`](Self::gains) for the span of places from `first`, as a bit for each.
    #[inline(always)]
    pub(super) fn span_gains(self, first: u32) -> [u32; 2] {
        let below = |end: u32| (1 << end.saturating_sub(first).min(SPAN)) - 1;
        let (before, after): (u32, u32) = (below(self.goal), !below(self.goal + 1));
        if self.lap != self.side {
            return [after, before];
        }
        let (goal, reach, lap) = (self.goal, self.reach, self.lap);
        [
            after & below(goal + reach + 1) | below((goal + reach + 1).saturating_sub(lap)),
            before & !below(goal.saturating_sub(reach)) | !below(goal + lap - reach),
        ]
    }

    /// Whether it is a ring with two places furthest from the goal. A move between those neither
    /// gains nor loses.
    #[inline(always)]
    pub(super) fn is_odd(self) -> bool {
        self.lap % 2 == 1 && self.side > 1
    }

    /// Whether any of `len` places from `first` is as far from the goal as can be.
    pub(super) fn is_opposite(self, first: u32, len: u32) -> bool {
        (first..(first + len).min(self.side)).any(|at| self.gap(at) == self.reach)
    }

    /// The places before and after `at`, if there are any.
    #[inline(always)]
    pub(super) fn around(self, at: u32) -> [Option<u32>; 2] {
        let wraps = self.lap == self.side;
        [
            if at > 0 {
                Some(at - 1)
            } else {
                wraps.then(|| self.side - 1)
            },
            if at + 1 < self.side {
                Some(at + 1)
            } else {
                wraps.then_some(0)
            },
        ]
    }
}
