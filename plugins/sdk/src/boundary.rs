//! The plugin's side of the C interface: raw pointers come in here, and no panic gets out.

#![allow(unsafe_code)]

use std::any::Any;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::abi::{Bytes, Channel, Host, Operation, Status, Table};
use crate::dispatch::Call;
use crate::job::HostLink;
use crate::{Error, Job, Result, contract};

/// What an export macro implements.
pub trait Export {
    /// Whether the library was built to abort on a panic, which its dependencies cannot tell.
    const ABORTS: bool = false;

    /// Does one operation.
    fn serve(call: &Call<'_>) -> Result<()>;
}

/// The table of plugin `E`.
pub const fn table<E: Export>() -> Table {
    Table::new(call::<E>)
}

/// # Safety
/// The arguments are as [`abi::Call`](crate::abi::Call) says.
unsafe extern "C" fn call<E: Export>(
    operation: Operation,
    parts: *const Bytes,
    count: usize,
    host: *const Host,
) -> Status {
    // SAFETY: the caller's promise. The job, and the link in it, end before this call does.
    let Some(job) = unsafe { HostLink::new(host) }.map(Job::hosted) else {
        return Status::FAILED;
    };
    // SAFETY: the host lends `count` slices until this call ends.
    let part = |index| unsafe { parts.add(index).read().as_slice() };
    let parts: Vec<&[u8]> = job.overhead(|| (0..count).map(part).collect());
    let call = Call {
        operation,
        parts: &parts,
        job: &job,
    };
    job.overhead(|| catch_panic_reports(E::ABORTS));
    match contain(|| E::serve(&call)) {
        Ok(()) => Status::DONE,
        Err(error) => {
            job.write(Channel::ERROR, error.to_string().as_bytes());
            if let Some(Ok(span)) = error.span().as_ref().map(contract::encode) {
                job.write(Channel::SPAN, &span);
            }
            error.status()
        }
    }
}

/// What the panic hook knows. It is shared, since a call may panic on a thread that it started.
struct Panics {
    calls_running: usize,
    first_report: Option<String>,
}

fn panics() -> MutexGuard<'static, Panics> {
    static PANICS: Mutex<Panics> = Mutex::new(Panics {
        calls_running: 0,
        first_report: None,
    });
    PANICS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a panic's message goes to the host, which can make it safe to show, and not
/// straight to the terminal, unless the process is about to end.
fn catch_panic_reports(aborts: bool) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        let wants_backtrace = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
        panic::set_hook(Box::new(move |info| {
            let mut report = message_of(info.payload()).to_owned();
            if let Some(place) = info.location() {
                report = format!("{report} ({place})");
            }
            let mut panics = panics();
            if panics.calls_running == 0 {
                return usual(info);
            }
            // The runtime panics again, in these words, where it cannot go on unwinding.
            let is_fatal = aborts || report.starts_with("panic in a ");
            let first = panics.first_report.get_or_insert(report);
            if is_fatal {
                // A host looks for these words.
                let line = first.replace(char::is_control, " ");
                _ = writeln!(io::stderr(), "\nfatal panic: {line}");
            }
            if wants_backtrace {
                eprintln!("{}", std::backtrace::Backtrace::force_capture());
            }
        }));
    });
}

/// Turns a panic into an error.
fn contain(serve: impl FnOnce() -> Result<()>) -> Result<()> {
    panics().calls_running += 1;
    let outcome = panic::catch_unwind(AssertUnwindSafe(serve));
    let report = {
        let mut panics = panics();
        panics.calls_running -= 1;
        // A call that ends well leaves the report for any other that is running.
        let is_ours = outcome.is_err() || panics.calls_running == 0;
        panics.first_report.take_if(|_| is_ours)
    };
    outcome.unwrap_or_else(|payload| {
        let report = report.as_deref().unwrap_or(message_of(&*payload));
        Err(Error::new(Status::PANICKED, report, None))
    })
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or("no message")
}
