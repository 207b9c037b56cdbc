//! What the mouse knows of the walls, packed beside its distances.
//!
//! A cell owns the walls to its north and west, and one load gives those and its distance:
//!
//! ```text
//!   15                  4  3   2  1   0
//!   [ level: moves + 1   ] [north] [west]
//! ```
//!
//! The top row's north and the left column's west are closed for good. The second is also the east
//! of the row above, and south of the bottom row there is no square, so no walk needs a column.

use crate::problems::mouse::index;
use crate::{Cell, Heading, Size};

pub(super) const WALL_BITS: u32 = 4;
pub(super) const WALLS: usize = (1 << WALL_BITS) - 1;

/// An [`Explorer`](super::Explorer)'s memory for one cell: `u16`, or `u32` for a huge maze.
#[allow(private_bounds, reason = "it seals the trait")]
pub trait Square: Bits {
    /// The most cells that a maze may have: 4,094 with `u16`.
    const MAX_CELLS: usize = (1 << (8 * size_of::<Self>() as u32 - WALL_BITS)) - 2;
}

pub(super) trait Bits: Copy {
    fn bits(self) -> usize;
    fn of(bits: usize) -> Self;
}

macro_rules! squares {
    ($($square:ty),*) => {$(
        impl Square for $square {}

        impl Bits for $square {
            #[inline(always)]
            fn bits(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn of(bits: usize) -> Self {
                bits as Self
            }
        }
    )*};
}

squares!(u16, u32);

/// The two bits of a wall, from the most passable to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Open,
    /// Unseen, and on the best run that can still be hoped for.
    Wanted,
    Unseen,
    Closed,
}

impl Mark {
    /// The mark in the two lowest bits.
    #[inline(always)]
    pub(super) const fn of(bits: usize) -> Self {
        match bits % 4 {
            0 => Self::Open,
            1 => Self::Wanted,
            2 => Self::Unseen,
            _ => Self::Closed,
        }
    }
}

#[derive(Debug)]
pub(super) struct Chart<'a, Q> {
    /// One for each cell, row after row.
    pub(super) squares: &'a mut [Q],
    pub(super) size: Size,
}

impl<Q: Square> Chart<'_, Q> {
    /// Makes every inner wall unseen.
    pub(super) fn blank(&mut self) {
        let mark = |is_outer| if is_outer { Mark::Closed } else { Mark::Unseen } as usize;
        let (cols, mut col) = (self.cols(), 0);
        for (cell, square) in self.squares.iter_mut().enumerate() {
            *square = Q::of(mark(cell < cols) << 2 | mark(col == 0));
            col = if col + 1 < cols { col + 1 } else { 0 };
        }
    }

    #[inline(always)]
    pub(super) fn cols(&self) -> usize {
        self.size.cols() as usize
    }

    /// The index of a cell that is inside.
    #[inline(always)]
    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row.0 as usize * self.cols() + cell.col.0 as usize
    }

    #[inline(always)]
    pub(super) fn beside(&self, cell: usize, heading: Heading) -> usize {
        index::beside(cell, heading, self.cols())
    }

    #[inline(always)]
    pub(super) fn is_outer(&self, cell: Cell, side: Heading) -> bool {
        let (at, length) = match index::is_along_row(side) {
            true => (cell.col.0, self.size.cols()),
            false => (cell.row.0, self.size.rows()),
        };
        at == if index::is_forward(side) {
            length - 1
        } else {
            0
        }
    }

    /// The cell that owns a wall, and where in its square the wall is.
    #[inline(always)]
    fn owner(&self, cell: usize, heading: Heading) -> (usize, u32) {
        let shift = if index::is_along_row(heading) { 0 } else { 2 };
        match index::is_forward(heading) {
            true => (self.beside(cell, heading), shift),
            false => (cell, shift),
        }
    }

    #[inline(never)]
    pub(super) fn mark(&self, cell: usize, heading: Heading) -> Mark {
        self.mark_inline(cell, heading)
    }

    /// For the few places where the call would cost more than its flash saves.
    #[inline(always)]
    pub(super) fn mark_inline(&self, cell: usize, heading: Heading) -> Mark {
        let (owner, shift) = self.owner(cell, heading);
        let square = self.squares.get(owner);
        square.map_or(Mark::Closed, |square| Mark::of(square.bits() >> shift))
    }

    /// Marks an inner wall, and gives its old mark.
    #[inline(always)]
    pub(super) fn replace(&mut self, cell: usize, heading: Heading, mark: Mark) -> Mark {
        let (owner, shift) = self.owner(cell, heading);
        let Some(square) = self.squares.get_mut(owner) else {
            return mark;
        };
        let old = Mark::of(square.bits() >> shift);
        *square = Q::of(square.bits() ^ (old as usize ^ mark as usize) << shift);
        old
    }

    /// Wants a wall that is not closed, unless it is open, and gives the cell beyond it.
    pub(super) fn want(&mut self, cell: usize, heading: Heading) -> usize {
        let (owner, shift) = self.owner(cell, heading);
        if let Some(square) = self.squares.get_mut(owner) {
            *square = Q::of(square.bits() - (square.bits() >> 1 & 1 << shift));
        }
        self.beside(cell, heading)
    }

    /// One more than the moves from `cell` to a source, or 0 if the wave has not come there.
    #[inline(always)]
    pub(super) fn level(&self, cell: usize) -> usize {
        let square = self.squares.get(cell);
        square.map_or(0, |square| square.bits() >> WALL_BITS)
    }

    #[inline(always)]
    pub(super) fn set_level(&mut self, cell: usize, level: usize) {
        if let Some(square) = self.squares.get_mut(cell) {
            *square = Q::of(square.bits() & WALLS | level << WALL_BITS);
        }
    }
}

/// The low bit of each of a square's walls that is [`Mark::Wanted`].
#[inline(always)]
pub(super) const fn wanted(bits: usize) -> usize {
    bits & !(bits >> 1) & 0b0101
}

/// The square with its wanted walls merely unseen.
#[inline(always)]
pub(super) const fn unwanted(bits: usize) -> usize {
    bits + wanted(bits)
}
