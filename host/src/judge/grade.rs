//! A grading: every entrant once on every input, several at a time.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};
use std::thread;

use grelha::Observer;

use super::entrants::{Entrant, Entry};
use super::heat::Heat;
use super::inputs::{Case, KEPT, Round, Rounds};
use super::lap::{Cost, Lap};
use super::results::Results;
use super::verdict::Verdict;
use crate::isolate::Limits;
use crate::report::console::Console;
use crate::report::failure::Failure;

/// One that timed out with this share of the time on a processor was not kept waiting by others.
const UNHINDERED: f64 = 0.95;

/// One that had less than this share was asleep, unless the machine has fifty times too much to do.
const ASLEEP: f64 = 0.02;

/// One entrant on one input, each by its place in the results.
#[derive(Clone, Copy)]
struct Turn<'h> {
    index: usize,
    round: usize,
    heat: &'h Heat<'h>,
}

/// Builds `entries`, for runs that will have `limits`.
pub(crate) fn build(
    entries: Vec<Entry>,
    limits: Limits,
    jobs: NonZeroU32,
) -> Result<Vec<Entrant>, Failure> {
    in_parallel(entries, jobs, "building", |entry| entry.build(limits))
}

pub(crate) fn run(
    results: &mut Results<'_>,
    mut rounds: impl Rounds,
    jobs: NonZeroU32,
) -> Result<(), Failure> {
    loop {
        // As many at once as memory allows, so that one who hangs does not keep the others idle.
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < KEPT
            && let Some(round) = rounds.next().transpose()?
        {
            bytes += round.main.footprint();
            batch.push(round);
        }
        if batch.is_empty() {
            return Ok(());
        }
        run_batch(results, batch, jobs)?;
    }
}

fn run_batch(
    results: &mut Results<'_>,
    batch: Vec<Round<Case>>,
    jobs: NonZeroU32,
) -> Result<(), Failure> {
    let (rules, first) = (results.rules, results.judged.len());
    let prepare = |round: Round<Case>| Ok(round.try_map(|case| Heat::prepare(case, rules)));
    let mut rounds = Vec::new();
    for prepared in in_parallel(batch, jobs, "solving the inputs", prepare)? {
        rounds.extend(results.admit(prepared)?);
    }

    let mut turns = Vec::new();
    for (round, heats) in (first..).zip(&rounds) {
        for (index, standing) in results.standings.iter().enumerate() {
            let heat = heats.met_by(standing.entrant.runner.is_program());
            turns.push(Turn { index, round, heat });
        }
    }
    let take = |turn: Turn<'_>| {
        let entrant = &results.standings[turn.index].entrant;
        match &entrant.barred {
            Some(outcome) => Ok(turn.heat.unrun(outcome.clone())),
            None => turn.heat.run(&entrant.runner),
        }
    };
    let run = |turn| Ok((turn, take(turn)?));
    let mut laps = in_parallel(turns, jobs, "running", run)?;
    retry_timeouts(&mut laps, jobs, take)?;
    for (turn, lap) in laps {
        results.record(turn.index, turn.round, turn.heat, lap);
    }
    Ok(())
}

/// Runs again, alone, each timeout that a busy machine may have caused.
///
/// One that was kept waiting for a processor is always such. One that had a processor may still
/// have been slowed by the other jobs, through a shared core or cache. Those are tried from the
/// smallest input until the entrant times out alone too, so an endless loop costs one more run.
/// So does a deadlock: once an entrant has slept through its time alone, its sleeping is its own.
fn retry_timeouts<'h>(
    laps: &mut [(Turn<'h>, Lap)],
    jobs: NonZeroU32,
    take: impl Fn(Turn<'h>) -> Result<Lap, Failure>,
) -> Result<(), Failure> {
    let is_late = |lap: &Lap| lap.verdict() == Verdict::TimedOut;
    let mut late = Vec::from_iter(laps.iter_mut().filter(|(_, lap)| is_late(lap)));
    late.sort_by_key(|(_, lap)| (lap.size, lap.input.clone()));
    let (console, total) = (Console::prompt(), late.len() as u64);
    let (mut slow_alone, mut asleep_alone) = (HashSet::new(), HashSet::new());
    let had_under = |share, lap: &Lap| {
        let is_under = |cost: &Cost| cost.cpu_time < cost.elapsed.mul_f64(share);
        lap.costs.iter().any(is_under)
    };
    for (done, (turn, lap)) in (0..).zip(late) {
        let slept = asleep_alone.contains(&turn.index) && had_under(ASLEEP, lap);
        let waited = had_under(UNHINDERED, lap) && !slept;
        if waited || (jobs.get() > 1 && !slow_alone.contains(&turn.index)) {
            console.progress(done, total, "trying timeouts again");
            *lap = take(*turn)?;
            slow_alone.extend(is_late(lap).then_some(turn.index));
            asleep_alone.extend((is_late(lap) && had_under(ASLEEP, lap)).then_some(turn.index));
        }
    }
    Ok(())
}

/// What `work` makes of each of `items`, in their order. The first failure stops the rest.
fn in_parallel<T: Send, U: Send>(
    items: Vec<T>,
    jobs: NonZeroU32,
    note: &str,
    work: impl Fn(T) -> Result<U, Failure> + Sync,
) -> Result<Vec<U>, Failure> {
    let (console, total) = (Console::prompt(), items.len());
    let waiting = Mutex::new(items.into_iter().enumerate());
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let take_turns = || {
        let next = || waiting().next();
        Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| {
            console.progress(index as u64, total as u64, note);
            let made = work(item).inspect_err(|_| waiting().by_ref().for_each(drop));
            (index, made)
        }))
    };
    let mut done = thread::scope(|scope| {
        // If a thread cannot be had, the others do its share.
        let helpers = (1..total.min(jobs.get() as usize))
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, take_turns).ok());
        let helpers: Vec<_> = helpers.collect();
        let mut done = take_turns();
        for helper in helpers {
            done.extend((helper.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, made)| made).collect()
}
