//! An answer as a Prolog list, and as JSON.

use grelha_core::digits::{Answer, Digit, Line};
use serde::Serialize;

/// Such as `[1,3,4,7]`.
pub(crate) fn list(answer: &Answer) -> String {
    let digits: Vec<_> = answer.digits().map(|digit| digit.to_string()).collect();
    format!("[{}]", digits.join(","))
}

#[derive(Serialize)]
pub(crate) struct Json {
    digits: Vec<u8>,
    places: Vec<Place>,
}

#[derive(Serialize)]
struct Place {
    digit: u8,
    /// In degrees, anticlockwise.
    rotation: u16,
    /// Each as the arguments of a fact.
    segments: Vec<[i64; 4]>,
}

impl Json {
    pub(crate) fn of(answer: &Answer) -> Self {
        let ends = |edge: Line| [edge.start().x, edge.start().y, edge.end().x, edge.end().y];
        let places = answer.found().map(|(digit, place)| Place {
            digit: digit.value(),
            rotation: place.rotation.degrees(),
            segments: digit
                .segments(place)
                .into_iter()
                .flatten()
                .map(ends)
                .collect(),
        });
        Self {
            digits: answer.digits().map(Digit::value).collect(),
            places: places.collect(),
        }
    }
}
