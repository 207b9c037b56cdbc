//! Counts the legs of many good trees, to find what they disagree on: the splits worth probing.

use super::costs::{Leg, State};
use super::distances::{Distances, Stop};
use super::legs::Legs;
use super::tree::Tree;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// How many sets are grown in search of the doubtful ones.
const SEEDS: usize = 16;

/// Something that the trees disagree on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Split {
    /// Some of them have this leg.
    Leg(Leg),
    /// They leave this set about three times, which no tour does.
    Set(Set),
}

/// The set of that `size` that grows from `seed`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Set {
    seed: Stop,
    size: u16,
}

/// The most promising splits, best first, each with its rating.
pub(super) type Shortlist<const N: usize> = [Option<(i64, Split)>; N];

pub(super) struct LegCounts<'w> {
    distances: Distances<'w>,
    /// For each ordered pair of stops, the trees that have that leg.
    votes: &'w mut [u8],
    trees: u8,
    /// The stops in the order in which a set grows.
    grown: &'w mut [Stop],
    /// For each stop outside that set: its votes into it, those times their lengths, and its pull.
    ties: &'w mut [[i64; 3]],
}

impl<'w> LegCounts<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        words_for::<u8>(stops * stops) + words_for::<Stop>(stops) + words_for::<[i64; 3]>(stops)
    }

    pub(super) fn new(distances: Distances<'w>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let stops = distances.stops();
        Ok(Self {
            distances,
            votes: room.take(stops * stops)?,
            trees: 0,
            grown: room.take(stops)?,
            ties: room.take(stops)?,
        })
    }

    pub(super) fn clear(&mut self) {
        self.votes.fill(0);
        self.trees = 0;
    }

    /// Counts a tree. There must be fewer than 256 of them.
    pub(super) fn count(&mut self, tree: &Tree<'_>) {
        let stops = self.grown.len();
        for [a, b] in (0..stops).map(|index| tree.leg(index).map(usize::from)) {
            self.votes[a * stops + b] += 1;
            self.votes[b * stops + a] += 1;
        }
        self.trees += 1;
    }

    fn row(&self, stop: Stop) -> &[u8] {
        &self.votes[usize::from(stop) * self.grown.len()..][..self.grown.len()]
    }

    /// The free legs on which the trees are most evenly divided.
    pub(super) fn doubtful_legs<const N: usize>(&self, legs: &Legs<'_>) -> Shortlist<N> {
        let mut list = [None; N];
        for from in 0..self.grown.len() as Stop {
            for (to, &votes) in (0..from).zip(self.row(from)) {
                if votes > 0 && legs.state([from, to]) == State::Free {
                    let rating = i64::from(votes) * i64::from(self.trees - votes) + 1;
                    rank(&mut list, rating, Split::Leg([from, to]));
                }
            }
        }
        list
    }

    /// The sets that the trees leave nearest to three times, and by the longest legs.
    pub(super) fn doubtful_sets<const N: usize>(&mut self) -> Shortlist<N> {
        let stops = self.grown.len();
        let mut list: Shortlist<N> = [None; N];
        for seed in (0..stops as Stop).step_by(stops.div_ceil(SEEDS)) {
            let (rating, size) = self.grow(seed, stops / 2);
            // Several seeds often grow into the same set.
            if rating > 0 && list.iter().flatten().all(|&(held, _)| held != rating) {
                let size = size as u16;
                rank(&mut list, rating, Split::Set(Set { seed, size }));
            }
        }
        list
    }

    pub(super) fn members(&mut self, Set { seed, size }: Set) -> &[Stop] {
        self.grow(seed, size.into());
        &self.grown[..size.into()]
    }

    /// Grows a set from `seed` to `most` stops, by the short legs that many trees have. Returns the
    /// best rating on the way, and the size that had it.
    fn grow(&mut self, seed: Stop, most: usize) -> (i64, usize) {
        let stops = self.grown.len();
        (0..)
            .zip(&mut *self.grown)
            .for_each(|(stop, place)| *place = stop);
        self.ties.fill([0; 3]);
        let (mut next, mut best) = (usize::from(seed), (0, 0));
        for size in 1..=most {
            self.grown.swap(size - 1, next);
            let newest = self.grown[size - 1];
            let votes = &self.votes[usize::from(newest) * stops..][..stops];
            let (mut crossings, mut span, mut strongest) = (0, 0, -1);
            for (place, &stop) in self.grown.iter().enumerate().skip(size) {
                let [tied, length, pull] = &mut self.ties[usize::from(stop)];
                let votes = i64::from(votes[usize::from(stop)]);
                if votes > 0 {
                    let distance = self.distances.between(newest, stop);
                    *tied += votes;
                    *length += votes * distance;
                    *pull += (votes << 40) / (distance + 2);
                }
                (crossings, span) = (crossings + *tied, span + *length);
                if *pull > strongest {
                    (strongest, next) = (*pull, place);
                }
            }
            let trees = i64::from(self.trees);
            let oddness = (trees - (crossings - 3 * trees).abs()).max(0);
            if size > 2 {
                best = best.max((oddness * oddness * span / crossings.max(1), size));
            }
        }
        best
    }
}

fn rank(list: &mut [Option<(i64, Split)>], rating: i64, split: Split) {
    let place = list.partition_point(|held| held.is_some_and(|(held, _)| held >= rating));
    if place < list.len() {
        list.copy_within(place..list.len() - 1, place + 1);
        list[place] = Some((rating, split));
    }
}
