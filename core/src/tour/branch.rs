//! Proves a tour shortest by branch and bound, depth first, on a stack in the caller's room.
//!
//! Among tied distances, most legs can be swapped for others at no cost, and a split on one of
//! those doubles the work for nothing. So both halves of several splits are probed first.

use super::ascent::{Ascent, Effort};
use super::distances::Distances;
use super::forks::Forks;
use super::improve::Improver;
use super::legs::{Leg, Legs, State};
use super::watch::{Cut, Pulse, Stopped};
use crate::NoRoom;
use crate::room::{Room, words_for};

/// How many legs are probed before a split.
const PROBES: usize = 12;

/// A search over at least four stops.
pub(super) struct Prover<'w> {
    distances: Distances<'w>,
    pub(super) improver: Improver<'w>,
    legs: Legs<'w>,
    ascent: Ascent<'w>,
    forks: Forks<'w>,
    /// The legs of the branch's best tree.
    ballot: &'w mut [Leg],
    /// For each of them, how many of the trees that followed had it too.
    votes: &'w mut [u16],
    /// Tours this long or longer are of no use to the caller.
    ceiling: i64,
}

impl<'w> Prover<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        Improver::words(stops)
            + Legs::words(stops)
            + Ascent::words(stops)
            + Forks::words(stops)
            + words_for::<Leg>(stops)
            + words_for::<u16>(stops)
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
            ballot: room.filled(stops, [0; 2])?,
            votes: room.filled(stops, 0)?,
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
            Err(Cut::Stopped) => return Err(Stopped),
            Err(Cut::Barren) => {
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
                Err(Cut::Stopped) => return Err(Stopped),
                Err(Cut::Barren) => match self.forks.retreat(&mut self.legs, self.ascent.weights) {
                    Some(leg) => self.legs.decide(leg, State::Banned),
                    None => pulse.raise_bound(self.ceiling),
                },
            }
        }
        Ok(())
    }

    /// Narrows the current branch, by a fork or by deciding legs that need none.
    fn split(&mut self, pulse: &mut Pulse<'_>) -> Result<(), Cut> {
        let slack = self.bound(Effort::BRANCH, pulse)?;
        let Ascent { tree, weights, .. } = &mut self.ascent;
        tree.sift(&mut self.legs, weights, slack, pulse)?;
        for (index, leg) in self.ballot.iter_mut().enumerate() {
            *leg = tree.leg(index);
        }
        self.votes.fill(0);
        let slack = self.bound(Effort::POLL, pulse)?;
        if self.legs.are_all_decided() {
            // One tour is left, and `bound` has measured it. Only rounded costs get this far.
            return Err(Cut::Barren);
        }

        let mut shortlist = [(0, [0; 2]); PROBES];
        self.shortlist(&mut shortlist);
        let mut best = None;
        for (_, leg) in shortlist.into_iter().filter(|&(doubt, _)| doubt > 0) {
            let mut merit = 1i64;
            for state in [State::Banned, State::Required] {
                let Some(left) = self.probe(leg, state, pulse)? else {
                    // That half holds no better tour, so the branch is its other half.
                    self.legs.decide(leg, state.opposite());
                    return Ok(());
                };
                merit = merit.saturating_mul((slack - left).max(0) + slack / 50 + 1);
            }
            best = best.max(Some((merit, leg)));
        }
        if let Some((_, leg)) = best {
            self.fork(leg, State::Required);
        }
        Ok(())
    }

    /// Lists the free legs on which the trees were most divided, each with its doubt.
    fn shortlist(&self, shortlist: &mut [(u32, Leg); PROBES]) {
        let trees = self.votes.iter().copied().fold(0, u16::max);
        for (&leg, &votes) in self.ballot.iter().zip(&*self.votes) {
            let doubt = u32::from(votes) * u32::from(trees - votes) + 1;
            let place = shortlist.partition_point(|&(held, _)| held >= doubt);
            if place < PROBES && self.legs.state(leg) == State::Free {
                shortlist.copy_within(place..PROBES - 1, place + 1);
                shortlist[place] = (doubt, leg);
            }
        }
    }

    /// The slack that is left with `leg` in that `state`, or `None` if that half is barren.
    fn probe(&mut self, leg: Leg, state: State, pulse: &mut Pulse<'_>) -> Result<Option<i64>, Cut> {
        self.fork(leg, state);
        let slack = self.bound(Effort::PROBE, pulse);
        self.forks.retreat(&mut self.legs, self.ascent.weights);
        match slack {
            Err(Cut::Barren) => Ok(None),
            other => other.map(Some),
        }
    }

    fn fork(&mut self, leg: Leg, state: State) {
        self.forks.push(leg, &self.legs, self.ascent.weights);
        self.legs.decide(leg, state);
    }

    /// Raises the bound of the current branch, and returns how far below the allowance it stays.
    fn bound(&mut self, effort: Effort, pulse: &mut Pulse<'_>) -> Result<i64, Cut> {
        if !pulse.known.is_open(self.ceiling) {
            // The best tour has met a bound on all of them.
            return Err(Cut::Barren);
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
                if effort == Effort::POLL {
                    for (votes, &leg) in self.votes.iter_mut().zip(&*self.ballot) {
                        *votes += u16::from(tree.has(leg));
                    }
                }
                pulse.spend(self.ballot.len().pow(2))
            })?;
        if self.ascent.tree.is_tour() {
            (self.improver).consider(|ring| self.ascent.tree.trace(ring), pulse);
        }
        match allowance(pulse) - cost {
            // No tour of a branch costs less than its cheapest 1-tree.
            ..0 => Err(Cut::Barren),
            slack => Ok(slack),
        }
    }
}
