//! Costs in 48 bits: a [`Cost`]'s key again, but from a smaller solution of Pell's equation.
//!
//! That is exact for every shortest route on a map that an index takes, and a quarter smaller.

use crate::Cell;
use crate::weighted::{Cost, Moves};

/// A cost of a + b√2, as `a × STRAIGHT + b × DIAGONAL`.
pub(super) type Key = u64;

pub(super) const STRAIGHT: Key = 15_994_428;
const DIAGONAL: Key = 22_619_537;
const _: () = assert!(DIAGONAL * DIAGONAL == 2 * STRAIGHT * STRAIGHT + 1);

/// The largest key that is stored. A shortest route costs less than the map has cells, so whatever
/// is cut down to this is no part of one.
pub(super) const MAX_KEY: Key = (1 << 48) - 1;

/// More than the keys of a whole query add up to.
pub(super) const FAR: Key = 1 << 51;

/// What a diagonal move pays. With four moves, it stands for the two round an open square.
pub(super) const fn diagonal(moves: Moves) -> Key {
    match moves {
        Moves::Octile => DIAGONAL,
        Moves::King => STRAIGHT,
        Moves::Four => 2 * STRAIGHT,
    }
}

/// The key of the cheapest route between two cells on open ground.
#[inline(always)]
pub(super) fn between(a: Cell, b: Cell, diagonal: Key) -> Key {
    let (rows, cols) = (a.row.0.abs_diff(b.row.0), a.col.0.abs_diff(b.col.0));
    Key::from(rows.abs_diff(cols)) * STRAIGHT + Key::from(rows.min(cols)) * diagonal
}

/// The cost that `key` stands for, unless it is no route's.
#[inline]
pub(super) fn cost(key: Key) -> Option<Cost> {
    // DIAGONAL is its own inverse modulo STRAIGHT.
    let diagonal = key % STRAIGHT * DIAGONAL % STRAIGHT;
    let straight = key.checked_sub(diagonal * DIAGONAL)? / STRAIGHT;
    Cost::new(straight as u32, diagonal as u32)
        .ok()
        .filter(|_| key < MAX_KEY)
}
