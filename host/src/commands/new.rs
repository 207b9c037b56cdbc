//! `grelha new`: a folder with a small, correct solver or problem in it, to build on.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};

use super::arguments::{Subcommand, option};
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::problem::Problem;
use crate::report::failure::Failure;
use crate::scaffold::{Name, Sdk, c_solver, create, rust_problem, rust_solver};

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: None,
    execute,
};

fn command() -> Command {
    let name = Arg::new("NAME")
        .required(true)
        .value_parser(str::parse::<Name>)
        .help("The name of the solver or problem, and of its folder");
    let solves = option(
        "solves",
        "PROBLEM",
        "The problem that it solves [default: it is a new problem]",
    );
    let language = option("lang", "LANGUAGE", "The language to write it in")
        .value_parser(["rust", "c"])
        .ignore_case(true)
        .default_value("rust");
    let sdk = option(
        "sdk",
        "PATH",
        "The grelha source for a Rust project to depend on [default: this executable's]",
    )
    .value_parser(value_parser!(PathBuf));
    Command::new("new")
        .about("Start a solver or a problem of your own")
        .args([name, solves, language, sdk])
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    let name: &Name = matches.get_one("NAME").expect("it is required");
    let language: &String = matches.get_one("lang").expect("it has a default");
    let is_c = language.eq_ignore_ascii_case("c");
    let sdk = || Sdk::find(matches.get_one("sdk").map(PathBuf::as_path));
    let (files, steps) = match matches.get_one::<String>("solves") {
        Some(problem) => {
            let problem = Problem::named(problem, catalog)?;
            let files = match is_c {
                true => c_solver(name, &problem)?,
                false => rust_solver(name, &problem, &sdk()?)?,
            };
            (files, solver_steps(name, problem.name(), is_c))
        }
        None if is_c => {
            return Err(Failure::usage("a new problem is written in Rust")
                .hint("for a solver in C, add --solves PROBLEM"));
        }
        None if catalog.problem(&name.as_problem()).is_ok() => {
            let failure = Failure::usage(format!("there is already a problem called `{name}`"));
            return Err(failure.hint(format_args!("for a solver of it, add --solves {name}")));
        }
        None => (rust_problem(name, &sdk()?)?, problem_steps(name)),
    };
    create(Path::new(name.as_str()), &files)?;
    screen.put(steps.as_bytes())
}

fn solver_steps(name: &Name, problem: &str, is_c: bool) -> String {
    let build = match is_c {
        true => "make test\n  make",
        false => "cargo test\n  cargo build --release",
    };
    format!(
        "{name} solves {problem}. Next:\n\n  cd {name}\n  {build}\n  grelha check .\n  \
         grelha race {problem} --random 20 --solver .\n\n\
         Those inputs are tiny, to test answers. For speed, race on your own files,\n\
         or add options from `grelha gen {problem} --help`.\n"
    )
}

fn problem_steps(name: &Name) -> String {
    let problem = name.as_problem();
    format!(
        "{problem} is a new problem, in {name}/src/lib.rs. Next:\n\n  cd {name}\n  cargo test\n  \
         cargo build --release\n  grelha check .\n  \
         export GRELHA_PLUGIN_PATH=\"${{CARGO_TARGET_DIR:-$PWD/target}}/release\"\n  \
         grelha gen {problem} -o map.txt\n  grelha run {problem} map.txt\n  \
         grelha show {problem} map.txt -o wave.gif\n\n\
         For a solver of a problem that exists, use `grelha new NAME --solves PROBLEM`.\n"
    )
}
