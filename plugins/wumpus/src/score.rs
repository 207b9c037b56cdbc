//! The best possible score, by the clock and in memory that may be refused.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use grelha_core::Heading;
use grelha_core::wumpus::score::{MAX_POSITIONS, Outlook, Plan};
use grelha_core::wumpus::{Listing, Request, Score};
use grelha_plugin::{Error, Job, Result, filled, searching, zeroed};

use crate::cave::surveyed;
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
        let plan = Plan::best(survey, &distances, &mut scratch, watch)?;

        let longest = distances.iter().flatten().max();
        let longest = longest.map_or(0, |distance| distance.moves() as usize);
        let mut moves = filled(longest, Heading::North)?;
        searching(size, |search| {
            Ok(plan.walk(search, &mut moves, job.sink())?)
        })
    })
}
