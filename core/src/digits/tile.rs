//! Tiles of 8 by 8 points.
//!
//! A point owns the edge to its right and the edge above it, as bit `8 * y + x` of its tile's two
//! planes. Tiles are of 64 bits whatever the word, so that every machine finds the same places.

use super::{Line, Point};
use crate::NoRoom;

/// Points along a tile's side.
pub(super) const SIDE: u32 = 8;

/// The left column of a plane.
pub(super) const COLUMN: u64 = 0x0101_0101_0101_0101;

/// Lines whose tiles are fetched together, so that their cache misses overlap.
pub(super) const BATCH: usize = 64;

/// A tile's lower left point, as the bits of its x and y.
pub(super) type Key = [u64; 2];

/// A tile's horizontal edges and its vertical ones.
pub(super) type Planes = [u64; 2];

/// A store of lit edges.
pub(super) trait Tiles {
    /// The edges of the tile at `key`: none if the store has no such tile.
    fn planes(&self, key: Key) -> Planes;

    /// Every tile with a lit edge, in any order.
    fn tiles(&self) -> impl Iterator<Item = (Key, Planes)>;
}

/// The tile that holds `point`, and the point's bit in it.
#[inline]
pub(super) fn locate(point: Point) -> (Key, u32) {
    let (x, y, side) = (point.x as u64, point.y as u64, u64::from(SIDE));
    let bit = y % side * side + x % side;
    ([x - x % side, y - y % side], bit as u32)
}

/// Gives `add` each tile that `line` crosses, with the line's edges in that tile.
#[inline]
pub(super) fn for_each_piece(
    line: Line,
    mut add: impl FnMut(Key, u64) -> Result<(), NoRoom>,
) -> Result<(), NoRoom> {
    // Arithmetic and not a `match`, since the next line's axis cannot be predicted.
    let stride_log = line.axis() as u32 * SIDE.ilog2();
    let edges = COLUMN | (line.axis() as u64).wrapping_sub(1);
    let (mut from, mut left) = (line.start(), line.length());
    loop {
        let (key, bit) = locate(from);
        let count = left.min(SIDE - (bit >> stride_log) % SIDE);
        let run = edges & u64::MAX >> (u64::BITS - (count << stride_log));
        add(key, run << bit)?;
        if count == left {
            return Ok(());
        }
        (from, left) = (from.along(line.axis(), count), left - count);
    }
}
