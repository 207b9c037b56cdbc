//! The cheapest 1-tree: a tree that spans every stop but the first, and two legs from the first.
//!
//! Every tour is a 1-tree, so none costs less than the cheapest. Giving each stop a weight, paid
//! on each of its legs and refunded twice, changes the cost of no tour but does change which
//! 1-tree is cheapest. Any weights give a true bound, and all of it is in integers.

use super::costs::{LANES, Leg, SHIFT, State};
use super::cutsets::Cutsets;
use super::distances::Stop;
use super::legs::Legs;
use super::ring::Ring;
use super::watch::{Halt, Pulse, Stopped};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};
use crate::machine::vector;

/// Added to weighted costs to make every one positive, those of required legs too.
const BIAS: i32 = SHIFT + SHIFT / 2;

/// The key of a stop that is in the tree: below every cost when signed, and above when unsigned.
const JOINED: i32 = -1;

/// How many weights there are: one for each stop, padded as a row is, then a toll for each cutset.
pub(super) const fn weight_count(stops: usize) -> usize {
    stops.next_multiple_of(LANES) + Cutsets::capacity(stops)
}

pub(super) struct Tree<'w> {
    /// The weight of each stop, and the tolls on the way to it from the stop in hand.
    charges: &'w mut [i32],
    /// For each stop outside the tree, its cheapest leg into it, plus `BIAS`. Padded as a row is.
    keys: &'w mut [i32],
    /// The other end of that leg. Stop 1 is the root, and the entries of stops 0 and 1 mean nothing.
    parents: &'w mut [i32],
    /// When each stop joined, so a parent's is the lower.
    ranks: &'w mut [u16],
    /// The far ends of the legs from stop 0, the cheaper first.
    ends: [Stop; 2],
    /// For each weight: the stop's legs less two, or the cutset's crossings less its quota.
    pub(super) excess: &'w mut [i32],
    /// For each stop, the cheapest leg that could replace the one to its parent.
    spares: &'w mut [i32],
}

