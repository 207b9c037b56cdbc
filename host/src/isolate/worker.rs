//! The process that loads a plugin and makes one call.
//!
//! It reads an [`Order`] and then the bytes of each part. It writes [`Update`] as it goes, and last
//! the bytes of the reply. How far it got shows whether it died while loading or while answering.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use grelha::{LoadError, Observer};
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::Description;
use serde::{Deserialize, Serialize};

use super::origin::Origin;
use super::usage::Usage;
use super::{allocations, frame};

/// The first argument that makes this executable a worker.
pub(super) const FLAG: &str = "--as-worker";

/// Progress is passed on no more often, so that reporting it costs a solver next to nothing.
const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub(super) plugin: Address,
    /// Nothing, if only the description is wanted.
    pub(super) operation: Option<u32>,
    pub(super) part_lengths: Vec<u64>,
    /// Those of the last few parts, which are not passed but may be fetched.
    pub(super) names: Vec<String>,
    pub(super) threads: NonZeroU32,
}

/// An [`Origin`] that holds in another process.
#[derive(Serialize, Deserialize)]
pub(super) enum Address {
    File(Vec<u8>),
    BuiltIn(usize),
}

/// One of the first three comes first, and one of the last two last.
#[derive(Serialize, Deserialize)]
pub(super) enum Update {
    Loaded(Description),
    Unloadable(String),
    Undescribed(String),
    Progress {
        done: u64,
        total: u64,
        note: String,
    },
    Done {
        elapsed: Duration,
        cpu_time: Duration,
        allocations: Option<u64>,
    },
    Returned {
        status: u32,
        message: String,
    },
}

/// The whole life of a worker.
pub(super) fn serve() -> io::Result<()> {
    // Whatever the plugin prints joins its stderr, so that it cannot be taken for a reply.
    let mut host = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdout(io::stderr())?;
    #[cfg(target_os = "linux")]
    flush_c_stdout_by_lines();
    let mut stdin = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let order: Order = frame::receive(&mut stdin)?;
    let parts = order
        .part_lengths
        .iter()
        .map(|&length| frame::read_exactly(&mut stdin, length));
    let parts = parts.collect::<io::Result<Vec<_>>>()?;
    let parts: Vec<_> = parts.iter().map(Vec::as_slice).collect();

    let origin = match &order.plugin {
        Address::File(path) => Origin::File(OsStr::from_bytes(path).into()),
        Address::BuiltIn(index) => Origin::BuiltIn(*index),
    };
    let plugin = origin.load();
    let loaded = match &plugin {
        Ok(plugin) => Update::Loaded(plugin.description().clone()),
        Err(why @ LoadError::Description(_)) => Update::Undescribed(why.to_string()),
        Err(why) => Update::Unloadable(why.to_string()),
    };
    frame::send(&mut host, &loaded)?;
    let (Ok(plugin), Some(operation)) = (plugin, order.operation) else {
        return Ok(());
    };

    let (parts, files) = parts.split_at(parts.len() - order.names.len());
    let reporter = Reporter {
        threads: order.threads,
        host: &host,
        last_report: Mutex::new(Instant::now()),
        // Inputs are numbered from the second part.
        named: (order.names.iter().zip(files).zip(parts.len() as u32..))
            .map(|((name, &file), part)| (name.as_str(), part - 1, file))
            .collect(),
    };
    let ((reply, elapsed, cpu_time), allocations) = allocations::counting(|| {
        let (cpu_time_before, start) = (Usage::of_this_process().cpu_time, Instant::now());
        let reply = plugin.call(Operation(operation), parts, &reporter);
        let (elapsed, cpu_time) = (start.elapsed(), Usage::of_this_process().cpu_time);
        (reply, elapsed, cpu_time.saturating_sub(cpu_time_before))
    });
    match reply {
        Ok(reply) => {
            frame::send(
                &mut host,
                &Update::Done {
                    elapsed,
                    cpu_time,
                    allocations,
                },
            )?;
            host.write_all(&reply)
        }
        Err(error) => {
            // With no status, it was the reply that found no room.
            let Status(status) = error.status().unwrap_or(Status::OUT_OF_MEMORY);
            let message = error.to_string();
            frame::send(&mut host, &Update::Returned { status, message })
        }
    }
}

/// C holds back what is printed to a pipe, so a solver's last words would be lost in its crash.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn flush_c_stdout_by_lines() {
    unsafe extern "C" {
        static mut stdout: *mut libc::FILE;
    }
    // SAFETY: the C library defines `stdout` so, and nothing in this process has used it yet.
    unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0) };
}

struct Reporter<'a> {
    threads: NonZeroU32,
    host: &'a File,
    /// Its lock also keeps two threads' reports apart.
    last_report: Mutex<Instant>,
    /// The name, number and contents of each file that may be fetched.
    named: Vec<(&'a str, u32, &'a [u8])>,
}

impl Observer for Reporter<'_> {
    fn threads(&self) -> NonZeroU32 {
        self.threads
    }

    fn overhead(&self, begins: bool) {
        allocations::overhead(begins);
    }

    fn fetch(&self, _: u32, path: &str) -> io::Result<(u32, &[u8])> {
        let file = self.named.iter().find(|(name, ..)| *name == path);
        let &(_, number, bytes) = file.ok_or(io::ErrorKind::NotFound)?;
        Ok((number, bytes))
    }

    fn warn(&self, message: &str) {
        _ = writeln!(io::stderr(), "warning: {}", message.replace('\n', " "));
    }

    fn progress(&self, done: u64, total: u64, note: &str) {
        if let Ok(mut last_report) = self.last_report.try_lock()
            && last_report.elapsed() >= BETWEEN_REPORTS
        {
            let note = note.into();
            _ = frame::send(&mut &*self.host, &Update::Progress { done, total, note });
            *last_report = Instant::now();
        }
    }
}
