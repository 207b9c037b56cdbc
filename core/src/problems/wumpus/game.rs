//! The rules of the game: what a walk scores.

use super::{Aim, Cave, ENTRANCE};
use crate::{Cell, Grid, Heading, NoRoom, Word};

/// Points for each coin taken. A move costs one point.
pub(super) const COIN_POINTS: i64 = 1000;
/// Points for killing the Wumpus.
pub(super) const KILL_POINTS: i64 = 10_000;
/// Points for leaving at the entrance.
pub(super) const EXIT_POINTS: i64 = 1000;

/// Why a walk has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Misstep {
    /// A move runs into a wall.
    #[error("move {number}, {} from {from}, runs into a wall", heading.letter())]
    Wall {
        /// Which move, counted from 1.
        number: u64,
        /// Where it starts.
        from: Cell,
        /// Where it heads.
        heading: Heading,
    },
    /// The walk ends at this cell, which is not the entrance.
    #[error("the walk ends at {0}, not at the entrance")]
    Astray(Cell),
    /// The scratch is too short.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

impl<S: AsRef<[Word]>> Cave<S> {
    /// The score of `walk`: 1000 a coin, 10000 for standing where the Wumpus can be killed, 1000
    /// for leaving, and -1 a move. `scratch` needs [`Size::words`](crate::Size::words) words.
    ///
    /// # Errors
    /// If the walk is not a round trip from the entrance, or the scratch is too short.
    pub fn play(
        &self,
        aim: Aim,
        walk: impl IntoIterator<Item = Heading>,
        scratch: &mut [Word],
    ) -> Result<i64, Misstep> {
        let mut trodden = Grid::new(self.size(), scratch)?;
        let mut at = ENTRANCE;
        let mut points = EXIT_POINTS;
        for (number, heading) in (1..).zip(walk) {
            at = self.maze.step(at, heading).ok_or(Misstep::Wall {
                number,
                from: at,
                heading,
            })?;
            _ = trodden.set(at, true);
            points -= 1;
        }
        if at != ENTRANCE {
            return Err(Misstep::Astray(at));
        }
        _ = trodden.set(ENTRANCE, true);
        if self.neighbours(aim).any(|cell| trodden.get(cell)) {
            points += KILL_POINTS;
        }
        let coins = self.coins.ones().filter(|&coin| trodden.get(coin));
        Ok(points + coins.map(|_| COIN_POINTS).sum::<i64>())
    }
}
