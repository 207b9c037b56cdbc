use std::collections::BTreeSet;

use std::vec;
use std::vec::Vec;

use rand_core::Rng;

use super::*;
use crate::NoRoom;
use crate::samples::seeded;
use crate::wire::{self, List, Problem, Shelf, WireError};

const SEGMENTS: [&str; 10] = [
    "abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "cdefg", "abc", "abcdefg", "abcfg",
];

fn line(x1: i64, y1: i64, x2: i64, y2: i64) -> Line {
    Line::between(Point::new(x1, y1), Point::new(x2, y2)).unwrap()
}

/// A digit's edges, worked out apart from the table under test by turning their ends.
fn plain_segments(digit: Digit, place: Place) -> Option<BTreeSet<Line>> {
    let upright = |segment| match segment {
        'a' => [(0, 2), (1, 2)],
        'b' => [(1, 1), (1, 2)],
        'c' => [(1, 0), (1, 1)],
        'd' => [(0, 0), (1, 0)],
        'e' => [(0, 0), (0, 1)],
        'f' => [(0, 1), (0, 2)],
        _ => [(0, 1), (1, 1)],
    };
    let turn = |end: (i64, i64)| (0..place.rotation as u8).fold(end, |(x, y), _| (-y, x));
    let names = SEGMENTS[usize::from(digit.value())].chars();
    let turned: Vec<_> = names.map(|name| upright(name).map(turn)).collect();
    let left = turned.iter().flatten().map(|end| end.0).min()?;
    let bottom = turned.iter().flatten().map(|end| end.1).min()?;
    let Point { x, y } = place.corner;
    let moved = |end: (i64, i64)| {
        Some(Point::new(
            x.checked_add(end.0 - left)?,
            y.checked_add(end.1 - bottom)?,
        ))
    };
    let segment = |&[one, other]: &[_; 2]| Line::between(moved(one)?, moved(other)?).ok();
    turned.iter().map(segment).collect()
}

fn plain_digits(lit: &BTreeSet<Line>) -> Vec<Digit> {
    // A digit's lowest points are at most two to the right of its corner.
    let corners: BTreeSet<_> = (lit.iter().map(|edge| edge.start()))
        .flat_map(|Point { x, y }| (0..3).map(move |back| Point::new(x.saturating_sub(back), y)))
        .collect();
    let present = |&digit: &Digit| {
        let shapes = Rotation::ALL.map(|rotation| {
            let corner = Point::default();
            plain_segments(digit, Place { corner, rotation }).unwrap()
        });
        let is_lit = |corner: Point, edge: &Line| {
            let x = corner.x.checked_add(edge.start().x)?;
            let y = corner.y.checked_add(edge.start().y)?;
            lit.get(&Line::new(Point::new(x, y), edge.axis(), 1).ok()?)
        };
        corners.iter().any(|&corner| {
            let mut shapes = shapes.iter();
            shapes.any(|shape| shape.iter().all(|edge| is_lit(corner, edge).is_some()))
        })
    };
    Digit::ALL.into_iter().filter(present).collect()
}

/// The answer, which every way of reading must give.
fn read(lines: &[Line], seed: u64) -> Answer {
    let tiles = lines
        .iter()
        .map(|line| line.length().div_ceil(8) as usize + 1);
    let mut scratch = vec![!0; Lights::words(tiles.sum())];
    let mut lights = Lights::new(&mut scratch, seed);
    for &line in lines.iter().rev() {
        lights.light(line).unwrap();
    }
    let extent = Extent::of(lines.iter().copied());
    let at_once = extent.read(lines.iter().copied(), &mut vec![!0; extent.words()], seed);
    assert_eq!(at_once, Ok(lights.read()));
    lights.read()
}

#[track_caller]
fn assert_agrees(lines: &[Line]) {
    let lit: BTreeSet<_> = lines.iter().flat_map(|line| line.edges()).collect();
    let answer = read(lines, 0);
    assert_eq!(
        Vec::from_iter(answer.digits()),
        plain_digits(&lit),
        "{lines:?}"
    );
    for (digit, place) in answer.found() {
        assert!(plain_segments(digit, place).unwrap().is_subset(&lit));
    }
    assert_eq!(read(lines, 0xfeed), answer, "the seed changed the answer");
}

#[test]
fn every_digit_is_read_in_every_rotation_across_every_tile_border() {
    for digit in Digit::ALL {
        for rotation in Rotation::ALL {
            for (x, y) in (-3..1).flat_map(|x| (-3..1).map(move |y| (x, y))) {
                let corner = Point::new(x, y);
                let place = Place { corner, rotation };
                let edges = Vec::from_iter(digit.segments(place).unwrap());
                let expected = plain_segments(digit, place).unwrap();
                assert_eq!(BTreeSet::from_iter(edges.clone()), expected);
                let found = read(&edges, 0).places[usize::from(digit.value())];
                assert_eq!(plain_segments(digit, found.unwrap()), Some(expected));
                for gap in 0..edges.len() {
                    let rest = [&edges[..gap], &edges[gap + 1..]].concat();
                    assert!(read(&rest, 0).digits().all(|other| other != digit));
                }
            }
        }
    }
}

