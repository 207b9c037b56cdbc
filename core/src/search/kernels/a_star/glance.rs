//! Looks that settle many pairs for less than it costs to start a search.

use crate::machine::word::WORD_BITS;
use crate::search::terrain::{BLOCK_SIDE, Block, Ways};
use crate::search::{Distance, Terrain};
use crate::{Cell, Topology, Word};

/// The distance between `ends`, or that there is no route, if a glance shows it. A route that
/// `is_traced` needs a search all the same. Ends over `far` apart are tried for a pocket first.
#[inline(always)]
pub(in crate::search) fn answer(
    terrain: &Terrain<'_>,
    ends @ [from, to]: [Cell; 2],
    far: u32,
    is_traced: bool,
) -> Option<Option<Distance>> {
    let [rows, cols] = gaps(terrain, ends);
    let (is_far, may_be_apart) = (rows + cols > far, rows + cols > BLOCK_SIDE);
    if !terrain.is_passable(from)
        || !terrain.is_passable(to)
        || may_be_apart && is_far && is_enclosed(terrain, from)
    {
        return Some(None);
    }
    if !is_traced && is_direct(terrain, ends) {
        return Some(Some(Distance::new(rows + cols)));
    }
    (may_be_apart && !is_far && is_enclosed(terrain, from)).then_some(None)
}

/// The rows and the columns that a route must cross if there are no walls.
#[inline(always)]
pub(in crate::search) fn gaps(terrain: &Terrain<'_>, [from, to]: [Cell; 2]) -> [u32; 2] {
    let gap = |gap: u32, side: u32| match terrain.topology() {
        Topology::Bounded => gap,
        Topology::Torus => gap.min(side - gap),
    };
    [
        gap(from.row.0.abs_diff(to.row.0), terrain.size().rows()),
        gap(from.col.0.abs_diff(to.col.0), terrain.size().cols()),
    ]
}

/// Whether it is seen that no route from `cell` gets to the rim of a block around it.
#[inline(always)]
fn is_enclosed(terrain: &Terrain<'_>, cell: Cell) -> bool {
    const MIDDLE: u32 = BLOCK_SIDE / 2;
    let fits = |at: u32, side: u32| at >= MIDDLE && at + MIDDLE <= side;
    if !fits(cell.row.0, terrain.size().rows()) || !fits(cell.col.0, terrain.size().cols()) {
        return false;
    }
    let [west, north] = terrain.patch(cell.row.0 - MIDDLE, cell.col.0 - MIDDLE);
    let mut cells = 1 << (MIDDLE * BLOCK_SIDE + MIDDLE);
    while cells & Block::RIM == 0 {
        let more = Block::around(cells, [north, west, north, west]) & !cells;
        if more == 0 {
            return true;
        }
        cells |= more;
    }
    false
}

/// Whether a route is seen, between two passable cells, that is as short as with no walls.
///
/// A word of one row at a time follows all such routes from the western end, and slides east as they
/// do. Along the row, a carry runs through the open ways.
#[inline(always)]
fn is_direct(terrain: &Terrain<'_>, [a, b]: [Cell; 2]) -> bool {
    const SLIDE: usize = WORD_BITS / 2;
    let (from, to) = if a.col <= b.col { (a, b) } else { (b, a) };
    if gaps(terrain, [a, b]) != [a.row.0.abs_diff(b.row.0), to.col.0 - from.col.0] {
        return false;
    }
    let (mut row, mut col, end) = (from.row.0 as usize, from.col.0 as usize, to.col.0 as usize);
    let (southward, mut cells) = (from.row < to.row, 1 as Word);
    let mut ways = terrain.window(row, col);
    loop {
        let Ways { west, north } = ways;
        cells |= ((west >> 1) + (cells & west >> 1)) ^ west >> 1;
        if end - col >= WORD_BITS && cells >> (WORD_BITS - 1) != 0 {
            (cells, col) = (cells >> SLIDE, col + SLIDE);
            ways = terrain.window(row, col);
        } else if row == to.row.0 as usize {
            return end - col < WORD_BITS && cells >> (end - col) & 1 == 1;
        } else {
            row = row + 2 * usize::from(southward) - 1;
            ways = terrain.window(row, col);
            cells &= if southward { ways.north } else { north };
            if cells == 0 {
                return false;
            }
        }
    }
}
