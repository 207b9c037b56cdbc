//! A distance field a cell at a time, in no memory but the field itself.
//!
//! An entry passes through three forms:
//!
//! ```text
//!             bit 31   30 .............. 12   10 ........... 0
//! not found     1      this cell's open ways
//! on a front    0      the next cell's ways   the next cell's index
//! behind it     0                             its distance
//! ```
//!
//! So a front is a linked list through its own entries, ended by zero, and cannot overflow. A link
//! leaves out the way that its cell was entered by, which is then never tried.

use super::{Square, low_half};
use crate::Cell;
use crate::search::Distance;

// A cell's ways. The bits between them are left over from its neighbours, and mean nothing.
const NORTH: u32 = 1 << 16;
const SOUTH: u32 = 1 << 20;
const WEST: u32 = 1 << 24;
const EAST: u32 = 1 << 25;
const NOT_FOUND: u32 = 1 << 31;

type Entry = Option<Distance>;

#[inline(always)]
fn read(entry: &Entry) -> u32 {
    Distance::to_count(*entry)
}

#[inline(always)]
fn write(entry: &mut Entry, bits: u32) {
    *entry = Distance::from_count(bits);
}

/// Writes every cell's distance from the nearest source. `AREA` is `SIDE` squared.
#[inline(always)]
pub(in crate::search) fn field<const SIDE: usize, const AREA: usize>(
    maze: Square<'_, SIDE>,
    sources: &[Cell],
    entries: &mut [Entry; AREA],
) {
    write_ways(maze, entries);
    let mut front = 0;
    for Cell { row, col } in sources {
        link(
            entries,
            row.0 as usize * SIDE + col.0 as usize,
            0,
            &mut front,
        );
    }
    if spread::<SIDE, AREA>(front, entries) < AREA {
        entries
            .iter_mut()
            .filter(|entry| read(entry) & NOT_FOUND != 0)
            .for_each(|entry| *entry = None);
    }
}

/// Gives each entry its first form.
#[inline(never)]
fn write_ways<const SIDE: usize, const AREA: usize>(
    maze: Square<'_, SIDE>,
    entries: &mut [Entry; AREA],
) {
    let top = maze.north(0);
    let mut below = top;
    for (row, entries) in entries.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        let mut north = below;
        below = maze.north.get(row + 1).map_or(top, |&ways| low_half(ways));
        let mut south = below;
        // A cell's east is the next one's west, so the row is repeated to fill the word.
        let mut west = maze.west(row) * (u32::MAX / (u32::MAX >> (32 - SIDE)));
        for [a, b, c, d] in entries.as_chunks_mut::<4>().0 {
            // One word has the ways of four cells, a signed shift apart.
            let ways = (north & 15) * NORTH + (south & 15) * SOUTH + west.wrapping_mul(WEST);
            let four = (ways | NOT_FOUND).cast_signed();
            (north, south, west) = (north >> 4, south >> 4, west.rotate_right(4));
            write(a, four.cast_unsigned());
            write(b, (four >> 1).cast_unsigned());
            write(c, (four >> 2).cast_unsigned());
            write(d, (four >> 3).cast_unsigned());
        }
    }
}

/// Puts the cell at `index`, entered by its way `back`, on `front`, unless it was found before.
#[inline(always)]
fn link<const AREA: usize>(entries: &mut [Entry; AREA], index: usize, back: u32, front: &mut u32) {
    let entry = &mut entries[index % AREA];
    let ways = read(entry);
    if ways & NOT_FOUND != 0 {
        write(entry, *front);
        *front = ((ways ^ back) >> 1) + (index % AREA) as u32;
    }
}

/// Advances `front` until it is empty, and counts the cells that it passes.
#[inline(never)]
fn spread<const SIDE: usize, const AREA: usize>(
    mut front: u32,
    entries: &mut [Entry; AREA],
) -> usize {
    let (mut passed, mut count) = (0, 0);
    while front != 0 {
        let mut next_front = 0;
        count += 1;
        while front != 0 {
            let (ways, index) = (front << 1, front as usize % AREA);
            let in_row = |beside: usize| index ^ ((index ^ beside) % SIDE);
            // Most cells have one way on, so testing by axis first saves a test.
            if ways & (NORTH | SOUTH) != 0 {
                if ways & NORTH != 0 {
                    link(entries, index + AREA - SIDE, SOUTH, &mut next_front);
                }
                if ways & SOUTH != 0 {
                    link(entries, index + SIDE, NORTH, &mut next_front);
                }
            }
            if ways & (WEST | EAST) != 0 {
                if ways & WEST != 0 {
                    link(entries, in_row(index + SIDE - 1), EAST, &mut next_front);
                }
                if ways & EAST != 0 {
                    link(entries, in_row(index + 1), WEST, &mut next_front);
                }
            }
            front = read(&entries[index]);
            write(&mut entries[index], count);
            passed += 1;
        }
        front = next_front;
    }
    passed
}
