//! One call from the host: the way back to it, and the memory that the reply borrows.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use elsa::sync::FrozenVec;

use crate::Arena;
use crate::abi::Channel;
use crate::boundary::HostLink;

/// What a plugin can ask of the host during a call. Threads may share it.
pub struct Job {
    host: Option<HostLink>,
    threads: NonZeroUsize,
    kept: FrozenVec<Vec<u8>>,
    /// Those that had no host to go to.
    warnings: Mutex<Vec<String>>,
}

impl Job {
    /// A job with no host, for tests. It has one thread, and is never told to stop.
    pub fn detached() -> Self {
        Self {
            host: None,
            threads: NonZeroUsize::MIN,
            kept: FrozenVec::new(),
            warnings: Mutex::default(),
        }
    }

    pub(crate) fn hosted(host: HostLink) -> Self {
        let threads = host.threads();
        Self {
            host: Some(host),
            ..Self::detached().with_threads(threads)
        }
    }

    /// The same job with that many threads, and at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        Self { threads, ..self }
    }

    /// The most threads that the call should keep busy.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// Where to build the planes and lists of a message.
    pub fn sink(&self) -> Arena<'_> {
        Arena::new(self)
    }

    /// Keeps `bytes` until the call ends, without copying them, so that a message can borrow them.
    pub fn keep(&self, bytes: Vec<u8>) -> &[u8] {
        self.overhead(|| self.kept.push_get(bytes))
    }

    /// Tells the user of something that does not stop the job.
    pub fn warn(&self, message: impl fmt::Display) {
        let message = self.overhead(|| message.to_string());
        match &self.host {
            Some(host) => _ = host.write(Channel::WARNING, message.as_bytes()),
            None => self.held_warnings(|warnings| warnings.push(message)),
        }
    }

    /// The warnings given to a [detached](Self::detached) job.
    pub fn warnings(&self) -> Vec<String> {
        self.held_warnings(|warnings| warnings.clone())
    }

    fn held_warnings<T>(&self, act: impl FnOnce(&mut Vec<String>) -> T) -> T {
        act(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Reports that `done` steps of `total` are done, with a few words that may be empty.
    /// Thousands of reports a second do no harm.
    pub fn progress(&self, done: u64, total: u64, note: &str) {
        if let Some(host) = &self.host {
            host.progress(done, total, note);
        }
    }

    /// Whether the host wants the call to end soon, with the best answer so far or an error.
    pub fn should_stop(&self) -> bool {
        self.host.as_ref().is_some_and(HostLink::should_stop)
    }

    /// Does work on the messages, whose allocations a race is not to count as the solver's.
    pub(crate) fn overhead<T>(&self, work: impl FnOnce() -> T) -> T {
        self.write(Channel::OVERHEAD, &[1]);
        let outcome = work();
        self.write(Channel::OVERHEAD, &[0]);
        outcome
    }

    /// Writes to a channel, and says whether the host took it.
    pub(crate) fn write(&self, channel: Channel, bytes: &[u8]) -> bool {
        let host = self.host.as_ref();
        host.is_some_and(|host| host.write(channel, bytes))
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("hosted", &self.host.is_some())
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
