//! A cell in 32 bits that come apart with no division.

use crate::weighted::Direction;
use crate::{Cell, Col, Row, Size};

/// A cell's row, above as many bits as its column needs.
pub(crate) type Place = u32;

/// The places of one size of map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Places {
    cols: u32,
    shift: u32,
}

impl Places {
    #[inline]
    pub(crate) const fn new(size: Size) -> Self {
        Self {
            cols: size.cols(),
            shift: u32::BITS - (size.cols() - 1).leading_zeros(),
        }
    }

    #[inline(always)]
    pub(crate) const fn of(self, cell: Cell) -> Place {
        cell.row.0 << self.shift | cell.col.0
    }

    #[inline(always)]
    pub(crate) const fn cell(self, place: Place) -> Cell {
        let row = place >> self.shift;
        Cell::new(Row(row), Col(place - (row << self.shift)))
    }

    /// Where `cell`, which lies inside, stands in an array of one entry a cell.
    #[inline(always)]
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row.0 as usize * self.cols as usize + cell.col.0 as usize
    }

    /// What a move in each direction adds, wrapping, to a place and to an index.
    #[inline(always)]
    pub(crate) fn steps(self) -> [(Place, usize); 8] {
        Direction::ALL.map(|way| {
            let (down, right) = way.offset();
            (
                ((down << self.shift) + right) as Place,
                (down * self.cols as i32 + right) as usize,
            )
        })
    }
}
