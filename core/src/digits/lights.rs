//! The lit edges, in tiles of 8 by 8 points that exist only where something is lit.
//!
//! A point owns the edge to its right and the edge above it, as bit `8 * y + x` of its tile's two
//! planes. Tiles are kept in the order that they were first lit, and a hash table of their numbers
//! finds them. So the hash decides nothing but speed, and the table can grow where it is.

use super::{Axis, Line, Point};
use crate::room::{Room, words_for};
use crate::word::WORD_BYTES;
use crate::{NoRoom, Word};

/// Points along a tile's side.
pub(super) const SIDE: u32 = 8;

/// The left column of a tile's plane.
pub(super) const COLUMN: u64 = 0x0101_0101_0101_0101;

/// A tile's lower left point, as the bits of its x and y.
pub(super) type Key = [u64; 2];

/// A tile's horizontal edges and its vertical ones.
pub(super) type Planes = [u64; 2];

type Tile = (Key, Planes);

/// Slots set aside for each tile that there is room for, so that the table is at most half full.
const SLOTS_PER_TILE: usize = 2;

/// Below that bound, the table grows fourfold whenever it is a quarter full.
const GROWTH: usize = 4;

const FIRST_SLOTS: usize = 256;

/// A set of lit edges, in memory that follows their number and not their extent.
#[derive(Debug)]
pub struct Lights<'w> {
    /// The first `len` are in use, each as its key and its planes.
    tiles: &'w mut [[[u64; 2]; 2]],
    len: usize,
    /// The first `open` are the table: 0 for none, or a tile's number counted from 1.
    slots: &'w mut [u32],
    open: usize,
    secret: [u64; 2],
}

impl<'w> Lights<'w> {
    /// The words of scratch that hold `tiles` tiles of 8 by 8 points, at 40 bytes each.
    ///
    /// A line of `n` edges touches at most `n.div_ceil(8) + 1` tiles, and a single edge one.
    pub const fn words(tiles: usize) -> usize {
        words_for::<Tile>(tiles).saturating_add(words_for::<[u32; SLOTS_PER_TILE]>(tiles))
    }

    /// No edge lit, in `scratch`, which is touched only as far as it is needed.
    ///
    /// `seed` keys a hash and changes no result. Where the lines may be chosen to slow it down, give
    /// a random one.
    pub fn new(scratch: &'w mut [Word], seed: u64) -> Self {
        let words_per_tile = (size_of::<Tile>() + size_of::<[u32; SLOTS_PER_TILE]>()) / WORD_BYTES;
        let capacity = scratch.len().saturating_sub(Self::words(0)) / words_per_tile;
        let capacity = capacity.min(u32::MAX as usize / SLOTS_PER_TILE);
        let mut room = Room::new(scratch);
        // Digits of pi and of e, so that a seed of 0 hashes well too.
        let first = fold(seed ^ 0x243f_6a88_85a3_08d3, GOLDEN);
        let mut lights = Self {
            tiles: room.take(capacity).unwrap_or_default(),
            len: 0,
            slots: room.take(capacity * SLOTS_PER_TILE).unwrap_or_default(),
            open: 0,
            secret: [first, fold(first ^ 0xb7e1_5162_8aed_2a6a, GOLDEN)],
        };
        lights.rehash(FIRST_SLOTS);
        lights
    }

    /// Lights every edge of `line`.
    ///
    /// # Errors
    /// If it touches more tiles than there is room for. Part of it may be lit then.
    #[inline]
    pub fn light(&mut self, line: Line) -> Result<(), NoRoom> {
        if line.length() > 1 {
            return self.light_run(line);
        }
        let (key, bit) = locate(line.start());
        self.add(key, line.axis(), 1 << bit)
    }

    /// Whether every edge of `line` is lit.
    pub fn is_lit(&self, line: Line) -> bool {
        line.edges().all(|edge| {
            let (key, bit) = locate(edge.start());
            self.planes(key)[edge.axis() as usize] >> bit & 1 == 1
        })
    }

