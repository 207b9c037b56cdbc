//! The libraries that take part: the stock solver, and others by name, path or folder.

use std::collections::HashSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::time::Duration;

use grelha::Observer;
use grelha_plugin::contract::Description;

use super::entrant::{Entrant, Runner};
use crate::catalog::libraries_at;
use crate::catalog::{Catalog, Found};
use crate::isolate::{self, Limits, Origin};
use crate::judge::verdict::Outcome;
use crate::report::console::{Console, say};
use crate::report::failure::Failure;

/// Libraries are first tried side by side, so a very short limit would not be a fair one.
const LEAST_TIME_TO_LOAD: Duration = Duration::from_secs(2);

/// Which libraries take part besides those that are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unnamed {
    /// The stock solver and, if none is named, every one that is found.
    Invited,
    LeftOut,
}

/// The libraries that are `wanted`, and perhaps others.
pub(crate) fn enrol(
    problem: &Found,
    wanted: &[&PathBuf],
    unnamed: Unnamed,
    catalog: &Catalog,
    limits: Limits,
) -> Result<Vec<Entrant>, Failure> {
    let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let stock = problem.origin.path().map(identity);
    let (mut paths, mut has_stock) = (Vec::new(), unnamed == Unnamed::Invited);
    for wanted in wanted {
        let located = locate(problem, wanted, catalog)?;
        // Only a stock solver that is built in has no file.
        has_stock |= located.is_empty() || located.iter().any(|path| Some(identity(path)) == stock);
        paths.extend(located);
    }
    if wanted.is_empty() && unnamed == Unnamed::Invited {
        paths.extend(found_solvers(problem, catalog).map(|(path, _)| path));
        for (file, why) in catalog.unusable() {
            say(format_args!(
                "warning: passing over {}: {why}",
                file.display()
            ));
        }
    }
    let mut seen: HashSet<_> = stock.into_iter().collect();
    paths.retain(|path| seen.insert(identity(path)));

    let (unbuilt, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
    let origins: Vec<_> = files.iter().cloned().map(Origin::File).collect();
    let time = limits.time.max(LEAST_TIME_TO_LOAD);
    let console = Console::prompt();
    console.progress(0, 1, "loading the solvers");
    let attempts = isolate::describe(&origins, Limits { time, ..limits })?;
    drop(console);

    let mut entrants = Vec::new();
    let mut has_passed_over = false;
    for (path, attempt) in files.into_iter().zip(attempts) {
        entrants.push(match attempt.reply {
            Err(error) => unloadable(path, Outcome::of(error, attempt.log)),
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
                barred: misfit(&solver, &problem.description).map(Outcome::cannot_be_loaded),
                ..Entrant::new(solver.name, Runner::Library(path))
            },
        });
    }
    let not_built = || {
        Outcome::cannot_be_loaded(
            "there is no library in it: has it been built, with `cargo build --release` or `make`?",
        )
    };
    entrants.extend(
        unbuilt
            .into_iter()
            .map(|folder| unloadable(folder, not_built())),
    );
    // The stock solver alone would win, and a race that tested nobody would pass.
    if entrants.is_empty() && has_passed_over {
        let name = &problem.description.problem;
        return Err(Failure::usage(format!(
            "--solver names no solver of {name}"
        )));
    }
    if has_stock {
        let stock = Runner::Stock(problem.origin.clone());
        entrants.insert(0, Entrant::new("stock", stock));
    }
    Ok(entrants)
}

fn unloadable(path: PathBuf, why: Outcome) -> Entrant {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = file.strip_suffix(DLL_SUFFIX);
    let stem = stem.map(|stem| stem.strip_prefix(DLL_PREFIX).unwrap_or(stem));
    Entrant {
        barred: Some(why),
        ..Entrant::new(stem.unwrap_or(&file), Runner::Library(path.clone()))
    }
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
