//! The best trip found, and an order of all the prizes that contains it.
//!
//! For a fixed order, the best stops to skip can be found exactly, whole clusters at a time. So any
//! trip is improved by putting the missing prizes in where they cost least, and skipping anew.

use super::hunt::Hunt;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};
use crate::tsp::Stop;

pub(super) struct Lineup<'w> {
    hunt: Hunt<'w>,
    /// A trip with a stop for every prize: the last one offered, and the prizes that it missed.
    order: &'w mut [Stop],
    /// The best trip is its first `best_len` stops.
    best: &'w mut [Stop],
    best_len: usize,
    points: i64,
    /// For each place in `order`, the most points with which a trip can get there, and from where.
    gains: &'w mut [i64],
    sources: &'w mut [u16],
}

impl<'w> Lineup<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        3 * words_for::<Stop>(stops) + words_for::<i64>(stops)
    }

    pub(super) fn new(hunt: Hunt<'w>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let places = usize::from(hunt.prizes().end);
        let mut lineup = Self {
            hunt,
            order: room.take(places)?,
            best: room.filled(places, 0)?,
            best_len: 1,
            points: hunt.free_points,
            gains: room.take(places)?,
            sources: room.take(places)?,
        };
        lineup.offer(&[0]);
        Ok(lineup)
    }

    pub(super) fn order(&self) -> &[Stop] {
        self.order
    }

    pub(super) fn best(&self) -> &[Stop] {
        &self.best[..self.best_len]
    }

    pub(super) fn into_best(self) -> &'w [Stop] {
        &self.best[..self.best_len]
    }

    /// What the best trip scores.
    pub(super) fn points(&self) -> i64 {
        self.points
    }

    /// Makes the best trip at least as good as `trip`.
    pub(super) fn offer(&mut self, trip: &[Stop]) {
        self.complete(trip);
        self.skip();
    }

    fn complete(&mut self, trip: &[Stop]) {
        let (hunt, mut len) = (self.hunt, trip.len());
        self.order[..len].copy_from_slice(trip);
        for prize in hunt.prizes() {
            if trip.iter().all(|&stop| hunt.prize_at(stop) != prize) {
                let cost = |&stop: &Stop| hunt.distances.cheapest_insertion(stop, trip).0;
                self.order[len] = hunt.stops_for(prize).min_by_key(cost).unwrap_or(prize);
                len += 1;
                hunt.distances.place_last(&mut self.order[..len]);
            }
        }
    }

    fn skip(&mut self) {
        let (hunt, order) = (self.hunt, &*self.order);
        // The best way to `stop` from any of the first `places`: its points, and the last place.
        let best_way = |gains: &[i64], places: usize, stop| {
            let ways = (gains.iter().zip(&order[..places]))
                .map(|(gain, &from)| gain - hunt.distances.between(stop, from));
            ways.zip(0u16..).max().unwrap_or((0, 0))
        };
        for (place, &stop) in order.iter().enumerate() {
            let (gain, source) = best_way(self.gains, place, stop);
            self.gains[place] = gain + hunt.worth(stop);
            self.sources[place] = source;
        }
        let (points, mut place) = best_way(self.gains, order.len(), 0);
        if points > self.points {
            // Read from its end, it is the same trip the other way round.
            (self.points, self.best_len) = (points, 1);
            while place != 0 {
                self.best[self.best_len] = order[usize::from(place)];
                self.best_len += 1;
                place = self.sources[usize::from(place)];
            }
        }
    }
}
