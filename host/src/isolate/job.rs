//! The host's side of a child: starting its supervisor, feeding it, and hearing how it went.
//!
//! One `poll` serves every pipe. Threads would each reserve a heap of their own, which a capped
//! address space cannot spare.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd, ioctl_fionbio};

use super::limits::Limits;
use super::log::Log;
use super::outcome::Report;
use super::processors::Processors;
use super::signals::Deferral;
use super::{frame, supervisor};
use crate::report::failure::Failure;

/// A signal wakes the wait too, unless it comes just before.
const LONGEST_WAIT: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 100_000_000,
};

/// A command to run.
pub(super) struct Job<'a> {
    pub(super) command: Vec<OsString>,
    /// Its current folder, if not the host's.
    pub(super) folder: Option<&'a Path>,
    /// What is added to its environment.
    pub(super) variables: &'a [(&'a str, &'a OsStr)],
    /// Its stdin, in pieces.
    pub(super) input: Vec<&'a [u8]>,
    /// It is ended once it has written more than this to stdout.
    pub(super) most_output: u64,
    pub(super) limits: Limits,
    pub(super) listener: Option<&'a mut dyn Listener>,
}

/// Follows a command as it runs.
pub(super) trait Listener {
    /// Its stdout has grown to this.
    fn output_so_far(&mut self, output: &[u8]);

    /// It wrote this to stderr.
    fn printed(&mut self, bytes: &[u8]);
}

/// A path to this executable that holds even if its file is replaced or removed.
pub(super) fn this_executable() -> io::Result<PathBuf> {
    // Under valgrind, that link leads here only if it is opened, and not if it is run.
    static KEPT: LazyLock<io::Result<File>> = LazyLock::new(|| File::open("/proc/self/exe"));
    match &*KEPT {
        Ok(file) => Ok(format!("/proc/{}/fd/{}", process::id(), file.as_raw_fd()).into()),
        Err(_) => std::env::current_exe(),
    }
}

/// Runs `jobs` side by side, and gives the report and the stdout of each.
pub(super) fn run(jobs: Vec<Job<'_>>) -> io::Result<Vec<(Report, Vec<u8>)>> {
    // Declared first, so that it is dropped after the children are.
    let deferral = Deferral::begin();
    let started = jobs.into_iter().map(Running::start);
    let mut running = started.collect::<io::Result<Vec<_>>>()?;
    let mut block = [0; 1 << 16];
    loop {
        let pipes = running.iter().flat_map(Running::open_pipes);
        let mut pipes =
            Vec::from_iter(pipes.map(|(pipe, flags)| PollFd::from_borrowed_fd(pipe, flags)));
        if pipes.is_empty() {
            return running.iter_mut().map(Running::finish).collect();
        }
        match poll(&mut pipes, Some(&LONGEST_WAIT)) {
            _ if deferral.is_interrupted() => return Err(io::ErrorKind::Interrupted.into()),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        for one in &mut running {
            one.feed();
            one.drain(&mut block)?;
        }
    }
}

pub(super) fn run_one(job: Job<'_>) -> Result<(Report, Vec<u8>), Failure> {
    Ok(run(vec![job]).map_err(unsupervised)?.remove(0))
}

pub(super) fn unsupervised(error: io::Error) -> Failure {
    Failure::failed(format!("cannot run a child process: {error}"))
}

/// A job under way. Dropping it ends every process of it, and waits for that.
struct Running<'a> {
    supervisor: Child,
    control: UnixStream,
    _processors: Processors,
    unsent: VecDeque<&'a [u8]>,
    output: Vec<u8>,
    most_output: u64,
    log: Log,
    listener: Option<&'a mut dyn Listener>,
}

