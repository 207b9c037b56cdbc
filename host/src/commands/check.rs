//! `grelha check`: whether a library keeps the contract. Every call is made in a child process.

use std::fmt::Write;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use grelha_plugin::abi;

use super::arguments::{self, Subcommand};
use crate::catalog::libraries_at;
use crate::catalog::{Catalog, Found};
use crate::files::destination::Destination;
use crate::isolate::{self, Cause, Limits, Origin};
use crate::judge::check::{Breach, Examination, Finding};
use crate::judge::entrants::misfit;
use crate::judge::referee::Referee;
use crate::judge::views::tell_log;
use crate::report::console::harmless;
use crate::report::failure::{Failure, conclude};

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command: || {
        let path = Arg::new("PATH")
            .required(true)
            .value_parser(value_parser!(PathBuf))
            .help("The library, or the folder of a project that has been built");
        let command = Command::new("check").about("Test a library against the contract");
        command.arg(path).args(arguments::limits())
    },
    options: None,
    execute,
};

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    isolate::defer_interrupts().map_err(Failure::failed)?;
    let path: &PathBuf = matches.get_one("PATH").expect("it is required");
    let library = match libraries_at(path)?.as_slice() {
        [library] if library.is_dir() => {
            let failure = Failure::usage(format!("there is no library in {}", library.display()));
            return Err(failure.hint("build it first, with `cargo build --release` or `make`"));
        }
        [library] => library.clone(),
        several => {
            let message = format!("there are {} solvers in {}", several.len(), path.display());
            return Err(Failure::usage(message).hint("check one at a time, or race them all"));
        }
    };
    let findings = check(
        Origin::File(library.clone()),
        catalog,
        arguments::limits_of(matches),
    )?;
    let is_kept = !findings
        .iter()
        .any(|(_, finding)| matches!(finding, Finding::Broken(_)));
    let mut report = String::new();
    for (part, finding) in &findings {
        tell(&mut report, part, finding);
    }
    let outcome = if is_kept { "keeps" } else { "does not keep" };
    _ = writeln!(
        report,
        "\n{} {outcome} the contract",
        harmless(&library.to_string_lossy())
    );
    conclude(screen.put(report.as_bytes()), is_kept)
}

fn check(
    origin: Origin,
    catalog: &Catalog,
    limits: Limits,
) -> Result<Vec<(&'static str, Finding)>, Failure> {
    let attempt = isolate::describe_fully_linked(&origin, limits)?;
    let table = (
        "table",
        Finding::Kept(format!("ABI version {}", abi::VERSION)),
    );
    let description = match attempt.reply {
        Ok(description) => description,
        Err(error) if error.cause == Cause::Undescribed => {
            return Ok(vec![
                table,
                ("description", Finding::broken(error, attempt.log)),
            ]);
        }
        Err(error) => return Ok(vec![("table", Finding::broken(error, attempt.log))]),
    };
    let library = Found {
        origin,
        description,
    };
    let it = &library.description;
    // A problem is its own judge.
    let problem = match library.is_problem() {
        true => Ok(library.clone()),
        false => catalog.problem(&it.problem).map(|(problem, _)| problem),
    };
    let problem = problem.map_err(|failure| failure.to_string());
    let problem = match problem
        .and_then(|problem| misfit(it, &problem.description).map_or(Ok(problem), Err))
    {
        Ok(problem) => problem,
        Err(why) => {
            return Ok(vec![
                table,
                ("description", Finding::broken(why, attempt.log)),
            ]);
        }
    };
    let role = if library.is_problem() {
        "is the problem"
    } else {
        "solves"
    };
    let summary = format!(
        "{} {} {role} {}, wire version {}",
        it.name, it.version, it.problem, it.wire_version
    );
    let referee = Referee::new(&problem.origin, limits);
    let mut examination = Examination::new(&library, &problem, &referee, limits);
    let mut findings = vec![
        table,
        ("description", Finding::Kept(summary)),
        ("unknown operation", examination.unknown_operation()?),
    ];
    findings.extend(examination.answers()?.into_iter().map(|it| ("answers", it)));
    findings.push(("damaged requests", examination.damaged_requests()?));
    Ok(findings)
}

fn tell(report: &mut String, part: &str, finding: &Finding) {
    const INDENT: &str = "         ";
    let (mark, detail) = match finding {
        Finding::Kept(detail) => ("ok", detail),
        Finding::Broken(breach) => ("FAILED", &breach.detail),
        Finding::Skipped(detail) => ("skipped", detail),
    };
    _ = writeln!(report, "{mark:9}{part}: {}", harmless(detail));
    if let Finding::Broken(Breach { log, replay, .. }) = finding {
        tell_log(report, INDENT, log);
        if let Some(command) = replay {
            _ = writeln!(report, "{INDENT}replay: {}", harmless(command));
        }
    }
}
