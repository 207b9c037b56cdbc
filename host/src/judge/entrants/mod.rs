//! Who takes part: libraries, programs, and those that a teacher's file lists.

mod config;
mod entrant;
mod libraries;
mod program;

pub(crate) use config::{Entry, read_config};
pub(crate) use entrant::{Entrant, Runner, tell_apart};
pub(crate) use libraries::{Unnamed, enrol, misfit};
pub(super) use program::{Program, Shown};
