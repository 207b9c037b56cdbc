//! Finds the memory for the core's solver.

use grelha_core::mazes::{self, Answer, Needs, Request, Scratch, SolveError};
use grelha_core::search::{Lean, Roomy};
use grelha_core::{Cell, Heading, Queue, Size, Word};
use grelha_plugin::{Error, Job, Result, reserved, zeroed};

/// A longer queue makes no search faster.
const QUEUE_PLACES: usize = 16_384;

pub(crate) fn answer<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let needs = Needs::of(&request);
    let scratch = Scratch {
        words: &mut zeroed(needs.words)?,
        cells: &mut filled(needs.cells, Cell::ORIGIN)?,
        distances: &mut filled(needs.distances, None)?,
        moves: &mut filled(needs.moves, Heading::North)?,
    };
    searching(request.ground.size(), |search| {
        mazes::solve(request, search, scratch, job.sink()).map_err(|error| match error {
            SolveError::NoRoom(no_room) => no_room.into(),
            other => Error::failed(other),
        })
    })
}

/// Runs `act` in the largest workspace that can be had, down to the lean one.
pub(crate) fn searching<T>(size: Size, act: impl FnOnce(&mut Roomy<'_>) -> Result<T>) -> Result<T> {
    let least = Lean::words(size);
    let lengths = [1, 4, 16].map(|share| Roomy::words(size) / share);
    let roomy = lengths
        .into_iter()
        .filter(|&len| len > least)
        .find_map(|len| {
            // The answer needs memory too: up to a byte a cell, in a vector that grows by doubling.
            let spare = reserved::<u8>(size.area().saturating_mul(2)).ok()?;
            let words = zeroed::<Word>(len).ok();
            drop(spare);
            words
        });
    let mut words = roomy.map_or_else(|| zeroed(least), Ok)?;
    let mut queue = Box::new(Queue::<_, QUEUE_PLACES>::new());
    act(&mut Roomy::new(&mut words, &mut queue))
}

pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}
