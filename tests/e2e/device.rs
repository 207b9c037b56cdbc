//! `--device`, against a mock board on a pseudo-terminal. `core/demos/check` tries real firmware.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use grelha_core::digits::{self, Digits};
use grelha_core::serial::{Call, Frame, Receiver, Refusal, Reply, Ticket};
use grelha_core::wire::{self, Problem, Shelf};
use grelha_tests::{Outcome, Run, grelha};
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
        Self::on_uart(move |call, _| script(call))
    }

    /// The script may also write to the line as it goes.
    fn on_uart(
        mut script: impl FnMut(Frame<Call<'_>>, &mut File) -> Option<Vec<u8>> + Send + 'static,
    ) -> Self {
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
                    let Some(bytes) = script(call.unwrap(), &mut uart) else {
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

    /// A good board, but that `fault` changes what it sends for the first request.
    fn faltering(fault: impl FnOnce(Ticket, Vec<u8>) -> Vec<u8> + Send + 'static) -> Self {
        let mut fault = Some(fault);
        Self::new(move |call| {
            Some(match fault.take_if(|_| call.message != Call::Hello) {
                Some(fault) => fault(call.ticket, honest(call)),
                None => honest(call),
            })
        })
    }

    /// Waits long enough for the busiest machine.
    fn run(&self, facts: &str) -> Outcome {
        self.run_within("60", facts)
    }

    fn run_within(&self, seconds: &str, facts: &str) -> Outcome {
        self.command(seconds).stdin(facts).run()
    }

    fn command(&self, seconds: &str) -> Run {
        grelha([
            "run",
            "digits",
            "--device",
            &self.port,
            "--device-timeout",
            seconds,
        ])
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
fn a_board_that_is_deaf_for_most_of_the_wait_is_greeted() {
    let mut opened = None;
    let board = Board::new(move |call| {
        let is_deaf = opened.get_or_insert_with(Instant::now).elapsed() < Duration::from_secs(3);
        Some(if is_deaf { Vec::new() } else { honest(call) })
    });
    assert_eq!(board.run_within("5", SEVEN).answer(), "[1,7]\n");
}

#[test]
fn a_board_that_is_always_a_hello_behind_is_greeted() {
    let mut held = Vec::new();
    let board = Board::new(move |call| {
        let late = std::mem::replace(&mut held, honest(call));
        Some(if call.message == Call::Hello {
            late
        } else {
            [late, honest(call)].concat()
        })
    });
    assert_eq!(board.run(SEVEN).answer(), "[1,7]\n");
}

#[test]
fn noise_in_either_direction_spoils_no_whole_reply() {
    let unread = framed(Ticket::UNREAD, Reply::Refused(Refusal::Damaged));
    for noise in [&b"x"[..], b"solving...\r\n", b"\0\x02\x01\0\xff", &unread] {
        let noise = noise.to_vec();
        let board = Board::faltering(|_, reply| [noise, reply].concat());
        assert_eq!(board.run(SEVEN).answer(), "[1,7]\n");
    }
}

#[test]
fn only_the_answers_own_length_extends_the_wait() {
    // The reply ends 4 s late, after bytes that would take 30 s at this speed.
    let run = |is_noise: bool| {
        let board = Board::on_uart(move |call, uart| {
            if call.message == Call::Hello {
                return Some(honest(call));
            }
            let reply = framed(call.ticket, Reply::Answer(&[9; 4000]));
            let early = if is_noise {
                &[b'.'; 4000]
            } else {
                &reply[..4000]
            };
            uart.write_all(early).unwrap();
            thread::sleep(Duration::from_secs(4));
            Some(reply[if is_noise { 0 } else { 4000 }..].to_vec())
        });
        board
            .command("1")
            .args(["--baud", "1200"])
            .stdin(SEVEN)
            .run()
            .failure()
    };
    let (noisy, slow) = (thread::spawn(move || run(true)), run(false));
    assert!(slow.contains("the answer from"), "{slow}");
    assert!(noisy.join().unwrap().contains("gave no answer for 1 s"));
}

#[test]
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn a_port_serves_one_run_at_a_time_and_is_free_after_one_is_killed() {
    use rustix::ioctl::{Getter, Opcode, ioctl, opcode};
    const TIOCGEXCL: Opcode = opcode::read::<i32>(b'T', 0x40);

    let (tell, asked) = mpsc::channel();
    let board = Board::faltering(move |_, _| tell.send(()).map(|()| Vec::new()).unwrap());
    let mut first = board
        .command("60")
        .command()
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    first
        .stdin
        .take()
        .unwrap()
        .write_all(SEVEN.as_bytes())
        .unwrap();
    asked.recv().unwrap();
    let second = board.run(SEVEN);
    first.kill().and(first.wait()).unwrap();
    assert!(second.refusal().contains("cannot open"));

    // Root opens a port that is in exclusive mode, so the mode itself is asked for.
    // SAFETY: this request writes one `int`.
    let mode = unsafe {
        ioctl(
            board.line.as_ref().unwrap(),
            Getter::<TIOCGEXCL, i32>::new(),
        )
    };
    assert_eq!(mode, Ok(0));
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