impl<'a> Running<'a> {
    fn start(job: Job<'a>) -> io::Result<Self> {
        /// Held while a socket can be inherited, so that no other thread's child gets it.
        static SPAWNING: Mutex<()> = Mutex::new(());

        let processors = Processors::take(job.limits.threads);
        let (mut control, theirs) = UnixStream::pair()?;
        frame::send(&mut control, &(job.limits, processors.0.clone()))?;
        let mut command = Command::new(this_executable()?);
        command
            .arg0("grelha")
            .args([supervisor::FLAG, &theirs.as_raw_fd().to_string()])
            .args(job.command)
            .envs(job.variables.iter().copied())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Out of reach of whatever is sent to the host's whole group.
            .process_group(0);
        if let Some(folder) = job.folder {
            command.current_dir(folder);
        }
        let supervisor = {
            let (_alone, theirs) = (SPAWNING.lock(), theirs);
            fcntl_setfd(&theirs, FdFlags::empty())?;
            command.spawn()?
        };
        let running = Self {
            supervisor,
            control,
            _processors: processors,
            unsent: job.input.into(),
            output: Vec::new(),
            most_output: job.most_output,
            log: Log::default(),
            listener: job.listener,
        };
        for (pipe, _) in running.open_pipes() {
            ioctl_fionbio(pipe, true)?;
        }
        Ok(running)
    }

    /// Each with what is waited for on it.
    fn open_pipes(&self) -> impl Iterator<Item = (BorrowedFd<'_>, PollFlags)> {
        let child = &self.supervisor;
        let stdin = child.stdin.iter().map(|it| (it.as_fd(), PollFlags::OUT));
        let stdout = child.stdout.iter().map(|it| (it.as_fd(), PollFlags::IN));
        let stderr = child.stderr.iter().map(|it| (it.as_fd(), PollFlags::IN));
        stdin.chain(stdout).chain(stderr)
    }

    fn feed(&mut self) {
        while let (Some(stdin), Some(piece)) = (&mut self.supervisor.stdin, self.unsent.front_mut())
        {
            match stdin.write(piece) {
                Ok(sent) if sent < piece.len() => *piece = &piece[sent..],
                Ok(_) => _ = self.unsent.pop_front(),
                Err(error) if is_not_yet(&error) => return,
                // A child need not read all that it is given.
                Err(_) => break,
            }
        }
        self.supervisor.stdin = None;
    }

    fn drain(&mut self, block: &mut [u8]) -> io::Result<()> {
        let written = read_some(&mut self.supervisor.stdout, block)?;
        if self.output.len() as u64 > self.most_output {
            _ = self.control.shutdown(Shutdown::Write);
        } else {
            self.output.try_reserve(written.len())?;
            self.output.extend_from_slice(written);
        }
        let printed = read_some(&mut self.supervisor.stderr, block)?;
        self.log.push(printed);
        if let Some(listener) = &mut self.listener {
            listener.output_so_far(&self.output);
            listener.printed(printed);
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<(Report, Vec<u8>)> {
        let report: Result<Report, String> = match frame::receive(&mut self.control) {
            Ok(report) => report,
            Err(_) => Err(format!(
                "its supervisor ended early ({})",
                self.supervisor.wait()?
            )),
        };
        let mut report = report.map_err(io::Error::other)?;
        report.log = self.log.to_string();
        Ok((report, std::mem::take(&mut self.output)))
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        _ = self.control.shutdown(Shutdown::Both);
        // Nobody drains them now, and the supervisor must not wait on a full one.
        (self.supervisor.stdout, self.supervisor.stderr) = (None, None);
        _ = self.supervisor.wait();
    }
}

/// Whatever has come, if anything. A pipe is dropped at its end, which is the supervisor's.
fn read_some<'b>(pipe: &mut Option<impl Read>, block: &'b mut [u8]) -> io::Result<&'b [u8]> {
    match pipe.as_mut().map(|pipe| pipe.read(block)) {
        Some(Ok(0)) | None => *pipe = None,
        Some(Ok(length)) => return Ok(&block[..length]),
        Some(Err(error)) if is_not_yet(&error) => {}
        Some(Err(error)) => return Err(error),
    }
    Ok(&[])
}

fn is_not_yet(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
    )
}
