//! The rectangle of a terrain for which a field has entries.

use super::Terrain;
use crate::{Cell, Size, Topology};

/// Some adjacent rows, or columns, of the `side` that a terrain has. On a torus they may wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub(super) start: u32,
    pub(super) len: u32,
    pub(super) side: u32,
}

impl Extent {
    #[inline(always)]
    const fn whole(side: u32) -> Self {
        Self {
            start: 0,
            len: side,
            side,
        }
    }

    /// All that is within `radius` of the places from `first` to `last`.
    fn around([first, last]: [u32; 2], radius: u32, side: u32, topology: Topology) -> Self {
        let radius = radius.min(side);
        let (before, after) = match topology {
            Topology::Bounded => (radius.min(first), radius.min(side - 1 - last)),
            Topology::Torus => (radius, radius),
        };
        let len = last - first + 1 + before + after;
        if len >= side {
            return Self::whole(side);
        }
        let start = first.checked_sub(before).unwrap_or(first + side - before);
        Self { start, len, side }
    }

    /// How far `at` is past the start.
    #[inline(always)]
    fn offset(self, at: u32) -> u32 {
        let offset = at.wrapping_sub(self.start);
        offset.min(offset.wrapping_add(self.side))
    }
}

/// A rectangle of cells, row after row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) rows: Extent,
    pub(super) cols: Extent,
}

impl Frame {
    #[inline(always)]
    pub(super) const fn whole(size: Size) -> Self {
        Self {
            rows: Extent::whole(size.rows()),
            cols: Extent::whole(size.cols()),
        }
    }

    /// One that holds every cell within `radius` moves of `sources`, which are inside.
    pub(super) fn around(terrain: &Terrain<'_>, sources: &[Cell], radius: u32) -> Self {
        let (size, topology) = (terrain.size(), terrain.topology());
        let Some(first) = sources.first() else {
            let mut empty = Self::whole(size);
            empty.rows.len = 0;
            return empty;
        };
        let (mut rows, mut cols) = ([first.row.0; 2], [first.col.0; 2]);
        for Cell { row, col } in sources {
            rows = [rows[0].min(row.0), rows[1].max(row.0)];
            cols = [cols[0].min(col.0), cols[1].max(col.0)];
        }
        Self {
            rows: Extent::around(rows, radius, size.rows(), topology),
            cols: Extent::around(cols, radius, size.cols(), topology),
        }
    }

    #[inline(always)]
    pub(super) fn area(&self) -> usize {
        self.rows.len as usize * self.cols.len as usize
    }

    /// Where the entry of `cell` is, if the frame holds it.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let holds = |extent: Extent, at| at < extent.side && extent.offset(at) < extent.len;
        (holds(self.rows, cell.row.0) && holds(self.cols, cell.col.0)).then(|| self.place(cell))
    }

    /// Where the entry of `cell` is, given that the frame holds it.
    #[inline(always)]
    pub(super) fn place(&self, cell: Cell) -> usize {
        (self.rows.offset(cell.row.0) * self.cols.len + self.cols.offset(cell.col.0)) as usize
    }
}
