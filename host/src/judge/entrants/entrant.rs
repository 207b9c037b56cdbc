//! One who takes part.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::program::Program;
use crate::isolate::Origin;
use crate::judge::verdict::Outcome;

/// What is run.
#[derive(Debug)]
pub(crate) enum Runner {
    Stock(Origin),
    Library(PathBuf),
    Program(Program),
}

impl Runner {
    pub(crate) fn is_program(&self) -> bool {
        matches!(self, Self::Program(_))
    }

    /// The library, or what was handed in.
    pub(crate) fn file(&self) -> Option<&Path> {
        match self {
            Self::Stock(origin) => origin.path(),
            Self::Library(path) => Some(path),
            Self::Program(program) => program.handed_in(),
        }
    }
}

/// One row of the results. Its text is not yet harmless.
#[derive(Debug)]
pub(crate) struct Entrant {
    /// It need not be unique.
    pub(crate) name: String,
    /// Its name, with its file if another has that name too.
    pub(crate) label: String,
    pub(crate) runner: Runner,
    /// Why it cannot start, if it cannot.
    pub(crate) barred: Option<Outcome>,
}

impl Entrant {
    pub(crate) fn new(name: impl Into<String>, runner: Runner) -> Self {
        let name = name.into();
        Self {
            label: name.clone(),
            name,
            runner,
            barred: None,
        }
    }

    /// A command that runs in the current folder, and is its own name.
    pub(crate) fn program(command: &OsStr) -> Self {
        let program = Program::new(command, None);
        Self::new(command.to_string_lossy(), Runner::Program(program))
    }
}

/// Gives those who share a name labels that differ.
pub(crate) fn tell_apart(entrants: &mut [Entrant]) {
    let names: Vec<_> = entrants.iter().map(|one| one.name.clone()).collect();
    for (number, entrant) in (1..).zip(entrants) {
        if names.iter().filter(|&name| *name == entrant.name).count() > 1 {
            entrant.label = match entrant.runner.file() {
                Some(file) => format!("{} ({})", entrant.name, file.display()),
                None => format!("{} (entrant {number})", entrant.name),
            };
        }
    }
}
