//! The signals that this process inherits, and Ctrl-C and its like, put off until no child is left.
//!
//! However the host dies, its supervisors end their commands a moment later. Waiting for them
//! means that all is over by the time the shell's prompt comes back.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How many [`Deferral`]s there are.
static DEFERRALS: Mutex<usize> = Mutex::new(0);
static CHILDLESS: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static PENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that is pending.
static PUT_OFF: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether `signal` is ignored, as `nohup` and a script's `&` arrange. It should then stay so.
pub(super) fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// An ignored SIGCHLD survives `exec`, and makes the kernel discard every child's exit status.
pub(super) fn keep_exit_statuses() {
    // SAFETY: the default action runs no code.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// The C library's words for a standard signal, such as `Segmentation fault`.
pub(super) fn description(signal: c_int) -> Option<String> {
    // SAFETY: it gives null or a C string, which is copied before this thread asks for another.
    let words = unsafe {
        libc::strsignal(signal)
            .as_ref()
            .map(|text| CStr::from_ptr(text))
    };
    Some(words?.to_string_lossy().into())
}

/// From now on, a first Ctrl-C, hang-up or `kill` waits for the children to be ended and their files
/// removed. A second does not.
pub(crate) fn defer_interrupts() -> io::Result<()> {
    for signal in [SIGINT, SIGHUP, SIGTERM] {
        if !is_ignored(signal) {
            flag::register_conditional_default(signal, Arc::clone(&CHILDLESS))?;
            flag::register_conditional_default(signal, Arc::clone(&PENDING))?;
            flag::register_usize(signal, Arc::clone(&PUT_OFF), signal as usize)?;
            flag::register(signal, Arc::clone(&PENDING))?;
        }
    }
    Ok(())
}

/// Held while there are children, or files of theirs. Dropping the last lets a signal take its course.
#[derive(Debug)]
pub(super) struct Deferral(());

impl Deferral {
    pub(super) fn begin() -> Self {
        let mut count = DEFERRALS.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        CHILDLESS.store(false, SeqCst);
        Self(())
    }

    pub(super) fn is_interrupted(&self) -> bool {
        PENDING.load(SeqCst)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut count = DEFERRALS.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        CHILDLESS.store(*count == 0, SeqCst);
        if *count == 0 && self.is_interrupted() {
            _ = low_level::emulate_default_handler(PUT_OFF.load(SeqCst) as c_int);
        }
    }
}
