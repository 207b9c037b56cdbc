//! Raises the Held-Karp bound by moving the weights: up on stops with too many legs, down on leaves.
//!
//! This is the volume algorithm. It steps from the best weights so far, along a running mean of
//! the trees' excesses, which zigzags far less among tied distances than the latest excess does.

use super::costs::{COST_LIMIT, LANES};
use super::legs::Legs;
use super::tree::{Tree, weight_count};
use super::watch::{Halt, Stopped};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// 1, in the fixed point of the mean excess and the pace.
const ONE: i64 = 1 << 12;

/// How hard to climb. The figures come from trials on random caves of 60 to 1,000 stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    /// The most trees to span.
    trees: u16,
    /// The steps are shortened after this many in a row have failed.
    patience: u16,
    /// The mean forgets one part in this many at each tree.
    memory: u16,
    /// The share of the gap that the first step tries to close, out of `ONE`.
    pace: u16,
}

impl Effort {
    /// From no weights at all.
    pub(super) const ROOT: Self = Self::new(2000, 20, 30, 400);
    /// From the weights of the branch's parent.
    pub(super) const BRANCH: Self = Self::new(80, 5, 16, 400);
    /// Round the top, to see which legs the best trees disagree on.
    pub(super) const COUNT_LEGS: Self = Self::new(30, 5, 16, 200);
    /// Just enough to compare two splits.
    pub(super) const PROBE: Self = Self::new(12, 3, 12, 800);

    const fn new(trees: u16, patience: u16, memory: u16, pace: u16) -> Self {
        Self {
            trees,
            patience,
            memory,
            pace,
        }
    }
}

pub(super) struct Ascent<'w> {
    /// After a climb that left the branch open, the cheapest under `weights`.
    pub(super) tree: Tree<'w>,
    /// The best found, laid out as [`weight_count`] says.
    pub(super) weights: &'w mut [i32],
    trial: &'w mut [i32],
    mean_excess: &'w mut [i32],
}

impl<'w> Ascent<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        Tree::words(stops) + 3 * words_for::<i32>(weight_count(stops))
    }

    pub(super) fn new(stops: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        Ok(Self {
            tree: Tree::new(stops, room)?,
            weights: room.filled(weight_count(stops), 0)?,
            trial: room.filled(weight_count(stops), 0)?,
            mean_excess: room.take(weight_count(stops))?,
        })
    }

    /// Climbs until the cost is over `allowance`, no weights can do better, or the effort is spent.
    /// Returns the highest cost reached, and shows `each` tree on the way with its cost.
    pub(super) fn climb(
        &mut self,
        legs: &Legs<'_>,
        allowance: i64,
        effort: Effort,
        each: &mut dyn FnMut(&Tree<'_>, i64) -> Result<(), Stopped>,
    ) -> Result<i64, Halt> {
        // Steps shrink with the gap, so aiming at the allowance itself would never pass it.
        let target = allowance + legs.scale.grain() / 2 + 1;
        let (mut best, mut pace, mut failures) = (i64::MIN, i64::from(effort.pace), 0);
        self.trial.copy_from_slice(self.weights);
        for trees in 1..=effort.trees {
            let cost = self.tree.span(legs, self.trial)?;
            each(&self.tree, cost)?;
            self.excuse(legs);
            if cost > allowance || self.tree.excess.iter().all(|&excess| excess == 0) {
                self.weights.copy_from_slice(self.trial);
                return Ok(cost);
            }
            let agreement = self.remember(effort.memory.min(trees).into());
            if cost > best {
                self.weights.copy_from_slice(self.trial);
                (best, failures) = (cost, 0);
                if agreement >= 0 {
                    pace = (pace + pace / 10 + 1).min(2 * ONE);
                }
            } else {
                failures += 1;
                if failures % effort.patience == 0 {
                    pace = pace * 2 / 3;
                }
            }
            if pace < 2 {
                break;
            }
            self.step(legs, pace * (target - best));
        }
        self.tree.span(legs, self.weights)
    }

    /// Forgets the excess of the cutsets whose toll can rise no further, lest it shorten the steps.
    fn excuse(&mut self, legs: &Legs<'_>) {
        let first_toll = legs.stops().next_multiple_of(LANES);
        for cutset in 0..legs.cutsets.count() {
            if self.trial[first_toll + cutset] == legs.cutsets.toll_range(cutset)[1] {
                let excess = &mut self.tree.excess[first_toll + cutset];
                *excess = (*excess).min(0);
            }
        }
    }

    /// Adds the tree's excess to the mean, and says how far the two point the same way.
    fn remember(&mut self, memory: i64) -> i64 {
        let share = ONE / memory;
        let mut agreement = 0;
        for (mean, &excess) in self.mean_excess.iter_mut().zip(&*self.tree.excess) {
            let kept = i64::from(*mean) * (ONE - share) / ONE;
            *mean = (kept + i64::from(excess) * share) as i32;
            agreement += i64::from(*mean) * i64::from(excess);
        }
        agreement
    }

    /// Takes the step along the mean excess that would add `rise / ONE` if the bound were linear.
    fn step(&mut self, legs: &Legs<'_>, rise: i64) {
        let squares = self.mean_excess.iter().map(|&mean| i64::from(mean).pow(2));
        let stride = (rise / (squares.sum::<i64>() / ONE).max(1)).min(COST_LIMIT.into());
        let limit = i64::from(COST_LIMIT);
        let moves = self.weights.iter().zip(&*self.mean_excess);
        for (trial, (&weight, &mean)) in self.trial.iter_mut().zip(moves) {
            let moved = i64::from(weight) + stride * i64::from(mean) / ONE;
            *trial = moved.clamp(-limit, limit) as i32;
        }
        let first_toll = legs.stops().next_multiple_of(LANES);
        for (cutset, toll) in self.trial[first_toll..].iter_mut().enumerate() {
            let [lowest, highest] = legs.cutsets.toll_range(cutset);
            *toll = (*toll).clamp(lowest, highest);
        }
    }
}
