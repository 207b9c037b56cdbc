//! An ordinary program in a child process: the input on its stdin, the answer on its stdout.

use std::ffi::OsStr;
use std::path::Path;

use super::job::{Job, run_one};
use super::limits::Limits;
use super::outcome::{Attempt, Cause, ChildError, Ending, Signal};
use super::signals;
use crate::report::failure::Failure;

/// A command for the shell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Program<'a> {
    pub(crate) command: &'a OsStr,
    /// Its current folder, if not the host's.
    pub(crate) folder: Option<&'a Path>,
    /// What is added to its environment.
    pub(crate) variables: &'a [(&'a str, &'a OsStr)],
}

/// Runs `program`. It is timed from the shell's start to its end.
pub(crate) fn run_program(
    program: &Program<'_>,
    input: &[u8],
    most_output: u64,
    limits: Limits,
) -> Result<Attempt, Failure> {
    let (mut report, output) = run_one(Job {
        command: vec!["/bin/sh".into(), "-c".into(), program.command.into()],
        folder: program.folder,
        variables: program.variables,
        input: vec![input],
        most_output,
        limits,
        listener: None,
    })?;
    // A shell has statuses for a command that a signal ended, and for one that it cannot run. Any
    // program may exit with those too, but the shell also says what happened.
    if let Ending::Exited(code @ 129..=159) = report.ending
        && signals::description(code - 128).is_some_and(|it| report.said_last(&it).is_some())
    {
        report.ending = Ending::Signalled(Signal(code - 128));
    }
    let never_ran = output.is_empty() && !report.log.is_empty();
    let reply = match report.ending {
        _ if output.len() as u64 > most_output => Err(ChildError::new(
            Cause::Flooded,
            "it printed far more than the answer",
        )),
        Ending::Exited(0) => Ok(output),
        Ending::Exited(126 | 127) if never_ran => Err(ChildError::new(
            Cause::Unloadable,
            "the shell cannot run it",
        )),
        _ => Err(ChildError::of(&report, limits)),
    };
    Ok(Attempt::new(reply, report))
}
