//! What is searched: seeded caves and mazes, and maps.

use std::fmt;

use grelha_core::rand_core::Rng;
use grelha_core::{Cell, Grid, Heading, Maze, Size, Topology, Word, mazes};

/// A terrain in the form that grelha takes.
#[derive(Clone, Debug)]
pub enum Ground {
    /// Two planes of walls.
    Walls(Maze<Vec<Word>>),
    /// One plane of passable cells.
    Passable(Grid<Vec<Word>>),
}

impl Ground {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        match self {
            Self::Walls(maze) => maze.size(),
            Self::Passable(grid) => grid.size(),
        }
    }

    pub(super) fn topology(&self) -> Topology {
        match self {
            Self::Walls(maze) => maze.topology(),
            Self::Passable(_) => Topology::Bounded,
        }
    }

    pub(super) fn step(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        match self {
            Self::Walls(maze) => maze.step(cell, heading),
            Self::Passable(grid) => (grid.size().neighbour(cell, heading, Topology::Bounded))
                .filter(|&next| grid.get(cell) && grid.get(next)),
        }
    }
}

/// How the walls of a torus are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cave {
    /// Each way is open with this probability.
    Open(f64),
    /// A perfect maze, from a depth-first backtracker.
    Perfect,
}

impl Cave {
    pub(super) fn dig(self, size: Size, rng: &mut impl Rng) -> Ground {
        let planes = [(); 2].map(|()| vec![0; size.words()]);
        let maze = match self {
            Self::Open(chance) => Maze::walled(size, Topology::Torus, planes)
                .map(|maze| open_at_random(maze, chance, rng)),
            Self::Perfect => {
                let scratch = &mut vec![0; mazes::perfect_words(size)];
                mazes::perfect(size, Topology::Torus, planes, scratch, rng)
            }
        };
        Ground::Walls(maze.expect("the planes fit"))
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(chance) => write!(f, "{chance:?}"),
            Self::Perfect => f.write_str("perfect"),
        }
    }
}

/// A number below `count`.
pub(super) fn below(count: usize, rng: &mut impl Rng) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}

fn open_at_random(mut maze: Maze<Vec<Word>>, chance: f64, rng: &mut impl Rng) -> Maze<Vec<Word>> {
    for cell in maze.size().cells() {
        for heading in [Heading::West, Heading::North] {
            let open = f64::from(rng.next_u32()) < chance * 2f64.powi(32);
            maze.set_open(cell, heading, open).expect("it is inside");
        }
    }
    maze
}
