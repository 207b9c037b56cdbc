//! `grelha run`: from an input to its answer.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};

use super::arguments::{self, Subcommand, option, read_input};
use crate::catalog::libraries_at;
use crate::catalog::{Catalog, Found};
use crate::device;
use crate::files::destination::Destination;
use crate::isolate::{self, Cause};
use crate::problem::Problem;
use crate::problem::dialogue;
use crate::problem::options::Given;
use crate::report::failure::Failure;

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: Some(|interface| interface.run_options.clone()),
    execute,
};

fn command() -> Command {
    let solver = option(
        "solver",
        "NAME|PATH",
        "Use this solver, not the problem's own",
    )
    .value_parser(value_parser!(PathBuf));
    let interactive = arguments::switch(
        "interactive",
        "Be asked for the input, if the problem has a dialogue",
    );
    Command::new("run")
        .about("Solve a problem")
        .args([
            arguments::problem(),
            arguments::file(),
            arguments::output("Write the answer here"),
        ])
        .args([
            arguments::json(),
            solver,
            arguments::threads(),
            interactive.conflicts_with("FILE"),
        ])
        .args(dialogue_options().map(|option| option.conflicts_with("FILE")))
        .args(device_options())
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    let mut problem = Problem::of(matches, catalog)?.with_threads(arguments::threads_of(matches));
    let solver = matches.get_one::<PathBuf>("solver");
    let solver = solver
        .map(|wanted| catalog.solver(&problem.found, &library_of(wanted)?))
        .transpose()?;
    let given = Given::read(&problem.interface.run_options, matches)?;
    let mut output = matches.get_one::<PathBuf>("output").cloned();
    let input = if wants_dialogue(&problem, matches) {
        let random = dialogue::Random {
            seed: matches.get_one("seed").copied(),
            save: matches.get_one("save").map(PathBuf::as_path),
        };
        dialogue::lead(&problem, random, &mut output)?
    } else {
        read_input(matches)?
    };
    let output = output.filter(|path| !Destination::is_stdout(path));
    let destination = Destination::open(output.as_deref())?;
    destination.spare(given.files.iter().chain([&input]))?;

    let (purpose, write) = if matches.get_flag("json") {
        (Purpose::Json, Operation::WRITE_JSON)
    } else {
        (Purpose::Text, Operation::WRITE_TEXT)
    };
    let request = problem.parse(&input, &given, purpose)?;
    let request = request.spared_by(&destination)?;
    drop((input, given));
    let answer = if let Some(solver) = solver.filter(|solver| *solver != problem.found) {
        problem.answered_by(&solver.description.name);
        solve_with(&solver, &problem, &request)?
    } else if let Some(port) = matches.get_one::<String>("device") {
        problem.answered_by(port);
        let baud = *matches.get_one("baud").expect("it has a default");
        let patience = *matches.get_one("device-timeout").expect("it has a default");
        device::solve(port, baud, patience, problem.name(), &request)?
    } else {
        problem.call(Operation::SOLVE, &[&request])?
    };
    problem.write(write, &[&request, &answer], destination)?;
    if output.is_some() && problem.interface.draws_beside_file {
        problem.write(Operation::DRAW_TEXT, &[&request, &answer], screen)?;
    }
    Ok(())
}

/// The one library of the project that `wanted` names, or else `wanted` itself.
fn library_of(wanted: &Path) -> Result<PathBuf, Failure> {
    let name = wanted.to_string_lossy();
    if !(wanted.is_dir() && name.contains(['/', '.'])) {
        return Ok(wanted.into());
    }
    match libraries_at(wanted)?.as_slice() {
        [library] if library.is_file() => Ok(library.clone()),
        [_] => Err(Failure::usage(format!("{name} has not been built"))),
        _ => Err(Failure::usage(format!(
            "{name} holds several solvers: name one"
        ))),
    }
}

fn dialogue_options() -> [Arg; 2] {
    [
        option(
            "seed",
            "N",
            "Lead the dialogue, and make its random input from this seed",
        )
        .value_parser(value_parser!(u64))
        .allow_negative_numbers(true),
        option(
            "save",
            "FILE",
            "Lead the dialogue, and keep its random input here",
        )
        .value_parser(value_parser!(PathBuf)),
    ]
}

fn wants_dialogue(problem: &Problem<'_>, matches: &ArgMatches) -> bool {
    let has_no_input = !matches.contains_id("FILE") && io::stdin().is_terminal();
    let is_implied = matches.contains_id("seed") || matches.contains_id("save");
    matches.get_flag("interactive") || is_implied || (has_no_input && problem.interface.dialogue)
}

/// Another's solver runs in a child process, so that its crash is told of and not shared.
fn solve_with(solver: &Found, problem: &Problem<'_>, request: &[u8]) -> Result<Vec<u8>, Failure> {
    let answer = isolate::call_aloud(
        &solver.origin,
        Operation::SOLVE,
        &[request],
        &problem.console(),
    )?;
    answer.map_err(|error| {
        let how = match error.cause {
            Cause::Returned(Status::PANICKED) => "panicked",
            Cause::Crashed(_) => "crashed",
            _ => "failed",
        };
        Failure::failed(format!(
            "the solver {} {how}: {error}",
            solver.description.name
        ))
    })
}

/// `--device PORT` and its settings.
fn device_options() -> [Arg; 3] {
    [
        option("device", "PORT", "Solve on the board at this serial port").conflicts_with("solver"),
        option("baud", "N", "The port's speed")
            .value_parser(value_parser!(u32).range(50..))
            .default_value("115200")
            .requires("device"),
        option(
            "device-timeout",
            "SECONDS",
            "How long the board may stay silent",
        )
        .value_parser(patience)
        .default_value("5")
        .requires("device"),
    ]
}

fn patience(seconds: &str) -> Result<Duration, &'static str> {
    match seconds.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.001 to 86400"),
    }
}
