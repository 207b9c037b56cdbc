//! Frames on a serial port, with a time limit on every read and write.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::{Duration, Instant};

use grelha_core::serial::{self, Call, Frame, FrameError, Receiver, Reply, Ticket};
use rustix::fs::{FlockOperation, flock};
use serialport::{ClearBuffer, SerialPort, TTYPort};

/// The longest reply that is read: a minute and a half of the usual line.
pub(super) const LARGEST_REPLY: usize = 1 << 20;

/// A start bit, eight of data, and a stop bit.
const BITS_A_BYTE: u32 = 10;

/// Bytes that hold any hello and its reply, or all of an answer's frame but the answer.
const SHORT_EXCHANGE: u32 = 64;

/// The longest single wait. No more is counted for one, so a stop by Ctrl-Z costs the board nothing.
const SLICE: Duration = Duration::from_millis(100);

/// How an answer's frame starts: the version, the ticket, the kind of reply, and the length.
type Header = (u8, Ticket, u8, u32);

/// The longest [`Header`], after its COBS code. Having no zero, it travels as it is.
const HEADER_BYTES: usize = 13;

/// What came next on the line.
pub(super) enum Heard<T> {
    Reply(T),
    /// The reply to the request, or a frame of another version.
    Unreadable(FrameError),
    /// Nothing more but noise, in the time allowed.
    Silence,
}

pub(super) struct Line<'b> {
    port: BufReader<TTYPort>,
    byte_time: Duration,
    last: Ticket,
    /// That of the request, once it is sent.
    request: Option<Ticket>,
    time_left: Duration,
    /// Whether the answer's time on the line has been added to that.
    is_answer_allowed_for: bool,
    bytes_heard: usize,
    /// The first bytes since the last zero.
    frame_start: Vec<u8>,
    receiver: Receiver<'b>,
}

impl<'b> Line<'b> {
    #[allow(unsafe_code)]
    pub(super) fn open(path: &str, baud: u32, inbox: &'b mut [u8]) -> serialport::Result<Self> {
        // A terminal's exclusive mode outlasts a process that is killed, and a lock does not.
        let port = serialport::new(path, baud).exclusive(false).open_native()?;
        // SAFETY: the port is open, and outlives this use.
        let descriptor = unsafe { BorrowedFd::borrow_raw(port.as_raw_fd()) };
        flock(descriptor, FlockOperation::NonBlockingLockExclusive)
            .map_err(|_| io::Error::other("another program has it open"))?;
        Ok(Self {
            port: BufReader::new(port),
            byte_time: Duration::from_secs(BITS_A_BYTE.into()) / baud,
            // Tickets differ from run to run, so that no earlier run's reply is taken for ours.
            // They start low enough not to wrap.
            last: Ticket(getrandom::u32().unwrap_or_else(|_| std::process::id()) / 2),
            request: None,
            time_left: Duration::ZERO,
            is_answer_allowed_for: false,
            bytes_heard: 0,
            frame_start: Vec::new(),
            receiver: Receiver::new(inbox),
        })
    }

    /// The time that a hello and its reply may spend on the line.
    pub(super) fn round_trip(&self) -> Duration {
        self.byte_time * SHORT_EXCHANGE
    }

    /// Allows this long from now.
    pub(super) fn allow(&mut self, time: Duration) {
        self.time_left = time;
    }

    /// Sends `call` under the next ticket. The time that a request and its answer spend on the
    /// line is added to what is allowed.
    pub(super) fn send(&mut self, call: Call<'_>) -> io::Result<Ticket> {
        self.last.0 += 1;
        let frame = Frame {
            ticket: self.last,
            message: call,
        };
        let mut bytes = Vec::new();
        frame.send(&mut |byte| bytes.push(byte));
        let mut byte_time = Duration::ZERO;
        if call != Call::Hello {
            (self.request, byte_time) = (Some(self.last), self.byte_time);
            self.time_left += self.round_trip();
        }
        // The port's timeout covers only the wait for room for one byte: a longer write could block.
        for byte in bytes {
            self.time_left += byte_time;
            // A board that stops reading is silent, which `listen` will say.
            if !self.in_time(|port| port.get_mut().write_all(&[byte]))? {
                break;
            }
        }
        Ok(self.last)
    }

    /// Waits for a reply that `take` makes something of. Bytes that are no frame are passed over.
    pub(super) fn listen<T>(
        &mut self,
        take: impl Fn(Ticket, Reply<'_>) -> Option<T>,
    ) -> io::Result<Heard<T>> {
        let mut byte = [0];
        while self.in_time(|port| port.read_exact(&mut byte))? {
            self.bytes_heard += 1;
            let is_awaited = self.follow(byte[0]);
            match self.receiver.push(byte[0]) {
                Some(Ok(frame)) if let Some(taken) = take(frame.ticket, frame.message) => {
                    return Ok(Heard::Reply(taken));
                }
                Some(Err(why)) if is_awaited || matches!(why, FrameError::Version { .. }) => {
                    return Ok(Heard::Unreadable(why));
                }
                _ => {}
            }
        }
        Ok(Heard::Silence)
    }

    /// Notes a byte, and says whether its frame starts as the reply to the request does. Only
    /// that frame earns more time, by the length that it gives, so that noise earns none.
    fn follow(&mut self, byte: u8) -> bool {
        let start = self.frame_start.get(1..).unwrap_or_default();
        let is_awaited = postcard::from_bytes(start).is_ok_and(|(version, ticket)| {
            (serial::VERSION, self.request) == (version, Some(ticket))
        });
        if is_awaited
            && !self.is_answer_allowed_for
            && let Ok((.., length)) = postcard::from_bytes::<Header>(start)
        {
            let length = length.min(LARGEST_REPLY as u32);
            // COBS adds a byte to every 254, and a board's clock may be a little slow.
            self.time_left += self.byte_time * (length + length / 16);
            self.is_answer_allowed_for = true;
        }
        match byte {
            0 => self.frame_start.clear(),
            _ if self.frame_start.len() < HEADER_BYTES => self.frame_start.push(byte),
            _ => {}
        }
        is_awaited
    }

    /// How many bytes have come, of any kind.
    pub(super) fn bytes_heard(&self) -> usize {
        self.bytes_heard
    }

    /// Moves one byte, and says whether that was done in the time left.
    fn in_time(
        &mut self,
        mut transfer: impl FnMut(&mut BufReader<TTYPort>) -> io::Result<()>,
    ) -> io::Result<bool> {
        while !self.time_left.is_zero() {
            let (start, most) = (Instant::now(), self.time_left.min(SLICE));
            self.port.get_mut().set_timeout(most)?;
            let moved = transfer(&mut self.port);
            self.time_left -= start.elapsed().min(most);
            if !moved
                .as_ref()
                .is_err_and(|why| why.kind() == ErrorKind::TimedOut)
            {
                return moved.map(|()| true);
            }
        }
        Ok(false)
    }
}

impl Drop for Line<'_> {
    fn drop(&mut self) {
        // Closing a port waits for what is unsent, which a dead board would never take.
        _ = self.port.get_ref().clear(ClearBuffer::Output);
    }
}
