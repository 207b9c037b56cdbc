//! The stock solver: the core's algorithms, in memory that is asked for and may be refused.

use std::time::Duration;

use grelha_core::wumpus::{self, Answer, Listing, Request, Task};
use grelha_plugin::{Error, Job, Result, searching_lean, zeroed};

use crate::cave::surveyed;
use crate::{MAX_POSITIONS, score, thin, threads};

pub(crate) fn answer<'a>(request: Request<'_>, job: &'a Job) -> Result<Answer<'a>> {
    match request.task {
        Task::Chart(_) | Task::Score { .. } if thin::is_thin(request.size()) => {
            thin::transposed(request, job, answer)
        }
        Task::Chart(listing) => chart(request, listing, job),
        Task::Score { time_limit_ms } => {
            let limit = Duration::from_millis(time_limit_ms);
            score::solve(&request, limit, job).map(Answer::Score)
        }
        Task::Picture => Ok(Answer::Picture),
    }
}

fn chart<'a>(request: Request<'_>, listing: Listing, job: &'a Job) -> Result<Answer<'a>> {
    let mut count = None;
    let charted = surveyed(&request, listing, |survey| {
        refuse_too_many(survey.count(), listing)?;
        count = Some(survey.count());
        let cells: Vec<_> = survey.positions().map(|position| position.cell).collect();
        let distances = threads::matrix(survey.cave().maze(), &cells, job)?;
        Ok(survey.chart(&distances, job.sink())?)
    });
    match (charted, count) {
        (Err(error), Some(count)) if error == Error::out_of_memory() => {
            job.warn("memory is short, so the matrix is found a row at a time, which is slower");
            row_by_row(request, count, job)
        }
        (charted, _) => charted.map(Answer::Chart),
    }
}

/// Solves as a board does, holding no matrix but the answer's own.
pub(crate) fn row_by_row<'a>(
    request: Request<'_>,
    count: usize,
    job: &'a Job,
) -> Result<Answer<'a>> {
    let mut scratch = zeroed(wumpus::solve_words(request.size(), count))?;
    searching_lean(request.size(), |search| {
        Ok(wumpus::solve(request, search, &mut scratch, job.sink())?)
    })
}

fn refuse_too_many(count: usize, listing: Listing) -> Result<()> {
    if count <= MAX_POSITIONS {
        return Ok(());
    }
    let hint = match listing {
        Listing::Full => "; --prune may leave enough out",
        Listing::Pruned => "",
    };
    Err(Error::bad_input(format!(
        "this cave has {count} positions to list, and a matrix holds at most {MAX_POSITIONS}{hint}"
    )))
}
