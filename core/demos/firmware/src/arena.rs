//! A contest maze with a mouse in it, in place of a real one's sensors and motors.

use grelha_core::{Cell, Col, Heading, Maze, Row, Size, Word, mazes, mouse};

use crate::{Fault, seeded};

const LARGEST: Size = Size::of::<32, 32>();

/// The maze, and where the mouse is.
pub struct Arena {
    /// The truth, which the mouse is not shown.
    pub maze: Maze<[Word; LARGEST.words()]>,
    /// The cell that it stands in.
    pub here: Cell,
    /// The way that it last moved.
    pub facing: Heading,
    /// How many moves it has made.
    pub moves: u32,
}

impl Arena {
    /// The maze of `grelha gen mouse --seed`, with the mouse at the start.
    pub fn new(size: Size, seed: u64) -> Result<Self, Fault> {
        let (stores, scratch) = (
            [[0; LARGEST.words()]; 2],
            &mut [0; mazes::perfect_words(LARGEST)],
        );
        Ok(Self {
            maze: mouse::contest_maze(size, stores, scratch, &mut seeded(seed))?,
            here: Cell::new(Row(size.rows() - 1), Col(0)),
            facing: Heading::North,
            moves: 0,
        })
    }

    /// The four goals.
    pub fn centre(&self) -> [Cell; 4] {
        let (row, col) = (self.maze.size().rows() / 2, self.maze.size().cols() / 2);
        [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| Cell::new(Row(row - up), Col(col - left)))
    }

    /// Whether a wall stands on that side of the mouse.
    pub fn senses_wall(&self, side: Heading) -> bool {
        !self.maze.is_open(self.here, side)
    }

    /// Moves the mouse one cell.
    pub fn drive(&mut self, way: Heading) -> Result<(), Fault> {
        self.here = self
            .maze
            .step(self.here, way)
            .ok_or(Fault("the mouse hit a wall"))?;
        (self.facing, self.moves) = (way, self.moves + 1);
        Ok(())
    }
}
