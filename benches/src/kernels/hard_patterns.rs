//! Inputs made to slow pattern search down, with a small and a large pattern.
//!
//! Each pattern is the grid's top left corner. A near miss has its last cell flipped.

use std::hash::BuildHasher;
use std::num::Wrapping;
use std::rc::Rc;

use foldhash::quality::FixedState;
use grelha_core::pattern::Roomy;
use grelha_core::{Cell, Col, Grid, Row, Word};

use super::{Run, Section, checked, painted, square};
use crate::Scale;

type Paint = fn(u32, u32) -> bool;

/// The name, the cell at each row and column, and whether the pattern is a near miss.
const WORKLOADS: [(&str, Paint, bool); 13] = [
    ("blank", |_, _| false, false),
    ("blank, near miss", |_, _| false, true),
    (
        "specks",
        |row, col| row.max(col) >= 256 && one_in(50_000, row, col),
        false,
    ),
    ("checks", |row, col| (row + col) % 2 == 0, false),
    ("checks, near miss", |row, col| (row + col) % 2 == 0, true),
    ("stripes, near miss", |row, _| row % 2 == 0, true),
    (
        "dots every 16",
        |row, col| row % 16 == 0 && col % 16 == 0,
        false,
    ),
    (
        "dots every 64",
        |row, col| row % 64 == 0 && col % 64 == 0,
        false,
    ),
    (
        "one random row, repeated",
        |_, col| one_in(2, 0, col),
        false,
    ),
    (
        "one random column, repeated",
        |row, _| one_in(2, row, 0),
        true,
    ),
    (
        "random diagonals",
        |row, col| one_in(2, 0, (row + col) % 300),
        false,
    ),
    (
        "a random 32 by 32, tiled",
        |row, col| one_in(2, row % 32, col % 32),
        false,
    ),
    (
        "Fibonacci plaid",
        |row, col| fibonacci(row) != fibonacci(col),
        false,
    ),
];

pub(super) fn section() -> Section {
    Section {
        name: "hard-pattern",
        title: "Pattern search: counting matches in hard 4096 by 4096 grids",
        entrants: &["16 by 16", "256 by 256"],
        rows: WORKLOADS.map(|(name, ..)| name).into(),
        prepare,
        shows_worst: true,
    }
}

fn one_in(odds: u64, row: u32, col: u32) -> bool {
    FixedState::with_seed(1)
        .hash_one((row, col))
        .is_multiple_of(odds)
}

/// The Fibonacci word, which never repeats but always nearly does.
fn fibonacci(index: u32) -> bool {
    const GOLDEN: u32 = 0x9e37_79b9;
    (index + 1).wrapping_mul(GOLDEN) < GOLDEN
}

/// These grids are constructed, so every seed gives the same.
fn prepare(index: usize, scale: Scale, _seed: u64) -> Vec<Run> {
    let (_, paint, is_near_miss) = WORKLOADS[index];
    let grid = painted(square(scale.pick(4096, 100)), |cell| {
        paint(cell.row.0, cell.col.0)
    });
    let grid = Rc::new(grid);
    let run = |side: u32| {
        let flipped = is_near_miss.then_some(Cell::new(Row(side - 1), Col(side - 1)));
        let pattern = painted(square(side), |cell| {
            grid.get(cell) != (Some(cell) == flipped)
        });
        let wanted = fingerprints(&pattern, side).next();
        let right = fingerprints(&grid, side)
            .filter(|&print| Some(print) == wanted)
            .count();
        let (grid, mut words) = (
            Rc::clone(&grid),
            vec![0; Roomy::words(grid.size(), pattern.size())],
        );
        checked(&Ok(right), move || {
            Roomy::new(&mut words).count(grid.view(), pattern.view())
        })
    };
    vec![run(16), run(scale.pick(256, 64))]
}

type Hash = Wrapping<u64>;

/// A rolling hash of every square of `side`. It checks the counts where comparing cells would take
/// hours.
fn fingerprints(grid: &Grid<Vec<Word>>, side: u32) -> impl Iterator<Item = Hash> {
    const DOWN: Hash = Wrapping(0x9e37_79b9_7f4a_7c15);
    const ACROSS: Hash = Wrapping(0xd134_2543_de82_ef95);
    let [leaving_down, leaving_across] =
        [DOWN, ACROSS].map(|base| Wrapping(base.0.wrapping_pow(side)));
    let cell = |row, col| Wrapping(u64::from(grid.get(Cell::new(Row(row), Col(col)))));
    let mut columns = vec![Wrapping(0); grid.size().cols() as usize];
    (0..grid.size().rows()).flat_map(move |row| {
        for (col, hash) in (0..).zip(&mut columns) {
            let leaving = row
                .checked_sub(side)
                .map_or(Wrapping(0), |above| cell(above, col));
            *hash = *hash * DOWN + cell(row, col) - leaving * leaving_down;
        }
        let leaving = std::iter::repeat_n(&Wrapping(0), side as usize).chain(&columns);
        let squares =
            columns
                .iter()
                .zip(leaving)
                .scan(Wrapping(0), |hash, (&entering, &leaving)| {
                    *hash = *hash * ACROSS + entering - leaving * leaving_across;
                    Some(*hash)
                });
        let whole_squares = squares.skip(side as usize - 1).filter(|_| row + 1 >= side);
        Vec::from_iter(whole_squares)
    })
}
