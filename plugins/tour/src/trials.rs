//! Tables that test a solver at the edges: few and many positions, long legs, and every mix of signs.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::tour::{Minus, Position};
use grelha_core::{Cell, Col, Row};
use grelha_plugin::{Result, Trial};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::TIME_LIMIT;
use crate::generate::write;

/// The longest legs: past 255, past 65,535, and so long that a tour is past 2^32.
const LONGEST: [u32; 4] = [500, 130_000, 1 << 30, 40];

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let (longest, turn) = (LONGEST[(seed % 4) as usize], (seed / 4) as usize);
    let count = [9, 2, 7, 33, 3, 10, 1, 8, 65, 6, 11, 5][turn % 12];
    let positions: Vec<_> = (0..count).map(|at| position(at, seed)).collect();

    // Many positions lie along a line, so that the proof is quick.
    let mut draw = || longest / 2 + rng.next_u32() % (longest / 2 + 1);
    let drawn: Vec<_> = (0..count * count).map(|_| draw()).collect();
    let distance = |from: usize, to: usize| match from.abs_diff(to) {
        0 => 0,
        _ if count > 12 => drawn[from].abs_diff(drawn[to]),
        _ => drawn[from.min(to) * count + from.max(to)],
    };
    let trial = Trial::written(|out| write(&positions, distance, out))?;
    Ok(match (count > 12 || longest > 40, count) {
        (true, _) => trial.large(),
        // Any tour of so few is the shortest, so having no time is no excuse.
        (false, ..=3) => trial.with([TIME_LIMIT.set(0.0)]),
        (false, _) => trial.with([TIME_LIMIT.set(5.0)]),
    })
}

/// By turns none is optional, or the last few, or all, or the first, or every other one.
fn position(at: usize, seed: u64) -> Position {
    let is_optional = [false, at > 5, true, at == 0, at % 2 == 1][(seed % 5) as usize];
    let minus = [Minus::Row, Minus::Col, Minus::Both][at % 3];
    let spacing = [1, 300, 70_000][(seed % 3) as usize];
    Position {
        cell: Cell::new(Row(1 + at as u32 * spacing), Col(1 + at as u32 % 7)),
        minus: is_optional.then_some(minus),
    }
}