#[test]
fn random_lines_agree_with_a_set_of_edges() {
    let mut rng = seeded(1);
    for round in 0..300 {
        // The ends of the coordinates come together, to show that they do not meet.
        let centre = [0, i64::MIN, 1 << 40][round % 3];
        let (spread, longest) = (4 + rng.next_u32() % 20, [1, 1, 3, 20][round % 4]);
        let random_line = |_| {
            let [x, y] = [(); 2].map(|()| {
                centre.wrapping_add(i64::from(rng.next_u32() % spread) - i64::from(spread / 2))
            });
            let axis = [Axis::Horizontal, Axis::Vertical][rng.next_u32() as usize % 2];
            Line::new(Point::new(x, y), axis, 1 + rng.next_u32() % longest).ok()
        };
        assert_agrees(&Vec::from_iter((0..round / 3).filter_map(random_line)));
    }
}

#[test]
fn the_table_keeps_tiles_that_differ_only_in_high_bits() {
    let mut lines: Vec<_> = (0..3000)
        .map(|step| line(step << 50, 0, step << 50, 1))
        .collect();
    assert_eq!(read(&lines, 0).digits().count(), 0);
    lines.push(line(0, 1, 0, 2));
    assert!(read(&lines, 0).digits().map(Digit::value).eq([1]));
}

#[test]
fn a_full_table_says_so_and_keeps_what_it_has() {
    assert_eq!(Lights::new(&mut [], 0).light(line(0, 0, 1, 0)), Err(NoRoom));
    let mut scratch = [0; Lights::words(2)];
    let mut lights = Lights::new(&mut scratch, 0);
    assert_eq!(lights.light(line(0, 0, 16, 0)), Ok(()));
    assert_eq!(lights.light(line(16, 0, 17, 0)), Err(NoRoom));
    assert!(lights.read().digits().map(Digit::value).eq([1]));
}

#[test]
fn an_extent_takes_the_smaller_store_and_no_line_beyond_it() {
    let bytes =
        |lines: &[Line]| Extent::of(lines.iter().copied()).words() * size_of::<crate::Word>();
    assert!(bytes(&[line(0, 0, 800, 0); 1000]) <= 101 * 16);
    assert!(
        bytes(&[
            line(0, 0, 1, 0),
            line(i64::MIN, i64::MAX, i64::MIN + 1, i64::MAX)
        ]) < 100
    );

    let extent = Extent::of([line(0, 0, 1, 0), line(0, 8, 1, 8)]);
    for beyond in [
        line(8, 0, 9, 0),
        line(-1, 8, 0, 8),
        line(0, 16, 1, 16),
        line(0, -1, 1, -1),
    ] {
        assert_eq!(extent.read([beyond], &mut [0; 99], 0), Err(NoRoom));
    }
}

#[test]
fn only_straight_runs_are_lines() {
    let from_origin = |x, y| Line::between(Point::default(), Point::new(x, y));
    assert_eq!(from_origin(0, 0), Err(LineError::Empty));
    assert_eq!(from_origin(1, -1), Err(LineError::Diagonal));
    assert_eq!(from_origin(i64::MIN, 0), Err(LineError::TooLong));
    assert_eq!(from_origin(0, -3).map(Line::start), Ok(Point::new(0, -3)));
    let last = Point::new(i64::MAX, 0);
    assert_eq!(
        Line::new(last, Axis::Horizontal, 1),
        Err(LineError::TooLong)
    );
}

#[test]
fn messages_keep_their_bytes() {
    let mut bytes = [0; 64];
    let mut shelf = Shelf::new(&mut bytes);
    let lines = List::pack([line(1, -1, 1, 1), line(0, 1, 1, 1)], &mut shelf).unwrap();
    let request = Request { lines };
    let sent = [1, 2, 8, 2, 1, 1, 2, 0, 2, 0, 1];
    assert_eq!(
        wire::encode(Digits::VERSION, &request, &mut shelf).unwrap(),
        sent
    );
    assert_eq!(wire::decode(Digits::VERSION, &sent), Ok(request));

    let answer = solve(request, &mut [0; Lights::words(2)], 0).unwrap();
    let replied = [1, 0, 1, 2, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0];
    assert_eq!(
        wire::encode(Digits::VERSION, &answer, &mut shelf).unwrap(),
        replied
    );
    assert_eq!(wire::decode(Digits::VERSION, &replied), Ok(answer));
}

#[test]
fn impossible_messages_are_refused() {
    let empty_line = wire::decode::<Request>(1, &[1, 1, 4, 0, 0, 0, 0]);
    assert_eq!(empty_line, Err(WireError::Damaged));
    let over_the_limit = wire::decode::<Request>(1, &[1, 1, 7, 0, 0, 0, 0x81, 0xc2, 0xd7, 0x2f]);
    assert!(matches!(over_the_limit, Err(WireError::Contradiction(_))));

    let (corner, rotation) = (Point::new(0, i64::MAX - 1), Rotation::Upright);
    let places = [Some(Place { corner, rotation }); 10];
    assert!(wire::Message::check(&Answer { places }).is_err());
}
