//! Facts that test a solver on each digit at each turn, and at the edges of its numbers.

use std::io::Write;

use grelha_core::digits::{Digit, Line, Place, Point, Rotation};
use grelha_plugin::{Result, Trial};

/// Where a coordinate outgrows a word of bits, or a type.
const BORDERS: [i64; 7] = [0, 8, 32, 64, 1 << 8, 1 << 16, 1 << 32];

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let turn = (seed / 6) as usize;
    if seed % 6 == 5 {
        return edge(turn);
    }
    // Each digit alone, lying across a border.
    let index = (seed - seed / 6) as usize;
    let start = BORDERS[index % BORDERS.len()] - 1;
    let (digit, rotation) = (Digit::ALL[index % 10], Rotation::ALL[index / 10 % 4]);
    facts(segments(digit, rotation, Point::new(start, start)))
}

fn edge(turn: usize) -> Result<Trial> {
    let eight = || segments(Digit::ALL[8], Rotation::ALL[0], Point::new(0, 0));
    // Whoever drops the high bits of a coordinate reads an 8.
    let torn = |gap: i64| {
        let shifts = [[0, 0], [gap, 0], [0, gap]].into_iter().cycle();
        let moved =
            |([x1, y1, x2, y2], [x, y]): ([i64; 4], [i64; 2])| [x1 + x, y1 + y, x2 + x, y2 + y];
        facts(eight().zip(shifts).map(moved)).map(Trial::large)
    };
    // Only its far end makes a 7.
    let stroke = |length| facts([[0, 0, 0, length], [-1, length, 0, length]]).map(Trial::large);
    match turn % 8 {
        0 => stroke(300),
        1 => torn(1 << 16),
        2 => torn(1 << 8),
        3 => torn(1 << 32),
        4 => stroke(66_000),
        5 => facts([]),
        6 => facts(eight().take(1)),
        _ => facts(eight().cycle().take(7 * 256)).map(Trial::large),
    }
}

fn segments(
    digit: Digit,
    rotation: Rotation,
    corner: Point,
) -> impl Iterator<Item = [i64; 4]> + Clone {
    let ends = |edge: Line| [edge.start().x, edge.start().y, edge.end().x, edge.end().y];
    let edges = digit.segments(Place { corner, rotation });
    edges.into_iter().flatten().map(ends)
}

fn facts(lines: impl IntoIterator<Item = [i64; 4]>) -> Result<Trial> {
    Trial::written(|out| {
        for [x1, y1, x2, y2] in lines {
            writeln!(out, "luz({x1},{y1},{x2},{y2}).")?;
        }
        Ok(())
    })
}
