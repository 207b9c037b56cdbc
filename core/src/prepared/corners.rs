//! The moves that each cell allows, and the cells at which a shortest route may have to bend.

use crate::machine::word::{WORD_BITS, ones_of};
use crate::search::Terrain;
use crate::weighted::Direction::{
    East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::weighted::direction::Ways;
use crate::weighted::{Corners, Direction, Moves, Rules};
use crate::{Cell, Col, Row};

const DIAGONALS: Ways = 0b1010_1010;

#[inline(always)]
pub(super) const fn allows(ways: Ways, way: Direction) -> bool {
    ways >> way as u8 & 1 == 1
}

/// The diagonals of `ways` that have an open straight way on both sides.
#[inline(always)]
const fn flanked(ways: Ways) -> Ways {
    ways.rotate_left(1) & ways.rotate_right(1) & DIAGONALS
}

/// Whether an obstacle's corner touches the cell, or a diagonal move from it cuts one.
#[inline(always)]
pub(super) const fn is_corner(ways: Ways) -> bool {
    flanked(ways) != ways & DIAGONALS
}

/// Whether a route that arrives by `way` may have to turn here: the cell is a jump point.
#[inline(always)]
pub(super) const fn is_jump_point(ways: Ways, way: Direction) -> bool {
    // A straight route must turn where a wall beside it has just ended.
    let behind = if way.is_diagonal() {
        0
    } else {
        0b0010_1000_u8.rotate_left(way as u32)
    };
    (flanked(ways) & !ways & behind) | (ways & DIAGONALS & !flanked(ways)) != 0
}

/// Writes the moves of each cell. With four moves, the diagonals are those of open squares.
pub(super) fn find_ways(terrain: &Terrain<'_>, rules: Rules, ways: &mut [Ways]) {
    let (size, cols) = (terrain.size(), terrain.size().cols() as usize);
    ways.fill(0);
    let mut join = |from: usize, to: usize, way: Direction, back: Direction| {
        ways[from] |= 1 << way as u8;
        ways[to] |= 1 << back as u8;
    };
    for row in 0..size.rows() as usize {
        for word in 0..size.row_words() {
            let (open, first) = (terrain.ways(row, word), row * cols + word * WORD_BITS);
            let cells = |bits| ones_of(bits).map(|bit| first + bit as usize);
            cells(open.west).for_each(|at| join(at, at - 1, West, East));
            cells(open.north).for_each(|at| join(at, at - cols, North, South));
        }
    }

    let corners = match rules.moves {
        Moves::Four => Corners::Strict,
        _ => rules.corners,
    };
    for row in 1..size.rows() {
        let (upper, lower) = ways[(row as usize - 1) * cols..].split_at_mut(cols);
        for col in 1..cols {
            // The sides of the square that has this cell at its bottom right.
            let [top, left] = [East, South].map(|way| allows(upper[col - 1], way));
            let [bottom, right] = [West, North].map(|way| allows(lower[col], way));
            let is_passable =
                |up, back| terrain.is_passable(Cell::new(Row(row - up), Col(col as u32 - back)));
            let [falling, rising] = match corners {
                Corners::Strict => [top & left & bottom & right; 2],
                Corners::Cut => [top & right | left & bottom, top & left | right & bottom],
                Corners::Squeeze => {
                    [0, 1].map(|back| is_passable(0, back) & is_passable(1, 1 - back))
                }
            };
            upper[col - 1] |= u8::from(falling) << SouthEast as u8;
            lower[col] |= u8::from(falling) << NorthWest as u8;
            upper[col] |= u8::from(rising) << SouthWest as u8;
            lower[col - 1] |= u8::from(rising) << NorthEast as u8;
        }
    }
}
