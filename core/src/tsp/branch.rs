//! Proves a tour shortest by branch and bound, depth first, on a stack in the caller's room.
//!
//! Among tied distances, most legs can be swapped for others at no cost, and a split on one of
//! those doubles the work for nothing. So both halves of several splits are probed first.

use super::ascent::{Ascent, Effort};
use super::cutsets::Cutsets;
use super::distances::Distances;
use super::forks::{Forks, Question};
use super::improve::Improver;
use super::legs::Legs;
use super::splits::{LegCounts, Split};
use super::swaps::Swaps;
use super::watch::{Halt, Pulse, Stopped};
use crate::NoRoom;
use crate::machine::room::Room;

/// How many legs, and how many sets, are probed before a split.
const LEG_PROBES: usize = 8;
const SET_PROBES: usize = 6;

/// A search over at least four stops.
pub(super) struct Prover<'w> {
    distances: Distances<'w>,
    pub(super) improver: Improver<'w>,
    legs: Legs<'w>,
    ascent: Ascent<'w>,
    forks: Forks<'w>,
    swaps: Swaps<'w>,
    counts: LegCounts<'w>,
    /// Tours this long or longer are of no use to the caller.
    ceiling: i64,
}

impl<'w> Prover<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        Improver::words(stops)
            + Legs::words(stops)
            + Ascent::words(stops)
            + Forks::words(stops)
            + Swaps::words(stops)
            + LegCounts::words(stops)
    }

    pub(super) fn new(
        distances: Distances<'w>,
        ceiling: i64,
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let stops = distances.stops();
        Ok(Self {
            distances,
            improver: Improver::new(distances, room)?,
            legs: Legs::new(distances, room)?,
            ascent: Ascent::new(stops, room)?,
            forks: Forks::new(stops, room)?,
            swaps: Swaps::new(distances, room)?,
            counts: LegCounts::new(distances, room)?,
            ceiling,
        })
    }

    /// Searches until `pulse` knows that no tour is shorter than both its own and the ceiling.
    pub(super) fn run(&mut self, pulse: &mut Pulse<'_>) -> Result<(), Stopped> {
        let (distances, stops) = (self.distances, self.distances.stops());
        self.improver.aim(&|from, to| distances.between(from, to));
        self.improver.run(stops / 2, pulse)?;
        match self.bound(Effort::ROOT, pulse) {
            Ok(_) => {}
            Err(Halt::Stopped) => return Err(Stopped),
            Err(Halt::Barren) => {
                pulse.raise_bound(self.ceiling);
                return Ok(());
            }
        }
        // The weights know which stops are remote, so they rank legs better than lengths do.
        let (legs, weights) = (&self.legs, &*self.ascent.weights);
        let weighed = |from, to| i64::from(legs.cost([from, to]) + weights[usize::from(to)]);
        self.improver.aim(&weighed);
        self.improver.run(2 * stops, pulse)?;
        // A shorter tour cuts more than any bound does, so the local search keeps a share.
        self.prove(stops * stops / 256, pulse)
    }

    /// Branches until nothing is open, with that many `kicks` of local search after each split.
    pub(super) fn prove(&mut self, kicks: usize, pulse: &mut Pulse<'_>) -> Result<(), Stopped> {
        while pulse.known.is_open(self.ceiling) {
            match self.split(pulse) {
                Ok(()) => self.improver.run(kicks, pulse)?,
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::Barren) => {
                    match self.forks.retreat(&mut self.legs, self.ascent.weights) {
                        Some(question) => question.answer(false, &mut self.legs),
                        None => pulse.raise_bound(self.ceiling),
                    }
                }
            }
        }
        Ok(())
    }

    /// Narrows the current branch, by a fork or by an answer that needs none.
    fn split(&mut self, pulse: &mut Pulse<'_>) -> Result<(), Halt> {
        self.swaps.apply(&mut self.legs, pulse)?;
        let slack = self.bound(Effort::BRANCH, pulse)?;
        let Ascent { tree, weights, .. } = &mut self.ascent;
        tree.sift(&mut self.legs, weights, slack, pulse)?;
        self.counts.clear();
        let slack = self.bound(Effort::COUNT_LEGS, pulse)?;
        if self.legs.are_all_decided() {
            // One tour is left, and `bound` has measured it.
            return Err(Halt::Barren);
        }
        self.fork_on_the_best_split(slack, pulse)
    }

    /// Forks on the split whose two answers both use up most of the branch's `slack`.
    fn fork_on_the_best_split(&mut self, slack: i64, pulse: &mut Pulse<'_>) -> Result<(), Halt> {
        let (stops, standing) = (self.legs.stops(), self.legs.cutsets.count());
        let legs = self.counts.doubtful_legs::<LEG_PROBES>(&self.legs);
        let has_capacity = standing < Cutsets::capacity(stops);
        let sets = has_capacity.then(|| self.counts.doubtful_sets::<SET_PROBES>());
        let mut best = (0, None);
        for &(_, split) in legs.iter().chain(sets.iter().flatten()).flatten() {
            let question = self.ask(split);
            let mut merit = 1i64;
            for is_yes in [false, true] {
                let Some(left) = self.probe(question, is_yes, pulse)? else {
                    // That half holds no better tour, so the branch is its other half.
                    question.answer(!is_yes, &mut self.legs);
                    return Ok(());
                };
                merit = merit.saturating_mul((slack - left).max(0) + slack / 50 + 1);
            }
            self.legs.cutsets.truncate(standing);
            if merit > best.0 {
                best = (merit, Some(split));
            }
        }
        if let (_, Some(split)) = best {
            let question = self.ask(split);
            self.fork(question, true);
        }
        Ok(())
    }

    fn ask(&mut self, split: Split) -> Question {
        match split {
            Split::Leg(leg) => Question::Leg(leg),
            Split::Set(set) => {
                self.legs.cutsets.enclose(self.counts.members(set));
                Question::Cutset
            }
        }
    }

    /// The slack that is left after that answer, or `None` if that half is barren.
    fn probe(
        &mut self,
        question: Question,
        is_yes: bool,
        pulse: &mut Pulse<'_>,
    ) -> Result<Option<i64>, Halt> {
        self.fork(question, is_yes);
        let slack = self.bound(Effort::PROBE, pulse);
        self.forks.retreat(&mut self.legs, self.ascent.weights);
        match slack {
            Err(Halt::Barren) => Ok(None),
            other => other.map(Some),
        }
    }

    fn fork(&mut self, question: Question, is_yes: bool) {
        self.forks.push(question, &self.legs, self.ascent.weights);
        question.answer(is_yes, &mut self.legs);
    }

    /// Raises the bound of the current branch, and returns how far below the allowance it stays.
    fn bound(&mut self, effort: Effort, pulse: &mut Pulse<'_>) -> Result<i64, Halt> {
        if !pulse.known.is_open(self.ceiling) {
            // The best tour has met a bound on all of them.
            return Err(Halt::Barren);
        }
        self.legs.propagate()?;
        let (scale, ceiling) = (self.legs.scale, self.ceiling);
        let allowance = |pulse: &Pulse<'_>| scale.allowance(pulse.known.length.min(ceiling));
        let cost =
            (self.ascent).climb(&self.legs, allowance(pulse), effort, &mut |tree, cost| {
                if self.forks.is_empty() {
                    // All that has been cut so far held nothing below the best tour and the ceiling.
                    pulse.raise_bound(scale.bound(cost).min(ceiling));
                }
                if effort == Effort::COUNT_LEGS {
                    self.counts.count(tree);
                }
                pulse.spend(self.distances.stops().pow(2))
            })?;
        if self.ascent.tree.is_tour() {
            (self.improver).consider(|ring| self.ascent.tree.trace(ring), pulse);
        }
        match allowance(pulse) - cost {
            // No tour of a branch costs less than its cheapest 1-tree.
            ..0 => Err(Halt::Barren),
            slack => Ok(slack),
        }
    }
}
