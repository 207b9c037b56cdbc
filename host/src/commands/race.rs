//! `grelha race`: which solvers are right, and which is fastest.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{ArgMatches, Command, value_parser};

use super::arguments::{self, Subcommand, all, count, option};
use super::contest;
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::isolate::{self, Limits};
use crate::judge::entrants::{self, Unnamed};
use crate::judge::heat::{Event, Rules};
use crate::judge::referee::Referee;
use crate::judge::{race, views};
use crate::picture::ChartFormat;
use crate::problem::Problem;
use crate::report::failure::Failure;

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: Some(contest::options),
    execute,
};

fn command() -> Command {
    contest::command("race")
        .about("Find out which solvers are right, and which is fastest")
        .mut_arg("solver", |solver| {
            solver.help("Enter a solver, or a folder of them [default: every one found]")
        })
        .args([
            option(
                "repeat",
                "N",
                "Runs on each input [default: 5, or fewer if they are slow]",
            )
            .value_parser(value_parser!(u32).range(1..=10_000)),
            arguments::threads().help("The most threads for each solver [default: 1]"),
            arguments::switch("verbose", "Show what correct solvers printed, too"),
            arguments::output(
                "Draw the times in FILE.svg or FILE.png, or write the results to any other",
            ),
        ])
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let output = matches.get_one("output").map(PathBuf::as_path);
    let destination = Destination::open(output)?;
    isolate::defer_interrupts().map_err(Failure::failed)?;
    let problem = Problem::of(matches, catalog)?;
    let limits = Limits {
        threads: count(matches, "threads").unwrap_or(NonZeroU32::MIN),
        ..arguments::limits_of(matches)
    };
    let rules = Rules {
        problem: problem.name(),
        event: Event::Race,
        limits,
        referee: &Referee::new(&problem.found.origin, limits),
    };
    let inputs = contest::inputs(&problem, matches, &destination)?;
    let wanted = all(matches, "solver");
    let mut entrants = entrants::enrol(&problem.found, &wanted, Unnamed::Invited, catalog, limits)?;
    entrants.extend(contest::programs(matches));

    let (mut results, rounds) = contest::start(rules, entrants, inputs, matches)?;
    race::run(&mut results, rounds, count(matches, "repeat"))?;
    let Some(format) = output.and_then(ChartFormat::of) else {
        return contest::report(&results, matches, output, destination);
    };
    // A picture that cannot be made must not cost the table.
    let chart = format.render(&views::chart(&results));
    let drawn = chart
        .map_err(Failure::from)
        .and_then(|it| destination.put(&it));
    drawn.and(contest::report(
        &results,
        matches,
        None,
        Destination::stdout()?,
    ))
}
