//! The lit edges, in tiles that exist only where something is lit.
//!
//! Tiles are packed in the order that they were first lit, and a hash table of their numbers finds
//! them, so an empty slot costs four bytes and not a tile.

use core::hint::black_box;

use super::tile::{BATCH, Key, Planes, Tiles, for_each_piece, locate};
use super::{Answer, Axis, Line, reading};
use crate::machine::room::{Room, words_for};
use crate::machine::word::WORD_BYTES;
use crate::{NoRoom, Word};

/// A key and its planes.
type Tile = [[u64; 2]; 2];

/// Slots set aside for each tile that there is room for, so that the table is at most half full.
const SLOTS_PER_TILE: usize = 2;

/// A set of lit edges, in memory that follows their number and not their extent.
#[derive(Debug)]
pub struct Lights<'w> {
    /// The first `len` are in use.
    tiles: &'w mut [Tile],
    len: usize,
    /// 0 for none. Otherwise a tile's number, counted from 1, under some bits of its key's hash,
    /// which spare most looks at a tile that is not the one sought.
    slots: &'w mut [u32],
    /// The bits of a slot that hold the number.
    number_bits: u32,
    secret: [u64; 2],
}

/// A free slot, and the bits of hash that a new tile's number goes under there.
struct Vacancy {
    slot: usize,
    tag: u32,
}

impl<'w> Lights<'w> {
    /// The words of scratch that hold `tiles` tiles of 8 by 8 points, at 40 bytes each.
    ///
    /// A line of `n` edges touches at most `n.div_ceil(8) + 1` tiles, and a single edge one.
    pub const fn words(tiles: usize) -> usize {
        words_for::<Tile>(tiles).saturating_add(words_for::<[u32; SLOTS_PER_TILE]>(tiles))
    }

    /// No edge lit, in `scratch`. A fifth of it is cleared, and the rest touched as it is needed.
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
        Self {
            tiles: room.take(capacity).unwrap_or_default(),
            len: 0,
            slots: room
                .filled(capacity * SLOTS_PER_TILE, 0)
                .unwrap_or_default(),
            number_bits: u32::MAX >> (capacity as u32 | 1).leading_zeros(),
            secret: [first, fold(first ^ 0xb7e1_5162_8aed_2a6a, GOLDEN)],
        }
    }

    /// Reads the slot and the tile where each line probably starts, only to have them in the cache.
    /// Nothing here depends on a guessed branch, so the misses overlap.
    pub(super) fn fetch(&self, lines: &[Line]) {
        let mut numbers = [0; BATCH];
        for (number, line) in numbers.iter_mut().zip(lines) {
            let (slot, _) = self.home(locate(line.start()).0);
            *number = self
                .slots
                .get(slot)
                .map_or(0, |slot| slot & self.number_bits);
        }
        for number in numbers {
            let tile = self.tiles.get(number.saturating_sub(1) as usize);
            black_box(tile.map_or(0, |[[x, _], [_, vertical]]| x ^ vertical));
        }
    }

    /// Lights every edge of `line`.
    ///
    /// # Errors
    /// If it touches more tiles than there is room for. Part of it may be lit then.
    #[inline]
    pub fn light(&mut self, line: Line) -> Result<(), NoRoom> {
        for_each_piece(line, |key, edges| self.add(key, line.axis(), edges))
    }

    /// The digits that can be read, each with one place where it stands.
    ///
    /// The same edges give the same places, in whatever order they were lit and on every machine.
    pub fn read(&self) -> Answer {
        reading::read(self)
    }

    #[inline]
    fn add(&mut self, key: Key, axis: Axis, edges: u64) -> Result<(), NoRoom> {
        let number = match self.find(key) {
            Ok(number) => number,
            Err(Vacancy { slot, tag }) => {
                *self.tiles.get_mut(self.len).ok_or(NoRoom)? = [key, [0; 2]];
                *self.slots.get_mut(slot).ok_or(NoRoom)? = tag | (self.len as u32 + 1);
                self.len += 1;
                self.len - 1
            }
        };
        let [_, planes] = self.tiles.get_mut(number).ok_or(NoRoom)?;
        planes[axis as usize] |= edges;
        Ok(())
    }

    /// The number of the tile at `key`, or else where it belongs.
    #[inline]
    fn find(&self, key: Key) -> Result<usize, Vacancy> {
        let (mut slot, tag) = self.home(key);
        while let Some(&entry @ 1..) = self.slots.get(slot) {
            let number = (entry & self.number_bits) as usize - 1;
            if entry & !self.number_bits == tag
                && let Some(&[[x, y], _]) = self.tiles.get(number)
                && (x, y) == (key[0], key[1])
            {
                return Ok(number);
            }
            slot = if slot + 1 < self.slots.len() {
                slot + 1
            } else {
                0
            };
        }
        Err(Vacancy { slot, tag })
    }

    /// The first slot to try for `key`, and its tag.
    #[inline]
    fn home(&self, [x, y]: Key) -> (usize, u32) {
        let hash = fold(x ^ self.secret[0], y ^ self.secret[1]).wrapping_mul(GOLDEN);
        let slot = ((hash >> 32) * self.slots.len() as u64) >> 32;
        (slot as usize, hash as u32 & !self.number_bits)
    }
}

impl Tiles for Lights<'_> {
    #[inline]
    fn planes(&self, key: Key) -> Planes {
        let tile = self
            .find(key)
            .ok()
            .and_then(|number| self.tiles.get(number));
        tile.map_or([0; 2], |[_, planes]| *planes)
    }

    fn tiles(&self) -> impl Iterator<Item = (Key, Planes)> {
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
