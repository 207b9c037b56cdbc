//! What `race` and `grade` share: their inputs, entrants, limits and reports.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use grelha_plugin::contract::{Declaration, Interface};

use super::arguments::{self, all, count, option};
use crate::files::destination::Destination;
use crate::judge::entrants::{Entrant, Runner, tell_apart};
use crate::judge::heat::Rules;
use crate::judge::inputs::{Field, Inputs, Random, Rounds};
use crate::judge::replay::SaveFolder;
use crate::judge::results::Results;
use crate::judge::views::{self, View};
use crate::problem::Problem;
use crate::problem::options::Given;
use crate::report::failure::{Failure, conclude};

/// A command with the arguments that both take.
pub(super) fn command(name: &'static str) -> Command {
    let inputs = Arg::new("INPUT")
        .value_name("FILE|FOLDER")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("The inputs; in a folder, NAME.out is the answer to NAME.in");
    Command::new(name)
        .args([arguments::problem(), inputs])
        .args([
            option("solver", "NAME|PATH", "Enter a solver, or a folder of them")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append),
            option("program", "COMMAND", "Enter a program that reads the input and prints the answer")
                .value_parser(value_parser!(OsString))
                .action(ArgAction::Append),
            option("random", "N", "Use N generated inputs: ones that test answers, unless options of `gen` are given")
                .value_parser(value_parser!(u32).range(1..)),
            option("seed", "N", "The seed of the first generated input [default: 0]")
                .value_parser(value_parser!(u64))
                .allow_negative_numbers(true)
                .requires("random"),
            option("save", "FOLDER", "Keep here the generated inputs that someone fails on [default: a temporary folder]")
                .value_parser(value_parser!(PathBuf)),
        ])
        .args(arguments::limits())
        .args([
            option("format", "FORMAT", "A table, or a row of CSV for each entrant and input [default: table]")
                .value_parser(["table", "csv"])
                .conflicts_with("json"),
            arguments::json(),
        ])
}

/// Both take the problem's options for reading inputs, and for making them.
pub(super) fn options(interface: &Interface) -> Vec<Declaration> {
    [&interface.run_options[..], &interface.gen_options].concat()
}

/// Reads the inputs, none of which may be `destination`.
pub(super) fn inputs<'a>(
    problem: &'a Problem<'a>,
    matches: &ArgMatches,
    destination: &Destination,
) -> Result<Inputs<'a>, Failure> {
    let options = Given::read(&problem.interface.run_options, matches)?;
    let random = Random {
        count: count(matches, "random").map_or(0, NonZeroU32::get),
        first_seed: matches.get_one("seed").copied().unwrap_or(0),
        shape: Given::read(&problem.interface.gen_options, matches)?,
    };
    if let Some(setting) = random.shape.settings.first().filter(|_| random.count == 0) {
        let name = &setting.name;
        let message = format!("--{name} shapes generated inputs, so it needs --random N");
        return Err(Failure::usage(message));
    }
    Inputs::gather(
        problem,
        options,
        &all(matches, "INPUT"),
        random,
        destination,
    )
}

/// The programs that the command line enters.
pub(super) fn programs(matches: &ArgMatches) -> impl Iterator<Item = Entrant> {
    let commands = all::<OsString>(matches, "program").into_iter();
    commands.map(|command| Entrant::program(command))
}

/// Results in which nobody has run yet, and the rounds that are to fill them.
pub(super) fn start<'a>(
    rules: Rules<'a>,
    mut entrants: Vec<Entrant>,
    inputs: Inputs<'a>,
    matches: &ArgMatches,
) -> Result<(Results<'a>, impl Rounds + use<'a>), Failure> {
    tell_apart(&mut entrants);
    let mut runners = entrants.iter().map(|entrant| &entrant.runner);
    let field = Field {
        has_libraries: runners.clone().any(|it| matches!(it, Runner::Library(_))),
        has_programs: runners.any(Runner::is_program),
    };
    let save_folder = SaveFolder::new(matches.get_one("save").cloned(), rules.problem);
    let results = Results::new(rules, entrants, inputs.count(), save_folder);
    Ok((results, inputs.into_rounds(rules.referee, field)?))
}

/// Writes the results to `destination`, which is the file at `path` if there is one.
pub(super) fn report(
    results: &Results<'_>,
    matches: &ArgMatches,
    path: Option<&Path>,
    destination: Destination,
) -> Result<(), Failure> {
    let ending = path
        .and_then(Path::extension)
        .map(|it| it.to_ascii_lowercase());
    let asked = matches.get_one("format").map(String::as_str);
    let asked = asked.or(matches.get_flag("json").then_some("json"));
    let view = match asked.or(ending.as_ref().and_then(|ending| ending.to_str())) {
        Some("csv") => View::Csv,
        Some("json") => View::Json,
        _ => View::Table,
    };
    let report = views::render(results, view, matches.get_flag("verbose"))?;
    conclude(destination.put(&report), results.is_good())
}
