//! Chooses the prizes to win, by branch and bound over those that are not surely worth it.
//!
//! Of several best choices it looks only for one that no prize can join without loss. That lets a
//! prize be taken, with no fork, as soon as it is worth fetching from one that is taken already.

use core::ops::ControlFlow;

use super::Outlook;
use super::hunt::Hunt;
use super::lineup::Lineup;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};
use crate::tsp::circuit::{self, Window};
use crate::tsp::{Span, Stop};

type Watch<'a> = &'a mut dyn FnMut(Outlook) -> ControlFlow<()>;

/// The verdicts on a prize.
const OPEN: u8 = 0;
const TAKEN: u8 = 1;
const GIVEN_UP: u8 = 2;

pub(super) struct Chooser<'w> {
    hunt: Hunt<'w>,
    /// For each prize, its verdict, and how many forks were open when that was reached.
    verdicts: &'w mut [u8],
    depths: &'w mut [u16],
    /// For each prize, [`Hunt::double_margin`].
    margins: &'w mut [i64],
    /// The prizes that were taken by choice, and are still to be given up.
    forks: &'w mut [Stop],
    /// For each fork, a bound on the tour of what was taken before it.
    floors: &'w mut [i64],
    depth: usize,
    trip: &'w mut [Stop],
    /// No walk scores more than both this and the lineup's best.
    bound: i64,
}

