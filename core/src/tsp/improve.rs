//! Finds short tours, without proof: exchanges of two or three legs, and kicks out of dead ends.

use super::distances::{Distances, Stop};
use super::ring::{Ring, Way};
use super::watch::{Pulse, Stopped};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// How many stops are tried as the far end of a new leg.
const NEAR: usize = 8;

/// The longest stretch that a kick moves. Short ones are mended quickly.
const STRETCH: usize = 10;

/// An iterated local search over at least four stops. It holds the best tour known.
pub(super) struct Improver<'w> {
    distances: Distances<'w>,
    near: &'w mut [[Stop; NEAR]],
    best: Ring<'w>,
    /// The tour that is kicked next, which may be a little longer, and its length.
    current: Ring<'w>,
    length: i64,
    trial: Ring<'w>,
    /// The stops whose legs have changed since they were last looked at, as a stack.
    restless: &'w mut [Stop],
    restless_count: usize,
    is_restless: &'w mut [u8],
    /// A xorshift generator with a fixed seed, so that a search can be repeated.
    noise: u32,
}

impl<'w> Improver<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        words_for::<[Stop; NEAR]>(stops)
            + 3 * Ring::words(stops)
            + words_for::<Stop>(stops)
            + words_for::<u8>(stops)
    }

    /// Starts from the stops in the order of their numbers.
    pub(super) fn new(distances: Distances<'w>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let stops = distances.stops();
        let current = Ring::new(stops, room)?;
        Ok(Self {
            distances,
            length: distances.around(current.order()),
            current,
            near: room.take(stops)?,
            best: Ring::new(stops, room)?,
            trial: Ring::new(stops, room)?,
            restless: room.take(stops)?,
            restless_count: 0,
            is_restless: room.filled(stops, 0)?,
            noise: 0x9e37_79b9,
        })
    }

    pub(super) fn best(&self) -> &[Stop] {
        self.best.order()
    }

    /// Goes on from the tour that `write` writes, if it is the best yet.
    pub(super) fn consider(&mut self, write: impl FnOnce(&mut Ring<'_>), pulse: &mut Pulse<'_>) {
        write(&mut self.trial);
        let length = self.distances.around(self.trial.order());
        if length < pulse.known.length {
            self.accept(length, pulse);
        }
    }

    /// Makes the trial, which is that long, the current tour.
    fn accept(&mut self, length: i64, pulse: &mut Pulse<'_>) {
        core::mem::swap(&mut self.current, &mut self.trial);
        self.length = length;
        if length < pulse.known.length {
            self.best.copy_from(&self.current);
            pulse.known.length = length;
        }
    }

    /// Picks the legs to try: for each stop, those that `cost` rates cheapest.
    pub(super) fn aim(&mut self, cost: &dyn Fn(Stop, Stop) -> i64) {
        let stops = self.near.len() as Stop;
        for (from, near) in (0..stops).zip(&mut *self.near) {
            // With few stops, the spare places name the stop itself, which every move skips.
            let mut cheapest = [(i64::MAX, from); NEAR];
            for to in (from + 1..stops).chain(0..from) {
                let cost = cost(from, to);
                if cost < cheapest[NEAR - 1].0 {
                    let place = cheapest.partition_point(|&(held, _)| held <= cost);
                    cheapest.copy_within(place..NEAR - 1, place + 1);
                    cheapest[place] = (cost, to);
                }
            }
            *near = cheapest.map(|(_, to)| to);
        }
        (0..stops).for_each(|stop| self.wake(&[stop]));
    }

    /// Descends, then kicks and descends again `kicks` times, or until the tour meets the bound.
    pub(super) fn run(&mut self, kicks: usize, pulse: &mut Pulse<'_>) -> Result<(), Stopped> {
        for round in 0..=kicks {
            if pulse.known.length <= pulse.known.bound {
                break;
            }
            self.trial.copy_from(&self.current);
            let mut gain = if round == 0 { 0 } else { self.kick() };
            let mut looks = 0;
            while let Some(stop) = self.next_restless() {
                gain += (self.exchange(stop, Way::Forward))
                    .or_else(|| self.exchange(stop, Way::Backward))
                    .unwrap_or(0);
                looks += 1;
            }
            // Straying up to two mean legs from the best gets off the plateaus that ties make.
            let mean_leg = self.length / self.near.len() as i64;
            let leeway = mean_leg * self.random_below(17) as i64 / 8;
            if gain >= 0 || self.length - gain <= pulse.known.length + leeway {
                self.accept(self.length - gain, pulse);
            }
            pulse.spend(looks * 16 * NEAR * NEAR)?;
        }
        Ok(())
    }

    /// Puts three neighbouring stretches in the opposite order, which no one exchange undoes.
    /// Returns the gain, which is seldom positive.
    fn kick(&mut self) -> i64 {
        let stops = self.near.len();
        let longest = STRETCH.min((stops - 1) / 3);
        let before = self.random_below(stops);
        let mut ends = [before; 4];
        for index in 1..4 {
            ends[index] = ends[index - 1] + 1 + self.random_below(longest);
        }
        let [[a, b], [c, d], [e, f], [g, h]] =
            ends.map(|end| [self.trial.at(end), self.trial.at(end + 1)]);
        for pair in ends.windows(2) {
            self.trial.reverse(pair[0] + 1, pair[1] - pair[0]);
        }
        self.trial.reverse(before + 1, ends[3] - before);
        self.wake(&[a, b, c, d, e, f, g, h]);
        let total = |legs: [(Stop, Stop); 4]| -> i64 {
            let lengths = legs.map(|(from, to)| self.distances.between(from, to));
            lengths.iter().sum()
        };
        total([(a, b), (c, d), (e, f), (g, h)]) - total([(a, f), (g, d), (e, b), (c, h)])
    }

    /// Makes the first exchange found that drops the leg from `a` and shortens the tour.
    ///
    /// It drops `ab`, adds `bc`, drops `cd`, and then either adds `da`, or adds `de`, drops `ef`
    /// and adds `fa`. Any gainful exchange can be begun so that it is in credit at each step.
    fn exchange(&mut self, a: Stop, way: Way) -> Option<i64> {
        let distances = self.distances;
        let length = |from, to| distances.between(from, to);
        let b = self.trial.after(a, way);
        for c in self.near[usize::from(b)] {
            let credit = length(a, b) - length(b, c);
            if credit <= 0 || c == b || c == self.trial.after(b, way) {
                continue;
            }
            for side in [way.opposite(), way] {
                let d = self.trial.after(c, side);
                let credit = credit + length(c, d);
                if side != way && credit > length(d, a) {
                    self.trial.flip(a, b, d);
                    self.wake(&[a, b, c, d]);
                    return Some(credit - length(d, a));
                }
                if let Some(gain) = self.third_leg([a, b, c, d], way, side, credit) {
                    return Some(gain);
                }
            }
        }
        None
    }

    /// Ends an [`exchange`](Self::exchange) in which `b` lies `way` of `a`, and `d` `side` of `c`.
    #[inline]
    fn third_leg(&mut self, stops: [Stop; 4], way: Way, side: Way, credit: i64) -> Option<i64> {
        let [a, b, c, d] = stops;
        let ring = &mut self.trial;
        for e in self.near[usize::from(d)] {
            let credit = credit - self.distances.between(d, e);
            if credit <= 0 || e == c || e == d {
                continue;
            }
            let inside = ring.passes(b, e, c, way);
            let (ahead, behind) = (ring.after(e, way), ring.after(e, way.opposite()));
            let gain = |f| credit + self.distances.between(e, f) - self.distances.between(f, a);
            let f = if side != way {
                // a b..d c: flipping b..d leaves one neighbour of e that closes a tour.
                let f = if inside { ahead } else { behind };
                if gain(f) <= 0 {
                    continue;
                }
                ring.flip(a, b, d);
                ring.flip(a, d, f);
                f
            } else if inside && gain(ahead) > 0 {
                // a b..e f..c d becomes a f..c b..e d.
                ring.flip(a, b, c);
                ring.flip(a, c, ahead);
                ring.flip(c, e, b);
                ahead
            } else if inside && e != b && gain(behind) > 0 {
                // a b..f e..c d becomes a f..b c..e d.
                ring.flip(a, b, behind);
                ring.flip(b, e, c);
                behind
            } else {
                continue;
            };
            let gain = gain(f);
            self.wake(&[a, b, c, d, e, f]);
            return Some(gain);
        }
        None
    }

    fn wake(&mut self, stops: &[Stop]) {
        for &stop in stops {
            if core::mem::replace(&mut self.is_restless[usize::from(stop)], 1) == 0 {
                self.restless[self.restless_count] = stop;
                self.restless_count += 1;
            }
        }
    }

    fn next_restless(&mut self) -> Option<Stop> {
        self.restless_count = self.restless_count.checked_sub(1)?;
        let stop = self.restless[self.restless_count];
        self.is_restless[usize::from(stop)] = 0;
        Some(stop)
    }

    fn random_below(&mut self, limit: usize) -> usize {
        self.noise ^= self.noise << 13;
        self.noise ^= self.noise >> 17;
        self.noise ^= self.noise << 5;
        ((self.noise >> 16) as usize * limit) >> 16
    }
}