    /// Lights a line a tile at a time.
    fn light_run(&mut self, line: Line) -> Result<(), NoRoom> {
        let mut done = 0;
        while done < line.length() {
            let (key, bit) = locate(line.start().along(line.axis(), done));
            let (offset, step, edges) = match line.axis() {
                Axis::Horizontal => (bit % SIDE, 1, u64::MAX),
                Axis::Vertical => (bit / SIDE, SIDE, COLUMN),
            };
            let count = (SIDE - offset).min(line.length() - done);
            let run = edges & u64::MAX >> (u64::BITS - count * step);
            self.add(key, line.axis(), run << bit)?;
            done += count;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, key: Key, axis: Axis, edges: u64) -> Result<(), NoRoom> {
        let number = match self.find(key) {
            Ok(number) => number,
            Err(slot) => self.insert(key, slot)?,
        };
        let [_, planes] = self.tiles.get_mut(number).ok_or(NoRoom)?;
        planes[axis as usize] |= edges;
        Ok(())
    }

    /// Adds a blank tile at the free `slot`, and gives its number.
    fn insert(&mut self, key: Key, slot: usize) -> Result<usize, NoRoom> {
        let number = self.len;
        *self.tiles.get_mut(number).ok_or(NoRoom)? = [key, [0; 2]];
        *self.slots.get_mut(slot).ok_or(NoRoom)? = number as u32 + 1;
        self.len += 1;
        if self.len > self.open / GROWTH && self.open < self.slots.len() {
            self.rehash(self.open.saturating_mul(GROWTH));
        }
        Ok(number)
    }

    #[cold]
    fn rehash(&mut self, slots: usize) {
        self.open = slots.min(self.slots.len());
        self.slots
            .iter_mut()
            .take(self.open)
            .for_each(|slot| *slot = 0);
        for (number, [key, _]) in (1..).zip(self.tiles.iter().take(self.len)) {
            // The keys differ, so only a free slot is looked for.
            let mut slot = self.home(*key);
            while self.slots.get(slot).is_some_and(|&taken| taken != 0) {
                slot = self.after(slot);
            }
            if let Some(free) = self.slots.get_mut(slot) {
                *free = number;
            }
        }
    }

    /// The number of the tile at `key`, or else the free slot where it belongs.
    #[inline]
    fn find(&self, key: Key) -> Result<usize, usize> {
        let mut slot = self.home(key);
        loop {
            let number = (*self.slots.get(slot).ok_or(slot)? as usize).wrapping_sub(1);
            let [[x, y], _] = *self.tiles.get(number).ok_or(slot)?;
            if (x ^ key[0]) | (y ^ key[1]) == 0 {
                return Ok(number);
            }
            slot = self.after(slot);
        }
    }

    #[inline]
    fn home(&self, [x, y]: Key) -> usize {
        let hash = fold(x ^ self.secret[0], y ^ self.secret[1]).wrapping_mul(GOLDEN);
        (((hash >> 32) * self.open as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 < self.open { slot + 1 } else { 0 }
    }

    /// The edges of the tile at `key`: none if there is no such tile.
    #[inline]
    pub(super) fn planes(&self, key: Key) -> Planes {
        let tile = self
            .find(key)
            .ok()
            .and_then(|number| self.tiles.get(number));
        tile.map_or([0; 2], |[_, planes]| *planes)
    }

    /// The tiles, in the order that they were first lit.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        let used = self.tiles.iter().take(self.len);
        used.map(|&[key, planes]| (key, planes))
    }
}

/// 2^64 over the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Both halves of a full product, so that high bits of either factor reach the low ones.
#[inline]
fn fold(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    product as u64 ^ (product >> 64) as u64
}

/// The tile that holds `point`, and the point's bit in it.
#[inline]
fn locate(point: Point) -> (Key, u32) {
    let (x, y, side) = (point.x as u64, point.y as u64, u64::from(SIDE));
    let bit = y % side * side + x % side;
    ([x - x % side, y - y % side], bit as u32)
}

/// How many tiles lie from the one that holds `low` to the one that holds `high`.
pub(super) fn tiles_spanned(low: Point, high: Point) -> u64 {
    let across = |low: i64, high: i64| (high >> SIDE.ilog2()).abs_diff(low >> SIDE.ilog2()) + 1;
    across(low.x, high.x).saturating_mul(across(low.y, high.y))
}
