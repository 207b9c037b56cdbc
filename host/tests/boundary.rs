//! Both sides of the C interface in one process, so that valgrind can watch them:
//!
//! ```text
//! cargo test -p grelha --test boundary --config \
//!     'target."cfg(unix)".runner = "valgrind --error-exitcode=1"'
//! ```

#![allow(unsafe_code)]

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::{io, ptr, thread};

use grelha::{CallError, LoadError, Observer, Plugin};
use grelha_core::wire::{Contradiction, List, Message, Problem};
use grelha_plugin::abi::{Operation, Status, Table};
use grelha_plugin::contract::Span;
use grelha_plugin::{Error, Input, Job, Result, export_solver};
use serde::{Deserialize, Serialize};

struct Orders;

#[derive(Serialize, Deserialize)]
enum Order {
    CountTo(u32),
    Refuse,
    Panic,
    PanicOnAThread,
    WorkUntilStopped,
    FetchTwo,
}

#[derive(Serialize, Deserialize)]
struct Count<'a>(#[serde(borrow)] List<'a, u32>);

impl Problem for Orders {
    const NAME: &str = "orders";
    const VERSION: u32 = 7;
    type Request<'a> = Order;
    type Answer<'a> = Count<'a>;
}

impl Message<'_> for Order {
    fn check(&self) -> Result<(), Contradiction> {
        match self {
            Self::CountTo(0) => Err(Contradiction("nothing to count")),
            _ => Ok(()),
        }
    }
}

impl<'a> Message<'a> for Count<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        Ok(())
    }
}

fn solve(order: Order, job: &Job) -> Result<Count<'_>> {
    match order {
        Order::CountTo(last) => Ok(Count(List::pack(1..=last, job.sink())?)),
        Order::Refuse => Err(Input::new("abcd").error(1..3, "no")),
        Order::Panic => panic!("dropped it"),
        Order::PanicOnAThread => thread::scope(|scope| {
            scope.spawn(|| panic!("dropped it"));
            Err(Error::unsupported())
        }),
        Order::WorkUntilStopped => {
            thread::scope(|scope| {
                for _ in 0..job.threads().get() {
                    scope.spawn(|| job.warn("hot"));
                }
            });
            while !job.should_stop() {
                job.progress(1, 2, "half");
            }
            Ok(Count(List::EMPTY))
        }
        Order::FetchTwo => {
            let main = Input::new("");
            let first = job.name_of(main).unwrap_or("nameless");
            let file = job.fetch(main, first, |why| main.error(0..0, why))?;
            let second = str::from_utf8(file.bytes()).unwrap();
            job.fetch(file, second, |why| file.error(0..1, why))?;
            Ok(Count(List::EMPTY))
        }
    }
}

export_solver!(Orders, solve);

fn plugin() -> Plugin {
    // SAFETY: the SDK made the table.
    unsafe { Plugin::from_table(grelha_entry()) }.unwrap()
}

