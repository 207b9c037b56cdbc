//! `grelha race`: which solvers are right, and which is fastest.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::arguments::{self, Subcommand, all, count, option};
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::isolate::{self, Limits};
use crate::judge::entrants::{self, Entrant};
use crate::judge::inputs::{Inputs, Random};
use crate::judge::race::{Race, Rules};
use crate::judge::referee::Referee;
use crate::judge::replay::SaveFolder;
use crate::judge::standing::Standing;
use crate::judge::verdict::Verdict;
use crate::judge::{json, leaderboard};
use crate::problem::Problem;
use crate::problem::options::Given;
use crate::report::failure::{Failure, conclude};

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: Some(|interface| [&interface.run_options[..], &interface.gen_options].concat()),
    execute,
};

fn command() -> Command {
    let inputs = Arg::new("INPUT")
        .value_name("FILE|FOLDER")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("The inputs; in a folder, NAME.out is the answer to NAME.in");
    Command::new("race")
        .about("Find out which solvers are right, and which is fastest")
        .args([arguments::problem(), inputs])
        .args([
            option("solver", "NAME|PATH", "Enter a solver, or a folder of them [default: every one found]")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append),
            option("program", "COMMAND", "Enter a program that reads the input and prints the answer")
                .value_parser(value_parser!(OsString))
                .action(ArgAction::Append),
            option("random", "N", "Race on N generated inputs: small ones, unless options of `gen` are given")
                .value_parser(value_parser!(u32).range(1..)),
            option("seed", "N", "The seed of the first generated input [default: 0]")
                .value_parser(value_parser!(u64))
                .allow_negative_numbers(true)
                .requires("random"),
            option("repeat", "N", "Runs on each input [default: 5, or fewer if they are slow]")
                .value_parser(value_parser!(u32).range(1..=10_000)),
            option("save", "FOLDER", "Keep here the generated inputs that a solver fails on [default: a temporary folder]")
                .value_parser(value_parser!(PathBuf)),
        ])
        .args(arguments::limits())
        .args([arguments::threads().help("The most threads for each solver [default: 1]"), arguments::json()])
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    isolate::defer_interrupts().map_err(Failure::failed)?;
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
    let save_folder = SaveFolder::new(matches.get_one("save").cloned(), problem.name());
    let mut race = Race::new(
        rules,
        standings,
        Referee::new(&problem.found.origin, limits),
        save_folder,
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
