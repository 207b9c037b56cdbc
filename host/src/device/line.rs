//! Frames on a serial port, with a deadline on every read and write.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use grelha_core::serial::{Call, Frame, FrameError, Receiver, Reply, Ticket};
use serialport::{ClearBuffer, SerialPort};

/// The longest reply that is read: a minute and a half of the usual line.
pub(super) const LARGEST_REPLY: usize = 1 << 20;

/// A start bit, eight of data, and a stop bit.
const BITS_A_BYTE: u32 = 10;

/// What came next on the line.
pub(super) enum Heard<T> {
    Reply(T),
    /// Bytes that are not a reply.
    Noise(FrameError),
    /// Nothing more before the deadline.
    Silence,
}

pub(super) struct Line<'b> {
    port: BufReader<Box<dyn SerialPort>>,
    byte_time: Duration,
    last: Ticket,
    deadline: Instant,
    /// Whether the time that bytes take to arrive is added to the deadline.
    awaits_bulk: bool,
    bytes_heard: usize,
    receiver: Receiver<'b>,
}

impl<'b> Line<'b> {
    pub(super) fn open(path: &str, baud: u32, inbox: &'b mut [u8]) -> serialport::Result<Self> {
        Ok(Self {
            port: BufReader::new(serialport::new(path, baud).open()?),
            byte_time: Duration::from_secs(BITS_A_BYTE.into()) / baud,
            // Tickets differ from run to run, so that no earlier run's reply is taken for ours.
            last: Ticket(getrandom::u32().unwrap_or_else(|_| std::process::id())),
            deadline: Instant::now(),
            awaits_bulk: false,
            bytes_heard: 0,
            receiver: Receiver::new(inbox),
        })
    }

    /// Sends `call` under a new ticket, and allows `patience` for the reply, besides the time that
    /// a request and its answer spend on the line.
    pub(super) fn send(&mut self, call: Call<'_>, patience: Duration) -> io::Result<Ticket> {
        self.last = Ticket(self.last.0.checked_add(1).unwrap_or(1));
        self.awaits_bulk = call != Call::Hello;
        self.deadline = Instant::now() + patience;
        let frame = Frame {
            ticket: self.last,
            message: call,
        };
        let mut bytes = Vec::new();
        frame.send(&mut |byte| bytes.push(byte));
        // The port's timeout covers only the wait for room for one byte: a longer write could block.
        for byte in bytes {
            self.deadline += self.byte_time;
            match self.before_deadline(|port| port.get_mut().write_all(&[byte])) {
                // A board that stops reading is silent, which `listen` will say.
                Err(error) if error.kind() == ErrorKind::TimedOut => break,
                written => written?,
            }
        }
        Ok(self.last)
    }

    /// Waits for the next frame, and hands it to `take`.
    pub(super) fn listen<T>(
        &mut self,
        take: impl FnOnce(Ticket, Reply<'_>) -> T,
    ) -> io::Result<Heard<T>> {
        loop {
            let mut byte = [0];
            match self.before_deadline(|port| port.read_exact(&mut byte)) {
                Err(error) if error.kind() == ErrorKind::TimedOut => return Ok(Heard::Silence),
                read => read?,
            }
            self.bytes_heard += 1;
            if self.awaits_bulk && self.bytes_heard < LARGEST_REPLY {
                self.deadline += self.byte_time;
            }
            match self.receiver.push(byte[0]) {
                Some(Ok(Frame { ticket, message })) => {
                    return Ok(Heard::Reply(take(ticket, message)));
                }
                Some(Err(error)) => return Ok(Heard::Noise(error)),
                None => {}
            }
        }
    }

    /// How many bytes have come, of any kind.
    pub(super) fn bytes_heard(&self) -> usize {
        self.bytes_heard
    }

    fn before_deadline(
        &mut self,
        transfer: impl FnOnce(&mut BufReader<Box<dyn SerialPort>>) -> io::Result<()>,
    ) -> io::Result<()> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.port
            .get_mut()
            .set_timeout(left.ok_or(ErrorKind::TimedOut)?)?;
        transfer(&mut self.port)
    }
}

impl Drop for Line<'_> {
    fn drop(&mut self) {
        // Closing a port waits for what is unsent, which a dead board would never take.
        _ = self.port.get_ref().clear(ClearBuffer::Output);
    }
}