impl<'w> Tree<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        4 * words_for::<i32>(stops.next_multiple_of(LANES))
            + words_for::<i32>(weight_count(stops))
            + words_for::<u16>(stops)
    }

    pub(super) fn new(stops: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        Ok(Self {
            charges: room.take(stops.next_multiple_of(LANES))?,
            keys: room.take(stops.next_multiple_of(LANES))?,
            parents: room.take(stops.next_multiple_of(LANES))?,
            ranks: room.take(stops)?,
            ends: [0; 2],
            excess: room.filled(weight_count(stops), 0)?,
            spares: room.take(stops)?,
        })
    }

    /// Becomes the cheapest 1-tree under `weights`, and returns its cost after the refunds.
    pub(super) fn span(&mut self, legs: &Legs<'_>, weights: &[i32]) -> Result<i64, Halt> {
        let (stops, cutsets) = (legs.stops(), &legs.cutsets);
        let tolls = &weights[self.charges.len()..];
        self.charges.copy_from_slice(&weights[..self.charges.len()]);
        cutsets.charge(0, tolls, self.charges);
        self.ends = cheapest_two(legs.row(0), self.charges);
        vector::run(
            #[inline(always)]
            || self.grow(legs, weights),
        );

        self.excess[..stops].fill(-2);
        let crossings = &mut self.excess[self.charges.len()..];
        crossings.fill(0);
        (0..cutsets.count()).for_each(|cutset| crossings[cutset] = -cutsets.quota(cutset));
        let mut total = 0;
        for index in 0..stops {
            let leg = self.leg(index);
            let cost = legs.cost(leg);
            total += i64::from(match State::of(cost) {
                State::Required => cost + SHIFT,
                State::Free => cost,
                // A banned leg is taken only when nothing else joins the stops up.
                State::Banned => return Err(Halt::Barren),
            });
            leg.iter().for_each(|&end| self.excess[end as usize] += 1);
            for cutset in cutsets.crossed(leg) {
                self.excess[self.charges.len() + cutset] += 1;
            }
        }
        let fees = (self.excess.iter().zip(weights))
            .map(|(&excess, &weight)| i64::from(excess) * i64::from(weight));
        Ok(total + fees.sum::<i64>())
    }

    /// Prim's algorithm, a vector of stops at a time. The charges must be those from stop 0.
    #[inline(always)]
    fn grow(&mut self, legs: &Legs<'_>, weights: &[i32]) {
        let stops = legs.stops();
        self.keys.fill(JOINED);
        self.keys[2..stops].fill(i32::MAX);
        self.ranks[1] = 0;
        let tolls = &weights[self.charges.len()..];
        let (mut previous, mut newest) = (0, 1);
        for rank in 1..stops as u16 - 1 {
            legs.cutsets
                .recharge([previous, newest as Stop], tolls, self.charges);
            previous = newest as Stop;
            let toll = weights[newest] + BIAS;
            let costs = legs.row(newest as Stop).as_chunks::<LANES>().0;
            let offers = costs.iter().zip(self.charges.as_chunks::<LANES>().0);
            let keys = self.keys.as_chunks_mut::<LANES>().0;
            let held = keys.iter_mut().zip(self.parents.as_chunks_mut::<LANES>().0);
            let mut least = [u32::MAX; LANES];
            let mut holders = [0; LANES];
            for (chunk, ((costs, weights), (keys, parents))) in (0u32..).zip(offers.zip(held)) {
                let (costs, weights) = (*costs, *weights);
                let (mut new_keys, mut new_parents) = (*keys, *parents);
                for lane in 0..LANES {
                    let offer = costs[lane] + weights[lane] + toll;
                    let is_better = -i32::from(offer < new_keys[lane]);
                    new_parents[lane] ^= (new_parents[lane] ^ newest as i32) & is_better;
                    new_keys[lane] = new_keys[lane].min(offer);
                    let key = new_keys[lane].cast_unsigned();
                    holders[lane] = if key < least[lane] {
                        chunk
                    } else {
                        holders[lane]
                    };
                    least[lane] = least[lane].min(key);
                }
                (*keys, *parents) = (new_keys, new_parents);
            }
            let key = least.into_iter().fold(u32::MAX, u32::min);
            let mut holder = u32::MAX;
            for lane in 0..LANES {
                let stop = holders[lane] * LANES as u32 + lane as u32;
                holder = holder.min(if least[lane] == key { stop } else { u32::MAX });
            }
            newest = holder as usize;
            self.keys[newest] = JOINED;
            self.ranks[newest] = rank;
        }
    }

    /// One of its legs: there are as many as there are stops.
    #[inline]
    pub(super) fn leg(&self, index: usize) -> Leg {
        match self.ends.get(index) {
            Some(&end) => [0, end],
            None => [index as Stop, self.parents[index] as Stop],
        }
    }

    fn has(&self, [a, b]: Leg) -> bool {
        let is_parent = |child: Stop, parent| child > 1 && self.leg(child.into())[1] == parent;
        match (a, b) {
            (0, end) | (end, 0) => self.ends.contains(&end),
            _ => is_parent(a, b) || is_parent(b, a),
        }
    }

    pub(super) fn is_tour(&self) -> bool {
        self.excess[..self.ranks.len()]
            .iter()
            .all(|&excess| excess == 0)
    }

    /// Writes out a tree that [is a tour](Self::is_tour): up from each end to the root.
    pub(super) fn trace(&self, ring: &mut Ring<'_>) {
        let climb = |end| {
            core::iter::successors(Some(end), |&stop: &Stop| {
                (stop != 1).then(|| self.leg(stop.into())[1])
            })
        };
        ring.put(0, 0);
        for (index, stop) in (1..).zip(climb(self.ends[0])) {
            ring.put(index, stop);
        }
        for (index, stop) in (0..self.ranks.len()).rev().zip(climb(self.ends[1])) {
            ring.put(index, stop);
        }
    }

    /// Decides the legs whose other choice would add more than `slack` to this tree's cost.
    pub(super) fn sift(
        &mut self,
        legs: &mut Legs<'_>,
        weights: &[i32],
        slack: i64,
        pulse: &mut Pulse<'_>,
    ) -> Result<(), Stopped> {
        let stops = legs.stops() as Stop;
        let tolls = &weights[self.charges.len()..];
        let weigh = |legs: &Legs<'_>, leg: Leg| {
            let tolls: i32 = legs.cutsets.crossed(leg).map(|cutset| tolls[cutset]).sum();
            tolls + legs.cost(leg) + weights[usize::from(leg[0])] + weights[usize::from(leg[1])]
        };
        let is_too_dear = |cost: i32, instead_of: i32| i64::from(cost - instead_of) > slack;
        // The keys are idle until the next tree: let them hold the costs of this one's legs.
        for index in 0..stops.into() {
            self.keys[index] = weigh(legs, self.leg(index));
        }
        self.spares.fill(SHIFT);
        for a in 0..stops {
            pulse.spend(16 * usize::from(stops))?;
            for b in a + 1..stops {
                if legs.state([a, b]) != State::Free || self.has([a, b]) {
                    continue;
                }
                let cost = weigh(legs, [a, b]);
                // The cheapest 1-tree with this leg is this one, less the dearest that it replaces.
                if is_too_dear(cost, self.offer([a, b], cost)) {
                    legs.decide([a, b], State::Banned);
                }
            }
        }
        for index in 0..stops.into() {
            let leg = self.leg(index);
            // The cheapest 1-tree without this leg is this one, with its spare in its place.
            if legs.state(leg) == State::Free && is_too_dear(self.spares[index], self.keys[index]) {
                legs.decide(leg, State::Required);
            }
        }
        Ok(())
    }

    /// Notes a leg as a spare for each of those that it could replace, and returns their top cost.
    fn offer(&mut self, leg: Leg, cost: i32) -> i32 {
        let [mut a, mut b] = leg.map(usize::from);
        if a == 0 {
            self.spares[0] = self.spares[0].min(cost);
            self.spares[1] = self.spares[0];
            return self.keys[1];
        }
        let mut dearest = i32::MIN;
        while a != b {
            if self.ranks[a] < self.ranks[b] {
                (a, b) = (b, a);
            }
            dearest = dearest.max(self.keys[a]);
            self.spares[a] = self.spares[a].min(cost);
            a = self.parents[a] as usize;
        }
        dearest
    }
}

/// The two stops whose cost and charge together are least, the cheaper first.
fn cheapest_two(costs: &[i32], charges: &[i32]) -> [Stop; 2] {
    let mut cheapest = [(i32::MAX, 0); 2];
    for (stop, (cost, charge)) in (0..).zip(costs.iter().zip(charges)) {
        let entry = (cost + charge, stop);
        if entry.0 < cheapest[1].0 {
            cheapest = [entry.min(cheapest[0]), entry.max(cheapest[0])];
        }
    }
    cheapest.map(|(_, stop)| stop)
}
