//! In a maze. A link has an index in its upper half, and ways in its lower.

use super::{END, Entry, NOT_FOUND, Shape, narrow, read, write};
use crate::Word;
use crate::machine::word::WORD_BITS;

// The bits between the ways are left over from other cells, and mean nothing.
const WEST: u32 = 1;
const EAST: u32 = 1 << 1;
const NORTH: u32 = 1 << 5;
const SOUTH: u32 = 1 << 9;
const FIRST_COL: u32 = 1 << 13;
const LAST_COL: u32 = 1 << 14;

#[inline(always)]
pub(super) fn field(
    entries: &mut [Entry],
    shape: Shape,
    [west, north]: [&[Word]; 2],
    sources: impl Iterator<Item = usize>,
) {
    load(entries, shape, west, north);
    let mut front = END;
    for index in sources {
        if let Some(entry) = entries.get_mut(index) {
            link(entry, index, 0, &mut front);
        }
    }
    spread(entries, shape, front);
}

/// Gives each entry its first form. The first and last rows keep any ways out of a bounded maze.
#[inline(never)]
fn load(entries: &mut [Entry], Shape { cols, wraps }: Shape, west: &[Word], north: &[Word]) {
    let pitch = cols.div_ceil(WORD_BITS);
    // Going down a column of words, nothing but the ways differs from row to row.
    for (strip, &top) in north.iter().enumerate().take(pitch) {
        let (is_first, is_last) = (strip == 0, strip + 1 == pitch);
        let len = (cols - strip * WORD_BITS).min(WORD_BITS);
        let inner = !Word::from(is_first && !wraps);
        let (mut word, mut up) = (strip, top);
        let mut rest = entries.get_mut(strip * WORD_BITS..).unwrap_or_default();
        while let Some(piece) = rest.get_mut(..len)
            && let Some(&here) = west.get(word)
        {
            let down = north.get(word + pitch).copied().unwrap_or(top);
            write_ways(piece, here & inner, up, down);
            if wraps || !is_last {
                // A cell's east is the next one's west, which for the last is in another word.
                let next = west.get(if is_last { word - strip } else { word + 1 });
                let east = next.map_or(0, |&ways| (narrow(ways) & 1) * EAST);
                add(piece.first_mut(), u32::from(is_first) * FIRST_COL);
                add(piece.last_mut(), east | (u32::from(is_last) * LAST_COL));
            }
            (word, up) = (word + pitch, down);
            rest = rest.get_mut(cols..).unwrap_or_default();
        }
    }
}

#[inline(always)]
fn add(entry: Option<&mut Entry>, bits: u32) {
    if let Some(entry) = entry {
        write(entry, read(entry) | bits);
    }
}

/// Writes `entries` from the lowest bits of their ways.
#[inline(always)]
fn write_ways(entries: &mut [Entry], mut west: Word, mut north: Word, mut south: Word) {
    // One word has the ways of four cells, a signed shift apart.
    let mut gather = || {
        let lanes =
            narrow(west) << 27 >> 27 | narrow(north) << 28 >> 23 | narrow(south) << 28 >> 19;
        (west, north, south) = (west >> 4, north >> 4, south >> 4);
        (lanes | NOT_FOUND).cast_signed()
    };
    let (fours, rest) = entries.as_chunks_mut::<4>();
    for [a, b, c, d] in fours {
        let four = gather();
        write(a, four.cast_unsigned());
        write(b, (four >> 1).cast_unsigned());
        write(c, (four >> 2).cast_unsigned());
        write(d, (four >> 3).cast_unsigned());
    }
    let mut four = gather();
    for entry in rest {
        write(entry, four.cast_unsigned());
        four >>= 1;
    }
}

/// Puts the cell at `index` on `front`, unless it was found before. The link leaves out the way
/// `back`, which is then never tried.
#[inline(always)]
fn link(entry: &mut Entry, index: usize, back: u32, front: &mut u32) {
    let bits = read(entry);
    if bits & NOT_FOUND != 0 {
        write(entry, *front);
        *front = ((index as u32) << 16) + (bits & 0xffff) - back;
    }
}

/// Advances `front` until it is empty.
#[inline(never)]
fn spread(entries: &mut [Entry], shape: Shape, mut front: u32) {
    let (mut count, mut next) = (1, END);
    loop {
        let (ways, index) = (front, (front >> 16) as usize);
        let Some(entry) = entries.get_mut(index) else {
            if next == END {
                return;
            }
            (front, next, count) = (next, END, count + 1);
            continue;
        };
        front = read(entry);
        write(entry, count);
        // A macro, because a build for size would neither unroll a loop nor inline a closure.
        macro_rules! go {
            ($way:ident, $back:ident, $to:expr, $is_over:expr, $lap:expr) => {
                if ways & $way != 0 {
                    let to = $to;
                    if !$is_over && let Some(entry) = entries.get_mut(to) {
                        link(entry, to, $back, &mut next);
                    } else if shape.wraps {
                        // A move over an edge has gone a lap too far.
                        let to = to.wrapping_add($lap);
                        next = link_round(entries, to, next);
                    }
                }
            };
        }
        let (cols, area) = (shape.cols, entries.len());
        go!(NORTH, SOUTH, index.wrapping_sub(cols), false, area);
        go!(SOUTH, NORTH, index + cols, false, area.wrapping_neg());
        go!(
            WEST,
            EAST,
            index.wrapping_sub(1),
            ways & FIRST_COL != 0,
            cols
        );
        go!(
            EAST,
            WEST,
            index + 1,
            ways & LAST_COL != 0,
            cols.wrapping_neg()
        );
    }
}

/// [`link`], out of line, for a move round a torus.
#[cold]
#[inline(never)]
fn link_round(entries: &mut [Entry], index: usize, mut front: u32) -> u32 {
    if let Some(entry) = entries.get_mut(index) {
        link(entry, index, 0, &mut front);
    }
    front
}
