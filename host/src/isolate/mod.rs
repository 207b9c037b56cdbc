//! Runs a plugin's call, or a program, where it can crash, hang or run away without harm.
//!
//! ```text
//! host --- supervisor --- worker: this executable again, which loads the plugin
//!                     `-- or a shell, and whatever that starts
//! ```
//!
//! The [`supervisor`] keeps the limits and outlives a host that is killed, long enough to end the
//! rest. Being small, it also lends the child none of the host's peak memory, as a direct parent
//! would. All this contains accidents, not malice: a child has the user's rights.

mod call;
mod frame;
mod interrupt;
mod job;
mod limits;
mod log;
mod origin;
mod outcome;
mod program;
mod relay;
mod supervisor;
mod tree;
mod worker;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) use call::{call, describe};
pub(crate) use interrupt::defer_interrupts;
pub(crate) use limits::{Limits, Memory};
pub(crate) use origin::Origin;
pub(crate) use outcome::{Attempt, Cause, ChildError, Signal};
pub(crate) use program::run_program;
pub(crate) use relay::call_aloud;

/// Acts as the supervisor or the worker, if that is what this process was started for.
pub(crate) fn serve(arguments: &[OsString]) -> Option<ExitCode> {
    let served = match arguments {
        [_, part, control, command @ ..] if part == supervisor::FLAG => {
            supervisor::serve(control, command)
        }
        [_, part] if part == worker::FLAG => worker::serve(),
        _ => return None,
    };
    let served = served.inspect_err(|error| _ = writeln!(io::stderr(), "grelha: {error}"));
    Some(served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}
