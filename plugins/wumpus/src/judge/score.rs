//! A cave may have many best walks, so a walk is replayed, not compared.

use grelha_core::Heading;
use grelha_core::wumpus::{Request, Score};
use grelha_plugin::text::{Text, quoted};
use grelha_plugin::{Error, Result, zeroed};

use crate::cave::unpack;

pub(super) fn fault(
    request: &Request<'_>,
    best: &Score<'_>,
    [points, bound]: [i64; 2],
    walk: impl IntoIterator<Item = Heading>,
) -> Result<Option<String>> {
    let mut scratch = zeroed(request.size().words())?;
    Ok(
        match unpack(request)?.play(request.aim, walk, &mut scratch) {
            Err(misstep) => Some(misstep.to_string()),
            Ok(played) if played != points => {
                Some(format!("its walk scores {played}, not {points}"))
            }
            Ok(_) if points > best.bound => {
                let bound = best.bound;
                return Err(Error::failed(format!(
                    "a walk scores {points}, above the stock solver's bound of {bound}"
                )));
            }
            Ok(_) if points < best.points => Some(format!(
                "its walk scores {points}, but one scores {}",
                best.points
            )),
            Ok(_) if bound < points => Some(format!(
                "its walk scores {points}, above its own bound of {bound}"
            )),
            Ok(_) => None,
        },
    )
}

/// The score that a program printed, and its bound.
pub(super) fn headline(printed: &Text<'_>) -> Result<[i64; 2], String> {
    let first = printed.lines().next().unwrap_or("");
    let (points, bound) = match Vec::from_iter(first.split_ascii_whitespace().take(5))[..] {
        [points] => (points, Some(points)),
        [points, "(at", "most", bound] => (points, bound.strip_suffix(')')),
        _ => (first, None),
    };
    match (points.parse(), bound.map(str::parse)) {
        (Ok(points), Some(Ok(bound))) => Ok([points, bound]),
        _ => Err(format!("line 1: expected a score, found {}", quoted(first))),
    }
}

pub(super) fn printed_fault(
    request: &Request<'_>,
    best: &Score<'_>,
    printed: &Text<'_>,
) -> Result<Option<String>> {
    let claimed = match headline(printed) {
        Ok(claimed) => claimed,
        Err(fault) => return Ok(Some(fault)),
    };
    let mut lines = printed.lines();
    lines.next();
    let letters = lines.rest().trim_ascii();
    if let Some(stray) = letters.find(|letter| Heading::from_letter(letter).is_none()) {
        let found = quoted(letters[stray..].trim_start_matches('\n'));
        return Ok(Some(format!(
            "expected one line of the letters N, E, S and W, found {found}"
        )));
    }
    let walk = letters.chars().filter_map(Heading::from_letter);
    fault(request, best, claimed, walk)
}
