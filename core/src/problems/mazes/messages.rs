//! What a maze solver is asked, and what it replies.

use serde::{Deserialize, Serialize};

use crate::search::Terrain;
use crate::wire::{Contradiction, List, Message, Plane, Problem};
use crate::{Cell, Grid, Heading, Maze, Size, SolveError, Topology, Word};

/// The `maze` problem.
#[derive(Clone, Copy, Debug)]
pub struct Mazes;

impl Problem for Mazes {
    const NAME: &'static str = "maze";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer<'a>;
}

/// A map or a maze, and what to find in it. Nothing wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request<'a> {
    /// Where one may go.
    #[serde(borrow)]
    pub ground: Ground<'a>,
    /// What to find.
    #[serde(borrow)]
    pub task: Task<'a>,
}

/// Where one may go, as it travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ground<'a> {
    /// A map: the cells on which one may stand.
    Passable(#[serde(borrow)] Plane<'a>),
    /// A maze of thin walls. Its outer wall stands, whatever the planes say.
    Walls {
        /// The cells whose way to the west is open.
        #[serde(borrow)]
        west: Plane<'a>,
        /// The cells whose way to the north is open.
        #[serde(borrow)]
        north: Plane<'a>,
    },
}

/// What a [`Request`] asks for. Every cell that it names is inside the ground, but may be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Task<'a> {
    /// An [`Answer::Route`].
    Route {
        /// Where it starts.
        from: Cell,
        /// The cells at which it may end: at least one.
        #[serde(borrow)]
        goals: List<'a, Cell>,
    },
    /// The [`Answer::Distances`] of these pairs.
    Distances(#[serde(borrow)] List<'a, [Cell; 2]>),
}

/// The reply to a [`Request`], of the kind that its [`Task`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Answer<'a> {
    /// The moves of any shortest route to a nearest goal, or `None` if none can be reached.
    Route(#[serde(borrow)] Option<List<'a, Heading>>),
    /// The fewest moves between the cells of each pair, or `None` where there is no route.
    Distances(#[serde(borrow)] List<'a, Option<u32>>),
}

/// A [`Ground`] copied into words, where it can be searched.
#[derive(Clone, Copy, Debug)]
pub enum Layout<S: AsRef<[Word]>> {
    /// The cells on which one may stand.
    Passable(Grid<S>),
    /// A bounded maze.
    Walls(Maze<S>),
}

impl<S: AsRef<[Word]>> Layout<S> {
    /// What a search takes.
    pub fn terrain(&self) -> Terrain<'_> {
        match self {
            Self::Passable(grid) => grid.into(),
            Self::Walls(maze) => maze.into(),
        }
    }
}

const UNEVEN: Contradiction = Contradiction("the maze's planes differ in size");

impl Ground<'_> {
    /// Its rows and columns.
    pub const fn size(&self) -> Size {
        match self {
            Self::Passable(plane) | Self::Walls { west: plane, .. } => plane.size(),
        }
    }

    /// The words that [`Ground::unpack`] needs.
    pub const fn words(&self) -> usize {
        match self {
            Self::Passable(_) => self.size().words(),
            Self::Walls { .. } => 2 * self.size().words(),
        }
    }

    /// Copies the ground into `words`.
    ///
    /// # Errors
    /// If they are fewer than [`Ground::words`], or the planes differ in size.
    pub fn unpack<'w>(&self, words: &'w mut [Word]) -> Result<Layout<&'w mut [Word]>, SolveError> {
        match self {
            Self::Passable(plane) => Ok(Layout::Passable(plane.unpack(words)?)),
            Self::Walls { west, north } if west.size() == north.size() => {
                let (first, second) = words
                    .split_at_mut_checked(self.size().words())
                    .ok_or(crate::NoRoom)?;
                let (west, north) = (west.unpack(first)?, north.unpack(second)?);
                let maze = Maze::from_planes(west, north, Topology::Bounded);
                Ok(Layout::Walls(maze.map_err(|_| UNEVEN)?))
            }
            Self::Walls { .. } => Err(UNEVEN.into()),
        }
    }

    /// Whether one may stand on `cell`.
    #[inline]
    pub fn is_passable(&self, cell: Cell) -> bool {
        match self {
            Self::Passable(plane) => plane.get(cell),
            Self::Walls { .. } => self.size().contains(cell),
        }
    }

    /// Where one move from `cell` leads, or `None` if the way is barred or `cell` is outside.
    #[inline]
    pub fn step(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        let next = self.size().neighbour(cell, heading, Topology::Bounded)?;
        let open = match (self, heading) {
            (Self::Passable(plane), _) => plane.get(cell) && plane.get(next),
            (Self::Walls { north, .. }, Heading::North) => north.get(cell),
            (Self::Walls { west, .. }, Heading::East) => west.get(next),
            (Self::Walls { north, .. }, Heading::South) => north.get(next),
            (Self::Walls { west, .. }, Heading::West) => west.get(cell),
        };
        open.then_some(next)
    }
}

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let size = self.ground.size();
        if matches!(self.ground, Ground::Walls { north, .. } if north.size() != size) {
            return Err(UNEVEN);
        }
        let inside = |cell| size.contains(cell);
        let fault = match self.task {
            Task::Route { goals, .. } if goals.is_empty() => "there is no goal",
            Task::Route { from, goals } if inside(from) && goals.iter().all(inside) => {
                return Ok(());
            }
            Task::Distances(pairs) if pairs.iter().flatten().all(inside) => return Ok(()),
            _ => "an end is outside the maze",
        };
        Err(Contradiction(fault))
    }
}

/// An answer can be wrong for its request, but has no two fields that could disagree.
impl<'a> Message<'a> for Answer<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        Ok(())
    }
}
