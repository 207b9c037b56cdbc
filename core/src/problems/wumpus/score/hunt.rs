//! The game with the cave taken away: stops, their prizes, and the distances between them.

use core::ops::Range;

use crate::tsp::{Distances, Stop};
use crate::wumpus::game::{COIN_POINTS, KILL_POINTS};

/// Stop 0 is the entrance, the coins follow, and the Wumpus's neighbours come last.
///
/// A *prize* is a coin or the kill. It goes by the number of its stop, or of the first neighbour.
/// A *trip* starts with stop 0, and has at most one stop for each prize.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hunt<'w> {
    pub(super) distances: Distances<'w>,
    pub(super) first_neighbour: Stop,
    /// What a player scores without moving.
    pub(super) free_points: i64,
}

impl Hunt<'_> {
    pub(super) fn stops(self) -> Range<Stop> {
        0..self.distances.stops() as Stop
    }

    pub(super) fn prizes(self) -> Range<Stop> {
        1..self.stops().end.min(self.first_neighbour + 1)
    }

    pub(super) fn prize_at(self, stop: Stop) -> Stop {
        stop.min(self.first_neighbour)
    }

    /// The stops at any one of which `prize` is won.
    pub(super) fn stops_for(self, prize: Stop) -> Range<Stop> {
        if prize < self.first_neighbour {
            prize..prize + 1
        } else {
            prize..self.stops().end
        }
    }

    /// The points for a prize, or for calling at a stop.
    pub(super) fn worth(self, stop: Stop) -> i64 {
        match stop {
            0 => self.free_points,
            _ if stop < self.first_neighbour => COIN_POINTS,
            _ => KILL_POINTS,
        }
    }

    /// Whether a walk that wins prize `won`, or starts there if it is 0, loses nothing by going
    /// from there to `prize` and back.
    pub(super) fn is_worth_fetching(self, prize: Stop, won: Stop) -> bool {
        self.stops_for(won).all(|from| {
            let mut stops = self.stops_for(prize);
            stops.any(|to| 2 * self.distances.between(from, to) <= self.worth(prize))
        })
    }

    /// Twice the most that `prize` can add to a score, if each stop pays half of its two legs.
    pub(super) fn double_margin(self, prize: Stop) -> i64 {
        let shortest_legs = |stop| {
            // Both legs may go to the entrance, but to no other stop.
            let mut shortest = [self.distances.between(stop, 0); 2];
            for other in (1..self.stops().end).filter(|&other| self.prize_at(other) != prize) {
                let leg = self.distances.between(stop, other);
                shortest = [leg.min(shortest[0]), leg.max(shortest[0]).min(shortest[1])];
            }
            shortest[0] + shortest[1]
        };
        let least = self.stops_for(prize).map(shortest_legs).min();
        2 * self.worth(prize) - least.unwrap_or(0)
    }
}
