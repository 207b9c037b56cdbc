//! From a request to its answer, in the caller's memory.

use super::messages::BAD_TIMES;
use super::{Advice, Aim, Answer, Explorer, MouseError, Request, Square, Wall, planner};
use crate::mazes::Ground;
use crate::wire::{List, ListWriter, Message, Sink};
use crate::{Cell, Heading, NoRoom, SolveError, Word};

/// The memory that [`solve`] works in.
#[derive(Debug)]
pub struct Scratch<'s, Q> {
    /// [`solve_words`] of them.
    pub words: &'s mut [Word],
    /// One for each goal.
    pub goals: &'s mut [Cell],
    /// One for each cell, if the request is to explore.
    pub squares: &'s mut [Q],
}

/// The length of [`Scratch::words`] that is sure to be enough for `request`.
pub fn solve_words(request: &Request<'_>) -> usize {
    super::fastest_words(request.size(), &request.times.unpack().unwrap_or_default())
}

/// Answers `request`.
///
/// # Errors
/// If `scratch` or `sink` is too small, or the request contradicts itself.
pub fn solve<'a, Q: Square>(
    request: Request<'_>,
    scratch: Scratch<'_, Q>,
    mut sink: impl Sink<'a>,
) -> Result<Answer<'a>, SolveError> {
    request.check()?;
    let times = &request.times.unpack().map_err(|_| BAD_TIMES)?;
    let (ground, size, words) = (request.ground(), request.size(), scratch.words);
    let goals = scratch.goals.get_mut(..request.goals.len()).ok_or(NoRoom)?;
    for (slot, goal) in goals.iter_mut().zip(request.goals.iter()) {
        *slot = goal;
    }
    if !request.explore {
        let is_open = |cell, way| ground.step(cell, way).is_some();
        let cursor = planner::plan(size, &is_open, request.start, goals, times, words)?;
        let run = cursor.map(|it| List::pack(planner::read(it, size, times, words).moves, sink));
        return Ok(Answer {
            run: run.transpose()?,
            walk: None,
        });
    }
    let aim = Aim::Fastest { times, words };
    let explorer = Explorer::new(size, request.start, goals, scratch.squares, aim);
    let explorer = &mut explorer.map_err(no_room)?;
    let walk = explore(explorer, ground, request.start, &mut sink).map_err(no_room)?;
    let run = explorer.best_run()?.map(|run| List::pack(run.moves, sink));
    Ok(Answer {
        run: run.transpose()?,
        walk: Some(walk),
    })
}

/// Plays the mouse, with sensors that never err, until it is home.
fn explore<'a>(
    explorer: &mut Explorer<'_, impl Square>,
    maze: Ground<'_>,
    start: Cell,
    sink: impl Sink<'a>,
) -> Result<List<'a, Heading>, MouseError> {
    let mut walk = ListWriter::new(sink);
    let (mut here, mut facing) = (start, Heading::North);
    loop {
        for side in Heading::ALL {
            explorer.see(here, side, Wall::closed_if(maze.step(here, side).is_none()))?;
        }
        match explorer.advise(here, facing)? {
            Advice::Go(way) => {
                walk.push(way)?;
                (here, facing) = (maze.step(here, way).unwrap_or(here), way);
            }
            Advice::WalledIn => explorer.stop(),
            Advice::Home | Advice::Look(_) | Advice::Stranded => return Ok(walk.finish()?),
        }
    }
}

/// The request has been checked, so only memory can be wanting.
fn no_room(_: MouseError) -> NoRoom {
    NoRoom
}
