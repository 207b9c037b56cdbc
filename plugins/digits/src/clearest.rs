//! Moves each digit of an answer to where it is easiest to see.
//!
//! A solver may find a 4 upside down inside an 8 when a plain 4 stands beside it.

use std::collections::BTreeSet;

use grelha_core::digits::{Answer, Axis, Digit, Line, Place, Point, Rotation};

/// With more lit edges than this, the solver's places are kept.
const MAX_EDGES: u64 = 10_000;

/// The same digits, each where the fewest other edges touch it, and upright if there is a choice.
pub(crate) fn places(lines: &[Line], mut answer: Answer) -> Answer {
    if lines
        .iter()
        .map(|line| u64::from(line.length()))
        .sum::<u64>()
        > MAX_EDGES
    {
        return answer;
    }
    let lit: BTreeSet<_> = lines.iter().flat_map(|line| line.edges()).collect();
    // A digit's lowest edge starts at its corner, or up to two units to the right of it.
    let corners: BTreeSet<_> = (lit.iter().map(|edge| edge.start()))
        .flat_map(|Point { x, y }| (0..=2).map(move |back| Point::new(x.saturating_sub(back), y)))
        .collect();
    for (digit, _) in answer.found() {
        let at_every_corner = |rotation| {
            corners
                .iter()
                .map(move |&corner| Place { corner, rotation })
        };
        let clearest = (Rotation::ALL.into_iter().flat_map(at_every_corner))
            .filter_map(|place| Some((clutter(digit, place, &lit)?, place)))
            .min_by_key(|&(clutter, _)| clutter);
        if let Some((_, place)) = clearest {
            answer.places[usize::from(digit.value())] = Some(place);
        }
    }
    answer
}

/// How many lit edges touch the digit, its own included, if it does stand at `place`.
fn clutter(digit: Digit, place: Place, lit: &BTreeSet<Line>) -> Option<usize> {
    let segments = digit.segments(place)?;
    segments.clone().all(|edge| lit.contains(&edge)).then(|| {
        let points = segments.flat_map(|edge| [edge.start(), edge.end()]);
        let touching: BTreeSet<_> = points.flat_map(edges_at).collect();
        touching.intersection(lit).count()
    })
}

fn edges_at(point: Point) -> impl Iterator<Item = Line> {
    let left = Point::new(point.x.wrapping_sub(1), point.y);
    let below = Point::new(point.x, point.y.wrapping_sub(1));
    let across = [left, point].map(|start| Line::new(start, Axis::Horizontal, 1));
    let up = [below, point].map(|start| Line::new(start, Axis::Vertical, 1));
    across.into_iter().chain(up).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_on_its_own_is_preferred_to_one_inside_another() {
        let (four, eight) = (Digit::ALL[4], Digit::ALL[8]);
        let [left, right] = [0, 5].map(|x| Place {
            corner: Point::new(x, 0),
            rotation: Rotation::Upright,
        });
        let segments = [eight.segments(left), four.segments(right)];
        let lines: Vec<_> = segments.into_iter().flatten().flatten().collect();
        let (mut given, mut expected) = (Answer::default(), Answer::default());
        (given.places[4], expected.places[4]) = (Some(left), Some(right));
        assert_eq!(places(&lines, given), expected);
    }
}
