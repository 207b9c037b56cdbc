//! Warnings where a file could fairly mean something other than what it is taken for.

use std::collections::HashMap;

use grelha_core::tour::{Minus, Position, Request};
use grelha_plugin::{Job, Result, zeroed};

use crate::report::{Itinerary, written};

pub(crate) fn warn_of_positions(positions: &[Position], job: &Job) {
    // Two positions may be written alike, but then a printed walk does not say which is which.
    let mut numbers = HashMap::new();
    let mut twins = (1..).zip(positions).filter_map(|(number, position)| {
        Some((
            numbers.insert(position.cell, number)?,
            number,
            position.cell,
        ))
    });
    if let Some((first, number, cell)) = twins.next() {
        job.warn(format_args!(
            "positions {first} and {number} are both {cell}"
        ));
    }
    // `wumpus` puts the sign on the row unless that is 0, and a Wumpus has four neighbours.
    let mut signed = positions.iter().filter(|position| position.is_optional());
    let is_unusual = |position: &&Position| match position.minus {
        Some(Minus::Col) => position.cell.row.0 != 0,
        minus => minus == Some(Minus::Both),
    };
    if let Some(&odd) = signed.clone().find(is_unusual).or_else(|| signed.nth(4)) {
        job.warn(format_args!(
            "a minus sign, as in `{}`, is not read as a negative coordinate: it marks positions \
             of which only one need be visited",
            written(odd)
        ));
    }
}

/// Some matrices have 0 where there is no direct way.
pub(crate) fn warn_of_zeros(positions: &[Position], table: &[u32], job: &Job) {
    let rows = positions.iter().zip(table.chunks(positions.len()));
    let mut entries =
        rows.flat_map(|(from, row)| positions.iter().zip(row).map(move |to| (from, to)));
    let zero = entries.find(|(from, (to, distance))| **distance == 0 && from.cell != to.cell);
    if let Some((&from, (&to, _))) = zero {
        let [from, to] = [from, to].map(written);
        job.warn(format_args!(
            "`{from}` and `{to}` are taken to be 0 apart: where there is no direct way, write `inf`"
        ));
    }
}

/// Tells of the legs of `walk` that are shorter than the request's distances.
pub(crate) fn warn_of_short_cuts(request: &Request<'_>, walk: &Itinerary, job: &Job) -> Result<()> {
    let mut given = zeroed(request.distances.len())?;
    for (slot, distance) in given.iter_mut().zip(request.distances) {
        *slot = distance;
    }
    let legs = walk.round().zip(walk.round().skip(1));
    let legs = legs.filter(|(from, to)| from != to).map(|(from, to)| {
        let (row, col) = (from.max(to), from.min(to));
        (from, to, given[row * (row - 1) / 2 + col])
    });
    // Closing the table takes cubic time, so it is done only if the sum shows a short cut.
    if legs
        .clone()
        .map(|(.., typed): (_, _, u32)| u64::from(typed))
        .sum::<u64>()
        <= walk.length
    {
        return Ok(());
    }
    let mut entries = zeroed(walk.positions.len().pow(2))?;
    let closed = request.unpack(&mut entries)?;
    let mut short = legs.filter_map(|(from, to, typed)| {
        let shortest = closed.get(from, to).filter(|&shortest| shortest < typed)?;
        Some((
            [from, to].map(|end| written(walk.positions[end])),
            typed,
            shortest,
        ))
    });
    if let Some(([from, to], typed, shortest)) = short.next() {
        let legs = match 1 + short.count() {
            1 => "1 leg goes by way of other positions, and so is".into(),
            count => format!("{count} legs go by way of other positions, and so are"),
        };
        job.warn(format_args!(
            "{legs} shorter than typed: `{from}` to `{to}` counts {shortest}, not {typed}"
        ));
    }
    Ok(())
}
