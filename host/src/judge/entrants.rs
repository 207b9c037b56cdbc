//! Who takes part: the stock solver, libraries by name, path or folder, and programs.

use std::collections::HashSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use grelha::Observer;
use grelha_plugin::contract::Description;

use super::verdict::Fault;
use crate::catalog::libraries_at;
use crate::catalog::{Catalog, Found};
use crate::isolate::{self, Limits, Origin};
use crate::report::console::{Console, say};
use crate::report::failure::Failure;

/// Libraries are first tried side by side, so a very short limit would not be a fair one.
const LEAST_TIME_TO_LOAD: Duration = Duration::from_secs(2);

/// What is run.
#[derive(Debug)]
pub(crate) enum Runner {
    Stock(Origin),
    Library(PathBuf),
    Program(OsString),
}

/// One row of the leaderboard. Its name is not yet harmless, and need not be unique.
#[derive(Debug)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) runner: Runner,
    /// Why it cannot start, if it cannot.
    pub(crate) barred: Option<Fault>,
}

impl Entrant {
    pub(crate) fn program(command: &OsString) -> Self {
        Self {
            name: command.to_string_lossy().into(),
            runner: Runner::Program(command.clone()),
            barred: None,
        }
    }

    fn unloadable(path: PathBuf, fault: Fault) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = file.strip_suffix(DLL_SUFFIX);
        let stem = stem.map(|stem| stem.strip_prefix(DLL_PREFIX).unwrap_or(stem));
        Self {
            name: stem.unwrap_or(&file).into(),
            runner: Runner::Library(path),
            barred: Some(fault),
        }
    }
}

/// The stock solver and those that are `wanted`, or else every one that is found.
pub(crate) fn enrol(
    problem: &Found,
    wanted: &[&PathBuf],
    catalog: &Catalog,
    limits: Limits,
) -> Result<Vec<Entrant>, Failure> {
    let mut paths = Vec::new();
    for wanted in wanted {
        paths.extend(locate(problem, wanted, catalog)?);
    }
    if wanted.is_empty() {
        paths.extend(found_solvers(problem, catalog).map(|(path, _)| path));
        for (file, why) in catalog.unusable() {
            say(format_args!(
                "warning: passing over {}: {why}",
                file.display()
            ));
        }
    }
    let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let mut seen: HashSet<_> = problem.origin.path().map(identity).into_iter().collect();
    paths.retain(|path| seen.insert(identity(path)));

    let (unbuilt, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
    let origins: Vec<_> = files.iter().cloned().map(Origin::File).collect();
    let time = limits.time.max(LEAST_TIME_TO_LOAD);
    let console = Console::prompt();
    console.progress(0, 1, "loading the solvers");
    let attempts = isolate::describe(&origins, Limits { time, ..limits })?;
    drop(console);

    let mut entrants = vec![Entrant {
        name: "stock".into(),
        runner: Runner::Stock(problem.origin.clone()),
        barred: None,
    }];
    let mut has_passed_over = false;
    for (path, attempt) in files.into_iter().zip(attempts) {
        entrants.push(match attempt.reply {
            Err(error) => Entrant::unloadable(path, Fault::of(error, attempt.log)),
            // A folder may well hold the solvers of several problems.
            Ok(other)
                if other.problem != problem.description.problem && !wanted.contains(&&path) =>
            {
                let (file, theirs) = (path.display(), other.problem);
                say(format_args!(
                    "warning: passing over {file}: it solves {theirs}"
                ));
                has_passed_over = true;
                continue;
            }
            Ok(solver) => Entrant {
                barred: misfit(&solver, &problem.description).map(Fault::cannot_be_loaded),
                name: solver.name,
                runner: Runner::Library(path),
            },
        });
    }
    let not_built = || {
        Fault::cannot_be_loaded(
            "there is no library in it: has it been built, with `cargo build --release` or `make`?",
        )
    };
    entrants.extend(
        unbuilt
            .into_iter()
            .map(|folder| Entrant::unloadable(folder, not_built())),
    );
    // The stock solver alone would win, and a race that tested nobody would pass.
    if entrants.len() == 1 && has_passed_over {
        let name = &problem.description.problem;
        return Err(Failure::usage(format!(
            "--solver names no solver of {name}"
        )));
    }
    Ok(entrants)
}

/// Why `solver` cannot be given the requests of `problem`, if it cannot.
pub(crate) fn misfit(solver: &Description, problem: &Description) -> Option<String> {
    let (name, theirs, ours) = (&problem.problem, solver.wire_version, problem.wire_version);
    if solver.problem != *name {
        return Some(format!("it solves {}, not {name}", solver.problem));
    }
    (theirs != ours).then(|| format!("it speaks wire version {theirs}, and {name} needs {ours}"))
}

/// The path and the name of each, even of one that another of its name hides.
fn found_solvers(problem: &Found, catalog: &Catalog) -> impl Iterator<Item = (PathBuf, String)> {
    let solves = |found: &Found| {
        !found.is_problem() && found.description.problem == problem.description.problem
    };
    let solvers = catalog.all().into_iter().filter(solves);
    solvers.filter_map(|found| Some((found.origin.path()?.into(), found.description.name)))
}

/// What one `--solver` stands for.
fn locate(problem: &Found, wanted: &Path, catalog: &Catalog) -> Result<Vec<PathBuf>, Failure> {
    let text = wanted.to_string_lossy();
    if !text.contains('/') && !text.ends_with(DLL_SUFFIX) {
        match catalog.solver(problem, wanted) {
            Ok(found) => {
                return Ok(found
                    .origin
                    .path()
                    .map(Path::to_owned)
                    .into_iter()
                    .collect());
            }
            Err(_) if wanted.exists() => {}
            Err(failure) => {
                // One of another wire version is refused there, and gets a verdict here.
                let names = [
                    text.to_string(),
                    format!("{}-{text}", problem.description.problem),
                ];
                let misfit = found_solvers(problem, catalog).find(|(_, name)| names.contains(name));
                return misfit.map(|(path, _)| vec![path]).ok_or(failure);
            }
        }
    }
    libraries_at(wanted)
}
