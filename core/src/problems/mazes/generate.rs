//! Random mazes. The order of the draws is fixed: a generator in a given state makes the same maze
//! on every platform and in every release.

use rand_core::Rng;

use crate::machine::room::Room;
use crate::{Cell, Grid, GridMut, Heading, Maze, NoRoom, Size, Topology, Word};

/// The words of scratch that [`perfect`] needs: three bits a cell.
pub const fn perfect_words(size: Size) -> usize {
    size.words().saturating_mul(3)
}

/// A maze with exactly one route between any two cells, dug by a depth-first backtracker.
///
/// Each of the two stores needs [`Size::words`] words.
///
/// ```
/// use grelha_core::{Size, Topology, mazes, rand_core::SeedableRng};
///
/// const SIZE: Size = Size::of::<16, 16>();
/// let mut rng = rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(7);
/// let mut scratch = [0; mazes::perfect_words(SIZE)];
/// let stores = [[0; SIZE.words()]; 2];
/// let maze = mazes::perfect(SIZE, Topology::Bounded, stores, &mut scratch, &mut rng)?;
/// assert_eq!(maze.west().count() + maze.north().count(), SIZE.area() - 1);
/// # Ok::<(), grelha_core::NoRoom>(())
/// ```
///
/// # Errors
/// If a store is shorter than that, or `scratch` is shorter than [`perfect_words`].
pub fn perfect<S: AsRef<[Word]> + AsMut<[Word]>>(
    size: Size,
    topology: Topology,
    stores: [S; 2],
    scratch: &mut [Word],
    rng: &mut impl Rng,
) -> Result<Maze<S>, NoRoom> {
    let mut maze = Maze::walled(size, topology, stores)?;
    dig(&mut maze, Cell::ORIGIN, scratch, |maze, here, dug| {
        pick(maze, here, rng, |_, next| !dug.get(next))
    })?;
    Ok(maze)
}

/// Digs from `origin` wherever `choose` leads, and backs up where it gives nothing. It is shown the
/// cells that are dug, and must choose a neighbour that is not.
pub(crate) fn dig<S: AsRef<[Word]> + AsMut<[Word]>>(
    maze: &mut Maze<S>,
    origin: Cell,
    scratch: &mut [Word],
    mut choose: impl FnMut(&Maze<S>, Cell, &GridMut<'_>) -> Option<(Heading, Cell)>,
) -> Result<(), NoRoom> {
    let (size, mut room) = (maze.size(), Room::new(scratch));
    let mut plane = || Grid::new(size, room.take::<Word>(size.words())?);
    // The two bits of the way back from each cell stand in for a stack.
    let (mut dug, mut back_low, mut back_high) = (plane()?, plane()?, plane()?);

    // Every cell below comes from `neighbour`, so none of the writes can be outside.
    let mut here = origin;
    loop {
        _ = dug.set(here, true);
        if let Some((heading, next)) = choose(maze, here, &dug) {
            let back = heading.reverse() as u8;
            _ = maze.set_open(here, heading, true);
            _ = back_low.set(next, back & 1 != 0);
            _ = back_high.set(next, back & 2 != 0);
            here = next;
            continue;
        }
        let back = u8::from(back_low.get(here)) | u8::from(back_high.get(here)) << 1;
        match maze.step(here, Heading::from_quarters(back)) {
            Some(previous) if here != origin => here = previous,
            _ => return Ok(()),
        }
    }
}

/// Opens one more wall of every dead end, so that the maze has loops and many routes.
///
/// A wall shared with another dead end is preferred, since that cures two. Only where a bounded
/// maze is one cell wide do its two ends remain.
pub fn braid<S: AsRef<[Word]> + AsMut<[Word]>>(maze: &mut Maze<S>, rng: &mut impl Rng) {
    for cell in maze.size().cells() {
        if !is_dead_end(maze, cell) {
            continue;
        }
        let walled = |heading| !maze.is_open(cell, heading);
        let cures_two = |heading, next| walled(heading) && is_dead_end(maze, next);
        let choice = pick(maze, cell, rng, cures_two)
            .or_else(|| pick(maze, cell, rng, |heading, _| walled(heading)));
        if let Some((heading, _)) = choice {
            _ = maze.set_open(cell, heading, true);
        }
    }
}

fn is_dead_end<S: AsRef<[Word]>>(maze: &Maze<S>, cell: Cell) -> bool {
    let ways = Heading::ALL.into_iter();
    ways.filter(|&way| maze.is_open(cell, way)).count() == 1
}

/// A random one of the adjacent cells that `suits`. It takes one draw, or none if none suits.
pub(crate) fn pick<S>(
    maze: &Maze<S>,
    cell: Cell,
    rng: &mut impl Rng,
    suits: impl Fn(Heading, Cell) -> bool,
) -> Option<(Heading, Cell)> {
    let choices = Heading::ALL.map(|heading| {
        let next = maze.size().neighbour(cell, heading, maze.topology())?;
        suits(heading, next).then_some((heading, next))
    });
    let count = choices.iter().flatten().count() as u64;
    if count == 0 {
        return None;
    }
    let chosen = (u64::from(rng.next_u32()) * count) >> 32;
    choices.into_iter().flatten().nth(chosen as usize)
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::samples::{blank_grid, seeded, sizes};

    fn dug(size: Size, topology: Topology, seed: u64) -> Maze<Vec<Word>> {
        let stores = [vec![0; size.words()], vec![0; size.words()]];
        let mut scratch = vec![Word::MAX; perfect_words(size)];
        perfect(size, topology, stores, &mut scratch, &mut seeded(seed)).unwrap()
    }

    fn reached(maze: &Maze<Vec<Word>>) -> usize {
        let mut seen = blank_grid(maze.size());
        let mut stack = vec![Cell::ORIGIN];
        while let Some(cell) = stack.pop() {
            if !seen.get(cell) {
                seen.set(cell, true).unwrap();
                stack.extend(Heading::ALL.iter().filter_map(|&way| maze.step(cell, way)));
            }
        }
        seen.count()
    }

    #[test]
    fn a_perfect_maze_is_a_spanning_tree() {
        for (seed, size) in (0..).zip(sizes()) {
            for topology in [Topology::Bounded, Topology::Torus] {
                let maze = dug(size, topology, seed);
                let ways = maze.west().count() + maze.north().count();
                assert_eq!((reached(&maze), ways + 1), (size.area(), size.area()));
            }
        }
    }

    #[test]
    fn a_braided_maze_has_no_dead_end() {
        for (seed, size) in (0..).zip(sizes().filter(|size| size.rows().min(size.cols()) > 1)) {
            let mut maze = dug(size, Topology::Bounded, seed);
            braid(&mut maze, &mut seeded(seed));
            assert_eq!(reached(&maze), size.area());
            assert!(!size.cells().any(|cell| is_dead_end(&maze, cell)));
        }
    }

    #[test]
    fn too_little_scratch_is_no_room() {
        const SIZE: Size = Size::of::<4, 4>();
        let scratch = &mut [0; perfect_words(SIZE) - 1];
        let stores = [[0; SIZE.words()]; 2];
        let maze = perfect(SIZE, Topology::Bounded, stores, scratch, &mut seeded(0));
        assert_eq!(maze.err(), Some(NoRoom));
    }
}
