//! Mazes of thin walls.

use grelha_core::{Maze, Size, Word};

use crate::arguments::{Arguments, Handle, Lent, call};
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_heading, grelha_topology, grelha_word};

/// A handle to a maze of thin walls. Its words are those of two grids, one after the other: the
/// cells that are open to the west, and then those that are open to the north.
#[repr(C)]
pub struct grelha_maze {
    opaque: [usize; 12],
}

type LentMaze = Maze<Lent<Word>>;

impl Handle for grelha_maze {
    type Value = LentMaze;
    const TAG: [u8; 4] = *b"maze";
}

impl<'call> Arguments<'call> {
    /// A maze to read.
    #[inline]
    pub(crate) fn maze(&mut self, maze: *const grelha_maze) -> Outcome<&'call LentMaze> {
        let maze = self.handle(maze)?;
        self.borrow(&both_planes(maze))?;
        Ok(maze)
    }

    /// A maze to change.
    #[inline]
    pub(crate) fn maze_mut(&mut self, maze: *mut grelha_maze) -> Outcome<&'call mut LentMaze> {
        let maze = self.handle_mut(maze)?;
        self.borrow_mut(&both_planes(maze))?;
        Ok(maze)
    }

    /// The two planes at the start of `words`, to write.
    #[inline]
    fn planes(&mut self, size: Size, words: Lent<Word>) -> Outcome<[Lent<Word>; 2]> {
        let [both, _] = words.split(2 * size.words())?;
        self.borrow_mut(&both)?;
        both.split(size.words())
    }
}

#[inline(always)]
fn both_planes(maze: &LentMaze) -> Lent<Word> {
    let [west, north] = maze.into_storage();
    west.followed_by(north)
}

/// Sets up a maze in `GRELHA_MAZE_WORDS(rows, cols)` words, with every inner way open or with none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_init(
    maze: *mut grelha_maze,
    rows: u32,
    cols: u32,
    topology: grelha_topology,
    is_open: bool,
    words: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(maze, |arguments| {
            let (size, topology) = (Size::new(rows, cols)?, values::topology(topology)?);
            let planes = arguments.planes(size, Lent::new(words, word_count))?;
            Ok(Maze::from_fn(size, topology, planes, |_, _| is_open)?)
        })
    })
}

/// Sets up the maze that `words` already hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_wrap(
    maze: *mut grelha_maze,
    rows: u32,
    cols: u32,
    topology: grelha_topology,
    words: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(maze, |arguments| {
            let (size, topology) = (Size::new(rows, cols)?, values::topology(topology)?);
            let planes = arguments.planes(size, Lent::new(words, word_count))?;
            Ok(Maze::from_words(size, topology, planes)?)
        })
    })
}

/// Opens or walls the way out of `cell`, for the cells on both sides. The outer wall of a bounded
/// maze stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_set_open(
    maze: *mut grelha_maze,
    cell: grelha_cell,
    heading: grelha_heading,
    is_open: bool,
) -> grelha_result {
    call(|arguments| {
        let maze = arguments.maze_mut(maze)?;
        Ok(maze.set_open(cell.into(), values::heading(heading)?, is_open)?)
    })
}

/// Gives the cell that one move from `cell` leads to, or `GRELHA_NONE` if a wall is in the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_step(
    maze: *const grelha_maze,
    cell: grelha_cell,
    heading: grelha_heading,
    next: *mut grelha_cell,
) -> grelha_result {
    call(|arguments| {
        let (maze, next) = (arguments.maze(maze)?, arguments.output(next)?);
        maze.size().index(cell.into())?;
        let step = maze.step(cell.into(), values::heading(heading)?);
        next.write(step.ok_or(GRELHA_NONE)?.into());
        Ok(())
    })
}
