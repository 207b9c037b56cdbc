//! The ten digits, and the edges that each lights in each rotation.
//!
//! ```text
//!  _       _   _       _       _   _   _        a
//! | |   |  _|  _| |_| |_  |_    | |_| |_|     f g b
//! |_|   | |_   _|   |  _| |_|   | |_|   |     e d c
//! ```

use core::fmt;

use serde::{Deserialize, Serialize};

use super::{Axis, Line, Point};
use crate::Word;
use crate::machine::word::ones_of;

/// One of 0 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The ten, ascending.
    pub const ALL: [Self; 10] = {
        let mut all = [Self(0); 10];
        let mut value = 0;
        while value < 10 {
            all[value] = Self(value as u8);
            value += 1;
        }
        all
    };

    /// The number that it stands for.
    pub const fn value(self) -> u8 {
        self.0
    }

    /// Its edges when it stands at `place`, or `None` if they would run past the last coordinate.
    pub fn segments(self, place: Place) -> Option<impl Iterator<Item = Line> + Clone> {
        let Glyph(planes) = *GLYPHS
            .get(usize::from(self.0))?
            .get(place.rotation as usize)?;
        let axes = [Axis::Horizontal, Axis::Vertical].into_iter().zip(planes);
        let segments = axes.flat_map(move |(axis, bits)| {
            ones_of(Word::from(bits)).map(move |bit| {
                let x = place.corner.x.checked_add(i64::from(bit % 8))?;
                let y = place.corner.y.checked_add(i64::from(bit / 8))?;
                Line::new(Point::new(x, y), axis, 1).ok()
            })
        });
        let all_exist = segments.clone().all(|segment| segment.is_some());
        all_exist.then(|| segments.flatten())
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How far a digit is turned, anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rotation {
    /// Not at all.
    Upright,
    /// By 90 degrees: its top is on the left.
    Quarter,
    /// By 180 degrees.
    Half,
    /// By 270 degrees: its top is on the right.
    ThreeQuarters,
}

impl Rotation {
    /// The four, by growing angle.
    pub const ALL: [Self; 4] = [
        Self::Upright,
        Self::Quarter,
        Self::Half,
        Self::ThreeQuarters,
    ];

    /// 0, 90, 180 or 270.
    pub const fn degrees(self) -> u16 {
        self as u16 * 90
    }
}

/// Where a digit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The least x and the least y that its segments reach, once it is turned.
    pub corner: Point,
    /// How it is turned.
    pub rotation: Rotation,
}

/// The horizontal and the vertical edges of a turned digit. As in a tile, bit `8 * y + x` is the
/// edge that starts that far from the corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph(pub(super) [u32; 2]);

/// By digit, then by rotation.
pub(super) static GLYPHS: [[Glyph; 4]; 10] = [
    rotations(b"abcdef"),
    rotations(b"bc"),
    rotations(b"abdeg"),
    rotations(b"abcdg"),
    rotations(b"bcfg"),
    rotations(b"acdfg"),
    rotations(b"cdefg"),
    rotations(b"abc"),
    rotations(b"abcdefg"),
    rotations(b"abcfg"),
];

/// The middles of segments a to g of an upright digit, in half units.
const MIDDLES: [(u32, u32); 7] = [(1, 4), (2, 3), (2, 1), (1, 0), (0, 1), (0, 3), (1, 2)];

const fn rotations(segments: &[u8]) -> [Glyph; 4] {
    [
        turned(segments, Rotation::Upright),
        turned(segments, Rotation::Quarter),
        turned(segments, Rotation::Half),
        turned(segments, Rotation::ThreeQuarters),
    ]
}

const fn turned(mut segments: &[u8], rotation: Rotation) -> Glyph {
    let mut planes = [0; 2];
    while let [segment, rest @ ..] = segments {
        let (x, y) = MIDDLES[(*segment - b'a') as usize];
        let (x, y) = match rotation {
            Rotation::Upright => (x, y),
            Rotation::Quarter => (4 - y, x),
            Rotation::Half => (2 - x, 4 - y),
            Rotation::ThreeQuarters => (y, 2 - x),
        };
        planes[y as usize % 2] |= 1 << (y / 2 * 8 + x / 2);
        segments = rest;
    }
    // A 1 fills only one side of its frame.
    let both: u32 = planes[0] | planes[1];
    let columns = (both | both >> 8 | both >> 16) as u8;
    let corner = both.trailing_zeros() / 8 * 8 + columns.trailing_zeros();
    Glyph([planes[0] >> corner, planes[1] >> corner])
}
