//! The `digits` problem as a first course would solve it: a hash set of the lit edges, and every
//! digit tried at every one of them.

use std::collections::HashSet;

use grelha_core::digits::{Answer, Digit, Digits, Line, Place, Point, Request, Rotation};
use grelha_plugin::{Job, Result, export_solver};

export_solver!(Digits, solve);

fn solve(request: Request<'_>, _: &Job) -> Result<Answer> {
    let mut lit = HashSet::new();
    for line in request.lines {
        lit.try_reserve(line.length() as usize)?;
        lit.extend(line.edges());
    }
    let places = Digit::ALL.map(|digit| {
        let mut rotations = Rotation::ALL.into_iter();
        rotations.find_map(|rotation| find(digit, rotation, &lit))
    });
    Ok(Answer { places })
}

/// Tries the digit with its first segment on each lit edge in turn.
fn find(digit: Digit, rotation: Rotation, lit: &HashSet<Line>) -> Option<Place> {
    let corner = Point::default();
    let shape: Vec<_> = digit.segments(Place { corner, rotation })?.collect();
    let (first, others) = shape.split_first()?;
    let back = Point::new(-first.start().x, -first.start().y);
    let is_lit = |corner, segment: &Line| {
        let edge = Line::new(moved(corner, segment.start())?, segment.axis(), 1);
        lit.get(&edge.ok()?)
    };
    lit.iter()
        .filter(|edge| edge.axis() == first.axis())
        .filter_map(|edge| moved(edge.start(), back))
        .find(|&corner| {
            others
                .iter()
                .all(|segment| is_lit(corner, segment).is_some())
        })
        .map(|corner| Place { corner, rotation })
}

fn moved(point: Point, by: Point) -> Option<Point> {
    Some(Point::new(
        point.x.checked_add(by.x)?,
        point.y.checked_add(by.y)?,
    ))
}
