//! `grelha race`: which solvers are right, and which is fastest.
//!
//! The [`entrants`] meet the [`inputs`] in a [`heat`] each, the [`referee`] judges, and every
//! entrant's [`standing`] goes on the [`leaderboard`].

pub(crate) mod arguments;
pub(crate) mod entrants;
mod heat;
mod inputs;
mod json;
pub(crate) mod leaderboard;
pub(crate) mod referee;
pub(crate) mod replay;
mod standing;
pub(crate) mod submissions;
pub(crate) mod verdict;

use std::num::NonZeroU32;

use clap::ArgMatches;

use crate::catalog::Catalog;
use crate::child::{self, Limits};
use crate::cli::Verb;
use crate::destination::Destination;
use crate::failure::Failure;
use crate::options::Given;
use crate::problem::Problem;
use arguments::{all, count};
use entrants::Entrant;
use heat::{Race, Rules};
use inputs::{Inputs, Random};
use referee::Referee;
use replay::Locker;
use standing::Standing;
use verdict::Verdict;

pub(crate) const VERB: Verb = Verb {
    command: arguments::command,
    options: Some(|interface| [&interface.run_options[..], &interface.gen_options].concat()),
    execute,
};

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    child::defer_interrupts().map_err(Failure::failed)?;
    let problem = Problem::of(matches, catalog)?;
    let options = Given::read(&problem.interface.run_options, matches)?;
    let limits = Limits {
        threads: count(matches, "threads").unwrap_or(NonZeroU32::MIN),
        ..arguments::limits_of(matches)
    };
    let random = random(&problem, matches)?;
    let inputs = Inputs::gather(&problem, &options, &all(matches, "INPUT"), random)?;
    let mut entrants = entrants::enrol(&problem.found, &all(matches, "solver"), catalog, limits)?;
    entrants.extend(all(matches, "program").into_iter().map(Entrant::program));

    let rules = Rules {
        problem: problem.name(),
        options: &options,
        limits,
        repeat: count(matches, "repeat"),
        inputs: inputs.count(),
    };
    let standings = entrants.into_iter().map(Standing::new).collect();
    let locker = Locker::new(matches.get_one("save").cloned(), problem.name());
    let mut race = Race::new(
        rules,
        standings,
        Referee::new(&problem.found.origin, limits),
        locker,
    );
    race.run(inputs.into_cases())?;

    let render = if matches.get_flag("json") {
        json::render
    } else {
        leaderboard::render
    };
    let written = screen.put(render(&race).as_bytes());
    let is_correct = |standing: &Standing| standing.verdict() == Verdict::Correct;
    conclude(
        written,
        race.own_faults.is_empty() && race.standings.iter().all(is_correct),
    )
}

/// The end of a command whose report was `written`. A closed pipe must not hide a bad result.
pub(crate) fn conclude(written: Result<(), Failure>, is_good: bool) -> Result<(), Failure> {
    match written {
        _ if is_good => written,
        Ok(()) => Err(Failure::failed("")),
        Err(failure) => Err(Failure::failed(failure)),
    }
}

fn random(problem: &Problem<'_>, matches: &ArgMatches) -> Result<Random, Failure> {
    let random = Random {
        count: count(matches, "random").map_or(0, NonZeroU32::get),
        first_seed: matches.get_one("seed").copied().unwrap_or(0),
        options: Given::read(&problem.interface.gen_options, matches)?,
    };
    match random.options.settings.first() {
        Some(setting) if random.count == 0 => Err(Failure::usage(format!(
            "--{} shapes generated inputs, so it needs --random N",
            setting.name
        ))),
        _ => Ok(random),
    }
}
