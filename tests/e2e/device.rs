//! `--device`, against a mock board on a pseudo-terminal. `core/demos/check` tries real firmware.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::thread::{self, JoinHandle};

use grelha_core::digits::{self, Digits};
use grelha_core::serial::{Call, Frame, Receiver, Refusal, Reply, Ticket};
use grelha_core::wire::{self, Problem, Shelf};
use grelha_tests::{Outcome, grelha};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

const SEVEN: &str = "luz(0,2,1,2). luz(1,0,1,2).";
const LARGEST_REQUEST: u32 = 64;

/// A board that sends what `script` makes of each call. Without a script, it hangs up.
struct Board {
    port: String,
    /// Keeps the terminal open between runs.
    line: Option<OwnedFd>,
    thread: Option<JoinHandle<()>>,
}

impl Board {
    fn new(mut script: impl FnMut(Frame<Call<'_>>) -> Option<Vec<u8>> + Send + 'static) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let uart = pty::openpt(flags).unwrap();
        pty::grantpt(&uart).and(pty::unlockpt(&uart)).unwrap();
        let port = pty::ptsname(&uart, []).unwrap().into_string().unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let line = rustix::fs::open(&port, flags, Mode::empty()).unwrap();
        let mut settings = termios::tcgetattr(&line).unwrap();
        settings.make_raw();
        termios::tcsetattr(&line, OptionalActions::Now, &settings).unwrap();

        let thread = thread::spawn(move || {
            let (mut uart, mut inbox, mut byte) = (File::from(uart), [0; 256], [0]);
            let mut receiver = Receiver::new(&mut inbox);
            while uart.read_exact(&mut byte).is_ok() {
                if let Some(call) = receiver.push(byte[0]) {
                    let Some(bytes) = script(call.unwrap()) else {
                        return;
                    };
                    uart.write_all(&bytes).unwrap();
                }
            }
        });
        Self {
            port,
            line: Some(line),
            thread: Some(thread),
        }
    }

    /// A good board, but that `mishap` changes what it sends for the first request.
    fn faltering(mishap: impl FnOnce(Ticket, Vec<u8>) -> Vec<u8> + Send + 'static) -> Self {
        let mut mishap = Some(mishap);
        Self::new(move |call| {
            Some(match mishap.take_if(|_| call.message != Call::Hello) {
                Some(mishap) => mishap(call.ticket, honest(call)),
                None => honest(call),
            })
        })
    }

    /// Waits long enough for the busiest machine.
    fn run(&self, facts: &str) -> Outcome {
        self.run_within("60", facts)
    }

    fn run_within(&self, seconds: &str, facts: &str) -> Outcome {
        let run = grelha([
            "run",
            "digits",
            "--device",
            &self.port,
            "--device-timeout",
            seconds,
        ]);
        run.stdin(facts).run()
    }

    #[track_caller]
    fn fails_then_works(&self, first: Outcome, complaint: &str) {
        let stderr = first.failure();
        assert!(
            stderr.contains(complaint) && stderr.contains(&self.port),
            "{stderr}"
        );
        assert_eq!(self.run(SEVEN).answer(), "[1,7]\n");
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.line = None;
        let ended = self.thread.take().unwrap().join();
        assert!(
            ended.is_ok() || thread::panicking(),
            "the mock board failed"
        );
    }
}

fn framed(ticket: Ticket, message: Reply<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    Frame { ticket, message }.send(&mut |byte| bytes.push(byte));
    bytes
}

fn answer(ticket: Ticket, answer: &digits::Answer) -> Vec<u8> {
    let mut buffer = [0; 256];
    let bytes = wire::encode(Digits::VERSION, answer, &mut Shelf::new(&mut buffer));
    framed(ticket, Reply::Answer(bytes.unwrap()))
}

fn honest(Frame { ticket, message }: Frame<Call<'_>>) -> Vec<u8> {
    let Call::Solve { problem, request } = message else {
        let (board, largest_request) = ("mock\x1b[2J", LARGEST_REQUEST);
        return framed(
            ticket,
            Reply::Ready {
                board,
                largest_request,
            },
        );
    };
    assert!(problem == Digits::NAME && request.len() <= LARGEST_REQUEST as usize);
    let request = wire::decode(Digits::VERSION, request).unwrap();
    answer(ticket, &digits::solve(request, &mut [0; 256], 0).unwrap())
}

#[test]
fn the_answer_is_the_boards() {
    let board = Board::faltering(|ticket, _| answer(ticket, &digits::Answer::default()));
    assert_eq!(board.run(SEVEN).answer(), "[]\n");
    assert_eq!(board.run(SEVEN).answer(), "[1,7]\n");
}

