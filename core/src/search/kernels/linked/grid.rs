//! On a grid. A link is an index, plus a high bit if the cell ends a row.
//!
//! So one bounds check serves all four neighbours of a cell. Just the cells of the rim fail it,
//! and take a slower path that knows of edges.

use core::cell::Cell as Shared;

use super::{END, Entry, NOT_FOUND, Shape, narrow, read, write};
use crate::Word;
use crate::machine::word::WORD_BITS;
use crate::search::Distance;

// As in a link. A cell that is not found has them a bit lower.
const FIRST_COL: u32 = 1 << 16;
const LAST_COL: u32 = 1 << 17;

#[inline(always)]
pub(super) fn field(
    entries: &mut [Entry],
    shape: Shape,
    cells: &[Word],
    sources: impl Iterator<Item = usize>,
) {
    load(entries, shape.cols, cells);
    let (entries, mut front) = (Shared::from_mut(entries).as_slice_of_cells(), END);
    for index in sources {
        link_at(entries, index, &mut front);
    }
    spread(entries, shape, front);
}

/// Gives each entry its first form.
#[inline(never)]
fn load(mut entries: &mut [Entry], cols: usize, cells: &[Word]) {
    // A blocked cell must stay zero.
    let mark = |entry: Option<&mut Entry>, col: u32| {
        if let Some(entry) = entry.filter(|entry| entry.is_some()) {
            write(entry, read(entry) | col);
        }
    };
    let mut left = cols;
    for &word in cells {
        let Some((piece, rest)) = entries.split_at_mut_checked(left.min(WORD_BITS)) else {
            return;
        };
        write_cells(piece, word);
        if left == cols {
            mark(piece.first_mut(), FIRST_COL >> 1);
        }
        (entries, left) = (rest, left - piece.len());
        if left == 0 {
            mark(piece.last_mut(), LAST_COL >> 1);
            left = cols;
        }
    }
}

#[inline(always)]
fn write_cells(entries: &mut [Entry], mut cells: Word) {
    let (fours, rest) = entries.as_chunks_mut::<4>();
    for [a, b, c, d] in fours {
        write(a, narrow(cells) << 31);
        write(b, narrow(cells) >> 1 << 31);
        write(c, narrow(cells) >> 2 << 31);
        write(d, narrow(cells) >> 3 << 31);
        cells >>= 4;
    }
    for entry in rest {
        write(entry, narrow(cells) << 31);
        cells >>= 1;
    }
}

/// Puts the cell at `index` on `front`, unless it was found before.
#[inline(always)]
fn link(entry: &Shared<Entry>, index: usize, front: &mut u32) {
    let bits = read(&entry.get());
    if bits & NOT_FOUND != 0 {
        entry.set(Distance::from_count(*front));
        *front = (bits << 1) + index as u32;
    }
}

#[inline(always)]
fn link_at(entries: &[Shared<Entry>], index: usize, front: &mut u32) {
    if let Some(entry) = entries.get(index) {
        link(entry, index, front);
    }
}

/// Gives a cell of the front its `count`, and returns the link that it held.
#[inline(always)]
fn leave(entry: &Shared<Entry>, count: u32) -> u32 {
    read(&entry.replace(Distance::from_count(count)))
}

/// Advances `front` until it is empty.
#[inline(never)]
fn spread(entries: &[Shared<Entry>], shape: Shape, mut front: u32) {
    let cols = shape.cols;
    // The rows around the cells that are in neither the first nor the last, under one index.
    let len = entries.len().saturating_sub(2 * cols - 2);
    let from = |start: usize| entries.get(start.min(entries.len())..)?.get(..len);
    let (Some(above), Some(beside), Some(below)) = (from(0), from(cols - 1), from(2 * cols - 2))
    else {
        return;
    };
    let (mut count, mut next) = (1, END);
    loop {
        while let at = (front as usize).wrapping_sub(cols) % (1 << 31)
            && at + 2 < len
        {
            let index = front as usize;
            front = leave(&beside[at + 1], count);
            link(&above[at], at, &mut next);
            link(&beside[at], index - 1, &mut next);
            link(&beside[at + 2], index + 1, &mut next);
            link(&below[at + 2], index + cols, &mut next);
        }
        if front != END {
            (front, next) = leave_rim(entries, shape, front, count, next);
        } else if next != END {
            (front, next, count) = (next, END, count + 1);
        } else {
            return;
        }
    }
}

/// The same for the cell that `front` leads to. Returns the rest of that front, and the `next`.
#[inline(always)]
fn leave_rim(
    entries: &[Shared<Entry>],
    Shape { cols, wraps }: Shape,
    front: u32,
    count: u32,
    mut next: u32,
) -> (u32, u32) {
    let (index, area) = (front as usize & 0xffff, entries.len());
    let rest = entries.get(index).map_or(END, |entry| leave(entry, count));
    // A macro, because a build for size would not inline a closure.
    macro_rules! go {
        ($to:expr, $is_over:expr, $round:expr) => {
            if !$is_over || wraps {
                link_at(entries, if $is_over { $round } else { $to }, &mut next);
            }
        };
    }
    go!(index - cols, index < cols, index + area - cols);
    go!(index - 1, front & FIRST_COL != 0, index + cols - 1);
    go!(index + 1, front & LAST_COL != 0, index + 1 - cols);
    go!(index + cols, index + cols >= area, index + cols - area);
    (rest, next)
}
