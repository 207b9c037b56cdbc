//! The host's side of one call: the table that a plugin writes back through.

use std::ffi::c_void;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use grelha_plugin::abi::{self, Bytes, Channel, Host, Operation, Status};
use grelha_plugin::contract::{self, Span};

/// The most that is kept of an error or a warning.
const LONGEST_MESSAGE: usize = 1 << 12;

/// Hears from a plugin during a call, on any of its threads. `()` ignores it all.
///
/// Text arrives as the plugin wrote it, control characters included. A panic here aborts.
pub trait Observer: Sync {
    /// The most threads that the call should keep busy.
    fn threads(&self) -> NonZeroU32 {
        NonZeroU32::MIN
    }

    /// The plugin warns of something.
    fn warn(&self, _message: &str) {}

    /// The plugin has done so many steps of the total.
    fn progress(&self, _done: u64, _total: u64, _note: &str) {}

    /// Whether the call should end soon.
    fn should_stop(&self) -> bool {
        false
    }

    /// The calling thread begins or ends work on the messages, the host's or the plugin's. What it
    /// allocates meanwhile is not the solver's doing. Such spells may nest.
    fn overhead(&self, _begins: bool) {}

    /// The name of an input's file, without its folder. Inputs are numbered as in a [`Span`].
    fn name(&self, _input: u32) -> Option<&str> {
        None
    }

    /// The number and the contents of the file at `path`, from the folder of the input `beside`.
    ///
    /// # Errors
    /// With words for the user, if it cannot be read.
    fn fetch(&self, _beside: u32, _path: &str) -> io::Result<(u32, &[u8])> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Observer for () {}

/// Why a call gave no whole reply.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CallError {
    /// The plugin said that it failed.
    #[error("{message}")]
    Plugin {
        /// How.
        status: Status,
        /// Why, in its words. It may hold control characters.
        message: String,
        /// Where the input is wrong, if it said. It may lie outside the input.
        span: Option<Span>,
    },
    /// The reply could not be written or kept.
    #[error(transparent)]
    Reply(io::Error),
}

impl CallError {
    /// The status that the plugin returned, if it was the one to fail.
    pub fn status(&self) -> Option<Status> {
        match self {
            Self::Plugin { status, .. } => Some(*status),
            Self::Reply(_) => None,
        }
    }
}

/// What the host's table points at.
struct Context<'a> {
    observer: &'a dyn Observer,
    channels: Mutex<Channels<'a>>,
}

struct Channels<'a> {
    reply: &'a mut (dyn Write + Send),
    reply_failure: Option<io::Error>,
    error: Vec<u8>,
    span: Option<Span>,
    /// Why files could not be fetched. The plugin borrows these until the call ends.
    refusals: Vec<String>,
}

/// # Safety
/// `plugin` keeps the contract.
pub(super) unsafe fn call(
    plugin: abi::Call,
    operation: Operation,
    parts: &[&[u8]],
    observer: &dyn Observer,
    reply: &mut (dyn Write + Send),
) -> Result<(), CallError> {
    let channels = Mutex::new(Channels {
        reply,
        reply_failure: None,
        error: Vec::new(),
        span: None,
        refusals: Vec::new(),
    });
    let context = Context { observer, channels };
    let mut host = Host::new((&raw const context).cast_mut().cast(), write);
    host.threads = observer.threads().get();
    host.progress = progress;
    host.should_stop = should_stop;
    host.name = name;
    host.fetch = fetch;
    let parts: Vec<_> = context.overhead(|| parts.iter().map(|part| Bytes::of(part)).collect());
    // SAFETY: the parts, the table and its context outlive the call.
    let status = unsafe { plugin(operation, parts.as_ptr(), parts.len(), &host) };

    let mut channels = context.channels();
    if let Some(failure) = channels.reply_failure.take() {
        return Err(CallError::Reply(failure));
    }
    if status == Status::DONE {
        return Ok(());
    }
    let message = match (channels.error.as_slice(), status) {
        ([], Status::UNSUPPORTED) => "not supported".into(),
        ([], Status::OUT_OF_MEMORY) => "not enough memory".into(),
        ([], Status(number)) => format!("status {number}, with no message"),
        (text, _) => String::from_utf8_lossy(text).into_owned(),
    };
    Err(CallError::Plugin {
        status,
        message,
        span: channels.span,
    })
}

