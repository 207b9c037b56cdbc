//! Tests all 64 placements of a digit in a tile at once.
//!
//! A placement belongs to the tile that owns its anchor: its lowest, then leftmost, edge. Every
//! other edge is up to two points above that and two to either side, so a plane shifted by that
//! much says which placements have it lit. The tile is first tried alone, as if everything around
//! it were lit, and only the neighbours that a surviving placement reaches are looked up.

use core::num::NonZero;

use super::glyph::{GLYPHS, Glyph};
use super::tile::{COLUMN, Key, Planes, SIDE, Tiles};
use super::{Answer, Place, Point, Rotation};
use crate::Word;
use crate::machine::word::{low_bits, ones_of};

/// How far an edge may lie from its anchor, along either axis.
const REACH: u32 = 2;

/// For each digit, the first place where it has been seen. Tiles are ranked from the bottom up and
/// then from the left, so the result does not depend on the order that they come in.
#[derive(Default)]
struct Sightings {
    answer: Answer,
    ranks: [Rank; 10],
    /// The latest of the ranks of the digits seen.
    latest: Rank,
    /// Bit `d` is set once digit `d` has been seen.
    seen: Word,
}

/// A tile's y and x.
type Rank = (i64, i64);

pub(super) fn read(tiles: &impl Tiles) -> Answer {
    let mut sightings = Sightings::default();
    for (key, planes) in tiles.tiles() {
        let hope = |axis: usize, offset| hoped(planes[axis % 2], offset);
        let rank = (key[1] as i64, key[0] as i64);
        let wanted = sightings.wanted_in(rank);
        let mut anchors = joints(hope);
        // For one or two digits, it pays to try the digits themselves before any look-up.
        if ones_of(wanted).nth(2).is_none() {
            let glyphs = ones_of(wanted).flat_map(distinct_glyphs);
            anchors = glyphs.fold(0, |any, glyph| any | glyph.placements(anchors, hope));
        }
        if anchors == 0 {
            continue;
        }
        let around = Around::look_up(tiles, key, planes, anchors);
        let lit = |axis, offset| around.shifted(axis, offset);
        anchors &= joints(lit);
        if anchors == 0 {
            continue;
        }
        for digit in ones_of(wanted) {
            for (glyph, rotation) in distinct_glyphs(digit).iter().zip(Rotation::ALL) {
                if let Some(found) = NonZero::new(glyph.placements(anchors, lit)) {
                    let corner = glyph.corner(key, found.trailing_zeros());
                    sightings.record(digit, Place { corner, rotation }, rank);
                    break;
                }
            }
        }
    }
    sightings.answer
}

impl Sightings {
    /// The digits that have not been seen in any tile before the one at `rank`.
    #[inline]
    fn wanted_in(&self, rank: Rank) -> Word {
        let mut wanted = !self.seen & low_bits(self.ranks.len());
        if rank < self.latest {
            for (digit, &first) in self.ranks.iter().enumerate() {
                wanted |= Word::from(rank < first) << digit;
            }
        }
        wanted
    }

    fn record(&mut self, digit: u32, place: Place, rank: Rank) {
        let mut entries = self.answer.places.iter_mut().zip(&mut self.ranks);
        if let Some((first_place, first_rank)) = entries.nth(digit as usize) {
            (*first_place, *first_rank) = (Some(place), rank);
        }
        self.seen |= 1 << digit;
        let ranks = ones_of(self.seen).filter_map(|seen| self.ranks.get(seen as usize));
        self.latest = ranks.fold(rank, |latest, &other| latest.max(other));
    }
}

/// A digit's glyphs by rotation, as far as they differ: some look the same upside down.
#[inline]
fn distinct_glyphs(digit: u32) -> &'static [Glyph] {
    match GLYPHS.get(digit as usize) {
        Some(glyphs @ [upright, _, half, _]) if upright == half => &glyphs[..2],
        Some(glyphs) => glyphs,
        None => &[],
    }
}

/// The anchors that join a later edge, as every digit's does.
#[inline]
fn joints(lit: impl Fn(usize, u32) -> u64) -> u64 {
    let (across, up) = (|offset| lit(0, offset), |offset| lit(1, offset));
    across(0) & (up(0) | across(1) | up(1)) | up(0) & (up(SIDE) | across(SIDE) | across(SIDE - 1))
}

