//! Finds plugins by name, without loading into this process a library that has not been tried.

mod folders;
mod probe;
mod projects;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fmt;
use std::path::{Path, PathBuf};

use grelha::Plugin;
use grelha_plugin::contract::{Description, Interface};

use crate::builtin;
use crate::isolate::Origin;
use crate::report::console::say;
use crate::report::failure::Failure;
pub(crate) use folders::libraries_in;
pub(crate) use projects::libraries_at;

/// A plugin that has described itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    pub(crate) origin: Origin,
    pub(crate) description: Description,
}

impl Found {
    pub(crate) fn load(&self) -> Result<Plugin, Failure> {
        self.origin
            .load()
            .map_err(|why| unusable(&self.origin, why))
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.description.interface.is_some()
    }
}

fn unusable(file: impl fmt::Display, why: impl fmt::Display) -> Failure {
    Failure::failed(format!("cannot use {file}: {why}"))
}

/// The plugins within reach, in the order in which they are looked for.
#[derive(Debug)]
pub(crate) struct Catalog {
    folders: Vec<PathBuf>,
    /// What each library said in a child process, or why it said nothing.
    tried: RefCell<HashMap<PathBuf, Result<Description, String>>>,
}

impl Catalog {
    /// A catalog that looks in `first` before the usual places.
    pub(crate) fn new(first: Vec<PathBuf>) -> Result<Self, Failure> {
        Ok(Self {
            folders: folders::search_order(first)?,
            tried: RefCell::default(),
        })
    }

    /// The plugins among `files`. Those not yet tried are tried side by side.
    fn plugins_among(&self, files: &[PathBuf]) -> Vec<Found> {
        let mut tried = self.tried.borrow_mut();
        let new: Vec<_> = files
            .iter()
            .filter(|file| !tried.contains_key(*file))
            .cloned()
            .collect();
        let descriptions = probe::describe_all(&new);
        tried.extend(new.into_iter().zip(descriptions));
        let found = |file: &PathBuf| {
            let description = tried[file].clone().ok()?;
            let origin = Origin::File(file.clone());
            Some(Found {
                origin,
                description,
            })
        };
        files.iter().filter_map(found).collect()
    }

    fn files(&self) -> Vec<PathBuf> {
        self.folders
            .iter()
            .flat_map(|folder| libraries_in(folder))
            .collect()
    }

    /// Every plugin, even one that an earlier one hides.
    pub(crate) fn all(&self) -> Vec<Found> {
        let files = self.plugins_among(&self.files());
        files.into_iter().chain(built_in()).collect()
    }

    /// Every library that is not a usable plugin, and why.
    pub(crate) fn unusable(&self) -> Vec<(PathBuf, String)> {
        let files = self.files();
        self.plugins_among(&files);
        let tried = self.tried.borrow();
        let fault = |file: PathBuf| tried[&file].clone().err().map(|why| (file, why));
        files.into_iter().filter_map(fault).collect()
    }

    /// The first plugin that is `wanted`. Within a folder, a file called after `name` comes first,
    /// so that the usual search tries one library and waits for no other.
    fn first(&self, name: &str, wanted: impl Fn(&Found) -> bool) -> Option<Found> {
        let likely = format!("{DLL_PREFIX}grelha_{}{DLL_SUFFIX}", name.replace('-', "_"));
        let in_folder = |folder: &PathBuf| {
            let files = libraries_in(folder).into_iter();
            let (likely, others): (Vec<_>, _) = files.partition(|file| file.ends_with(&likely));
            let is_new = |file: &&PathBuf| !self.tried.borrow().contains_key(*file);
            let untried = likely.first().filter(is_new);
            let found = self.plugins_among(&likely).into_iter().find(&wanted);
            if let Some((file, Err(why))) = untried.map(|file| (file, self.describe(file))) {
                say(format_args!(
                    "warning: passing over {}: {why}",
                    file.display()
                ));
            }
            found.or_else(|| self.plugins_among(&others).into_iter().find(&wanted))
        };
        let in_files = self.folders.iter().find_map(in_folder);
        in_files.or_else(|| built_in().find(&wanted))
    }

    /// What the library at `path` says it is, in a child process, or why it is no plugin.
    pub(crate) fn describe(&self, path: &Path) -> Result<Description, String> {
        self.plugins_among(&[path.to_owned()]);
        self.tried.borrow()[path].clone()
    }

