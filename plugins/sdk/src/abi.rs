//! The C interface between a host and a plugin. `include/grelha.h` says the same in C.
//!
//! A library exports one function that returns its [`Table`]. Only integers, byte slices and
//! function pointers cross, and neither side frees or keeps the other's memory. Both tables give
//! their own size, so either may gain fields at its end.

use std::ffi::c_void;

/// The version of this interface.
pub const VERSION: u32 = 1;

/// The name of the function that a plugin exports.
///
/// Failing that, a host tries a name made from the file's: `libgrelha_wumpus.so` may export
/// `grelha_wumpus_entry`.
pub const ENTRY: &str = "grelha_entry";

/// The exported function. Its table stays valid, and the same, until the process ends.
pub type Entry = unsafe extern "C" fn() -> *const Table;

/// Does one operation on `count` byte slices, all lent until it returns. It must not unwind.
pub type Call = unsafe extern "C" fn(
    operation: Operation,
    parts: *const Bytes,
    count: usize,
    host: *const Host,
) -> Status;

/// What a plugin offers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[repr(C)]
pub struct Table {
    /// [`VERSION`]. A host reads nothing further unless it knows this one.
    pub abi_version: u32,
    /// The size of this table in bytes.
    pub size: u32,
    /// The way in. A null one is refused.
    pub call: Option<Call>,
}

impl Table {
    /// The table of this version, with `call` as the way in.
    pub const fn new(call: Call) -> Self {
        Self {
            abi_version: VERSION,
            size: size_of::<Self>() as u32,
            call: Some(call),
        }
    }
}

/// What a host offers for the length of one call. Any thread may use it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[repr(C)]
pub struct Host {
    /// The size of this table in bytes.
    pub size: u32,
    /// The most threads that the call should keep busy: at least 1.
    pub threads: u32,
    /// The first argument of each function below.
    pub context: *mut c_void,
    /// Copies bytes to a channel. It returns 0, or 1 if the host can take no more.
    pub write: unsafe extern "C" fn(context: *mut c_void, channel: Channel, bytes: Bytes) -> u32,
    /// Reports that `done` steps of `total` are done, with a UTF-8 note that may be empty.
    pub progress: unsafe extern "C" fn(context: *mut c_void, done: u64, total: u64, note: Bytes),
    /// Returns 1 once the host wants the call to end soon, else 0.
    pub should_stop: unsafe extern "C" fn(context: *mut c_void) -> u32,
    /// Gives the name of an input's file, without its folder, in UTF-8 that is lent until the call
    /// ends. It is empty if the input is no file. Inputs are numbered as in a
    /// [`Span`](crate::contract::Span).
    pub name: unsafe extern "C" fn(context: *mut c_void, input: u32) -> Bytes,
    /// Reads the file at the UTF-8 `path`, which starts from the folder of the input `beside`.
    ///
    /// On [`Status::DONE`], `input` is the file's number and `bytes` its contents. Otherwise
    /// `bytes` say why not, in UTF-8. Either way they are lent until the call ends.
    pub fetch: unsafe extern "C" fn(
        context: *mut c_void,
        beside: u32,
        path: Bytes,
        input: *mut u32,
        bytes: *mut Bytes,
    ) -> Status,
}

impl Host {
    /// The table of a host that lends one thread, ignores progress, never asks for a stop and has
    /// no files. Set the other fields to offer more.
    pub const fn new(
        context: *mut c_void,
        write: unsafe extern "C" fn(*mut c_void, Channel, Bytes) -> u32,
    ) -> Self {
        extern "C" fn progress(_: *mut c_void, _: u64, _: u64, _: Bytes) {}

        extern "C" fn should_stop(_: *mut c_void) -> u32 {
            0
        }

        extern "C" fn name(_: *mut c_void, _: u32) -> Bytes {
            Bytes::of(&[])
        }

        extern "C" fn fetch(
            _: *mut c_void,
            _: u32,
            _: Bytes,
            _: *mut u32,
            _: *mut Bytes,
        ) -> Status {
            Status::UNSUPPORTED
        }

        Self {
            size: size_of::<Self>() as u32,
            threads: 1,
            context,
            write,
            progress,
            should_stop,
            name,
            fetch,
        }
    }
}

