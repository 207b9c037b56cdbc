//! Random mazes in the manner of a contest. As with every generator, the order of the draws is fixed.

use rand_core::Rng;

use crate::problems::mazes::{dig, pick};
use crate::{Cell, Col, Heading, Maze, NoRoom, Row, Size, Topology, Word};

/// One wall is tried for so many cells. Removing it makes a loop, and so a choice of routes.
const CELLS_A_LOOP: usize = 16;

/// A maze as contests have them: long straights, staircases and a few loops, a wall at every post
/// but the middle one, a start at the bottom left that opens north, and a centre with one door.
///
/// A maze with a side under 3 has no such start or centre. Each store needs [`Size::words`] words.
///
/// # Errors
/// If a store is shorter than that, or `scratch` is shorter than
/// [`perfect_words`](crate::mazes::perfect_words).
pub fn contest_maze<S: AsRef<[Word]> + AsMut<[Word]>>(
    size: Size,
    stores: [S; 2],
    scratch: &mut [Word],
    rng: &mut impl Rng,
) -> Result<Maze<S>, NoRoom> {
    let mut maze = Maze::walled(size, Topology::Bounded, stores)?;
    let (rows, cols) = (size.rows(), size.cols());
    let has_centre = rows.min(cols) >= 3;
    let start = Cell::new(Row(rows - 1), Col(0));
    let is_middle = |at: u32, side: u32| at == (side - 1) / 2 || at == side / 2;
    let is_centre = |cell: Cell| is_middle(cell.row.0, rows) && is_middle(cell.col.0, cols);
    let is_free = |cell| !(has_centre && (cell == start || is_centre(cell)));

    let (mut corridor, mut door) = (Corridor::default(), None);
    let origin = Cell::new(Row(rows.saturating_sub(2)), Col(0));
    dig(&mut maze, origin, scratch, |maze, here, dug| {
        // The door is where the digging last came by, which makes for a long way in.
        let inwards = |&way: &Heading| {
            size.neighbour(here, way, Topology::Bounded)
                .is_some_and(is_centre)
        };
        let choice = corridor.choose(maze, here, rng, |next| is_free(next) && !dug.get(next));
        if let Some(way) = Heading::ALL.into_iter().find(inwards)
            && (choice.is_some() || door.is_none())
        {
            door = Some((here, way));
        }
        choice
    })?;
    for _ in 0..size.area() / CELLS_A_LOOP {
        let cell = Cell::new(Row(below(rows, rng)), Col(below(cols, rng)));
        let suits = |way, next| is_free(cell) && is_free(next) && is_spare(&maze, cell, way, next);
        if let Some((way, _)) = pick(&maze, cell, rng, suits) {
            _ = maze.set_open(cell, way, true);
        }
    }
    if has_centre && let Some((porch, way)) = door {
        _ = maze.set_open(start, Heading::North, true);
        for cell in size.cells().filter(|&cell| is_centre(cell)) {
            for way in [Heading::East, Heading::South] {
                let is_inside = size
                    .neighbour(cell, way, Topology::Bounded)
                    .is_some_and(is_centre);
                _ = maze.set_open(cell, way, is_inside);
            }
        }
        _ = maze.set_open(porch, way, true);
    }
    Ok(maze)
}

/// Digs by repeating two moves: the same two for a straight, and different ones for a staircase.
#[derive(Default)]
struct Corridor {
    moves: [Heading; 2],
    left: u32,
}

impl Corridor {
    fn choose<S>(
        &mut self,
        maze: &Maze<S>,
        here: Cell,
        rng: &mut impl Rng,
        suits: impl Fn(Cell) -> bool,
    ) -> Option<(Heading, Cell)> {
        let [due, last] = self.moves;
        let onward = |way, next| way == due && suits(next);
        if self.left > 0
            && let Some(choice) = pick(maze, here, rng, onward)
        {
            (self.moves, self.left) = ([last, due], self.left - 1);
            return Some(choice);
        }
        let (way, next) = pick(maze, here, rng, |_, next| suits(next))?;
        let size = maze.size();
        let (second, longest) = match below(6, rng) {
            0 | 1 => (way, size.rows().max(size.cols())),
            2 => (way.left(), 12),
            3 => (way.right(), 12),
            _ => (way, 0),
        };
        (self.moves, self.left) = ([second, way], below(longest, rng));
        Some((way, next))
    }
}

/// Whether a wall stands between `cell` and `next`, and each of its posts has another.
fn is_spare<S: AsRef<[Word]>>(maze: &Maze<S>, cell: Cell, way: Heading, next: Cell) -> bool {
    let is_lone = |side| {
        let round = maze
            .step(cell, side)
            .is_some_and(|aside| maze.is_open(aside, way));
        round && maze.is_open(next, side)
    };
    !(maze.is_open(cell, way) || is_lone(way.left()) || is_lone(way.right()))
}

fn below(limit: u32, rng: &mut impl Rng) -> u32 {
    ((u64::from(rng.next_u32()) * u64::from(limit)) >> 32) as u32
}
