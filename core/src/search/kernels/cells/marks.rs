//! A byte for each cell: its open ways, and who has found it.
//!
//! ```text
//! bit     7     6     5     4     3     2     1     0
//!       LEFT   TO   FROM   RIM  west  south  east  north
//! ```
//!
//! A cell that has left the line needs its ways no more, and may keep its distance modulo 4 there.

use crate::machine::room::{Room, words_for};
use crate::machine::word::{WORD_BITS, WORD_BYTES, ones_of};
use crate::search::Terrain;
use crate::{Cell, Heading, NoRoom, Size, Word};

/// One of the cell's open ways wraps round the torus.
pub(super) const RIM: u8 = 1 << 4;
/// Found from a source.
pub(super) const FROM: u8 = 1 << 5;
/// Found from the goal.
pub(super) const TO: u8 = 1 << 6;
pub(super) const SIDES: u8 = FROM | TO;
/// It has left the line.
pub(super) const LEFT: u8 = 1 << 7;

/// For each byte, its bits spread out to one a byte.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits as u64 & 1);
        bits += 1;
    }
    table
};

pub(super) struct Marks<'w> {
    pub(super) size: Size,
    /// Row after row, with a row of margin before and after, so that every cell has four places
    /// around it. A word of cells more lets the last row be written in whole words.
    pub(super) bytes: &'w mut [u8],
}

impl<'w> Marks<'w> {
    const fn len(size: Size) -> usize {
        size.area() + 2 * size.cols() as usize + WORD_BITS
    }

    pub(super) const fn words(size: Size) -> usize {
        words_for::<u8>(Self::len(size))
    }

    pub(super) fn load(terrain: &Terrain<'_>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let size = terrain.size();
        let (rows, cols) = (size.rows() as usize, size.cols() as usize);
        let bytes = room.take(Self::len(size))?;
        for row in 0..rows {
            let below = if row + 1 < rows { row + 1 } else { 0 };
            let start = (row + 1) * cols;
            let mut ways = terrain.ways(row, 0);
            let wraps = ways.west & 1 == 1;
            for word in 0..size.row_words() {
                let next = if word + 1 < size.row_words() {
                    terrain.ways(row, word + 1)
                } else {
                    Default::default()
                };
                let east = ways.west >> 1 | next.west << (WORD_BITS - 1);
                let planes = [ways.north, east, terrain.ways(below, word).north, ways.west];
                // What runs past the end of this row is overwritten by the next.
                interleave(planes, &mut bytes[start + word * WORD_BITS..][..WORD_BITS]);
                ways = next;
            }
            if wraps {
                bytes[start] |= RIM;
                bytes[start + cols - 1] |= RIM | 1 << Heading::East as u8;
            }
        }
        for word in 0..size.row_words() {
            for col in
                ones_of(terrain.ways(0, word).north).map(|bit| word * WORD_BITS + bit as usize)
            {
                bytes[cols + col] |= RIM;
                bytes[rows * cols + col] |= RIM;
            }
        }
        Ok(Self { size, bytes })
    }

    pub(super) fn of(&self, cell: Cell) -> u8 {
        self.size
            .index(cell)
            .map_or(0, |index| self.bytes[index + self.size.cols() as usize])
    }

    /// Marks the cell at `index` as found from `side`, and says whether it is new.
    pub(super) fn find(&mut self, index: usize, side: u8) -> bool {
        let mark = &mut self.bytes[index + self.size.cols() as usize];
        let is_new = *mark & SIDES == 0;
        *mark |= side;
        is_new
    }
}

/// Gives each cell of a word a byte, with its bit of each plane.
#[inline(always)]
fn interleave(planes: [Word; 4], marks: &mut [u8]) {
    for (byte, eight) in (0..WORD_BYTES).zip(marks.as_chunks_mut::<8>().0) {
        let spread = |plane: &Word| SPREAD[usize::from((plane >> (8 * byte)) as u8)];
        *eight = planes
            .iter()
            .rfold(0, |marks, plane| marks * 2 + spread(plane))
            .to_le_bytes();
    }
}

/// How far on in the array the neighbours of the cell at `index` are, on a torus.
#[cold]
pub(super) fn wrapped_offsets(size: Size, index: usize) -> [isize; 4] {
    let (index, cols, area) = (index as isize, size.cols() as isize, size.area() as isize);
    let col = index % cols;
    [
        if index < cols { area - cols } else { -cols },
        if col == cols - 1 { 1 - cols } else { 1 },
        if index >= area - cols {
            cols - area
        } else {
            cols
        },
        if col == 0 { cols - 1 } else { -1 },
    ]
}
