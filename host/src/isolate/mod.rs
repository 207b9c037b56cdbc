//! Runs a plugin's call, or a program, where it can crash, hang or run away without harm.
//!
//! ```text
//! host --- supervisor --- worker: this executable again, which loads the plugin
//!                     `-- or a shell, and whatever that starts
//! ```
//!
//! The [`supervisor`] keeps the limits and outlives a host that is killed, long enough to end the
//! rest. Being small, it also lends the child none of the host's peak memory, as a direct parent
//! would. Any number of threads may run children at once.
//!
//! All this contains accidents, not malice: a child has the user's rights.

mod allocations;
mod call;
mod frame;
mod job;
mod limits;
mod log;
mod origin;
mod outcome;
mod processors;
mod procfs;
mod program;
mod relay;
mod scratch;
mod signals;
mod supervisor;
mod tree;
mod usage;
mod worker;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) use call::{call, describe, describe_fully_linked, parse};
pub(crate) use limits::{Limits, Memory};
pub(crate) use origin::Origin;
pub(crate) use outcome::{Attempt, Cause, ChildError, Signal};
pub(crate) use program::{Program, run_program};
pub(crate) use relay::call_aloud;
pub(crate) use scratch::Scratch;
pub(crate) use signals::defer_interrupts;

/// Acts as the supervisor or the worker, if that is what this process was started for.
pub(crate) fn serve(arguments: &[OsString]) -> Option<ExitCode> {
    signals::keep_exit_statuses();
    let served = match arguments {
        [_, part, control, command @ ..] if part == supervisor::FLAG => {
            take_name();
            supervisor::serve(control, command)
        }
        [_, part] if part == worker::FLAG => {
            take_name();
            worker::serve()
        }
        _ => return None,
    };
    let served = served.inspect_err(|error| _ = writeln!(io::stderr(), "grelha: {error}"));
    Some(served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// `top` would show the number of the descriptor that this process was started from.
fn take_name() {
    #[cfg(target_os = "linux")]
    rustix::thread::set_name(c"grelha").ok();
}