#[test]
fn a_request_too_large_is_never_sent() {
    let board = Board::new(|call| Some(honest(call)));
    let facts: String = (0..40).map(|x| format!("luz({x},0,{x},1).")).collect();
    let outcome = board.run(&facts);
    assert!(outcome.stderr.contains("takes 64") && !outcome.stderr.contains('\x1b'));
    board.fails_then_works(outcome, "too large for the board");
}

#[test]
fn a_damaged_reply_is_an_error() {
    let board = Board::faltering(|_, mut reply| {
        let checksum = reply.len() - 2;
        reply[checksum] = reply[checksum] % 255 + 1;
        reply
    });
    board.fails_then_works(board.run(SEVEN), "the frame is damaged");
}

#[test]
fn a_damaged_request_is_an_error() {
    let board = Board::faltering(|_, _| framed(Ticket::UNREAD, Reply::Refused(Refusal::Damaged)));
    board.fails_then_works(board.run(SEVEN), "damaged on its way");
}

#[test]
fn a_refusal_gives_its_reason() {
    let board = Board::faltering(|ticket, _| framed(ticket, Reply::Refused(Refusal::NoRoom)));
    board.fails_then_works(board.run(SEVEN), "too large for the board's memory");
}

#[test]
fn a_reply_that_stops_halfway_times_out() {
    let board = Board::faltering(|_, reply| reply[..9].to_vec());
    board.fails_then_works(board.run_within("2", SEVEN), "gave no answer for 2 s");
}

#[test]
fn a_silent_board_times_out() {
    let board = Board::new(|_| Some(Vec::new()));
    let stderr = board.run_within("0.1", SEVEN).failure();
    assert!(stderr.contains("stayed silent for 0.1 s"), "{stderr}");
}

#[test]
fn a_device_that_only_chatters_is_not_a_board() {
    let board = Board::new(|_| Some(b"login: \0".to_vec()));
    let stderr = board.run_within("2", SEVEN).failure();
    assert!(
        stderr.contains("no board said that it is ready"),
        "{stderr}"
    );
}

#[test]
fn a_board_that_boots_late_and_noisily_is_waited_for() {
    let mut booted = false;
    let board = Board::new(move |call| {
        Some(match std::mem::replace(&mut booted, true) {
            false => b"boot loader\0v1\r\n".to_vec(),
            true => honest(call),
        })
    });
    assert_eq!(board.run(SEVEN).answer(), "[1,7]\n");
}

#[test]
fn another_calls_reply_is_passed_over() {
    let board = Board::faltering(|ticket, reply| {
        let stale = answer(Ticket(ticket.0.wrapping_sub(7)), &digits::Answer::default());
        [stale, reply].concat()
    });
    assert_eq!(board.run(SEVEN).answer(), "[1,7]\n");
}

#[test]
fn a_board_of_another_version_is_named_as_such() {
    // A frame of nothing but the version, 2, and its checksum.
    let board = Board::new(|_| Some(vec![0, 6, 2, 0xa1, 0x8e, 0x0c, 0x3c, 0]));
    let stderr = board.run(SEVEN).failure();
    assert!(stderr.contains("serial version 2, not 1"), "{stderr}");
}

#[test]
fn a_board_that_is_unplugged_is_an_error() {
    let board = Board::new(|call| (call.message == Call::Hello).then(|| honest(call)));
    let stderr = board.run(SEVEN).failure();
    assert!(stderr.contains("the line to the board failed"), "{stderr}");
}

#[test]
fn what_is_not_a_serial_port_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes");
    for exists in [false, true] {
        if exists {
            std::fs::write(&file, "kept").unwrap();
        }
        let run = grelha(["run", "digits", "--device"]).arg(&file);
        let stderr = run.stdin(SEVEN).run().refusal();
        assert!(stderr.contains("as a serial port"), "{stderr}");
    }
    assert_eq!(std::fs::read(&file).unwrap(), b"kept");
}

#[test]
fn a_ports_settings_need_a_port_and_sane_values() {
    for flags in [
        &["--baud", "9600"][..],
        &["--device", "p", "--baud", "0"],
        &["--device", "p", "--device-timeout", "NaN"],
        &["--device", "p", "--solver", "digits"],
    ] {
        let stderr = grelha(["run", "digits"]).args(flags).run().refusal();
        assert!(stderr.contains(flags[flags.len() - 2]), "{stderr}");
    }
}
