//! The `grelha` command.
//!
//! [`cli`] builds the command line around the problem that it names, which the [`catalog`] finds,
//! and hands over to one of the [`verbs`].

mod builtin;
mod catalog;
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
mod source;
mod verbs;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::execute(std::env::args_os().collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
