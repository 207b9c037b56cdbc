//! Finds the memory for the core's solver.

use grelha_core::route::{self, Answer, Needs, Request, Scratch};
use grelha_core::weighted::{Direction, Roomy, RouteError};
use grelha_core::{Cell, SolveError};
use grelha_plugin::{Error, Job, Result, filled, zeroed};

pub(crate) fn answer<'a>(request: Request<'_>, job: &'a Job) -> Result<Answer<'a>> {
    let needs = Needs::of(&request);
    let mut words = zeroed(Roomy::words(request.ground.size()))?;
    let scratch = Scratch {
        words: &mut zeroed(needs.words)?,
        cells: &mut filled(needs.cells, Cell::ORIGIN)?,
        moves: &mut filled(needs.moves, Direction::North)?,
        index: &mut zeroed(needs.index).unwrap_or_default(),
    };
    let answer = route::solve(request, &mut Roomy::new(&mut words), scratch, job.sink());
    answer.map_err(|error| match error {
        SolveError::Route(RouteError::Overflow) => {
            Error::bad_input("a route may cost at most 500,000,000")
        }
        other => other.into(),
    })
}
