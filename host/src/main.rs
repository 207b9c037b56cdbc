//! The `grelha` command.
//!
//! Each module uses only those above it:
//!
//! | Module | Job |
//! | --- | --- |
//! | [`report`], [`builtin`], [`picture`] | Tell the user, list the stock problems, and draw |
//! | [`files`], [`device`], [`isolate`] | Read and write, talk to a board, and run child processes |
//! | [`catalog`] | Find plugins |
//! | [`problem`] | Call a problem's plugin |
//! | [`judge`], [`scaffold`] | Test solvers, and write new ones |
//! | [`commands`] | The command line |

mod builtin;
mod catalog;
mod commands;
mod device;
mod files;
mod isolate;
mod judge;
mod picture;
mod problem;
mod report;
mod scaffold;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(status) = isolate::serve(&arguments) {
        return status;
    }
    match commands::execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
