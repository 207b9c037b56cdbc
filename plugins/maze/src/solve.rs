//! Finds the memory for the core's solver.

use grelha_core::mazes::{self, Answer, Needs, Request, Scratch};
use grelha_core::{Cell, Heading};
use grelha_plugin::{Job, Result, filled, searching, zeroed};

pub(crate) fn answer<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let needs = Needs::of(&request);
    let scratch = Scratch {
        words: &mut zeroed(needs.words)?,
        cells: &mut filled(needs.cells, Cell::ORIGIN)?,
        distances: &mut filled(needs.distances, None)?,
        moves: &mut filled(needs.moves, Heading::North)?,
    };
    searching(request.ground.size(), |search| {
        Ok(mazes::solve(request, search, scratch, job.sink())?)
    })
}
