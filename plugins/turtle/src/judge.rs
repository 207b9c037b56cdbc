//! Says what is wrong with an answer. Every request has just one that is right.

use grelha_core::turtle::{Answer, Question, Request};
use grelha_core::wire::Plane;
use grelha_core::{Cell, Col, Row};

/// Checks that `answer` has the parts that `request` calls for, and could be about its grid.
pub(crate) fn fit(request: &Request<'_>, answer: &Answer<'_>) -> Result<(), String> {
    let (size, counts) = (request.size, answer.statistics);
    match (request.question == Question::Drawing, answer.drawing) {
        (true, None) => return Err("the answer has no drawing".into()),
        (false, Some(_)) => return Err("the answer has a drawing that was not asked for".into()),
        (_, Some(drawing)) if drawing.size() != size => {
            return Err(format!("the drawing is {}, not {size}", drawing.size()));
        }
        _ => {}
    }
    match (request.pattern, answer.matches) {
        (Some(_), None) => return Err("the answer says nothing of the pattern".into()),
        (None, Some(_)) => return Err("the answer has matches, but there is no pattern".into()),
        _ => {}
    }
    if let Some(first) = answer.matches.and_then(|matches| matches.first)
        && !size.contains(first)
    {
        return Err(format!("the first match, at {first}, is outside the grid"));
    }
    if counts.marked as usize > size.area()
        || counts.empty_rows > size.rows()
        || counts.empty_cols > size.cols()
    {
        return Err(format!("the statistics count more than a {size} grid has"));
    }
    Ok(())
}

/// Compares two answers that both [`fit`] one request.
pub(crate) fn first_difference(right: &Answer<'_>, given: &Answer<'_>) -> Option<String> {
    if let (Some(right), Some(given)) = (right.drawing, given.drawing)
        && let Some(cell) = first_differing_cell(right, given)
    {
        let state = if right.get(cell) { "marked" } else { "blank" };
        return Some(format!("cell {cell} should be {state}"));
    }
    let counts = |answer: &Answer<'_>| {
        [
            ("marked cells", answer.statistics.marked),
            ("rows with no mark", answer.statistics.empty_rows),
            ("columns with no mark", answer.statistics.empty_cols),
            ("matches", answer.matches.unwrap_or_default().count),
        ]
    };
    let mut pairs = counts(right).into_iter().zip(counts(given));
    if let Some(((what, right), (_, given))) = pairs.find(|(right, given)| right != given) {
        return Some(format!("the number of {what} is {right}, not {given}"));
    }
    let (right, given) = (right.matches?.first?, given.matches?.first?);
    (right != given).then(|| format!("the first match is at {right}, not {given}"))
}

fn first_differing_cell(one: Plane<'_>, other: Plane<'_>) -> Option<Cell> {
    let differences = one.bytes().iter().zip(other.bytes()).map(|(a, b)| a ^ b);
    let (index, bits) = (0..).zip(differences).find(|&(_, bits)| bits != 0)?;
    let row_bytes = one.size().cols().div_ceil(8);
    let col = index % row_bytes * 8 + bits.trailing_zeros();
    Some(Cell::new(Row(index / row_bytes), Col(col)))
}