/// A borrowed slice of bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Bytes {
    /// The first byte. It may be null if there are none.
    pub data: *const u8,
    /// How many there are.
    pub len: usize,
}

impl Bytes {
    /// Points at `bytes`.
    pub const fn of(bytes: &[u8]) -> Self {
        Self {
            data: bytes.as_ptr(),
            len: bytes.len(),
        }
    }

    /// The bytes pointed at.
    ///
    /// # Safety
    /// Unless `data` is null, it must point at `len` bytes that stay unchanged for `'a`.
    #[allow(unsafe_code)]
    pub const unsafe fn as_slice<'a>(self) -> &'a [u8] {
        if self.data.is_null() {
            return &[];
        }
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(self.data, self.len) }
    }
}

/// What a call asks for. [`contract`](crate::contract) lists the parts and the reply of each.
///
/// These three types are integers with names, not enums: the other side may know more values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Operation(pub u32);

impl Operation {
    /// Say what the plugin is.
    pub const DESCRIBE: Self = Self(0);
    /// Turn a request into an answer.
    pub const SOLVE: Self = Self(1);
    /// Turn a user's input into a request.
    pub const PARSE: Self = Self(2);
    /// Write an answer as text.
    pub const WRITE_TEXT: Self = Self(3);
    /// Write an answer as JSON.
    pub const WRITE_JSON: Self = Self(4);
    /// Draw a request and its answer in plain text.
    pub const DRAW_TEXT: Self = Self(5);
    /// Draw a request and its answer as a scene.
    pub const DRAW_SCENE: Self = Self(6);
    /// Write a random input to order.
    pub const GENERATE: Self = Self(7);
    /// Write a small random input to test a solver on.
    pub const SAMPLE: Self = Self(8);
    /// Judge another solver's answer.
    pub const JUDGE: Self = Self(9);
    /// Judge an answer that was printed as text.
    pub const JUDGE_TEXT: Self = Self(10);
    /// Say whether a file looks like this problem's.
    pub const RECOGNISE: Self = Self(11);
    /// Give the next step of a dialogue.
    pub const CONVERSE: Self = Self(12);
    /// Give the files of a solver to start from.
    pub const TEMPLATE: Self = Self(13);
    /// Give an input that tests a solver at an edge, or with an option.
    pub const TRIAL: Self = Self(14);
    /// Say what share of the mark a wrong answer earns.
    pub const MARK: Self = Self(15);
    /// Say how good a right answer is.
    pub const QUALITY: Self = Self(16);
    /// Say which option an input stands for, if it only asks about another file.
    pub const OPTION_OF: Self = Self(17);
    /// Give the exact values of the heat in a small scene.
    pub const HEAT_VALUES: Self = Self(18);
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Status(pub u32);

impl Status {
    /// The reply is whole.
    pub const DONE: Self = Self(0);
    /// The plugin does not do that operation.
    pub const UNSUPPORTED: Self = Self(1);
    /// It could not do it, or was sent a damaged message.
    pub const FAILED: Self = Self(2);
    /// The user's input or options are wrong, or past a limit.
    pub const BAD_INPUT: Self = Self(3);
    /// Memory could not be had.
    pub const OUT_OF_MEMORY: Self = Self(4);
    /// It panicked.
    pub const PANICKED: Self = Self(5);
}

/// Where a plugin's bytes go. A host ignores a channel that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Channel(pub u32);

impl Channel {
    /// The reply. Writes are joined.
    pub const REPLY: Self = Self(0);
    /// One UTF-8 warning a write.
    pub const WARNING: Self = Self(1);
    /// Why the call is about to fail, in UTF-8. Writes are joined.
    pub const ERROR: Self = Self(2);
    /// Where the input is wrong: one [`Span`](crate::contract::Span) message.
    pub const SPAN: Self = Self(3);
    /// One byte: 1 as this thread starts on the work of the messages, whose allocations are not
    /// the solver's, and 0 as it ends that. Such spells may nest.
    pub const OVERHEAD: Self = Self(4);
}