    /// The problem plugin of that name.
    pub(crate) fn problem(&self, name: &str) -> Result<(Found, Interface), Failure> {
        let found = self.first(name, |found| {
            found.is_problem() && found.description.problem == name
        });
        let problem = found.and_then(|found| Some((found.clone(), found.description.interface?)));
        problem.ok_or_else(|| {
            let known = self
                .problems()
                .into_iter()
                .map(|found| found.description.problem);
            self.unknown(
                format!("there is no problem called `{name}`"),
                known.collect(),
            )
        })
    }

    /// The plugin in use for each problem.
    pub(crate) fn problems(&self) -> Vec<Found> {
        let problems = self.all().into_iter().filter(Found::is_problem);
        let names: BTreeSet<_> = problems.map(|found| found.description.problem).collect();
        let in_use = |name: &String| Some(self.problem(name).ok()?.0);
        names.iter().filter_map(in_use).collect()
    }

    /// The solver in use under each name, for one problem. Its stock solver is not among them.
    pub(crate) fn solvers(&self, problem: &str) -> Vec<Found> {
        let solves = |found: &Found| !found.is_problem() && found.description.problem == problem;
        let solvers = self.all().into_iter().filter(solves);
        let names: BTreeSet<_> = solvers.map(|found| found.description.name).collect();
        let in_use =
            |name: &String| self.first(name, |one| solves(one) && one.description.name == *name);
        names.iter().filter_map(in_use).collect()
    }

    /// The solver that `--solver` names: by its path, its name, or its name less `PROBLEM-`.
    pub(crate) fn solver(&self, problem: &Found, wanted: &Path) -> Result<Found, Failure> {
        let Description {
            problem: name,
            wire_version,
            ..
        } = &problem.description;
        let text = wanted.to_string_lossy();
        let solver = if text.contains('/') || text.ends_with(DLL_SUFFIX) {
            if let Err(error) = wanted.metadata() {
                return Err(Failure::usage(format!("cannot read {text}: {error}")));
            }
            Found {
                description: self.describe(wanted).map_err(|why| unusable(&text, why))?,
                origin: Origin::File(wanted.to_owned()),
            }
        } else if text == "stock" || text == *name {
            problem.clone()
        } else {
            let mut solvers = self.solvers(name);
            let called = |name: &str| solvers.iter().position(|one| one.description.name == name);
            let Some(index) = called(&text).or_else(|| called(&format!("{name}-{text}"))) else {
                let known = solvers.into_iter().map(|found| found.description.name);
                let known = ["stock".into()].into_iter().chain(known).collect();
                let failure = self.unknown(format!("{name} has no solver called `{text}`"), known);
                return Err(match wanted.exists() {
                    true => failure.hint(format_args!("for the path, write ./{text}")),
                    false => failure,
                });
            };
            solvers.swap_remove(index)
        };
        let theirs = &solver.description;
        if theirs.problem != *name {
            return Err(Failure::usage(format!(
                "{text} solves {}, not {name}",
                theirs.problem
            )));
        }
        if theirs.wire_version != *wire_version {
            let why = format!(
                "it speaks wire version {}, and {name} needs {wire_version}",
                theirs.wire_version
            );
            return Err(unusable(text, why));
        }
        Ok(solver)
    }

    fn unknown(&self, message: String, known: Vec<String>) -> Failure {
        let failure = Failure::usage(message).hint(format!("choose from: {}", known.join(", ")));
        self.unusable()
            .into_iter()
            .fold(failure, |failure, (file, why)| {
                failure.hint(unusable(file.display(), why))
            })
    }

    /// The problems that take `start` for the start of one of their files.
    pub(crate) fn recognising(&self, start: &[u8]) -> Vec<String> {
        let problems = self.problems().into_iter();
        let owners = problems.filter(|problem| probe::recognises(&problem.origin, start));
        owners.map(|owner| owner.description.problem).collect()
    }
}

fn built_in() -> impl Iterator<Item = Found> {
    (0..builtin::ENTRIES.len()).map(|index| {
        let origin = Origin::BuiltIn(index);
        let plugin = origin.load().expect("a stock plugin keeps the contract");
        let description = plugin.description().clone();
        Found {
            origin,
            description,
        }
    })
}
