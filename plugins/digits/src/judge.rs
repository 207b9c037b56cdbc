//! Accepts the right digits at any places where they do stand, or printed in any order.

use grelha_core::digits::{Answer, Digit, Line, Place, Request};
use grelha_plugin::text::quoted;
use grelha_plugin::{Error, Result, Verdict};

pub(crate) fn verdict(
    request: &Request<'_>,
    reference: &Answer,
    answer: &Answer,
) -> Result<Verdict> {
    if let Some((digit, place, edge)) = first_unlit(request, answer) {
        let claim = described(digit, place);
        return Ok(Verdict::wrong(format!(
            "there is no {claim}: edge {edge} is not lit"
        )));
    }
    let lacked_by = |answer: &Answer, digit: Digit| answer.digits().all(|other| other != digit);
    if let Some((digit, place)) = reference
        .found()
        .find(|&(digit, _)| lacked_by(answer, digit))
    {
        return Ok(Verdict::wrong(format!(
            "it misses the {}",
            described(digit, place)
        )));
    }
    match answer
        .found()
        .find(|&(digit, _)| lacked_by(reference, digit))
    {
        Some((digit, place)) => Err(Error::failed(format!(
            "the stock solver misses the {}",
            described(digit, place)
        ))),
        None => Ok(Verdict::Correct),
    }
}

/// Checks a printed list, alone or as Prolog answers a query: `L = [7, 1].`
pub(crate) fn check_list(reference: &Answer, printed: &str) -> Result<(), String> {
    let printed = printed.trim();
    let not_a_list = || format!("expected a list such as [1,7], found {}", quoted(printed));
    let mut is_listed = [false; 10];
    for item in items(printed).ok_or_else(not_a_list)? {
        let &[letter @ b'0'..=b'9'] = item.as_bytes() else {
            return Err(format!("expected a digit, found {}", quoted(item)));
        };
        let value = letter - b'0';
        if std::mem::replace(&mut is_listed[usize::from(value)], true) {
            return Err(format!("it lists the {value} twice"));
        }
        if reference.digits().all(|digit| digit.value() != value) {
            return Err(format!("there is no {value}"));
        }
    }
    let mut found = reference.found();
    match found.find(|(digit, _)| !is_listed[usize::from(digit.value())]) {
        Some((digit, place)) => Err(format!("it misses the {}", described(digit, place))),
        None => Ok(()),
    }
}

fn items(printed: &str) -> Option<impl Iterator<Item = &str>> {
    let (before, rest) = printed.split_once('[')?;
    let (list, after) = rest.split_once(']')?;
    let is_binding = before.trim_end().strip_suffix('=').map(str::trim_end) == Some("L");
    let is_whole = (before.is_empty() || is_binding) && matches!(after.trim_start(), "" | ".");
    let items = (!list.trim().is_empty()).then(|| list.split(',').map(str::trim));
    is_whole.then(|| items.into_iter().flatten())
}

fn described(digit: Digit, place: Place) -> String {
    let (corner, degrees) = (place.corner, place.rotation.degrees());
    format!("{digit} at {corner}, turned {degrees} degrees")
}

/// Goes by the facts alone, so that it shares no fault with the stock solver.
fn first_unlit(request: &Request<'_>, answer: &Answer) -> Option<(Digit, Place, Line)> {
    let mut unlit = Vec::new();
    for (digit, place) in answer.found() {
        let edges = digit.segments(place).into_iter().flatten();
        unlit.extend(edges.map(|edge| (digit, place, edge)));
    }
    for line in request.lines {
        if unlit.is_empty() {
            break;
        }
        unlit.retain(|&(_, _, edge)| !covers(line, edge));
    }
    unlit.first().copied()
}

fn covers(line: Line, edge: Line) -> bool {
    let (low, high) = (line.start(), line.end());
    low.x <= edge.start().x
        && edge.end().x <= high.x
        && low.y <= edge.start().y
        && edge.end().y <= high.y
}
