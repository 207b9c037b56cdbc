//! The planner and the explorer, against plain twins.

mod explorer;
mod messages;
mod plain;
mod planner;

use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use super::*;
use crate::samples::{random_cell, random_maze, seeded};
use crate::{Cell, Col, Heading, Maze, Row, Size, Topology, Word, mazes};

type Walls = Maze<Vec<Word>>;

const fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

/// A maze and its ends.
#[derive(Clone, Debug)]
struct Course {
    maze: Walls,
    start: Cell,
    goals: Vec<Cell>,
}

impl Course {
    fn contest(rows: u32, cols: u32, seed: u64) -> Self {
        let size = Size::new(rows, cols).unwrap();
        let stores = [vec![0; size.words()], vec![0; size.words()]];
        let scratch = &mut vec![0; mazes::perfect_words(size)];
        let middle = |side: u32| [(side - 1) / 2, side / 2];
        Self {
            maze: contest_maze(size, stores, scratch, &mut seeded(seed)).unwrap(),
            start: at(rows - 1, 0),
            goals: (middle(rows).map(|row| middle(cols).map(|col| at(row, col)))).concat(),
        }
    }

    /// From mostly walls to none, with the ends anywhere.
    fn random(seed: u64) -> Self {
        let rng = &mut seeded(seed);
        let [rows, cols] = [(); 2].map(|()| 1 + rng.next_u32() % 11);
        if seed.is_multiple_of(5) {
            return Self::contest(rows, cols, seed);
        }
        let size = Size::new(rows, cols).unwrap();
        let open = [0.55, 0.7, 0.85, 1.0][rng.next_u32() as usize % 4];
        Self {
            maze: random_maze(size, Topology::Bounded, open, rng),
            start: random_cell(size, rng),
            goals: (0..=seed % 3).map(|_| random_cell(size, rng)).collect(),
        }
    }

    /// Panics unless `moves` lead through open ways to a goal, and meet none before.
    fn check(&self, moves: &[Heading]) {
        let end = moves.iter().fold(self.start, |cell, &way| {
            assert!(!self.goals.contains(&cell), "{self:?}");
            self.maze.step(cell, way).expect("a wall")
        });
        assert!(self.goals.contains(&end), "{self:?}");
    }
}

/// The default times, or lists that rise and fall at will, with turns that are free or dear.
fn random_times(seed: u64) -> Times {
    let rng = &mut seeded(!seed);
    let Some(&limit) = [3, 20, 300, 65_535].get(rng.next_u32() as usize % 5) else {
        return Times::DEFAULT;
    };
    let mut list = || {
        let count = [1, 2, 4, 32][rng.next_u32() as usize % 4];
        Vec::from_iter((0..count).map(|_| 1 + (rng.next_u32() % limit) as u16))
    };
    let (straight, diagonal) = (list(), list());
    let mut turn = || [0, rng.next_u32() % limit, limit][rng.next_u32() as usize % 3] as u16;
    Times::new(&straight, &diagonal, turn(), turn()).unwrap()
}

#[test]
fn a_contest_maze_keeps_the_rules() {
    for seed in 0..40 {
        let side = [16, 32, 3, 4, 7][seed as usize % 5];
        let Course {
            maze,
            start,
            mut goals,
        } = Course::contest(side, side, seed);
        goals.sort();
        goals.dedup();
        let exits =
            |cell| Vec::from_iter(Heading::ALL.iter().filter_map(|&way| maze.step(cell, way)));
        assert_eq!(exits(start), [at(side - 2, 0)]);
        let doors = goals.iter().flat_map(|&goal| exits(goal));
        assert_eq!(doors.filter(|cell| !goals.contains(cell)).count(), 1);
        assert!(
            plain::distances(&maze, &[start])
                .iter()
                .all(Option::is_some)
        );
        let round = |cell| {
            Heading::ALL
                .iter()
                .try_fold(cell, |cell, &way| maze.step(cell, way))
        };
        let bare_posts = maze.size().cells().filter_map(round).count();
        assert_eq!(bare_posts, usize::from(side % 2 == 0));
    }
}