impl<'a> Context<'a> {
    /// # Safety
    /// `pointer` is the context of a call that is still running.
    unsafe fn at(pointer: *mut c_void) -> &'a Self {
        // SAFETY: the caller's promise. A context is `Sync`.
        unsafe { &*pointer.cast() }
    }

    fn channels(&self) -> MutexGuard<'_, Channels<'a>> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn overhead<T>(&self, work: impl FnOnce() -> T) -> T {
        self.observer.overhead(true);
        let outcome = work();
        self.observer.overhead(false);
        outcome
    }

    /// Takes `bytes`, and says whether more of the reply can be taken.
    fn write(&self, channel: Channel, bytes: &[u8]) -> bool {
        let start = &bytes[..bytes.len().min(LONGEST_MESSAGE)];
        let mut channels = self.channels();
        match channel {
            Channel::REPLY => {
                if channels.reply_failure.is_none() {
                    channels.reply_failure = channels.reply.write_all(bytes).err();
                }
                return channels.reply_failure.is_none();
            }
            Channel::WARNING => self.observer.warn(&String::from_utf8_lossy(start)),
            Channel::ERROR => {
                channels.error.extend_from_slice(start);
                channels.error.truncate(LONGEST_MESSAGE);
            }
            Channel::SPAN => channels.span = contract::decode(bytes).ok(),
            _ => {}
        }
        true
    }

    /// A status, and the file's number and contents or else the reason.
    fn fetch(&self, beside: u32, path: &[u8]) -> (Status, u32, Bytes) {
        let path = String::from_utf8_lossy(&path[..path.len().min(LONGEST_MESSAGE)]);
        let error = match self.observer.fetch(beside, &path) {
            Ok((input, bytes)) => return (Status::DONE, input, Bytes::of(bytes)),
            Err(error) => error,
        };
        let status = match error.kind() {
            io::ErrorKind::Unsupported => Status::UNSUPPORTED,
            io::ErrorKind::OutOfMemory => Status::OUT_OF_MEMORY,
            _ => Status::BAD_INPUT,
        };
        let mut channels = self.channels();
        let why = channels.refusals.push_mut(error.to_string());
        (status, 0, Bytes::of(why.as_bytes()))
    }
}

unsafe extern "C" fn write(context: *mut c_void, channel: Channel, bytes: Bytes) -> u32 {
    // SAFETY: a plugin passes its call's context, and bytes that last until this returns.
    let (context, bytes) = unsafe { (Context::at(context), bytes.as_slice()) };
    if let (Channel::OVERHEAD, &[begins]) = (channel, bytes) {
        context.observer.overhead(begins != 0);
        return 0;
    }
    u32::from(!context.overhead(|| context.write(channel, bytes)))
}

unsafe extern "C" fn progress(context: *mut c_void, done: u64, total: u64, note: Bytes) {
    // SAFETY: a plugin passes its call's context, and bytes that last until this returns.
    let (context, note) = unsafe { (Context::at(context), note.as_slice()) };
    context.overhead(|| {
        let note = String::from_utf8_lossy(&note[..note.len().min(LONGEST_MESSAGE)]);
        context.observer.progress(done, total, &note);
    });
}

unsafe extern "C" fn should_stop(context: *mut c_void) -> u32 {
    // SAFETY: a plugin passes its call's context.
    unsafe { Context::at(context) }
        .observer
        .should_stop()
        .into()
}

unsafe extern "C" fn name(context: *mut c_void, input: u32) -> Bytes {
    // SAFETY: a plugin passes its call's context.
    let name = unsafe { Context::at(context) }.observer.name(input);
    Bytes::of(name.unwrap_or_default().as_bytes())
}

unsafe extern "C" fn fetch(
    context: *mut c_void,
    beside: u32,
    path: Bytes,
    input: *mut u32,
    bytes: *mut Bytes,
) -> Status {
    // SAFETY: a plugin passes its call's context, a path that lasts until this returns, and
    // places for the results.
    unsafe {
        let (status, number, reply) = Context::at(context).fetch(beside, path.as_slice());
        input.write(number);
        bytes.write(reply);
        status
    }
}
