//! Accepts the right digits at any places where they do stand.

use grelha_core::digits::{Answer, Digit, Line, Place, Request};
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
