//! `grelha show`: a picture of an input and its answer.

use std::path::PathBuf;

use clap::{ArgMatches, Command};
use grelha_core::wire;
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::scene::Scene;

use super::arguments::{self, Subcommand, read_input};
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::picture::{self, Format, Numbers};
use crate::problem::Problem;
use crate::problem::options::Given;
use crate::report::failure::Failure;

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: Some(|interface| interface.run_options.clone()),
    execute,
};

fn command() -> Command {
    let output = arguments::output("Write the picture here: .svg, .png, .gif (animated) or .txt");
    let format = arguments::option(
        "format",
        "FORM",
        "How to show distances: `numbers` adds them to the colours",
    )
    .value_parser(["colours", "numbers"])
    .default_value("colours");
    Command::new("show")
        .about("Draw an input with its answer")
        .args([
            arguments::problem(),
            arguments::file(),
            output,
            format,
            arguments::threads(),
        ])
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let output = matches.get_one("output").map(PathBuf::as_path);
    let format = match output.filter(|path| !Destination::is_stdout(path)) {
        Some(path) => Format::of(path)?,
        None => Format::of_stdout(),
    };
    let destination = Destination::open(output)?;
    let problem = Problem::of(matches, catalog)?.with_threads(arguments::threads_of(matches));
    let given = Given::read(&problem.interface.run_options, matches)?;
    let input = read_input(matches)?;
    destination.spare(given.files.iter().chain([&input]))?;

    let request = problem.parse(&input, &given, Purpose::Picture)?;
    let request = request.spared_by(&destination)?;
    drop((input, given));
    let answer = problem.call(Operation::SOLVE, &[&request])?;
    let parts = [request.as_slice(), &answer];
    let drawn = problem
        .plugin
        .call(Operation::DRAW_SCENE, &parts, &problem.console());
    let scene = match (drawn, format) {
        (Ok(scene), _) => scene,
        (Err(error), Format::Text(_)) if error.status() == Some(Status::UNSUPPORTED) => {
            return problem.write(Operation::DRAW_TEXT, &parts, destination);
        }
        (Err(error), _) => return Err(problem.failure(Operation::DRAW_SCENE, &error)),
    };
    // Serde grows its vectors by doubling, and a cell takes twice its bytes in the message.
    picture::headroom(4 * scene.len())?;
    let scene = wire::decode(Scene::VERSION, &scene).map_err(|why| problem.bad_reply(why))?;
    let numbers = match matches.get_one::<String>("format") {
        Some(form) if form == "numbers" => {
            Numbers::of(&scene, || problem.ask(Operation::HEAT_VALUES, &parts).ok())?
        }
        _ => Vec::new(),
    };
    destination.put(&picture::render(&scene, &numbers, format)?)
}

impl From<picture::Error> for Failure {
    fn from(error: picture::Error) -> Self {
        match error {
            picture::Error::NoMemory | picture::Error::Encoding(_) => Self::failed(error),
            _ => Self::usage(error),
        }
    }
}
