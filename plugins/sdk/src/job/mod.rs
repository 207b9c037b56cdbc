//! One call from the host: the way back to it, and the memory that the reply borrows.

mod arena;
mod host_link;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use elsa::sync::FrozenVec;

use crate::abi::{Channel, Status};
use crate::{Error, Input, Result};
pub use arena::Arena;
pub(crate) use host_link::HostLink;

/// What a plugin can ask of the host during a call. Threads may share it.
pub struct Job {
    host: Option<HostLink>,
    threads: NonZeroUsize,
    kept: FrozenVec<Vec<u8>>,
    /// Those that had no host to go to.
    warnings: Mutex<Vec<String>>,
    /// What can be fetched with no host: paths and contents.
    files: Vec<(String, Vec<u8>)>,
}

impl Job {
    /// A job with no host, for tests. It has one thread, and is never told to stop.
    pub fn detached() -> Self {
        Self {
            host: None,
            threads: NonZeroUsize::MIN,
            kept: FrozenVec::new(),
            warnings: Mutex::default(),
            files: Vec::new(),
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

    /// The same [detached](Self::detached) job, with a file that it can [fetch](Self::fetch).
    #[must_use]
    pub fn with_file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.into(), contents.into()));
        self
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

    /// The name of the file that `input` was read from, without its folder, if it has one.
    pub fn name_of(&self, input: Input<'_>) -> Option<&str> {
        let name = str::from_utf8(self.host.as_ref()?.name(input.number())).ok();
        name.filter(|name| !name.is_empty())
    }

    /// The file that the input `beside` names. The host reads it, from that input's folder.
    ///
    /// ```
    /// use grelha_plugin::{Input, Job};
    ///
    /// let job = Job::detached().with_file("floor.txt", "..#");
    /// let input = Input::new("floor.txt\nroof.txt");
    /// let text = input.text()?;
    /// let mut files = text.lines().map(|path| job.fetch(input, path, |why| text.error(path, why)));
    /// assert_eq!(files.next().unwrap()?.bytes(), b"..#");
    /// assert_eq!(files.next().unwrap().unwrap_err().span().unwrap().start, 10);
    /// # Ok::<(), grelha_plugin::Error>(())
    /// ```
    ///
    /// # Errors
    /// What `blame` makes of the reason, if the file cannot be read. Or if memory cannot be had.
    pub fn fetch(
        &self,
        beside: Input<'_>,
        path: &str,
        blame: impl FnOnce(&str) -> Error,
    ) -> Result<Input<'_>> {
        let Some(host) = &self.host else {
            let file = self
                .files
                .iter()
                .zip(1..)
                .find(|((name, _), _)| name == path);
            let file = file.map(|((_, bytes), number)| Input::numbered(number, bytes));
            return file.ok_or_else(|| blame(&format!("there is no file {path}")));
        };
        match host.fetch(beside.number(), path) {
            (Status::DONE, number, bytes) => Ok(Input::numbered(number, bytes)),
            (Status::OUT_OF_MEMORY, ..) => Err(Error::out_of_memory()),
            (Status::UNSUPPORTED, ..) => Err(blame(&format!("this host does not fetch {path}"))),
            (_, _, why) => Err(blame(&String::from_utf8_lossy(why))),
        }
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
