//! Tries a library in a child process, where it can crash or hang without harm.
//!
//! The child is this executable again. Its stdin is a socket that carries the question one way and
//! the finding the other, so nothing that the library prints can be taken for either.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use clap::{Arg, ArgMatches, Command, value_parser};
use grelha::Plugin;
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::{self, Description};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Catalog, Origin};
use crate::cli::Verb;
use crate::failure::Failure;

/// How long a library may take to load and describe itself.
const PATIENCE: Duration = Duration::from_secs(5);
/// The most memory that it may take meanwhile.
const MEMORY: u64 = 1 << 29;
/// The most children at a time. They mostly wait, so this need not follow the cores.
const AT_ONCE: usize = 16;

/// The description, and whether the plugin recognises the file that it was shown.
type Finding = Result<(Description, bool), String>;

/// What the child is told to do.
pub(crate) const VERB: Verb = Verb {
    command: || {
        let library = Arg::new("LIBRARY").required(true);
        Command::new("probe")
            .hide(true)
            .arg(library.value_parser(value_parser!(PathBuf)))
    },
    options: None,
    execute: serve,
};

/// What each library says it is, or why it is no plugin.
pub(super) fn describe_all(libraries: &[PathBuf]) -> Vec<Result<Description, String>> {
    let mut findings = Vec::new();
    for batch in libraries.chunks(AT_ONCE) {
        let probes: Vec<_> = batch
            .iter()
            .map(|library| Probe::start(library, &[]))
            .collect();
        let deadline = Instant::now() + PATIENCE;
        findings.extend(
            probes
                .into_iter()
                .map(|probe| Ok(probe?.finding(deadline)?.0)),
        );
    }
    findings
}

/// Whether a problem takes `start` for the start of one of its files.
pub(super) fn recognises(problem: &Origin, start: &[u8]) -> bool {
    let Origin::File(library) = problem else {
        return problem.load().is_ok_and(|plugin| shown(&plugin, start));
    };
    let deadline = Instant::now() + PATIENCE;
    let finding = Probe::start(library, start).and_then(|probe| probe.finding(deadline));
    finding.is_ok_and(|(_, recognised)| recognised)
}

fn shown(plugin: &Plugin, start: &[u8]) -> bool {
    let reply = || plugin.call(Operation::RECOGNISE, &[start], &());
    !start.is_empty() && reply().is_ok_and(|reply| contract::decode(&reply) == Ok(true))
}

/// A child at work. It is killed when this is dropped.
struct Probe {
    child: process::Child,
    socket: UnixStream,
}

impl Probe {
    fn start(library: &Path, file_start: &[u8]) -> Result<Self, String> {
        let start = || -> io::Result<Self> {
            let (socket, theirs) = UnixStream::pair()?;
            let child = process::Command::new(env::current_exe()?)
                .args(["probe", "--"])
                .arg(library)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?;
            let mut probe = Self { child, socket };
            probe
                .socket
                .write_all(&(file_start.len() as u64).to_le_bytes())?;
            probe.socket.write_all(file_start)?;
            Ok(probe)
        };
        start().map_err(|error| format!("no process could be started to try it: {error}"))
    }

    fn finding(mut self, deadline: Instant) -> Finding {
        // Even past the deadline, a finding that is already there is read.
        let left = deadline.saturating_duration_since(Instant::now());
        let mut reply = Vec::new();
        let heard = (self
            .socket
            .set_read_timeout(Some(left.max(Duration::from_millis(1)))))
        .and_then(|()| (&self.socket).take(1 << 20).read_to_end(&mut reply));
        if heard.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            return Err(format!(
                "it did not load within {} seconds",
                PATIENCE.as_secs()
            ));
        }
        contract::decode(&reply).unwrap_or_else(|_| {
            _ = self.child.kill();
            let end = self
                .child
                .wait()
                .map_or_else(|why| why.to_string(), |end| end.to_string());
            Err(format!(
                "loading it ended the process ({end}): is it damaged or cut short?"
            ))
        })
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The child's side.
fn serve(matches: &ArgMatches, _: &Catalog) -> Result<(), Failure> {
    let library: &PathBuf = matches.get_one("LIBRARY").expect("it is required");
    let serve = || -> io::Result<()> {
        let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        let mut len = [0; 8];
        socket.read_exact(&mut len)?;
        let mut file_start = Vec::new();
        (&socket)
            .take(u64::from_le_bytes(len))
            .read_to_end(&mut file_start)?;

        let mut lifeline = socket.try_clone()?;
        thread::Builder::new().spawn(move || {
            // The parent sends no more, so this returns only when it has gone.
            _ = lifeline.read(&mut [0]);
            signal_hook::low_level::exit(1);
        })?;
        lower(Resource::Core, 0)?;
        lower(Resource::Data, MEMORY)?;

        let finding: Finding = match Origin::File(library.clone()).load() {
            Ok(plugin) => Ok((plugin.description().clone(), shown(&plugin, &file_start))),
            Err(why) => Err(why.to_string()),
        };
        socket.write_all(&contract::encode(&finding).map_err(io::Error::other)?)?;
        socket.shutdown(Shutdown::Write)
    };
    serve().map_err(Failure::failed)
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let Rlimit { current, maximum } = getrlimit(resource);
    let current = Some(current.map_or(most, |current| current.min(most)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}
