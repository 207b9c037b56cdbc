//! The `grelha` command.
//!
//! [`cli`] builds the command line around the problem that it names, which the [`catalog`] finds,
//! and hands over to one of the [`verbs`], or to [`race`], [`check`] or [`scaffold`]. Code that has
//! not earned trust runs in a [`child`].

mod builtin;
mod catalog;
mod check;
mod child;
mod cli;
mod console;
mod destination;
mod device;
mod dialogue;
mod excerpt;
mod failure;
mod options;
mod picture;
mod problem;
mod race;
mod scaffold;
mod source;
mod verbs;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(status) = child::serve(&arguments) {
        return status;
    }
    match cli::execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
