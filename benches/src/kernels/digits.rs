//! A million facts of one edge each, in random order, in which some digit is absent.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use grelha_core::digits::{Axis, Digit, Extent, Line, Place, Point, Rotation};

use super::{Dice, Run, Section, checked};
use crate::Scale;

/// The name, the side of the square that the edges lie in, and the units between vertical edges.
const WORKLOADS: [(&str, u64, i64); 4] = [
    ("3,000 across, with no 8", 3000, 1),
    ("1,000 across, upright edges two apart", 1000, 2),
    ("10,000 across", 10_000, 1),
    ("2^40 across, no edges touching", 1 << 40, 1),
];

pub(super) fn section() -> Section {
    Section {
        name: "digits",
        title: "Digits: a million facts",
        entrants: &["Tiles", "Hash set", "Hash set with foldhash"],
        rows: WORKLOADS.map(|(name, ..)| name).into(),
        prepare,
        shows_worst: false,
    }
}

fn prepare(index: usize, scale: Scale, seed: u64) -> Vec<Run> {
    let (_, side, pitch) = WORKLOADS[index];
    let (side, mut dice) = (scale.pick(side, side / 25), Dice::new(seed));
    let edge = |_| {
        let (x, y) = (dice.below(side) as i64, dice.below(side) as i64);
        match dice.below(2) {
            0 => Line::new(Point::new(x, y), Axis::Horizontal, 1),
            _ => Line::new(Point::new(x - x % pitch, y), Axis::Vertical, 1),
        }
    };
    let lines: Rc<[_]> = (0..scale.pick(1_000_000, 1600)).flat_map(edge).collect();

    let mut standard = hash_set(Rc::clone(&lines), RandomState::new());
    let right = standard();
    assert!(right.len() < 10, "no digit is absent");
    let fast = hash_set(Rc::clone(&lines), foldhash::fast::RandomState::default());
    let mut scratch = vec![0; Extent::of(lines.iter().copied()).words()];
    let ours = move || {
        let lines = lines.iter().copied();
        let answer = Extent::of(lines.clone()).read(lines, &mut scratch, 1);
        answer.expect("the words are counted").digits().collect()
    };
    vec![
        checked(&right, ours),
        Box::new(move || drop(standard())),
        checked(&right, fast),
    ]
}

/// An edge as its middle, in half units.
type Edge = (i64, i64);

fn middle(edge: Line) -> Edge {
    (edge.start().x + edge.end().x, edge.start().y + edge.end().y)
}

/// Tries each distinct rotation of a digit on each edge, stopping at the first segment that is not
/// lit and at the first place where the digit stands. The set keeps its memory between runs.
fn hash_set(lines: Rc<[Line]>, hasher: impl BuildHasher) -> impl FnMut() -> Vec<Digit> {
    let shapes = Digit::ALL.map(|digit| {
        let corner = Point::default();
        let shape = |rotation| digit.segments(Place { corner, rotation });
        let shapes = Rotation::ALL.into_iter().filter_map(shape);
        HashSet::<Vec<Edge>>::from_iter(shapes.map(|shape| shape.map(middle).collect()))
    });
    let mut lit = HashSet::with_capacity_and_hasher(lines.len(), hasher);
    move || {
        lit.clear();
        lit.extend(lines.iter().copied().map(middle));
        let stands = |shape: &Vec<Edge>| {
            let (first, others) = (shape[0], &shape[1..]);
            let mut moves = lit.iter().map(|edge| (edge.0 - first.0, edge.1 - first.1));
            moves.any(|(x, y)| {
                x % 2 == 0
                    && others
                        .iter()
                        .all(|edge| lit.contains(&(edge.0 + x, edge.1 + y)))
            })
        };
        let digits = Digit::ALL.into_iter().zip(&shapes);
        digits
            .filter_map(|(digit, shapes)| shapes.iter().any(stands).then_some(digit))
            .collect()
    }
}
