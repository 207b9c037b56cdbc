//! `--device`: a board on a serial port as the solver.

mod line;

use std::time::Duration;

use grelha_core::serial::{Call, FrameError, Refusal, Reply, Ticket};

use crate::report::failure::Failure;
use line::{Heard, Line};

/// The wait for the first hello's reply. It doubles with each hello that gets none.
const FIRST_WAIT: Duration = Duration::from_millis(250);

/// The answer to `request` of the board at `port`, which may stay silent for `patience`.
pub(crate) fn solve(
    port: &str,
    baud: u32,
    patience: Duration,
    problem: &str,
    request: &[u8],
) -> Result<Vec<u8>, Failure> {
    let mut inbox = vec![0; line::LARGEST_REPLY];
    let line = Line::open(port, baud, &mut inbox)
        .map_err(|why| Failure::usage(format!("cannot open {port} as a serial port: {why}")))?;
    Device {
        port,
        line,
        patience,
    }
    .solve(problem, request)
}

/// An open port, with what should be a board at its other end.
struct Device<'a> {
    port: &'a str,
    line: Line<'a>,
    patience: Duration,
}

impl Device<'_> {
    fn solve(mut self, problem: &str, request: &[u8]) -> Result<Vec<u8>, Failure> {
        let (board, largest) = self.greet()?;
        if request.len() > largest as usize {
            return Err(self.failure(format_args!(
                "the request is too large for the board: it has {} bytes, and {board} takes {largest}",
                request.len()
            )));
        }
        let call = Call::Solve { problem, request };
        let asked = self.line.send(call, self.patience);
        let asked = asked.map_err(|why| self.broken(&why))?;
        loop {
            let heard = self.line.listen(|ticket, reply| match reply {
                Reply::Answer(answer) if ticket == asked => Some(Ok(answer.to_vec())),
                Reply::Refused(why) if [asked, Ticket::UNREAD].contains(&ticket) => Some(Err(why)),
                _ => None,
            });
            return Err(match heard.map_err(|why| self.broken(&why))? {
                Heard::Reply(Some(Ok(answer))) => return Ok(answer),
                Heard::Reply(None) => continue,
                Heard::Reply(Some(Err(refusal))) => self.refused(refusal),
                Heard::Noise(why) => {
                    self.failure(format_args!("cannot read the board's reply: {why}"))
                }
                Heard::Silence => self.silent("took the request, but gave no answer"),
            });
        }
    }

    /// Says hello until the board is ready, and gives its name and the largest request it takes.
    ///
    /// Only the latest hello's reply counts. The line keeps its order, so whatever was left on it
    /// by a reset, or by a run that was cut short, has gone by then.
    fn greet(&mut self) -> Result<(String, u32), Failure> {
        let (mut left, mut wait) = (self.patience, FIRST_WAIT);
        while !left.is_zero() {
            // Better one long last wait than one too short to be met.
            wait = if left < 2 * wait { left } else { wait };
            let asked = self.line.send(Call::Hello, wait);
            let asked = asked.map_err(|why| self.broken(&why))?;
            loop {
                let heard = self.line.listen(|ticket, reply| match reply {
                    Reply::Ready {
                        board,
                        largest_request,
                    } if ticket == asked => Some((board.to_owned(), largest_request)),
                    _ => None,
                });
                match heard.map_err(|why| self.broken(&why))? {
                    Heard::Reply(Some(ready)) => return Ok(ready),
                    Heard::Noise(why @ FrameError::Version { .. }) => {
                        return Err(self.failure(format_args!("cannot talk to the board: {why}")));
                    }
                    Heard::Reply(None) | Heard::Noise(_) => {}
                    Heard::Silence => break,
                }
            }
            (left, wait) = (left - wait, 2 * wait);
        }
        Err(match self.line.bytes_heard() {
            0 => self
                .silent("stayed silent")
                .hint("check that it runs a solver's firmware"),
            bytes => self
                .failure(format_args!(
                    "{bytes} bytes came, but no board said that it is ready"
                ))
                .hint("check that it runs a solver's firmware, at the speed that --baud gives"),
        })
    }

    fn refused(&self, refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Damaged => self.failure(refusal).hint("try again"),
            _ => self.failure(refusal),
        }
    }

    fn silent(&self, how: &str) -> Failure {
        let seconds = self.patience.as_secs_f64();
        self.failure(format_args!("the board {how} for {seconds} s"))
            .hint("--device-timeout allows longer")
    }

    fn broken(&self, error: &std::io::Error) -> Failure {
        self.failure(format_args!("the line to the board failed: {error}"))
    }

    fn failure(&self, what: impl std::fmt::Display) -> Failure {
        Failure::failed(format_args!("{}: {what}", self.port))
    }
}
