//! Ctrl-C, put off until no child is left.
//!
//! However the host dies, its supervisors end their commands a moment later. Waiting for them means
//! that all is over by the time the shell's prompt comes back.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

static CHILDLESS: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static PENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a first Ctrl-C waits for the children to be ended. A second does not.
pub(crate) fn defer_interrupts() -> io::Result<()> {
    flag::register_conditional_default(SIGINT, Arc::clone(&CHILDLESS))?;
    flag::register_conditional_default(SIGINT, Arc::clone(&PENDING))?;
    flag::register(SIGINT, Arc::clone(&PENDING)).map(drop)
}

/// Held while there are children. Dropping it lets a Ctrl-C take its course.
pub(super) struct Deferral(());

impl Deferral {
    pub(super) fn begin() -> Self {
        CHILDLESS.store(false, SeqCst);
        Self(())
    }

    pub(super) fn is_interrupted(&self) -> bool {
        PENDING.load(SeqCst)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        CHILDLESS.store(true, SeqCst);
        if self.is_interrupted() {
            _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}
