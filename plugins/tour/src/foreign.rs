//! The formats that other programs keep such problems in. A refusal names them.

use grelha_plugin::Error;
use grelha_plugin::text::{Row, Text};

const OURS: &str = "`tour` reads the number of positions, a line `ROW COL` for each, and then \
                    the whole matrix of distances";

/// The error for `text`, which could not be read, if it is in one of them.
pub(crate) fn refusal(text: &Text<'_>) -> Option<Error> {
    let (piece, name) = tsplib_keyword(text)
        .map(|line| (line, "a TSPLIB file"))
        .or_else(|| {
            Some((
                bare_matrix(text)?,
                "a matrix without its count and positions",
            ))
        })?;
    Some(text.error(piece, format_args!("this is {name}: {OURS}")))
}

fn tsplib_keyword<'t>(text: &'t Text<'_>) -> Option<&'t str> {
    const KEYWORDS: [&str; 3] = ["EDGE_WEIGHT_", "NODE_COORD_", "TOUR_SECTION"];
    let is_keyword = |line: &&str| KEYWORDS.iter().any(|keyword| line.starts_with(keyword));
    text.lines().take(64).find(is_keyword)
}

/// The first row of a square of numbers that starts with 0, below a count or not.
fn bare_matrix<'t>(text: &'t Text<'t>) -> Option<&'t str> {
    let mut rows = text.rows();
    rows.allow_infinity();
    let rows = rows.filter_map(|row| match row {
        Row::Numbers(numbers) => Some(numbers),
        Row::Label(_) => None,
    });
    let mut rows = rows.peekable();
    let is_counted = rows.next_if(|row| row.remaining() == 1).is_some();
    let mut first = rows.next()?;
    let (line, side) = (first.line(), first.remaining());
    // A count above two columns is a list of positions.
    let is_square = side > 1 + usize::from(is_counted)
        && rows.map(|row| row.remaining()).eq((1..side).map(|_| side));
    (is_square && first.whole(0..=0, "").is_ok()).then_some(line)
}
