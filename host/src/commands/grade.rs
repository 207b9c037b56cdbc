//! `grelha grade`: who is right on what, and the mark that each has earned.

use std::path::PathBuf;

use clap::{ArgGroup, ArgMatches, Command, value_parser};

use super::arguments::{self, Subcommand, all, count, option};
use super::contest;
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::files::source::Source;
use crate::isolate;
use crate::judge::entrants::{self, Unnamed};
use crate::judge::grade;
use crate::judge::heat::{Event, Rules};
use crate::judge::referee::Referee;
use crate::picture::ChartFormat;
use crate::problem::Problem;
use crate::report::failure::Failure;

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: Some(contest::options),
    execute,
};

fn command() -> Command {
    let entrants = ArgGroup::new("ENTRANTS").args(["config", "program", "solver"]);
    contest::command("grade")
        .about("Mark a class's programs: everyone on every input")
        .args([
            option(
                "config",
                "FILE",
                "Enter the programs that this TOML file lists",
            )
            .value_parser(value_parser!(PathBuf)),
            option("jobs", "N", "The most runs at a time [default: one a core]")
                .value_parser(value_parser!(u32).range(1..=256)),
            arguments::switch(
                "verbose",
                "Tell every failure in full, and all that was printed",
            ),
            arguments::output("Write the results to a file: as CSV if it is FILE.csv"),
        ])
        .group(entrants.required(true).multiple(true))
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let output = matches.get_one("output").map(PathBuf::as_path);
    if output.and_then(ChartFormat::of).is_some() {
        let failure = Failure::usage("a grading has no picture");
        return Err(failure.hint("-o FILE.csv writes the marks, and `grelha race` draws times"));
    }
    let destination = Destination::open(output)?;
    isolate::defer_interrupts().map_err(Failure::failed)?;
    let problem = Problem::of(matches, catalog)?;
    let limits = arguments::limits_of(matches);
    let jobs = count(matches, "jobs").unwrap_or_else(arguments::cores);
    let rules = Rules {
        problem: problem.name(),
        event: Event::Grading,
        limits,
        referee: &Referee::new(&problem.found.origin, limits),
    };
    let inputs = contest::inputs(&problem, matches, &destination)?;
    let mut entries = Vec::new();
    if let Some(path) = matches.get_one::<PathBuf>("config") {
        let config = Source::read(Some(path))?;
        destination.spare([&config])?;
        entries = entrants::read_config(&config)?;
    }
    let wanted = all(matches, "solver");
    let mut entrants = entrants::enrol(&problem.found, &wanted, Unnamed::LeftOut, catalog, limits)?;
    entrants.extend(contest::programs(matches));
    entrants.extend(grade::build(entries, limits, jobs)?);
    let handed_in = entrants.iter().filter_map(|entrant| entrant.runner.file());
    destination.spare_paths(handed_in, "belongs to an entrant")?;

    let (mut results, rounds) = contest::start(rules, entrants, inputs, matches)?;
    grade::run(&mut results, rounds, jobs)?;
    contest::report(&results, matches, output, destination)
}
