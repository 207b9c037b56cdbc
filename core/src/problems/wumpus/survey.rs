//! The interesting positions of a cave, and which of them are superfluous.

use serde::{Deserialize, Serialize};

use super::{Aim, CaveMut, CaveRef, ENTRANCE, cuts};
use crate::machine::room::Room;
use crate::search::Search;
use crate::{Cell, Grid, GridMut, GridRef, Heading, NoRoom, Size, SolveError, Word};

/// Which of the interesting positions to list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Listing {
    /// All of them.
    #[default]
    Full,
    /// All but the coins that are on every way to another coin, and but the Wumpus's neighbours
    /// if the kill is [`Kill::Free`].
    Pruned,
}

/// Why a position is interesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// It is the entrance, or holds a coin.
    Mandatory,
    /// It is neither, but the Wumpus can be killed from it.
    Neighbour,
}

/// An interesting cell that can be reached from the entrance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// Where it is.
    pub cell: Cell,
    /// Why it is interesting.
    pub role: Role,
}

/// What killing the Wumpus takes of a player who fetches every reachable coin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kill {
    /// Nothing: every such walk passes one of its neighbours.
    Free,
    /// Some such walk passes none, so a neighbour has to be planned for.
    Detour,
    /// There is no Wumpus, or none of its neighbours can be reached.
    Impossible,
}

/// What can be reached in a cave, and what of that matters.
#[derive(Debug)]
pub struct Survey<'w> {
    cave: CaveMut<'w>,
    aim: Aim,
    reached: GridMut<'w>,
    /// The interesting positions that are not in `left_out`.
    listed: GridMut<'w>,
    left_out: GridMut<'w>,
    kill: Kill,
}

impl<'w> Survey<'w> {
    /// The scratch words that a survey needs: about 7 bits a cell, whatever the listing.
    pub const fn words(size: Size) -> usize {
        Self::kept_words(size).saturating_add(cuts::words(size))
    }

    /// The words that stay in use once the survey is made.
    pub(super) const fn kept_words(size: Size) -> usize {
        3 * size.words()
    }

    /// Surveys `cave`, in time linear in its cells but for two floods by `search`.
    ///
    /// The cave is borrowed mutably to wall some cells off for a moment. It is left as it was.
    ///
    /// # Errors
    /// If `scratch` is shorter than [`Survey::words`], or `search` is too small for the cave.
    pub fn new(
        cave: CaveMut<'w>,
        aim: Aim,
        listing: Listing,
        search: &mut impl Search,
        scratch: &'w mut [Word],
    ) -> Result<Self, SolveError> {
        Self::in_room(cave, aim, listing, search, &mut Room::new(scratch))
    }

    pub(super) fn in_room(
        cave: CaveMut<'w>,
        aim: Aim,
        listing: Listing,
        search: &mut impl Search,
        room: &mut Room<'w>,
    ) -> Result<Self, SolveError> {
        let size = cave.size();
        let mut plane = || Grid::new(size, room.take(size.words())?);
        let mut survey = Self {
            cave,
            aim,
            reached: plane()?,
            listed: plane()?,
            left_out: plane()?,
            kill: Kill::Impossible,
        };
        search.reachable(&survey.cave.maze, ENTRANCE, &mut survey.reached)?;
        survey.kill = survey.weigh_kill(search)?;
        survey.list_all();
        if listing == Listing::Pruned {
            survey.prune(room.lend())?;
        }
        Ok(survey)
    }

    /// The cave surveyed.
    pub fn cave(&self) -> CaveRef<'_> {
        self.cave.view()
    }

    /// The cells that can be reached from the entrance.
    pub fn reached(&self) -> GridRef<'_> {
        self.reached.view()
    }

    /// What killing the Wumpus takes.
    pub fn kill(&self) -> Kill {
        self.kill
    }

    /// The number of [`positions`](Self::positions).
    pub fn count(&self) -> usize {
        self.listed.count()
    }

    /// The positions listed, row after row, so the entrance comes first.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        self.positions_in(&self.listed)
    }

    /// The positions that [`Listing::Pruned`] left out, row after row.
    pub fn left_out(&self) -> impl Iterator<Item = Position> + Clone {
        self.positions_in(&self.left_out)
    }

    pub(super) fn aim(&self) -> Aim {
        self.aim
    }

    pub(super) fn listed(&self) -> GridRef<'_> {
        self.listed.view()
    }

    fn positions_in(&self, plane: &GridMut<'w>) -> impl Iterator<Item = Position> + Clone {
        plane.ones().map(|cell| {
            let role = if self.is_mandatory(cell) {
                Role::Mandatory
            } else {
                Role::Neighbour
            };
            Position { cell, role }
        })
    }

    fn is_mandatory(&self, cell: Cell) -> bool {
        cell == ENTRANCE || self.cave.coins.get(cell)
    }

    /// Uses `listed` as scratch.
    fn weigh_kill(&mut self, search: &mut impl Search) -> Result<Kill, SolveError> {
        let neighbours = self.cave.neighbours(self.aim);
        let mut within_reach = neighbours.clone().filter(|&cell| self.reached.get(cell));
        if within_reach.clone().next().is_none() {
            return Ok(Kill::Impossible);
        }
        if within_reach.any(|cell| self.is_mandatory(cell)) {
            return Ok(Kill::Free);
        }

        let maze = &mut self.cave.maze;
        let mut opened = heapless::Vec::<_, 16>::new();
        for cell in neighbours {
            for heading in Heading::ALL {
                if maze.is_open(cell, heading) && opened.push((cell, heading)).is_ok() {
                    _ = maze.set_open(cell, heading, false);
                }
            }
        }
        let flooded = search.reachable(&*maze, ENTRANCE, &mut self.listed);
        for &(cell, heading) in &opened {
            _ = maze.set_open(cell, heading, true);
        }
        flooded?;

        let floods = self.reached.words().iter().zip(self.listed.words());
        let cuts_a_coin_off = floods
            .zip(self.cave.coins.words())
            .any(|((before, after), coins)| before & !after & coins != 0);
        Ok(if cuts_a_coin_off {
            Kill::Free
        } else {
            Kill::Detour
        })
    }

    fn list_all(&mut self) {
        let coins = self.reached.words().iter().zip(self.cave.coins.words());
        for (listed, (reached, coins)) in self.listed.words_mut().iter_mut().zip(coins) {
            *listed = reached & coins;
        }
        for cell in self.cave.neighbours(self.aim).chain([ENTRANCE]) {
            _ = self.listed.set(cell, self.reached.get(cell));
        }
    }

    fn prune(&mut self, room: Room<'_>) -> Result<(), NoRoom> {
        let cave = self.cave.view();
        let mut leave_out = |cell| {
            _ = self.listed.set(cell, false);
            _ = self.left_out.set(cell, true);
        };
        cuts::find(cave, room, &mut leave_out)?;
        if self.kill == Kill::Free {
            cave.neighbours(self.aim)
                .filter(|&cell| cell != ENTRANCE && !cave.coins.get(cell) && self.reached.get(cell))
                .for_each(leave_out);
        }
        Ok(())
    }
}
