//! Tiles of 8 by 8 points.
//!
//! A point owns the edge to its right and the edge above it, as bit `8 * y + x` of its tile's two
//! planes. Tiles are of 64 bits whatever the word, so that every machine finds the same places.

use super::{Axis, Line, Point};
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
    // The usual case. It has no branch on the axis, which cannot be predicted.
    if line.length() == 1 {
        let (key, bit) = locate(line.start());
        return add(key, 1 << bit);
    }
    let mut done = 0;
    while done < line.length() {
        let (key, bit) = locate(line.start().along(line.axis(), done));
        let (offset, stride, edges) = match line.axis() {
            Axis::Horizontal => (bit % SIDE, 1, u64::MAX),
            Axis::Vertical => (bit / SIDE, SIDE, COLUMN),
        };
        let count = (SIDE - offset).min(line.length() - done);
        let run = edges & u64::MAX >> (u64::BITS - count * stride);
        add(key, run << bit)?;
        done += count;
    }
    Ok(())
}
