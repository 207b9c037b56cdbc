//! `grelha new`: a folder with a small, correct solver in it, to improve on.
//!
//! The problem's plugin gives the source. What builds it is added here.

mod name;
mod sdk;

use std::collections::BTreeMap;
use std::env::consts::DLL_SUFFIX;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use clap::{Arg, ArgMatches, Command, value_parser};
use grelha_plugin::Language;
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::SourceFile;

use crate::catalog::Catalog;
use crate::cli::Verb;
use crate::destination::Destination;
use crate::failure::Failure;
use crate::problem::{Problem, encode};
use name::Name;
use sdk::Sdk;

pub(crate) const VERB: Verb = Verb {
    command,
    options: None,
    execute,
};

/// The text of each file, by its path within the new folder.
type Files = BTreeMap<String, String>;

fn command() -> Command {
    let name = Arg::new("NAME")
        .required(true)
        .value_parser(str::parse::<Name>)
        .help("The name of the solver, and of its folder");
    let solves = Arg::new("solves")
        .long("solves")
        .value_name("PROBLEM")
        .required(true)
        .help("The problem that it solves");
    let language = Arg::new("lang")
        .long("lang")
        .value_name("LANGUAGE")
        .value_parser(["rust", "c"])
        .ignore_case(true)
        .default_value("rust")
        .help("The language to write it in");
    let sdk = Arg::new("sdk")
        .long("sdk")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .help("The grelha source for a Rust solver to depend on [default: this executable's]");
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

fn template(problem: &Problem<'_>, language: Language, name: &Name) -> Result<Files, Failure> {
    let files: Vec<SourceFile> = problem.ask(Operation::TEMPLATE, &[&encode(&language)?])?;
    let filled = |SourceFile { path, text }| match stays_inside(&path) {
        true => Ok((path, text.replace("{{name}}", name.as_str()))),
        false => Err(problem.bad_reply(format!(
            "its template has a file outside the folder, {path}"
        ))),
    };
    files.into_iter().map(filled).collect()
}

fn stays_inside(path: &str) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    !path.is_empty() && Path::new(path).components().all(is_name)
}

fn rust_project(name: &Name, sdk: &Sdk) -> Result<Files, Failure> {
    let mut files = Files::from([
        ("Cargo.toml".into(), sdk.manifest(name)?),
        (".gitignore".into(), "/target\n".into()),
    ]);
    files.extend(sdk.lock_file().map(|text| ("Cargo.lock".into(), text)));
    Ok(files)
}

fn c_project(name: &Name) -> Files {
    let makefile = include_str!("Makefile.template").replace("{{name}}", name.as_str());
    Files::from([
        (
            "Makefile".into(),
            makefile.replace("{{suffix}}", DLL_SUFFIX),
        ),
        ("grelha.h".into(), include_str!("grelha.h").into()),
        (".gitignore".into(), format!("/*{DLL_SUFFIX}\n/unit-test\n")),
    ])
}

/// Makes `folder` with all of `files` in it, or leaves nothing. It never touches one that exists.
fn create(folder: &Path, files: &Files) -> Result<(), Failure> {
    fs::create_dir(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::usage(format!("{} already exists", folder.display()))
        }
        _ => Failure::usage(format!("cannot make {}: {error}", folder.display())),
    })?;
    files.iter().try_for_each(|(path, text)| {
        let path = folder.join(path);
        let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
        parent
            .and_then(|()| fs::write(&path, text))
            .map_err(|error| {
                _ = fs::remove_dir_all(folder);
                Failure::writing(path.display(), &error)
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_cannot_write_outside_its_folder() {
        assert!(stays_inside("src/lib.rs"));
        for path in ["", ".", "/tmp/x", "../x", "src/../../x"] {
            assert!(!stays_inside(path), "{path}");
        }
    }
}
