//! `--device`: a board on a serial port as the solver.

mod line;

use std::time::Duration;

use grelha_core::serial::{Call, Refusal, Reply, Ticket};

use crate::report::failure::Failure;
use line::{Heard, Line};

/// The wait for a reply before the next hello, on a line that is fast enough.
const BETWEEN_HELLOS: Duration = Duration::from_millis(250);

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
        let asked = self.send(Call::Solve { problem, request }, self.patience)?;
        // A frame that the board could not read may have been noise before the request. The line
        // keeps its order, so it was the request if a hello after it is answered first.
        let mut unread: Option<(Refusal, Ticket)> = None;
        loop {
            let heard = self.listen(|ticket, reply| match (reply, unread) {
                (Reply::Answer(answer), _) if ticket == asked => {
                    Some((ticket, Ok(answer.to_vec())))
                }
                (Reply::Refused(why), _) if ticket == asked => Some((ticket, Err(why))),
                (Reply::Refused(why), None) if ticket == Ticket::UNREAD => Some((ticket, Err(why))),
                (_, Some((why, hello))) if ticket == hello => Some((ticket, Err(why))),
                _ => None,
            })?;
            match (heard, unread) {
                (Some((Ticket::UNREAD, Err(why))), _) => {
                    unread = Some((why, self.send(Call::Hello, self.patience)?));
                }
                (Some((_, reply)), _) => return reply.map_err(|why| self.refused(why)),
                (None, Some((why, _))) => return Err(self.refused(why)),
                (None, None) => return Err(self.silent("took the request, but gave no answer")),
            }
        }
    }

    /// Says hello until the board is ready, and gives its name and the largest request it takes.
    ///
    /// A board that resets as its port opens is deaf at first, so hellos go at an even pace. The
    /// line keeps its order: whatever a reset or an earlier run left on it comes before a reply.
    fn greet(&mut self) -> Result<(String, u32), Failure> {
        let pace = BETWEEN_HELLOS.max(self.line.round_trip());
        let mut first = None;
        for _ in 0..self.patience.as_nanos().div_ceil(pace.as_nanos()) {
            let last = self.send(Call::Hello, pace)?;
            let ours = first.get_or_insert(last).0..=last.0;
            let heard = self.listen(|ticket, reply| match reply {
                Reply::Ready {
                    board,
                    largest_request,
                } if ours.contains(&ticket.0) => Some((ticket, board.to_owned(), largest_request)),
                _ => None,
            })?;
            if let Some((ticket, board, largest_request)) = heard {
                // A board may not listen while it replies, so let it finish with the later hellos.
                self.line.allow(pace * (last.0 - ticket.0));
                self.listen(|ticket, _| (ticket == last).then_some(()))?;
                return Ok((board, largest_request));
            }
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

    fn send(&mut self, call: Call<'_>, wait: Duration) -> Result<Ticket, Failure> {
        self.line.allow(wait);
        self.line.send(call).map_err(|why| self.broken(&why))
    }

    /// What `take` makes of a reply, unless none comes in time.
    fn listen<T>(
        &mut self,
        take: impl Fn(Ticket, Reply<'_>) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        match self.line.listen(take).map_err(|why| self.broken(&why))? {
            Heard::Reply(taken) => Ok(Some(taken)),
            Heard::Silence => Ok(None),
            Heard::Unreadable(why) => {
                Err(self.failure(format_args!("cannot read the board's reply: {why}")))
            }
        }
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
