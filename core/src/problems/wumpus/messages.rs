//! What a wumpus solver is asked, and what it replies.

use serde::{Deserialize, Serialize};

use super::{Aim, Cave, CaveRef, Kill, Listing, Position};
use crate::wire::{Contradiction, Item, List, Message, Plane, Problem, Sink};
use crate::{Cell, Heading, Maze, NoRoom, Size, SolveError, Topology, Word};

/// The `wumpus` problem.
#[derive(Clone, Copy, Debug)]
pub struct Wumpus;

impl Problem for Wumpus {
    const NAME: &'static str = "wumpus";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer<'a>;
}

/// A cave, and what to find out about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request<'a> {
    /// The cells whose way to the west is open.
    #[serde(borrow)]
    pub west: Plane<'a>,
    /// The cells whose way to the north is open.
    #[serde(borrow)]
    pub north: Plane<'a>,
    /// The cells that hold a coin.
    #[serde(borrow)]
    pub coins: Plane<'a>,
    /// Where the Wumpus stands, if there is one.
    pub wumpus: Option<Cell>,
    /// Where it can be killed from.
    pub aim: Aim,
    /// What to find out.
    pub task: Task,
}

/// What a [`Request`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Task {
    /// A [`Chart`].
    Chart(Listing),
    /// A [`Score`].
    Score {
        /// The milliseconds after which the best walk so far will do.
        time_limit_ms: u64,
    },
    /// Nothing: the cave is only to be drawn, so no matrix is worth waiting for.
    Picture,
}

impl<'a> Request<'a> {
    /// A request about a copy of `cave`, kept in `sink`.
    ///
    /// # Errors
    /// If the sink runs out of room.
    pub fn pack(
        cave: CaveRef<'_>,
        aim: Aim,
        task: Task,
        mut sink: impl Sink<'a>,
    ) -> Result<Self, NoRoom> {
        Ok(Self {
            west: Plane::pack(cave.maze.west(), &mut sink)?,
            north: Plane::pack(cave.maze.north(), &mut sink)?,
            coins: Plane::pack(cave.coins, &mut sink)?,
            wumpus: cave.wumpus,
            aim,
            task,
        })
    }

    /// The rows and columns of the cave.
    pub const fn size(&self) -> Size {
        self.west.size()
    }

    /// Copies the cave into three stores of [`Size::words`] words each.
    ///
    /// # Errors
    /// If a store is shorter than that, or the request contradicts itself.
    pub fn unpack<S: AsRef<[Word]> + AsMut<[Word]>>(
        &self,
        [west, north, coins]: [S; 3],
    ) -> Result<Cave<S>, SolveError> {
        self.check()?;
        let (west, north) = (self.west.unpack(west)?, self.north.unpack(north)?);
        Ok(Cave {
            maze: Maze::from_planes(west, north, Topology::Torus).map_err(|_| UNEVEN)?,
            coins: self.coins.unpack(coins)?,
            wumpus: self.wumpus,
        })
    }
}

const UNEVEN: Contradiction = Contradiction("the cave's planes differ in size");

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let size = self.size();
        if self.north.size() != size || self.coins.size() != size {
            Err(UNEVEN)
        } else if self.wumpus.is_some_and(|cell| !size.contains(cell)) {
            Err(Contradiction("the Wumpus is outside the cave"))
        } else {
            Ok(())
        }
    }
}

/// The reply to a [`Request`], of the kind that its [`Task`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Answer<'a> {
    /// The reply to [`Task::Chart`].
    Chart(#[serde(borrow)] Chart<'a>),
    /// The reply to [`Task::Score`].
    Score(#[serde(borrow)] Score<'a>),
    /// The reply to [`Task::Picture`].
    Picture,
}

/// The interesting positions of a cave and the distances between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chart<'a> {
    /// The positions listed, row after row, so the entrance comes first.
    #[serde(borrow)]
    pub positions: List<'a, Position>,
    /// The positions that [`Listing::Pruned`] left out, row after row.
    #[serde(borrow)]
    pub left_out: List<'a, Position>,
    /// What killing the Wumpus takes.
    pub kill: Kill,
    /// The moves from the first position to each, then from the second, and so on.
    #[serde(borrow)]
    pub distances: List<'a, u32>,
}

impl Item for Position {}

/// The best walk found, and how good a walk can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score<'a> {
    /// What the walk scores.
    pub points: i64,
    /// What no walk can beat. The walk is proved the best if this equals `points`.
    pub bound: i64,
    /// The moves, from the entrance and back to it.
    #[serde(borrow)]
    pub walk: List<'a, Heading>,
}

impl<'a> Message<'a> for Answer<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let fault = match self {
            Self::Chart(chart) if chart.positions.is_empty() => "not even the entrance is listed",
            Self::Chart(chart)
                if chart.positions.len().checked_pow(2) != Some(chart.distances.len()) =>
            {
                "there is not one distance for each pair of positions"
            }
            Self::Score(score) if score.points > score.bound => "the score is above its own bound",
            _ => return Ok(()),
        };
        Err(Contradiction(fault))
    }
}
