//! `grelha gen`: a random input.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};

use super::arguments::{self, Subcommand};
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::problem::Problem;
use crate::problem::options::Given;
use crate::report::failure::Failure;

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: Some(|interface| interface.gen_options.clone()),
    execute,
};

fn command() -> Command {
    let seed = Arg::new("seed")
        .long("seed")
        .value_name("N")
        .value_parser(value_parser!(u64))
        .allow_negative_numbers(true)
        .help("The same seed gives the same input [default: one is drawn, and reported]");
    Command::new("gen").about("Write a random input").args([
        arguments::problem(),
        seed,
        arguments::output("Write the input here"),
    ])
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let destination = Destination::open(matches.get_one("output").map(PathBuf::as_path))?;
    let problem = Problem::of(matches, catalog)?;
    let given = Given::read(&problem.interface.gen_options, matches)?;
    destination.spare(&given.files)?;
    problem.generate(given, matches.get_one("seed").copied(), destination)
}
