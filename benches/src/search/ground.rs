//! What is searched: seeded caves and mazes, and maps.

use std::fmt;

use grelha_core::rand_core::Rng;
use grelha_core::search::Terrain;
use grelha_core::{Grid, Heading, Maze, Size, Topology, Word, mazes};

/// A terrain in the form that grelha takes.
#[derive(Clone, Debug)]
pub enum Map {
    /// Two planes of walls.
    Walls(Maze<Vec<Word>>),
    /// One plane of passable cells.
    Passable(Grid<Vec<Word>>),
}

impl Map {
    /// The view that searches take.
    pub fn terrain(&self) -> Terrain<'_> {
        match self {
            Self::Walls(maze) => maze.into(),
            Self::Passable(grid) => grid.into(),
        }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.terrain().size()
    }
}

/// How the walls of a torus are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cave {
    /// Each way is open with this probability.
    Open(f64),
    /// A perfect maze, from a depth-first backtracker.
    Perfect,
}

impl Cave {
    pub(crate) fn dig(self, size: Size, rng: &mut impl Rng) -> Map {
        let planes = [(); 2].map(|()| vec![0; size.words()]);
        let maze = match self {
            Self::Open(chance) => Maze::walled(size, Topology::Torus, planes)
                .map(|maze| open_at_random(maze, chance, rng)),
            Self::Perfect => {
                let scratch = &mut vec![0; mazes::perfect_words(size)];
                mazes::perfect(size, Topology::Torus, planes, scratch, rng)
            }
        };
        Map::Walls(maze.expect("the planes fit"))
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
pub(crate) fn below(count: usize, rng: &mut impl Rng) -> usize {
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
