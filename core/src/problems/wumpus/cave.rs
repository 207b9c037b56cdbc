//! A maze on a torus, and what lies in it.

use core::fmt;
use core::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{Cell, Grid, GridRef, Heading, Maze, MazeRef, NoRoom, Outside, Size, Topology, Word};

/// Where the player comes in, and must leave.
pub const ENTRANCE: Cell = Cell::ORIGIN;

/// Which of the four cells round the Wumpus it can be killed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Aim {
    /// Those with no wall between.
    #[default]
    OpenWays,
    /// All of them.
    ThroughWalls,
}

/// A maze on a torus that holds coins and at most one Wumpus.
#[derive(Clone, Copy)]
pub struct Cave<S> {
    /// Always a torus.
    pub(super) maze: Maze<S>,
    /// The same size as the maze.
    pub(super) coins: Grid<S>,
    /// Inside the maze.
    pub(super) wumpus: Option<Cell>,
}

/// A cave that borrows its planes.
pub type CaveRef<'a> = Cave<&'a [Word]>;

/// A cave that borrows its planes and may change them.
pub type CaveMut<'a> = Cave<&'a mut [Word]>;

impl<S> Cave<S> {
    /// Its rows and columns.
    pub const fn size(&self) -> Size {
        self.maze.size()
    }

    /// Where the Wumpus stands, if there is one.
    pub const fn wumpus(&self) -> Option<Cell> {
        self.wumpus
    }

    /// Moves the Wumpus to `cell`, or takes it away.
    ///
    /// # Errors
    /// If the cell lies outside.
    pub fn set_wumpus(&mut self, cell: Option<Cell>) -> Result<(), Outside> {
        if let Some(cell) = cell {
            self.size().index(cell)?;
        }
        self.wumpus = cell;
        Ok(())
    }
}

impl<S: AsRef<[Word]>> Cave<S> {
    /// Borrows the cave.
    pub fn view(&self) -> CaveRef<'_> {
        Cave {
            maze: self.maze(),
            coins: self.coins(),
            wumpus: self.wumpus,
        }
    }

    /// Its walls.
    pub fn maze(&self) -> MazeRef<'_> {
        self.maze.view()
    }

    /// The cells that hold a coin.
    pub fn coins(&self) -> GridRef<'_> {
        self.coins.view()
    }

    /// The cells from which the Wumpus can be killed, whether or not they can be reached.
    ///
    /// Each comes once, and the Wumpus's own cell never, even on a torus with a side of 1 or 2.
    pub fn neighbours(&self, aim: Aim) -> impl Iterator<Item = Cell> + Clone + use<S> {
        let mut cells = [None; 4];
        if let Some(wumpus) = self.wumpus {
            for heading in Heading::ALL {
                let cell = match aim {
                    Aim::OpenWays => self.maze.step(wumpus, heading),
                    Aim::ThroughWalls => self.size().neighbour(wumpus, heading, Topology::Torus),
                };
                if cell != Some(wumpus) && !cells.contains(&cell) {
                    cells[heading as usize] = cell;
                }
            }
        }
        cells.into_iter().flatten()
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Cave<S> {
    /// An empty cave with every wall standing. Each of the three stores needs [`Size::words`] words.
    ///
    /// # Errors
    /// If a store is shorter than that.
    pub fn walled(size: Size, [west, north, coins]: [S; 3]) -> Result<Self, NoRoom> {
        Ok(Self {
            maze: Maze::walled(size, Topology::Torus, [west, north])?,
            coins: Grid::new(size, coins)?,
            wumpus: None,
        })
    }

    /// Borrows the cave to change it. Only the planes are shared: the view has its own Wumpus.
    pub fn view_mut(&mut self) -> CaveMut<'_> {
        Cave {
            maze: self.maze.view_mut(),
            coins: self.coins.view_mut(),
            wumpus: self.wumpus,
        }
    }

    /// Opens or walls the way out of `cell`, for the cells on both sides.
    ///
    /// # Errors
    /// If `cell` lies outside.
    pub fn set_open(&mut self, cell: Cell, heading: Heading, open: bool) -> Result<(), Outside> {
        self.maze.set_open(cell, heading, open)
    }

    /// Puts a coin in `cell`, or takes it away.
    ///
    /// # Errors
    /// If `cell` lies outside.
    pub fn set_coin(&mut self, cell: Cell, coin: bool) -> Result<(), Outside> {
        self.coins.set(cell, coin)
    }
}

impl<S: AsRef<[Word]>, T: AsRef<[Word]>> PartialEq<Cave<T>> for Cave<S> {
    fn eq(&self, other: &Cave<T>) -> bool {
        self.wumpus == other.wumpus && self.maze == other.maze && self.coins == other.coins
    }
}

impl<S: AsRef<[Word]>> Eq for Cave<S> {}

impl<S: AsRef<[Word]>> Hash for Cave<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.maze, &self.coins, self.wumpus).hash(state);
    }
}

impl<S: AsRef<[Word]>> fmt::Debug for Cave<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?}\ncoins: {:?}\nWumpus: {:?}",
            self.maze, self.coins, self.wumpus
        )
    }
}
