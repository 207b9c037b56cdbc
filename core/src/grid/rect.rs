//! Rectangles of cells, and moves by any number of rows and columns.

use core::fmt;
use core::ops::Range;

use super::cell::{Cell, Col, Row};
use super::size::Size;

/// A rectangle of cells. The part of it that lies outside a grid is ignored there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rect {
    /// Its first cell.
    pub top_left: Cell,
    /// Its rows and columns.
    pub size: Size,
}

/// A move by rows and columns, or a place that may lie above a grid or to its left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Offset {
    /// Rows down; up if negative.
    pub down: i32,
    /// Columns to the right; to the left if negative.
    pub right: i32,
}

impl Rect {
    /// The rectangle of `size` whose first cell is `top_left`.
    #[inline]
    pub const fn new(top_left: Cell, size: Size) -> Self {
        Self { top_left, size }
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        match (
            cell.row.0.checked_sub(self.top_left.row.0),
            cell.col.0.checked_sub(self.top_left.col.0),
        ) {
            (Some(row), Some(col)) => self.size.contains(Cell::new(Row(row), Col(col))),
            _ => false,
        }
    }

    /// Its rows and its columns that lie inside a grid of `size`. Either may be none.
    #[inline]
    pub(super) fn clip(self, size: Size) -> [Range<usize>; 2] {
        let clip = |first: u32, len: u32, side: u32| {
            first.min(side) as usize..first.saturating_add(len).min(side) as usize
        };
        [
            clip(self.top_left.row.0, self.size.rows(), size.rows()),
            clip(self.top_left.col.0, self.size.cols(), size.cols()),
        ]
    }
}

/// The whole of a grid of that size.
impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::new(Cell::ORIGIN, size)
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.size, self.top_left)
    }
}

/// The move from the origin to the cell. One too far for an `i32` stops beyond every grid.
impl From<Cell> for Offset {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self {
            down: cell.row.0.try_into().unwrap_or(i32::MAX),
            right: cell.col.0.try_into().unwrap_or(i32::MAX),
        }
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:+},{:+})", self.down, self.right)
    }
}

/// The rows, or the columns, of a copy that lie inside both its source and its target.
#[derive(Clone, Debug)]
pub(super) struct Overlap {
    /// Where they land. It is not empty.
    pub(super) target: Range<usize>,
    /// What to add to a place in the target to find it in the source.
    pub(super) to_source: isize,
}

impl Overlap {
    /// The rows and the columns of a copy of `part` of `source` that lands at `to` in `target`.
    pub(super) fn of(source: Size, part: Rect, target: Size, to: Offset) -> Option<[Self; 2]> {
        let along = |from: Range<usize>, to: i32, side: u32| {
            let cut = to.min(0).unsigned_abs() as usize;
            let first = to.max(0) as usize;
            let room = (side as usize).saturating_sub(first);
            let len = from.len().saturating_sub(cut).min(room);
            (len > 0).then(|| Self {
                target: first..first + len,
                to_source: (from.start + cut) as isize - first as isize,
            })
        };
        let [rows, cols] = part.clip(source);
        Some([
            along(rows, to.down, target.rows())?,
            along(cols, to.right, target.cols())?,
        ])
    }

    /// The row of the source that lands on `row`.
    #[inline]
    pub(super) fn source_row(&self, row: usize) -> Row {
        Row(row.wrapping_add_signed(self.to_source) as u32)
    }
}
