//! The fastest run, by Dijkstra's algorithm over whole legs.
//!
//! Each of the twelve steps through a cell has a label: the least time to a goal if a leg starts
//! with that step. Relaxing a leg at a time keeps the mouse's speed out of the state, so the memory
//! is the same for any table of times. The search goes backwards from the goals, so that the run
//! can be read forwards off the labels.

mod cursor;
mod dijkstra;
mod queue;
mod step;
mod ticks;

use core::iter;

pub(super) use cursor::Cursor;

use super::index::{beside, headings};
use super::{MouseError, Run, Times};
use crate::machine::room::Room;
use crate::{Cell, Col, Heading, Maze, NoRoom, Row, Size, Topology, Word};
use dijkstra::Dijkstra;
use queue::Tournament;
use step::{STEPS_A_CELL, Step};
use ticks::{Ticks, Width};

/// The words that [`fastest_run`] needs for any maze of this size.
///
/// That is about 27 bytes a cell while every run is sure to fit in 16 bits, as with the default
/// times up to 2,259 cells. Beyond that it is about 14 words a cell.
pub const fn fastest_words(size: Size, times: &Times) -> usize {
    let area = size.area();
    if times.are_within(area, Width::Narrow.never()) {
        words(area, Width::Narrow)
    } else {
        words(area, Width::Wide)
    }
}

/// A fastest run from `start` to any of `goals`, or `None` if walls cut them all off.
///
/// Fewer than [`fastest_words`] may do. With the words for the default times, up to that size, it finds any run that takes less than
/// 65,535 times the greatest common divisor of the times.
///
/// ```
/// use grelha_core::mouse::{self, Times};
/// use grelha_core::{Cell, Col, Maze, Row, Size, Topology};
///
/// const SIZE: Size = Size::of::<8, 8>();
/// let maze = Maze::open(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2])?;
/// let (start, goal) = (Cell::new(Row(7), Col(0)), Cell::new(Row(0), Col(7)));
/// let mut words = [0; mouse::fastest_words(SIZE, &Times::DEFAULT)];
/// let run = mouse::fastest_run(&maze, start, &[goal], &Times::DEFAULT, &mut words)?.unwrap();
/// assert_eq!(run.cost, 1080);
/// assert_eq!(mouse::legs(run.moves).next().unwrap().to_string(), "NE13");
/// # Ok::<(), mouse::MouseError>(())
/// ```
///
/// # Errors
/// If an end is outside the maze, the maze wraps, or `words` are too few.
pub fn fastest_run<'w, S: AsRef<[Word]>>(
    maze: &Maze<S>,
    start: Cell,
    goals: &[Cell],
    times: &'w Times,
    words: &'w mut [Word],
) -> Result<Option<Run<impl Iterator<Item = Heading> + Clone + use<'w, S>>>, MouseError> {
    if maze.topology() != Topology::Bounded {
        return Err(MouseError::Wraps);
    }
    let size = maze.size();
    for &end in goals.iter().chain([&start]) {
        size.index(end)?;
    }
    let cursor = plan(
        size,
        &|cell, way| maze.is_open(cell, way),
        start,
        goals,
        times,
        words,
    )?;
    Ok(cursor.map(|cursor| read(cursor, size, times, words)))
}

/// The run that [`plan`] left in `words`.
pub(super) fn read<'w>(
    mut cursor: Cursor,
    size: Size,
    times: &'w Times,
    words: &'w [Word],
) -> Run<impl Iterator<Item = Heading> + Clone + use<'w>> {
    let cols = size.cols() as usize;
    Run {
        cost: times.time(cursor.ticks(times)),
        moves: iter::from_fn(move || cursor.next(words, times, cols)),
    }
}

/// Plans in any bounded maze, whose ends are inside it.
#[inline(never)]
pub(super) fn plan(
    size: Size,
    is_open: &dyn Fn(Cell, Heading) -> bool,
    start: Cell,
    goals: &[Cell],
    times: &Times,
    scratch: &mut [Word],
) -> Result<Option<Cursor>, NoRoom> {
    let (area, cols) = (size.area(), size.cols() as usize);
    let is_sure = |width: Width| times.are_within(area, width.never());
    let width = match is_sure(Width::Narrow) || scratch.len() < words(area, Width::Wide) {
        true => Width::Narrow,
        false => Width::Wide,
    };
    let scratch = Room::new(scratch).filled(words(area, width), Word::MAX)?;
    let (words, nodes) = scratch
        .split_at_mut_checked(label_words(area, width))
        .ok_or(NoRoom)?;
    let mut search = Dijkstra {
        labels: Ticks { words, width },
        queue: Tournament::new(
            Ticks {
                words: nodes,
                width,
            },
            area,
        ),
        times,
        cols,
        has_overflowed: false,
    };
    let mut index = 0;
    for row in 0..size.rows() {
        for col in 0..size.cols() {
            let bit = |side| u8::from(is_open(Cell::new(Row(row), Col(col)), side)) << side as u8;
            search.enclose(index, headings().map(bit).sum());
            index += 1;
        }
    }
    let index = |cell| size.index(cell).unwrap_or_default();
    let is_goal = |cell| goals.iter().any(|&goal| index(goal) == cell);
    let is_one_move =
        |&way: &Heading| is_open(start, way) && is_goal(beside(index(start), way, cols));
    let (step, left) = if is_goal(index(start)) {
        (None, 0)
    } else if let Some(way) = headings().find(is_one_move) {
        (Some(Step::bending(0, way, 1)), 0)
    } else {
        goals.iter().for_each(|&goal| search.aim_at(index(goal)));
        match search.run(index(start)) {
            Some(step) => (Some(step), search.labels.get(step.label())),
            None if search.has_overflowed && !is_sure(width) => return Err(NoRoom),
            None => return Ok(None),
        }
    };
    Ok(Some(Cursor::new(step, left, width)))
}

/// The fewest words with which a plan can be tried.
pub(super) const fn fewest_words(size: Size) -> usize {
    words(size.area(), Width::Narrow)
}

const fn words(area: usize, width: Width) -> usize {
    label_words(area, width).saturating_add(width.words(Tournament::nodes(area)))
}

const fn label_words(area: usize, width: Width) -> usize {
    // Twelve labels fill whole words.
    area.saturating_mul(width.words(STEPS_A_CELL))
}
