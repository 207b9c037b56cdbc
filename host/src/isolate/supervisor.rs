//! The small process that stands between the host and the code that it does not trust.
//!
//! It starts one command, holds it to its limits, ends whatever that left running, and reports.
//! Its standard streams pass straight to the command. It has a socket to the host besides: the
//! limits come in there, the report goes out, and its closing means that the host has gone.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{self, getppid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::limits::Limits;
use super::outcome::{Ending, Report, Signal};
use super::tree::ProcessTree;
use super::usage::Usage;
use super::{frame, procfs, signals};

/// The first argument that makes this executable a supervisor.
pub(super) const FLAG: &str = "--as-supervisor";

/// How often memory is looked at. A runaway takes some 10 MiB between two looks.
const TICK: Duration = Duration::from_millis(5);

enum Event {
    Ended(io::Result<ExitStatus>, Instant),
    Dismissed,
}

/// The whole life of a supervisor.
pub(super) fn serve(control: &OsStr, command: &[OsString]) -> io::Result<()> {
    let mut host = inherit(control)?;
    let (limits, processors): (_, Vec<_>) = frame::receive(&mut host)?;
    let report = supervise(command, limits, &processors, host.try_clone()?)
        .map_err(|error| error.to_string());
    frame::send(&mut host, &report)
}

#[allow(unsafe_code)]
fn inherit(descriptor: &OsStr) -> io::Result<UnixStream> {
    let number = descriptor.to_string_lossy().parse::<RawFd>().ok();
    let number = number
        .filter(|&number| number > 2)
        .ok_or(io::ErrorKind::InvalidInput)?;
    // SAFETY: `fcntl` takes any number, and fails unless it is open. If it is, it was inherited
    // and has no other owner, since this process has not yet opened anything itself.
    unsafe {
        match libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(UnixStream::from_raw_fd(number)),
        }
    }
}

fn supervise(
    command: &[OsString],
    limits: Limits,
    processors: &[usize],
    mut host: UnixStream,
) -> io::Result<Report> {
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    // Told to end, a supervisor ends its command first.
    let told_to_end = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        if !signals::is_ignored(signal) {
            signal_hook::flag::register(signal, Arc::clone(&told_to_end))?;
        }
    }
    let (tell, events) = mpsc::channel();
    let dismiss = tell.clone();
    thread::Builder::new().spawn(move || {
        _ = host.read(&mut [0]);
        dismiss.send(Event::Dismissed)
    })?;

    let mut command = Command::new(program);
    // A worker is run by its descriptor, whose number would be its name in a failed `assert`.
    if Path::new(program).starts_with("/proc") {
        command.arg0("grelha");
    }
    let start = Instant::now();
    let (mut tree, mut child) = ProcessTree::start(command.args(arguments), processors)?;
    thread::Builder::new().spawn(move || tell.send(Event::Ended(child.wait(), Instant::now())))?;

    let (ending, elapsed) = watch(&mut tree, &events, &told_to_end, limits, start)?;
    let Usage {
        cpu_time,
        peak_memory,
    } = tree.end();
    let ending = match ending {
        // It may have passed a limit between two looks.
        _ if peak_memory > limits.memory => Ending::OutOfMemory,
        Ending::Exited(_) if elapsed > limits.time => Ending::TimedOut,
        ending => ending,
    };
    Ok(Report {
        ending,
        elapsed,
        cpu_time,
        peak_memory,
        log: String::new(),
    })
}

/// Waits until the command ends or has to, and says how long it ran.
///
/// A host that is stopped, as by Ctrl-Z, serves no pipe. So the command is stopped with it, and
/// that time does not count.
fn watch(
    tree: &mut ProcessTree,
    events: &Receiver<Event>,
    told_to_end: &AtomicBool,
    limits: Limits,
    mut start: Instant,
) -> io::Result<(Ending, Duration)> {
    let mut stopped_at: Option<Instant> = None;
    loop {
        let event = events.recv_timeout(TICK);
        let ran = |until| stopped_at.unwrap_or(until).duration_since(start);
        let so_far = ran(Instant::now());
        let ending = match event {
            Ok(Event::Ended(status, end)) => return Ok((ending_of(status?), ran(end))),
            Ok(Event::Dismissed) => Ending::Dismissed,
            Err(_) if told_to_end.load(Ordering::Relaxed) => Ending::Dismissed,
            Err(_) if stopped_at.is_none() && tree.peak_memory() > limits.memory => {
                Ending::OutOfMemory
            }
            Err(_) if so_far > limits.time => Ending::TimedOut,
            Err(_) => {
                let is_host_stopped = getppid().is_some_and(procfs::is_stopped);
                if is_host_stopped && stopped_at.is_none() {
                    tree.signal(process::Signal::STOP);
                    stopped_at = Some(Instant::now());
                } else if let Some(since) = stopped_at.take_if(|_| !is_host_stopped) {
                    start += since.elapsed();
                    tree.signal(process::Signal::CONT);
                }
                continue;
            }
        };
        return Ok((ending, so_far));
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(code) => Ending::Exited(code),
        None => Ending::Signalled(Signal(status.signal().unwrap_or_default())),
    }
}
