//! Runs a plugin's call, or a program, where it can crash, hang or run away without harm.
//!
//! ```text
//! host --- warden --- worker: this executable again, which loads the plugin
//!                 `-- or a shell, and whatever that starts
//! ```
//!
//! The [`warden`] keeps the limits and outlives a host that is killed, long enough to end the
//! rest. Being small, it also lends the child none of the host's peak memory, as a direct parent
//! would. All this contains accidents, not malice: a child has the user's rights.

mod call;
mod errand;
mod family;
mod frame;
mod interrupt;
mod limits;
mod log;
mod mishap;
mod program;
mod relay;
mod warden;
mod worker;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

pub(crate) use call::{call, describe};
use errand::{Errand, Report};
pub(crate) use interrupt::defer_interrupts;
pub(crate) use limits::{Limits, Memory};
pub(crate) use mishap::{Cause, Mishap, Signal};
pub(crate) use program::run_program;
pub(crate) use relay::call_aloud;

use crate::failure::Failure;

/// The first arguments that give this executable its other two parts to play.
const WARDEN: &str = "--as-warden";
const WORKER: &str = "--as-worker";

/// What came of one child.
#[derive(Debug)]
pub(crate) struct Attempt<Reply = Vec<u8>> {
    pub(crate) reply: Result<Reply, Mishap>,
    pub(crate) elapsed: Duration,
    pub(crate) peak_memory: Memory,
    /// The start and the end of its stderr, and of a library's stdout. It is not yet harmless.
    pub(crate) log: String,
}

impl<Reply> Attempt<Reply> {
    fn new(reply: Result<Reply, Mishap>, report: Report) -> Self {
        Self {
            reply,
            elapsed: report.elapsed,
            peak_memory: report.peak_memory,
            log: report.log,
        }
    }
}

/// Plays the warden or the worker, if that is what this process was started for.
pub(crate) fn serve(arguments: &[OsString]) -> Option<ExitCode> {
    let served = match arguments {
        [_, part, lifeline, command @ ..] if part == WARDEN => warden::serve(lifeline, command),
        [_, part] if part == WORKER => worker::serve(),
        _ => return None,
    };
    let served = served.inspect_err(|error| _ = writeln!(io::stderr(), "grelha: {error}"));
    Some(served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn run_one(errand: Errand<'_>) -> Result<(Report, Vec<u8>), Failure> {
    Ok(errand::run(vec![errand]).map_err(unsupervised)?.remove(0))
}

fn unsupervised(error: io::Error) -> Failure {
    Failure::failed(format!("cannot run a child process: {error}"))
}
