//! The geometry of lines, symbols and walks.

use std::f32::consts::TAU;

use grelha_core::{Cell, Heading, Topology};
use grelha_plugin::scene::Marker;
use tiny_skia::{PathBuilder, Point};

use super::frame::Frame;

pub(super) fn times(point: Point, factor: f32) -> Point {
    Point::from_xy(point.x * factor, point.y * factor)
}

/// One pixel towards `heading`.
pub(super) fn unit(heading: Heading) -> Point {
    match heading {
        Heading::North => Point::from_xy(0.0, -1.0),
        Heading::East => Point::from_xy(1.0, 0.0),
        Heading::South => Point::from_xy(0.0, 1.0),
        Heading::West => Point::from_xy(-1.0, 0.0),
    }
}

pub(super) fn add_line(path: &mut PathBuilder, points: impl IntoIterator<Item = Point>) {
    for (index, Point { x, y }) in points.into_iter().enumerate() {
        match index {
            0 => path.move_to(x, y),
            _ => path.line_to(x, y),
        }
    }
}

fn add_polygon(path: &mut PathBuilder, corners: impl IntoIterator<Item = Point>) {
    add_line(path, corners);
    path.close();
}

pub(super) fn add_box(path: &mut PathBuilder, near: Point, far: Point) {
    let (right, below) = (Point::from_xy(far.x, near.y), Point::from_xy(near.x, far.y));
    add_polygon(path, [near, right, far, below]);
}

/// An arrowhead round `centre`. `reach` goes from there to its tip.
pub(super) fn add_arrowhead(path: &mut PathBuilder, centre: Point, reach: Point) {
    let side = times(Point::from_xy(-reach.y, reach.x), 0.8);
    let (tail, notch) = (centre - times(reach, 0.8), centre - times(reach, 0.35));
    add_polygon(path, [centre + reach, tail + side, notch, tail - side]);
}

/// The symbol, about as heavy to the eye as a disc of that radius.
pub(super) fn add_symbol(path: &mut PathBuilder, marker: Marker, centre: Point, radius: f32) {
    let around = |turn: f32, reach: f32| {
        let (sine, cosine) = (turn * TAU).sin_cos();
        centre + times(Point::from_xy(sine, -cosine), reach * radius)
    };
    match marker {
        Marker::Square => add_polygon(
            path,
            [0.125, 0.375, 0.625, 0.875].map(|turn| around(turn, 1.3)),
        ),
        Marker::Diamond => add_polygon(path, [0.0, 0.25, 0.5, 0.75].map(|turn| around(turn, 1.3))),
        Marker::Star => {
            let reaches = [1.45, 0.62].into_iter().cycle();
            let corners = (0..10u8).zip(reaches);
            add_polygon(
                path,
                corners.map(|(index, reach)| around(f32::from(index) / 10.0, reach)),
            );
        }
        Marker::Cross => {
            add_line(path, [around(0.125, 1.25), around(0.625, 1.25)]);
            add_line(path, [around(0.375, 1.25), around(0.875, 1.25)]);
        }
        Marker::Arrow(heading) => add_arrowhead(path, centre, times(unit(heading), 1.45 * radius)),
        Marker::Ring => path.push_circle(centre.x, centre.y, 1.42 * radius),
        _ => path.push_circle(centre.x, centre.y, radius),
    }
}

/// The corners of a walk, in pieces that end where it goes over a border.
///
/// It keeps `lane` pixels to the right of the cells' centres, so that a way there and the way back
/// can both be seen.
pub(super) fn walk(frame: &Frame, start: Cell, moves: &[Heading], lane: f32) -> Vec<Vec<Point>> {
    let aside = |heading: Heading| times(unit(heading.right()), lane);
    let (mut pieces, mut piece) = (Vec::new(), Vec::new());
    let (mut here, mut last) = (start, None);
    for &heading in moves {
        let centre = frame.centre(here);
        match last {
            Some(last) if last == heading => {}
            Some(last) if last == heading.reverse() => {
                piece.extend([centre + aside(last), centre + aside(heading)]);
            }
            Some(last) => piece.push(centre + aside(last) + aside(heading)),
            None => piece.push(centre + aside(heading)),
        }
        let next = frame
            .size
            .neighbour(here, heading, Topology::Torus)
            .unwrap_or(here);
        if frame
            .size
            .neighbour(here, heading, Topology::Bounded)
            .is_none()
        {
            let to_border = times(unit(heading), frame.pitch() / 2.0);
            piece.push(centre + aside(heading) + to_border);
            pieces.push(piece);
            piece = vec![frame.centre(next) + aside(heading) - to_border];
        }
        (here, last) = (next, Some(heading));
    }
    piece.extend(last.map(|last| frame.centre(here) + aside(last)));
    pieces.push(piece);
    pieces
}

/// The corners of a walk through the middles of the sides that it crosses, in a piece for each stretch
/// between borders.
pub(super) fn run(frame: &Frame, start: Cell, moves: &[Heading]) -> Vec<Vec<Point>> {
    let (mut pieces, mut piece) = (Vec::new(), vec![frame.centre(start)]);
    let mut here = start;
    for (index, &heading) in moves.iter().enumerate() {
        let to_side = times(unit(heading), frame.pitch() / 2.0);
        let beyond = |topology| frame.size.neighbour(here, heading, topology);
        let (next, wraps) = (
            beyond(Topology::Torus).unwrap_or(here),
            beyond(Topology::Bounded).is_none(),
        );
        // The line goes straight on through a side if the moves before and after it are the same.
        let [before, after] =
            [index.wrapping_sub(1), index + 1].map(|at| moves.get(at).unwrap_or(&heading));
        if wraps || before != after || *after == heading.reverse() {
            piece.push(frame.centre(here) + to_side);
        }
        if wraps {
            pieces.push(std::mem::replace(
                &mut piece,
                vec![frame.centre(next) - to_side],
            ));
        }
        here = next;
    }
    piece.push(frame.centre(here));
    pieces.push(piece);
    pieces
}
