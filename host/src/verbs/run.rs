//! `grelha run`: from an input to its answer.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};

use crate::catalog::{Catalog, Found};
use crate::child::{self, Cause};
use crate::cli::{self, Verb};
use crate::console::say;
use crate::destination::Destination;
use crate::device;
use crate::dialogue;
use crate::failure::Failure;
use crate::options::Given;
use crate::problem::Problem;
use crate::race::submissions::libraries_at;
use crate::source::Source;

pub(crate) const VERB: Verb = Verb {
    command,
    options: Some(|interface| interface.run_options.clone()),
    execute,
};

fn command() -> Command {
    let solver = Arg::new("solver")
        .long("solver")
        .value_name("NAME|PATH")
        .value_parser(value_parser!(PathBuf))
        .help("Use this solver, not the problem's own");
    let interactive = cli::switch(
        "interactive",
        "Be asked for the input, if the problem has a dialogue",
    );
    Command::new("run")
        .about("Solve a problem")
        .args([
            cli::problem(),
            cli::file(),
            cli::output("Write the answer here"),
        ])
        .args([
            cli::json(),
            solver,
            cli::threads(),
            interactive.conflicts_with("FILE"),
        ])
        .args(device::arguments())
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    let mut problem = Problem::of(matches, catalog)?.with_threads(cli::threads_of(matches));
    let solver = matches.get_one::<PathBuf>("solver");
    let solver = solver
        .map(|wanted| catalog.solver(&problem.found, &library_of(wanted)?))
        .transpose()?;
    let given = Given::read(&problem.interface.run_options, matches)?;
    let mut output = matches.get_one::<PathBuf>("output").cloned();
    let input = if wants_dialogue(&problem, matches) {
        dialogue::lead(&problem, &mut output)?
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
    drop((input, given));
    let answer = if let Some(solver) = solver.filter(|solver| *solver != problem.found) {
        problem.answered_by(&solver.description.name);
        solve_with(&solver, &problem, &request)?
    } else if let Some(port) = matches.get_one::<String>("device") {
        problem.answered_by(port);
        device::solve(port, matches, problem.name(), &request)?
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

fn wants_dialogue(problem: &Problem<'_>, matches: &ArgMatches) -> bool {
    let has_no_input = !matches.contains_id("FILE") && io::stdin().is_terminal();
    matches.get_flag("interactive") || (has_no_input && problem.interface.dialogue)
}

/// Reads what [`cli::file`] names.
pub(super) fn read_input(matches: &ArgMatches) -> Result<Source, Failure> {
    let file = matches.get_one("FILE").map(PathBuf::as_path);
    if file.is_none() && io::stdin().is_terminal() {
        say("Type the input, then Ctrl-D.");
    }
    Source::read(file)
}

/// Another's solver runs in a child process, so that its crash is told of and not shared.
fn solve_with(solver: &Found, problem: &Problem<'_>, request: &[u8]) -> Result<Vec<u8>, Failure> {
    let answer = child::call_aloud(
        &solver.origin,
        Operation::SOLVE,
        &[request],
        &problem.console(),
    )?;
    answer.map_err(|mishap| {
        let how = match mishap.cause {
            Cause::Returned(Status::PANICKED) => "panicked",
            Cause::Crashed(_) => "crashed",
            _ => "failed",
        };
        Failure::failed(format!(
            "the solver {} {how}: {mishap}",
            solver.description.name
        ))
    })
}
