//! Cells with walls between them, as two bit planes.
//!
//! A cell owns the way to its west and the way to its north. Its other two belong to its
//! neighbours, so no wall is stored twice:
//!
//! ```text
//!               north[r][c]
//!              +-----------+
//!   west[r][c] |   (r,c)   | west[r][c+1]
//!              +-----------+
//!              north[r+1][c]
//! ```

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::{
    Cell, Col, Grid, GridRef, Heading, NoRoom, Outside, Row, Size, SizeMismatch, Topology, Word,
};

impl Heading {
    /// The plane, and the cell of it, that hold the way from `cell` to `next`, its neighbour this way.
    #[inline(always)]
    pub(crate) fn way<P>(self, [west, north]: [P; 2], cell: Cell, next: Cell) -> (P, Cell) {
        match self {
            Self::North => (north, cell),
            Self::East => (west, next),
            Self::South => (north, next),
            Self::West => (west, cell),
        }
    }
}

/// A maze of thin walls, bounded or on a torus.
///
/// ```
/// use grelha_core::{Cell, Col, Heading, Maze, Row, Size, Topology};
///
/// const SIZE: Size = Size::of::<16, 16>();
/// let mut maze = Maze::open(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2])?;
/// maze.set_open(Cell::ORIGIN, Heading::East, false)?;
/// assert!(!maze.is_open(Cell::new(Row(0), Col(1)), Heading::West));
/// assert_eq!(maze.step(Cell::ORIGIN, Heading::South), Some(Cell::new(Row(1), Col(0))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Maze<S> {
    /// The same size as `north`. In a bounded maze, column 0 is ignored.
    pub(super) west: Grid<S>,
    /// In a bounded maze, row 0 is ignored.
    pub(super) north: Grid<S>,
    pub(super) topology: Topology,
}

/// A maze that borrows its planes.
pub type MazeRef<'a> = Maze<&'a [Word]>;

/// A maze that borrows its planes and may change them.
pub type MazeMut<'a> = Maze<&'a mut [Word]>;

impl<S> Maze<S> {
    /// A maze from its planes. A set cell means that the way to its west, or north, is open.
    ///
    /// A bounded maze is walled all round, whatever the planes say.
    ///
    /// # Errors
    /// If the planes differ in size.
    pub fn from_planes(
        west: Grid<S>,
        north: Grid<S>,
        topology: Topology,
    ) -> Result<Self, SizeMismatch> {
        if west.size() == north.size() {
            Ok(Self {
                west,
                north,
                topology,
            })
        } else {
            Err(SizeMismatch)
        }
    }

    /// Its rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.west.size()
    }

    /// Whether it wraps.
    #[inline]
    pub const fn topology(&self) -> Topology {
        self.topology
    }

    /// Gives the two stores back: west, then north.
    pub fn into_storage(self) -> [S; 2] {
        [self.west.storage, self.north.storage]
    }
}

impl<S: AsRef<[Word]>> Maze<S> {
    /// Borrows the maze.
    #[inline]
    pub fn view(&self) -> MazeRef<'_> {
        Maze {
            west: self.west(),
            north: self.north(),
            topology: self.topology,
        }
    }

    /// The plane of ways to the west. In a bounded maze, column 0 means nothing.
    #[inline]
    pub fn west(&self) -> GridRef<'_> {
        self.west.view()
    }

    /// The plane of ways to the north. In a bounded maze, row 0 means nothing.
    #[inline]
    pub fn north(&self) -> GridRef<'_> {
        self.north.view()
    }

    /// The words of the west and north planes, each laid out as [`Grid::words`] says.
    #[inline]
    pub fn words(&self) -> [&[Word]; 2] {
        [self.west.words(), self.north.words()]
    }

    /// Where one move from `cell` leads, or `None` if a wall is in the way or `cell` is outside.
    #[inline]
    pub fn step(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        let next = self.size().neighbour(cell, heading, self.topology)?;
        let (plane, owner) = heading.way([&self.west, &self.north], cell, next);
        plane.get(owner).then_some(next)
    }

    /// Whether one can leave `cell` that way.
    #[inline]
    pub fn is_open(&self, cell: Cell, heading: Heading) -> bool {
        self.step(cell, heading).is_some()
    }

    /// The words of both planes, without the bits that a bounded maze ignores.
    fn ways(&self) -> impl Iterator<Item = Word> {
        let (stride, is_bounded) = (self.size().row_words(), self.topology == Topology::Bounded);
        let [west, north] = self.words();
        let west = (west.iter().zip((0..stride).cycle()))
            .map(move |(ways, word)| ways & !Word::from(is_bounded && word == 0));
        west.chain(north.iter().copied().skip(stride * usize::from(is_bounded)))
    }
}