fn failure(operation: Operation, parts: &[&[u8]]) -> (Status, String, Option<Span>) {
    match plugin().call(operation, parts, &()) {
        Err(CallError::Plugin {
            status,
            message,
            span,
        }) => (status, message, span),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_solver_describes_itself_and_solves() {
    let plugin = plugin();
    let it = plugin.description();
    assert_eq!(
        (it.problem.as_str(), it.wire_version, &it.interface),
        ("orders", 7, &None)
    );
    let answer = plugin.call(Operation::SOLVE, &[&[7, 0, 3]], &()).unwrap();
    assert_eq!(answer, [7, 3, 3, 1, 2, 3]);
}

#[test]
fn a_damaged_call_is_an_error_with_a_message() {
    for (parts, why) in [
        (&[] as &[&[u8]], "lacks a part"),
        (&[&[]], "cut short"),
        (&[&[8, 0, 3]], "wire version 8"),
        (&[&[7, 9]], "damaged"),
        (&[&[7, 0, 3, 0]], "trailing"),
        (&[&[7, 0, 0]], "nothing to count"),
    ] {
        let (status, message, _) = failure(Operation::SOLVE, parts);
        assert!(
            status == Status::FAILED && message.contains(why),
            "{message}"
        );
    }
    assert_eq!(failure(Operation(999), &[]).0, Status::UNSUPPORTED);
}

#[test]
fn errors_and_panics_stop_at_the_boundary() {
    let span = Some(Span {
        input: 0,
        start: 1,
        end: 3,
    });
    assert_eq!(
        failure(Operation::SOLVE, &[&[7, 1]]),
        (Status::BAD_INPUT, "no".into(), span)
    );
    let (status, message, _) = failure(Operation::SOLVE, &[&[7, 2]]);
    assert_eq!(status, Status::PANICKED);
    assert!(
        message.starts_with("dropped it (") && message.contains("boundary.rs"),
        "{message}"
    );
    assert_eq!(failure(Operation::SOLVE, &[&[7, 3]]).0, Status::PANICKED);
}

#[derive(Default)]
struct Diary(Mutex<Vec<String>>);

impl Observer for Diary {
    fn threads(&self) -> NonZeroU32 {
        NonZeroU32::new(3).unwrap()
    }

    fn warn(&self, message: &str) {
        self.0.lock().unwrap().push(message.into());
    }

    fn progress(&self, done: u64, total: u64, note: &str) {
        self.warn(&format!("{done}/{total} {note}"));
    }

    fn should_stop(&self) -> bool {
        self.0.lock().unwrap().len() > 3
    }
}

#[test]
fn any_thread_reaches_the_host() {
    let diary = Diary::default();
    plugin().call(Operation::SOLVE, &[&[7, 4]], &diary).unwrap();
    assert_eq!(
        diary.0.into_inner().unwrap(),
        ["hot", "hot", "hot", "1/2 half"]
    );
}

#[test]
fn a_reply_that_cannot_be_written_is_the_hosts_error() {
    let many = [7, 0, 0xff, 0xff, 0x03];
    let written = plugin().stream(Operation::SOLVE, &[&many], &(), &mut &mut [0; 100][..]);
    assert!(
        matches!(written, Err(CallError::Reply(why)) if why.kind() == io::ErrorKind::WriteZero)
    );
}

#[test]
fn a_table_is_read_no_further_than_it_goes() {
    // SAFETY: each table below is as long as its own first fields say.
    let load = |table: *const Table| unsafe { Plugin::from_table(table) }.err();
    let (future, short) = (Box::new(2u32), Box::new([1u32, 8]));
    assert!(matches!(
        load(ptr::from_ref(&*future).cast()),
        Some(LoadError::AbiVersion(2))
    ));
    let mut no_call = *grelha_entry();
    no_call.call = None;
    for table in [ptr::null(), short.as_ptr().cast(), &raw const no_call] {
        assert!(matches!(load(table), Some(LoadError::Table)));
    }

    let call = grelha_entry().call.unwrap();
    let short_host = Box::new(4u32);
    for host in [ptr::null(), ptr::from_ref(&*short_host).cast()] {
        // SAFETY: there are no parts, and the host's table is null or gives its true size.
        let status = unsafe { call(Operation::DESCRIBE, ptr::null(), 0, host) };
        assert_eq!(status, Status::FAILED);
    }
}

/// An input called `a`, beside which `a` holds the name of a file that is missing.
struct Folder;

impl Observer for Folder {
    fn name(&self, input: u32) -> Option<&str> {
        (input == 0).then_some("a")
    }

    fn fetch(&self, beside: u32, path: &str) -> io::Result<(u32, &[u8])> {
        match (beside, path) {
            (0, "a") => Ok((5, b"b")),
            _ => Err(io::Error::other(format!("no {path} beside {beside}"))),
        }
    }
}

#[test]
fn a_fetched_file_has_a_number_and_a_missing_one_a_reason() {
    let refusal = plugin().call(Operation::SOLVE, &[&[7, 5]], &Folder);
    let Err(CallError::Plugin { message, span, .. }) = refusal else {
        panic!("{refusal:?}");
    };
    assert_eq!((&*message, span.unwrap().input), ("no b beside 5", 5));
    let (_, message, _) = failure(Operation::SOLVE, &[&[7, 5]]);
    assert_eq!(message, "this host does not fetch nameless");
}
