//! Whether another solver's walk is right: allowed, as long as it says, and no longer than ours.

use grelha_core::tour::{Answer, Position, Request};
use grelha_plugin::text::{Row, Text};
use grelha_plugin::{Error, Input, Result, Verdict, zeroed};

use crate::read;
use crate::report::{Itinerary, written};

pub(crate) fn answer(
    request: &Request<'_>,
    reference: &Answer<'_>,
    answer: &Answer<'_>,
) -> Result<Verdict> {
    match Itinerary::of(request, answer) {
        Ok(given) => measure(request, reference, &given),
        Err(fault) => Ok(Verdict::wrong(fault)),
    }
}

pub(crate) fn printed(
    request: &Request<'_>,
    reference: &Answer<'_>,
    printed: Input<'_>,
) -> Result<Verdict> {
    let positions = request.positions.iter().collect();
    match printed.text().and_then(|text| itinerary(&text, positions)) {
        Ok(given) => match given.fault() {
            Some(fault) => Ok(Verdict::Wrong(fault)),
            None => measure_printed(request, reference, given),
        },
        Err(error) if error == Error::out_of_memory() => Err(error),
        Err(unreadable) => Ok(Verdict::wrong(unreadable)),
    }
}

/// Text does not say which of two positions that are written alike is meant. A walk through such
/// twins is never called wrong on a guess.
fn measure_printed(
    request: &Request<'_>,
    best: &Answer<'_>,
    mut given: Itinerary,
) -> Result<Verdict> {
    let stock = Itinerary::of(request, best)?;
    let stop = |&index: &usize| stock.positions[index];
    let is_stock = given
        .order
        .iter()
        .map(stop)
        .eq(stock.order.iter().map(stop));
    let has_twin =
        |one: &Position| stock.positions.iter().filter(|&other| other == one).count() > 1;
    let twin = given.order.iter().map(stop).find(has_twin);
    if is_stock {
        given.order.clone_from(&stock.order);
    }
    let could_be_right =
        given.bound <= given.length && (best.bound..=best.length).contains(&given.length);
    match (measure(request, best, &given)?, twin) {
        (Verdict::Wrong(_), Some(twin)) if could_be_right => Err(Error::bad_input(format!(
            "the printed walk cannot be measured, since two positions are written `{}`",
            written(twin)
        ))),
        (verdict, _) => Ok(verdict),
    }
}

/// Judges a walk that visits what it must.
fn measure(request: &Request<'_>, best: &Answer<'_>, given: &Itinerary) -> Result<Verdict> {
    let mut entries = zeroed(given.positions.len().pow(2))?;
    let distances = request.unpack(&mut entries)?;
    let legs = given.round().zip(given.round().skip(1));
    let legs = legs.filter_map(|(from, to)| distances.get(from, to));
    let length: u64 = legs.map(u64::from).sum();
    let Itinerary { bound, .. } = given;
    Ok(Verdict::Wrong(if length < best.bound {
        return Err(Error::failed(format!(
            "a walk is {length} long, below the stock solver's bound of {}",
            best.bound
        )));
    } else if length != given.length {
        format!("the walk is {length} long, not {}", given.length)
    } else if length > best.length {
        format!(
            "the walk is {length} long, but there is one of {}",
            best.length
        )
    } else if length < *bound {
        format!("the walk is {length} long, below its own bound of {bound}")
    } else {
        return Ok(Verdict::Correct);
    }))
}

/// The length that a program printed, and its bound.
pub(crate) fn headline(text: &Text<'_>) -> Result<[u64; 2]> {
    let first = text.lines().next().unwrap_or(text.end());
    let (length, bound) = match Vec::from_iter(first.split_ascii_whitespace().take(5))[..] {
        [length] => (length, Some(length)),
        [length, "(at", "least", bound] => (length, bound.strip_suffix(')')),
        _ => (first, None),
    };
    match (length.parse(), bound.map(str::parse)) {
        (Ok(length), Some(Ok(bound))) => Ok([length, bound]),
        _ => Err(text.expected(first, "the length")),
    }
}

/// Reads what a program printed. Of positions that are written alike, it takes the earliest first.
fn itinerary(text: &Text<'_>, positions: Vec<Position>) -> Result<Itinerary> {
    let [length, bound] = headline(text)?;
    // With the way back, and one more to show a repeat.
    let stops = text
        .rows()
        .skip(1)
        .take(positions.len() + 2)
        .map(|row| match row {
            Row::Numbers(line) => read::position(text, line),
            Row::Label(words) => Err(text.expected(words, "a position")),
        });
    let stops = stops.collect::<Result<Vec<_>>>()?;
    let home = positions[0];
    let visited = match stops[..] {
        [first, .., last] if first == home && last == home => &stops[..stops.len() - 1],
        [first, ..] if first == home && stops.len() > positions.len() + 1 => &stops[..],
        _ => {
            let home = written(home);
            return Err(Error::failed(format!(
                "the walk must start and end with `{home}`"
            )));
        }
    };
    let mut order = Vec::new();
    for &stop in visited {
        let alike = (0..positions.len()).filter(|&index| positions[index] == stop);
        let index = alike.min_by_key(|index| order.contains(index));
        let unknown = || Error::failed(format!("`{}` is not a position", written(stop)));
        order.push(index.ok_or_else(unknown)?);
    }
    Ok(Itinerary {
        positions,
        order,
        length,
        bound,
    })
}