impl<'a> MazeRef<'a> {
    /// The west and north planes, for as long as they are borrowed.
    #[inline]
    pub(crate) fn into_planes(self) -> [GridRef<'a>; 2] {
        [self.west, self.north]
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Maze<S> {
    /// A maze with every wall standing. Each of the two stores needs [`Size::words`] words.
    ///
    /// # Errors
    /// If a store is shorter than that.
    pub fn walled(size: Size, topology: Topology, [west, north]: [S; 2]) -> Result<Self, NoRoom> {
        Ok(Self {
            west: Grid::new(size, west)?,
            north: Grid::new(size, north)?,
            topology,
        })
    }

    /// A maze with no inner wall. Each of the two stores needs [`Size::words`] words.
    ///
    /// # Errors
    /// If a store is shorter than that.
    pub fn open(size: Size, topology: Topology, storage: [S; 2]) -> Result<Self, NoRoom> {
        let mut maze = Self::walled(size, topology, storage)?;
        maze.west.invert();
        maze.north.invert();
        Ok(maze)
    }

    /// Borrows the maze to change it.
    #[inline]
    pub fn view_mut(&mut self) -> MazeMut<'_> {
        Maze {
            west: self.west.view_mut(),
            north: self.north.view_mut(),
            topology: self.topology,
        }
    }

    /// Opens or walls the way out of `cell`, for the cells on both sides.
    ///
    /// The outer wall of a bounded maze stays as it is.
    ///
    /// # Errors
    /// If `cell` lies outside.
    #[inline]
    pub fn set_open(&mut self, cell: Cell, heading: Heading, open: bool) -> Result<(), Outside> {
        self.size().index(cell)?;
        let Some(next) = self.size().neighbour(cell, heading, self.topology) else {
            return Ok(());
        };
        let (plane, owner) = heading.way([&mut self.west, &mut self.north], cell, next);
        plane.set(owner, open)
    }
}

/// Mazes are equal if they have the same size, topology and open ways.
impl<S: AsRef<[Word]>, T: AsRef<[Word]>> PartialEq<Maze<T>> for Maze<S> {
    fn eq(&self, other: &Maze<T>) -> bool {
        (self.size(), self.topology) == (other.size(), other.topology)
            && self.ways().eq(other.ways())
    }
}

impl<S: AsRef<[Word]>> Eq for Maze<S> {}

impl<S: AsRef<[Word]>> Hash for Maze<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size(), self.topology).hash(state);
        self.ways().for_each(|ways| ways.hash(state));
    }
}

/// Draws the maze with `+` posts.
impl<S: AsRef<[Word]>> fmt::Debug for Maze<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        let cells = |row| (0..size.cols()).map(move |col| Cell::new(Row(row), Col(col)));
        let mark = |cell, heading, open, wall| {
            if self.is_open(cell, heading) {
                open
            } else {
                wall
            }
        };
        write!(f, "{size} maze, {:?}\n+", self.topology)?;
        cells(0).try_for_each(|cell| f.write_str(mark(cell, Heading::North, "  +", "--+")))?;
        for row in 0..size.rows() {
            f.write_str(mark(
                Cell::new(Row(row), Col(0)),
                Heading::West,
                "\n ",
                "\n|",
            ))?;
            cells(row).try_for_each(|cell| f.write_str(mark(cell, Heading::East, "   ", "  |")))?;
            f.write_str("\n+")?;
            cells(row)
                .try_for_each(|cell| f.write_str(mark(cell, Heading::South, "  +", "--+")))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::format;

    use super::*;

    fn drawn(topology: Topology) -> std::string::String {
        let mut maze = Maze::walled(Size::of::<2, 2>(), topology, [[0; 2]; 2]).unwrap();
        maze.set_open(Cell::ORIGIN, Heading::South, true).unwrap();
        maze.set_open(Cell::new(Row(1), Col(1)), Heading::East, true)
            .unwrap();
        format!("{maze:?}")
    }

    #[test]
    fn only_a_torus_opens_its_outer_wall() {
        let top = "+--+--+\n|  |  |\n+  +--+";
        assert_eq!(
            drawn(Topology::Torus),
            format!("2 by 2 maze, Torus\n{top}\n   |   \n+--+--+")
        );
        assert_eq!(
            drawn(Topology::Bounded),
            format!("2 by 2 maze, Bounded\n{top}\n|  |  |\n+--+--+")
        );
    }
}
