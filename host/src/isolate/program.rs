//! An ordinary program in a child process: the input on its stdin, the answer on its stdout.

use std::ffi::OsStr;

use super::job::{Job, run_one};
use super::limits::Limits;
use super::outcome::{Attempt, Cause, ChildError, Ending, Signal};
use crate::report::failure::Failure;

/// Runs `command` in the shell. It is timed from the shell's start to its end.
pub(crate) fn run_program(
    command: &OsStr,
    input: &[u8],
    most_output: u64,
    limits: Limits,
) -> Result<Attempt, Failure> {
    let (mut report, output) = run_one(Job {
        command: vec!["/bin/sh".into(), "-c".into(), command.into()],
        input: vec![input],
        most_output,
        limits,
        listener: None,
    })?;
    // This is how a shell tells of a signal that ended its command.
    if let Ending::Exited(code @ 129..=159) = report.ending {
        report.ending = Ending::Signalled(Signal(code - 128));
    }
    let reply = match report.ending {
        _ if output.len() as u64 > most_output => Err(ChildError::new(
            Cause::Flooded,
            "it printed far more than the answer",
        )),
        Ending::Exited(0) => Ok(output),
        Ending::Exited(126 | 127) => Err(ChildError::new(
            Cause::Unloadable,
            "the shell cannot run it",
        )),
        _ => Err(ChildError::of(&report, limits)),
    };
    Ok(Attempt::new(reply, report))
}
