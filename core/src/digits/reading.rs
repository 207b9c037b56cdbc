//! Tests all 64 placements of a digit in a tile at once.
//!
//! A placement belongs to the tile that owns its anchor: its lowest, then leftmost, edge. Every
//! other edge is up to two points above that and two to either side, so a plane shifted by that
//! much says which placements have it lit. The tile is first tried alone, as if everything around
//! it were lit, and its five neighbours are looked up only if some placement survives.

use super::glyph::{GLYPHS, Glyph};
use super::lights::{COLUMN, Key, Lights, Planes, SIDE};
use super::{Answer, Place, Point, Rotation};

/// How far an edge may lie from its anchor, along either axis.
const REACH: u32 = 2;

impl Lights<'_> {
    /// The digits that can be read, each with one place where it stands.
    ///
    /// The same lines, lit in the same order, give the same places on every machine.
    pub fn read(&self) -> Answer {
        let mut answer = Answer::default();
        let mut missing = answer.places.len();
        for (key, planes) in self.tiles() {
            let mut around = None;
            for (place, glyphs) in answer.places.iter_mut().zip(&GLYPHS) {
                if place.is_some() {
                    continue;
                }
                // Some digits look the same upside down.
                let distinct = if glyphs[0] == glyphs[2] { 2 } else { 4 };
                for (&glyph, rotation) in glyphs.iter().zip(Rotation::ALL).take(distinct) {
                    if glyph.placements(|axis, offset| hoped(planes[axis], offset)) == 0 {
                        continue;
                    }
                    let around = around.get_or_insert_with(|| self.around(key, planes));
                    let found = glyph.placements(|axis, offset| around.shifted(axis, offset));
                    if found != 0 {
                        let corner = glyph.corner(key, found.trailing_zeros());
                        *place = Some(Place { corner, rotation });
                        missing -= 1;
                        break;
                    }
                }
            }
            if missing == 0 {
                break;
            }
        }
        answer
    }

    fn around(&self, [x, y]: Key, own: Planes) -> Around {
        // Nothing lies past the ends of the coordinates.
        let side = i64::from(SIDE);
        let at =
            |right: i64, up: i64| match ((x as i64).checked_add(right), (y as i64).checked_add(up))
            {
                (Some(x), Some(y)) => self.planes([x as u64, y as u64]),
                _ => [0; 2],
            };
        Around {
            west: [at(-side, 0), at(-side, side)],
            middle: [own, at(0, side)],
            east: [at(side, 0), at(side, side)],
        }
    }
}

impl Glyph {
    #[inline]
    fn anchor(self) -> u32 {
        (self.0[0] | self.0[1]).trailing_zeros()
    }

    /// The anchors for which `lit(axis, offset)` has every edge, at `offset` bits from the anchor.
    #[inline]
    fn placements(self, lit: impl Fn(usize, u32) -> u64) -> u64 {
        let mut alive = u64::MAX;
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