impl Glyph {
    #[inline]
    fn anchor(self) -> u32 {
        (self.0[0] | self.0[1]).trailing_zeros()
    }

    /// Those of `alive` for which `lit(axis, offset)` has every edge, at `offset` bits from the anchor.
    #[inline]
    fn placements(self, mut alive: u64, lit: impl Fn(usize, u32) -> u64) -> u64 {
        for (axis, edges) in self.0.into_iter().enumerate() {
            let mut offsets = edges >> self.anchor();
            while offsets != 0 {
                alive &= lit(axis, offsets.trailing_zeros());
                offsets &= offsets - 1;
            }
        }
        alive
    }

    /// Its corner, when its anchor is at `bit` of the tile at `key`.
    fn corner(self, [x, y]: Key, bit: u32) -> Point {
        let x = (x + u64::from(bit % SIDE)).wrapping_sub(u64::from(self.anchor()));
        Point::new(x as i64, (y + u64::from(bit / SIDE)) as i64)
    }
}

/// A tile and its neighbours: three columns of a lower and an upper tile.
struct Around {
    west: [Planes; 2],
    middle: [Planes; 2],
    east: [Planes; 2],
}

impl Around {
    /// The neighbours that a digit at one of `anchors` could reach. The others are left blank.
    fn look_up(tiles: &impl Tiles, [x, y]: Key, own: Planes, anchors: u64) -> Self {
        const WEST: u64 = COLUMN * (0xff >> (SIDE - REACH));
        const EAST: u64 = WEST << (SIDE - REACH);
        const NORTH: u64 = u64::MAX << (SIDE * (SIDE - REACH));
        const STEP: i64 = SIDE as i64;
        let at = |near: u64, right: i64, up: i64| {
            // Nothing lies past the ends of the coordinates.
            match ((x as i64).checked_add(right), (y as i64).checked_add(up)) {
                (Some(x), Some(y)) if anchors & near != 0 => tiles.planes([x as u64, y as u64]),
                _ => [0; 2],
            }
        };
        Self {
            west: [at(WEST, -STEP, 0), at(WEST & NORTH, -STEP, STEP)],
            middle: [own, at(NORTH, 0, STEP)],
            east: [at(EAST, STEP, 0), at(EAST & NORTH, STEP, STEP)],
        }
    }

    /// For each point of the tile, whether the edge `offset` bits on from it is lit.
    #[inline]
    const fn shifted(&self, axis: usize, offset: u32) -> u64 {
        let (up, across) = ((offset + REACH) / SIDE, (offset + REACH) % SIDE);
        let middle = raised(&self.middle, axis, up);
        if across < REACH {
            joined(raised(&self.west, axis, up), middle, SIDE + across - REACH)
        } else {
            joined(middle, raised(&self.east, axis, up), across - REACH)
        }
    }
}

/// The eight rows that start `up` rows into the lower of two tiles.
#[inline]
const fn raised([lower, upper]: &[Planes; 2], axis: usize, up: u32) -> u64 {
    let shift = up * SIDE;
    lower[axis % 2] >> shift | upper[axis % 2] << 1 << (u64::BITS - 1 - shift)
}

/// The eight columns that start `across` columns into the left of two tiles.
#[inline]
const fn joined(left: u64, right: u64, across: u32) -> u64 {
    let from_left = COLUMN * (0xff >> across);
    left >> across & from_left | right << (SIDE - across) & !from_left
}

/// [`Around::shifted`] for a tile whose neighbours are wholly lit.
#[inline]
fn hoped(plane: u64, offset: u32) -> u64 {
    const OFFSETS: usize = (REACH * SIDE + REACH + 1) as usize;
    /// For each offset, the points for which it leads out of the tile.
    static BEYOND: [u64; OFFSETS] = {
        let lit = [u64::MAX; 2];
        let hole = Around {
            west: [lit; 2],
            middle: [[0; 2], lit],
            east: [lit; 2],
        };
        let mut beyond = [0; OFFSETS];
        let mut offset = 0;
        while offset < OFFSETS {
            beyond[offset] = hole.shifted(0, offset as u32);
            offset += 1;
        }
        beyond
    };
    plane >> offset | BEYOND.get(offset as usize).unwrap_or(&u64::MAX)
}