impl<'w> Chooser<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        words_for::<u8>(stops) + 3 * words_for::<u16>(stops) + 2 * words_for::<i64>(stops)
    }

    pub(super) fn new(hunt: Hunt<'w>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let places = usize::from(hunt.prizes().end);
        let margins = room.filled(places, 2 * hunt.free_points)?;
        for prize in hunt.prizes() {
            margins[usize::from(prize)] = hunt.double_margin(prize);
        }
        Ok(Self {
            hunt,
            verdicts: room.filled(places, OPEN)?,
            depths: room.take(places)?,
            margins,
            forks: room.take(places)?,
            floors: room.take(places)?,
            depth: 0,
            trip: room.take(places)?,
            bound: i64::MAX,
        })
    }

    /// Leaves the best trip found in `lineup`, and returns a bound on every score.
    pub(super) fn run(
        mut self,
        lineup: &mut Lineup<'_>,
        mut room: Room<'_>,
        watch: Watch<'_>,
    ) -> Result<i64, NoRoom> {
        self.take(0);
        self.bound = self.promise(0);
        let has_doubts = self.verdicts.contains(&OPEN);
        if !has_doubts || self.warm_up(lineup, room.lend(), watch)?.is_continue() {
            self.search(lineup, room, watch)?;
        }
        Ok(self.bound.max(lineup.points()))
    }

    /// Finds a good trip by short searches, since the proof may never get past its first tour.
    fn warm_up(
        &mut self,
        lineup: &mut Lineup<'_>,
        mut room: Room<'_>,
        watch: Watch<'_>,
    ) -> Result<ControlFlow<()>, NoRoom> {
        let mut points = i64::MIN;
        while points < lineup.points() {
            points = lineup.points();
            for start in [Lineup::order, Lineup::best] {
                let trip = &mut self.trip[..start(lineup).len()];
                trip.copy_from_slice(start(lineup));
                let (mut calls, mut flow) =
                    (8 + trip.len().pow(2) / 256, ControlFlow::Continue(()));
                let (points, bound) = (lineup.points(), self.bound);
                let hurry = &mut |_| {
                    calls -= 1;
                    flow = watch(Outlook { points, bound });
                    if calls == 0 {
                        ControlFlow::Break(())
                    } else {
                        flow
                    }
                };
                circuit::through_all(self.hunt.distances, trip, Window::ANY, room.lend(), hurry)?;
                lineup.offer(trip);
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn search(
        &mut self,
        lineup: &mut Lineup<'_>,
        mut room: Room<'_>,
        watch: Watch<'_>,
    ) -> Result<(), NoRoom> {
        let (mut floor, mut is_alive) = (0, true);
        loop {
            // A branch whose promise is no better than the best trip has nothing to add.
            if is_alive && self.promise(floor) > lineup.points() {
                let ceiling = self.total(|verdict| verdict != GIVEN_UP) - lineup.points();
                let window = Window { floor, ceiling };
                let known = self.tour(window, lineup, room.lend(), watch)?;
                floor = known.bound;
                if self.depth == 0 {
                    self.bound = self.bound.min(self.promise(floor));
                }
                if known.is_open(ceiling) {
                    return Ok(());
                }
                is_alive = self.promise(floor) > lineup.points();
            } else {
                is_alive = false;
            }
            if let Some(prize) = self.remotest_open().filter(|_| is_alive) {
                (self.forks[self.depth], self.floors[self.depth]) = (prize, floor);
                self.depth += 1;
                is_alive = self.take(prize);
            } else if self.depth > 0 {
                (floor, is_alive) = (self.give_up_last_fork(), true);
            } else {
                self.bound = lineup.points();
                return Ok(());
            }
            let points = lineup.points();
            let bound = self.bound.max(points);
            if watch(Outlook { points, bound }).is_break() {
                return Ok(());
            }
        }
    }

    /// Searches for the shortest trip through the prizes taken, and offers it to `lineup`.
    fn tour(
        &mut self,
        window: Window,
        lineup: &mut Lineup<'_>,
        room: Room<'_>,
        watch: Watch<'_>,
    ) -> Result<Span, NoRoom> {
        let hunt = self.hunt;
        let (taken, at_stake) = (
            self.total(|verdict| verdict == TAKEN),
            self.total(|verdict| verdict != GIVEN_UP),
        );
        let mut len = 0;
        for &stop in lineup.order() {
            if stop < hunt.first_neighbour && self.verdicts[usize::from(stop)] == TAKEN {
                self.trip[len] = stop;
                len += 1;
            }
        }
        let watch = &mut |known: Span| {
            let points = lineup.points().max(taken - known.length);
            // Once there is a fork, this tour says nothing of the other branches.
            let promise = if self.depth == 0 {
                at_stake - known.bound
            } else {
                i64::MAX
            };
            let bound = self.bound.min(promise).max(points);
            watch(Outlook { points, bound })
        };
        let known = if self.verdicts.get(usize::from(hunt.first_neighbour)) == Some(&TAKEN) {
            let choices: heapless::Vec<_, 4> = hunt.stops_for(hunt.first_neighbour).collect();
            len += 1;
            let trip = &mut self.trip[..len];
            circuit::through_one_more(hunt.distances, trip, &choices, window, room, watch)?
        } else {
            circuit::through_all(hunt.distances, &mut self.trip[..len], window, room, watch)?
        };
        lineup.offer(&self.trip[..len]);
        Ok(known)
    }

    /// The most that the branch can score, if no trip through what it has taken is below `floor`.
    fn promise(&self, floor: i64) -> i64 {
        // More stops make no trip shorter.
        let by_tour = self.total(|verdict| verdict != GIVEN_UP) - floor;
        let margins = self.verdicts.iter().zip(&*self.margins);
        let margins = margins.map(|(&verdict, &margin)| match verdict {
            TAKEN => margin,
            OPEN => margin.max(0),
            _ => 0,
        });
        by_tour.min(margins.sum::<i64>().div_euclid(2))
    }

    fn total(&self, counts: impl Fn(u8) -> bool) -> i64 {
        let prizes = (0..)
            .zip(&*self.verdicts)
            .filter(|&(_, &verdict)| counts(verdict));
        prizes.map(|(prize, _)| self.hunt.worth(prize)).sum()
    }

    /// The open prize that is farthest from the entrance, and so lengthens a trip most.
    fn remotest_open(&self) -> Option<Stop> {
        let prizes = self.hunt.prizes();
        let open = prizes.filter(|&prize| self.verdicts[usize::from(prize)] == OPEN);
        open.max_by_key(|&prize| self.hunt.distances.between(0, prize))
    }

    /// Takes `prize`, and all that are then surely worth it. Says whether the branch lives on.
    fn take(&mut self, prize: Stop) -> bool {
        // The trip is idle until the next tour: let it hold the prizes to spread from.
        self.set(prize, TAKEN);
        self.trip[0] = prize;
        let mut pending = 1;
        while pending > 0 {
            pending -= 1;
            let won = self.trip[pending];
            for prize in self.hunt.prizes() {
                let verdict = self.verdicts[usize::from(prize)];
                if verdict == TAKEN || !self.hunt.is_worth_fetching(prize, won) {
                    continue;
                }
                if verdict == GIVEN_UP {
                    // Any walk of this branch does as well with that prize, in another branch.
                    return false;
                }
                self.set(prize, TAKEN);
                self.trip[pending] = prize;
                pending += 1;
            }
        }
        true
    }

    /// Goes back to the last fork and gives up its prize. Returns the floor that held there.
    fn give_up_last_fork(&mut self) -> i64 {
        self.depth -= 1;
        for (verdict, &depth) in self.verdicts.iter_mut().zip(&*self.depths) {
            if usize::from(depth) > self.depth {
                *verdict = OPEN;
            }
        }
        self.set(self.forks[self.depth], GIVEN_UP);
        self.floors[self.depth]
    }

    fn set(&mut self, prize: Stop, verdict: u8) {
        self.verdicts[usize::from(prize)] = verdict;
        self.depths[usize::from(prize)] = self.depth as u16;
    }
}
