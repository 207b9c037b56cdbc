//! A board as a solver: it answers `grelha run PROBLEM FILE --device PORT` over its UART.

#![no_std]
#![no_main]

use firmware::{Fault, board};
use grelha_core::digits::{self, Digits};
use grelha_core::mouse::{self, Mouse};
use grelha_core::search::Lean;
use grelha_core::serial::{self, Call, Frame, Receiver, Refusal, Reply, Ticket};
use grelha_core::turtle::{self, TurtleGraphics};
use grelha_core::wire::{self, Problem, Shelf, WireError};
use grelha_core::wumpus::{self, Wumpus};
use grelha_core::{Cell, NoRoom, Queue, SolveError, Word};

// Sixteenths of the RAM: four for the request, five to work in, three for the answer's bulk, and
// the rest for calls.
const LARGEST_REQUEST: usize = board::RAM_BYTES / 4;
const SCRATCH_WORDS: usize = board::RAM_BYTES / 16 * 5 / size_of::<Word>();
const SHELF_WORDS: usize = board::RAM_BYTES / 16 * 3 / size_of::<Word>();

// A mouse plans in both of those, and has the rest of its memory among the calls.
const MOUSE_CELLS: usize = board::RAM_BYTES / 64;
const MOUSE_GOALS: usize = 16;
const MOUSE_SHELF_BYTES: usize = MOUSE_CELLS * 4;

firmware::start!(serve);

fn serve() -> Result<(), Fault> {
    let mut inbox = [0; serial::buffer_bytes(LARGEST_REQUEST)];
    let mut memory = [0; SCRATCH_WORDS + SHELF_WORDS];
    let mut receiver = Receiver::new(&mut inbox);
    loop {
        let (ticket, reply) = match receiver.push(board::read()) {
            None => continue,
            Some(Ok(Frame { ticket, message })) => (ticket, reply(message, &mut memory)),
            Some(Err(error)) => (Ticket::UNREAD, Err(error.into())),
        };
        let message = reply.unwrap_or_else(Reply::Refused);
        Frame { ticket, message }.send(&mut board::write);
    }
}

fn reply<'a>(call: Call<'_>, memory: &'a mut [Word]) -> Result<Reply<'a>, Refusal> {
    match call {
        Call::Hello => Ok(Reply::Ready {
            board: board::NAME,
            largest_request: LARGEST_REQUEST as u32,
        }),
        Call::Solve { request, .. } if request.len() > LARGEST_REQUEST => Err(Refusal::TooLarge),
        Call::Solve {
            problem: Mouse::NAME,
            request,
        } if !cfg!(without_mouse) => race(request, memory),
        Call::Solve { problem, request } => {
            let (scratch, shelf) = memory.split_at_mut(SCRATCH_WORDS);
            let shelf = bytemuck::must_cast_slice_mut(shelf);
            match problem {
                TurtleGraphics::NAME => draw(request, scratch, shelf),
                Digits::NAME => read(request, scratch),
                Wumpus::NAME => chart(request, scratch, shelf),
                _ => Err(Refusal::UnknownProblem),
            }
        }
        _ => Err(Refusal::Unsupported),
    }
}

// The problems are never inlined, so that the locals of one take no stack from another.

#[inline(never)]
fn draw<'a>(
    request: &[u8],
    scratch: &'a mut [Word],
    shelf: &mut [u8],
) -> Result<Reply<'a>, Refusal> {
    let answer = turtle::solve(
        decode::<TurtleGraphics>(request)?,
        scratch,
        Shelf::new(shelf),
    );
    encode::<TurtleGraphics>(&answer.map_err(no_room)?, scratch)
}

#[inline(never)]
fn read<'a>(request: &[u8], scratch: &'a mut [Word]) -> Result<Reply<'a>, Refusal> {
    // A fixed seed for the hash will do: a request is too short for collisions to cost much.
    let answer = digits::solve(decode::<Digits>(request)?, scratch, 0);
    encode::<Digits>(&answer.map_err(no_room)?, scratch)
}

#[inline(never)]
fn chart<'a>(
    request: &[u8],
    scratch: &'a mut [Word],
    shelf: &mut [u8],
) -> Result<Reply<'a>, Refusal> {
    let request = decode::<Wumpus>(request)?;
    let (words, rest) = scratch
        .split_at_mut_checked(Lean::words(request.size()))
        .ok_or(Refusal::NoRoom)?;
    let mut queue = Queue::<_, 64>::new();
    let mut search = Lean::new(words, &mut queue);
    match wumpus::solve(request, &mut search, rest, Shelf::new(shelf)) {
        Ok(answer) => encode::<Wumpus>(&answer, scratch),
        Err(SolveError::NoRoom(_)) => Err(Refusal::NoRoom),
        Err(SolveError::Unsupported) => Err(Refusal::Unsupported),
        Err(_) => Err(Refusal::BadRequest),
    }
}

#[inline(never)]
fn race<'a>(request: &[u8], words: &'a mut [Word]) -> Result<Reply<'a>, Refusal> {
    let scratch = mouse::Scratch {
        words,
        goals: &mut [Cell::ORIGIN; MOUSE_GOALS],
        squares: &mut [0u16; MOUSE_CELLS],
    };
    let shelf = &mut [0; MOUSE_SHELF_BYTES];
    let answer = mouse::solve(decode::<Mouse>(request)?, scratch, Shelf::new(shelf));
    encode::<Mouse>(&answer.map_err(|_| Refusal::NoRoom)?, words)
}

fn decode<P: Problem>(request: &[u8]) -> Result<P::Request<'_>, Refusal> {
    wire::decode(P::VERSION, request).map_err(|error| match error {
        WireError::Version { expected, .. } => Refusal::WireVersion { expected },
        _ => Refusal::BadRequest,
    })
}

/// The work is over by now, so its scratch can hold the encoded answer.
fn encode<'a, P: Problem>(
    answer: &P::Answer<'_>,
    scratch: &'a mut [Word],
) -> Result<Reply<'a>, Refusal> {
    let mut sink = Shelf::new(bytemuck::must_cast_slice_mut(scratch));
    let bytes = wire::encode(P::VERSION, answer, &mut sink);
    bytes.map(Reply::Answer).map_err(no_room)
}

fn no_room(_: NoRoom) -> Refusal {
    Refusal::NoRoom
}
