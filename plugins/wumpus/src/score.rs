//! The best possible score, by the clock and in memory that may be refused.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use grelha_core::search::{Lean, Roomy};
use grelha_core::wumpus::score::{MAX_POSITIONS, Outlook, Plan};
use grelha_core::wumpus::{Listing, Request, Score};
use grelha_core::{Heading, Queue};
use grelha_plugin::{Error, Job, Result, reserved, zeroed};

use crate::solve::{QUEUE_PLACES, failure, surveyed};
use crate::threads;

/// With no more positions than this, the proof is finished whatever the time limit.
const ALWAYS_PROVED: usize = 16;

pub(crate) fn solve<'a>(request: &Request<'_>, limit: Duration, job: &'a Job) -> Result<Score<'a>> {
    let start = Instant::now();
    surveyed(request, Listing::Full, |survey| {
        let (size, count) = (request.size(), survey.count());
        if count > MAX_POSITIONS {
            return Err(Error::bad_input(format!(
                "this cave has {count} interesting positions, and --score takes at most \
                 {MAX_POSITIONS}"
            )));
        }
        let cells: Vec<_> = survey.positions().map(|position| position.cell).collect();
        let distances = threads::matrix(survey.cave().maze(), &cells, job)?;

        let watch = |Outlook { points, bound, .. }| {
            let spent = start.elapsed();
            let note = format!("{points} (at most {bound})");
            job.progress(spent.as_millis() as u64, limit.as_millis() as u64, &note);
            if job.should_stop() || (spent >= limit && count > ALWAYS_PROVED) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut scratch = zeroed(Plan::words(size, count))?;
        let plan = Plan::best(survey, request.aim, &distances, &mut scratch, watch);

        let longest = distances.iter().flatten().max();
        let longest = longest.map_or(0, |distance| distance.moves() as usize);
        let mut moves = reserved(longest)?;
        moves.resize(longest, Heading::North);
        let mut words = zeroed(Roomy::words(size)).or_else(|_| zeroed(Lean::words(size)))?;
        let mut queue = Queue::<_, QUEUE_PLACES>::new();
        let mut search = Roomy::new(&mut words, &mut queue);
        plan.and_then(|plan| plan.walk(&mut search, &mut moves, job.sink()))
            .map_err(failure)
    })
}
