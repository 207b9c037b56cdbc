//! `grelha new`: a folder with a small, correct solver in it, to improve on.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use grelha_plugin::Language;

use super::arguments::{Subcommand, option};
use crate::catalog::Catalog;
use crate::files::destination::Destination;
use crate::problem::Problem;
use crate::report::failure::Failure;
use crate::scaffold::{Name, Sdk, c_project, create, rust_project, template};

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command,
    options: None,
    execute,
};

fn command() -> Command {
    let name = Arg::new("NAME")
        .required(true)
        .value_parser(str::parse::<Name>)
        .help("The name of the solver, and of its folder");
    let solves = option("solves", "PROBLEM", "The problem that it solves").required(true);
    let language = option("lang", "LANGUAGE", "The language to write it in")
        .value_parser(["rust", "c"])
        .ignore_case(true)
        .default_value("rust");
    let sdk = option(
        "sdk",
        "PATH",
        "The grelha source for a Rust solver to depend on [default: this executable's]",
    )
    .value_parser(value_parser!(PathBuf));
    Command::new("new")
        .about("Start a solver of your own")
        .args([name, solves, language, sdk])
}

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let screen = Destination::stdout()?;
    let name: &Name = matches.get_one("NAME").expect("it is required");
    let text = |id| {
        matches
            .get_one::<String>(id)
            .expect("it is required or has a default")
    };
    let problem = Problem::named(text("solves"), catalog)?;
    let is_c = text("lang").eq_ignore_ascii_case("c");
    let template = template(
        &problem,
        if is_c { Language::C } else { Language::Rust },
        name,
    )?;
    let (mut files, test, build) = if is_c {
        (c_project(name), "make test", "make")
    } else {
        let sdk = Sdk::find(matches.get_one("sdk").map(PathBuf::as_path))?;
        (
            rust_project(name, &sdk)?,
            "cargo test",
            "cargo build --release",
        )
    };
    files.extend(template);
    create(Path::new(name.as_str()), &files)?;

    let problem = problem.name();
    let steps = format!(
        "{name} solves {problem}. Next:\n\n  cd {name}\n  {test}\n  {build}\n  grelha check .\n  \
         grelha race {problem} --random 20 --solver .\n\n\
         Those inputs are tiny, to test answers. For speed, race on your own files,\n\
         or add options from `grelha gen {problem} --help`.\n"
    );
    screen.put(steps.as_bytes())
}
