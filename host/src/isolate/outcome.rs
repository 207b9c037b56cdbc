//! What came of a child: an answer, or the reason for none.

use std::fmt;
use std::time::Duration;

use grelha_plugin::abi::Status;
use serde::{Deserialize, Serialize};

use super::limits::{Limits, Memory};

/// What Rust, C++ and Python print as they give up for want of memory.
const ALLOCATION_FAILURES: [&str; 3] = ["memory allocation of ", "std::bad_alloc", "MemoryError"];

/// What the SDK prints before the message of a panic that it cannot catch.
const FATAL_PANIC: &str = "fatal panic: ";

/// What came of one child.
#[derive(Debug)]
pub(crate) struct Attempt<Reply = Vec<u8>> {
    pub(crate) reply: Result<Reply, ChildError>,
    pub(crate) elapsed: Duration,
    /// Of all its threads and processes. As with `elapsed`, a library's is that of its call alone.
    pub(crate) cpu_time: Duration,
    pub(crate) peak_memory: Memory,
    /// Those of a library's call, if it gave a reply and they can be counted here.
    pub(crate) allocations: Option<u64>,
    /// The start and the end of its stderr, and of a library's stdout. It is not yet harmless.
    pub(crate) log: String,
}

impl<Reply> Attempt<Reply> {
    pub(super) fn new(reply: Result<Reply, ChildError>, report: Report) -> Self {
        Self {
            reply,
            elapsed: report.elapsed,
            cpu_time: report.cpu_time,
            peak_memory: report.peak_memory,
            allocations: None,
            log: report.log,
        }
    }
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ending {
    Exited(i32),
    Signalled(Signal),
    TimedOut,
    OutOfMemory,
    /// The supervisor was told to end it.
    Dismissed,
}

/// What a supervisor saw.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) ending: Ending,
    pub(super) elapsed: Duration,
    pub(super) cpu_time: Duration,
    pub(super) peak_memory: Memory,
    /// The host adds it.
    #[serde(skip)]
    pub(super) log: String,
}

impl Report {
    /// What follows `words`, if they are in one of the last lines that the child printed.
    pub(super) fn said_last(&self, words: &str) -> Option<&str> {
        let mut last_lines = self.log.lines().rev().take(4);
        last_lines.find_map(|line| Some(line.split_once(words)?.1))
    }
}

/// Why a child gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChildError {
    pub(crate) cause: Cause,
    /// In words, which may be the child's and hold control characters.
    pub(crate) detail: String,
}

/// The kind of a [`ChildError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It is no library, no plugin of this ABI, or no program.
    Unloadable,
    /// It is a plugin, but its description will not do.
    Undescribed,
    /// The call returned this status.
    Returned(Status),
    Exited,
    Crashed(Signal),
    TimedOut,
    OutOfMemory,
    /// It printed far more than any answer.
    Flooded,
}

impl ChildError {
    pub(crate) fn new(cause: Cause, detail: impl fmt::Display) -> Self {
        let detail = detail.to_string();
        Self { cause, detail }
    }

    /// That of a child that ended so, without an answer.
    pub(super) fn of(report: &Report, limits: Limits) -> Self {
        let ran_dry = ALLOCATION_FAILURES
            .iter()
            .any(|it| report.said_last(it).is_some());
        let (cause, detail) = match report.ending {
            Ending::TimedOut => {
                let seconds = limits.time.as_secs_f64();
                (Cause::TimedOut, format!("it ran for more than {seconds} s"))
            }
            Ending::OutOfMemory => (
                Cause::OutOfMemory,
                format!("it took more than {}", limits.memory),
            ),
            Ending::Dismissed => (Cause::Exited, "it was ended from outside".into()),
            _ if ran_dry => (
                Cause::OutOfMemory,
                "it asked for memory that could not be had".into(),
            ),
            Ending::Signalled(Signal(libc::SIGABRT))
                if let Some(why) = report.said_last(FATAL_PANIC) =>
            {
                (Cause::Returned(Status::PANICKED), why.into())
            }
            Ending::Exited(127) if let Some(name) = report.said_last("undefined symbol: ") => (
                Cause::Exited,
                format!("it called `{name}`, which is not defined"),
            ),
            Ending::Exited(code) => (Cause::Exited, format!("it exited with status {code}")),
            Ending::Signalled(signal) => (Cause::Crashed(signal), format!("it died of {signal}")),
        };
        Self { cause, detail }
    }

    /// The same, had it happened before the library was ready.
    pub(super) fn while_loading(self) -> Self {
        let detail = format!("{self} while loading");
        match self.cause {
            Cause::Crashed(_) => {
                Self::new(Cause::Unloadable, detail + ": is it damaged or cut short?")
            }
            Cause::Exited => Self::new(Cause::Unloadable, detail),
            cause => Self::new(cause, detail),
        }
    }
}

impl fmt::Display for ChildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

/// A signal that ended a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signal(pub(super) i32);

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match signal_hook::low_level::signal_name(self.0) {
            Some(name) => f.write_str(name),
            None => write!(f, "signal {}", self.0),
        }
    }
}
