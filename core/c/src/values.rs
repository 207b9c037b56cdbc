//! The small types that pass by value, and their checks.

use core::mem::{MaybeUninit, offset_of};

use grelha_core::{Cell, Col, Heading, Rect, Row, Shape, Size, Topology, Word};

use crate::arguments::Arguments;
use crate::result::*;

/// The header defines it by the width of a pointer, as the core does.
pub type grelha_word = Word;

const _: () = assert!(size_of::<Word>() == size_of::<usize>());

/// A place on a grid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct grelha_cell {
    /// Counted from 0 at the top.
    pub row: u32,
    /// Counted from 0 at the left.
    pub col: u32,
}

/// A rectangle of cells. What lies outside a grid is ignored, and NULL stands for a whole grid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct grelha_rect {
    /// Its first row.
    pub top: u32,
    /// Its first column.
    pub left: u32,
    /// Its height, which is at least 1.
    pub rows: u32,
    /// Its width, which is at least 1.
    pub cols: u32,
}

/// `GRELHA_NORTH`, `GRELHA_EAST`, `GRELHA_SOUTH` or `GRELHA_WEST`.
pub type grelha_heading = u8;
/// Heading: to the row above.
pub const GRELHA_NORTH: grelha_heading = 0;
/// Heading: to the next column.
pub const GRELHA_EAST: grelha_heading = 1;
/// Heading: to the row below.
pub const GRELHA_SOUTH: grelha_heading = 2;
/// Heading: to the previous column.
pub const GRELHA_WEST: grelha_heading = 3;

/// `GRELHA_BOUNDED` or `GRELHA_TORUS`.
pub type grelha_topology = u8;
/// Topology: nothing lies beyond an edge.
pub const GRELHA_BOUNDED: grelha_topology = 0;
/// Topology: beyond an edge lies the opposite one.
pub const GRELHA_TORUS: grelha_topology = 1;

/// `GRELHA_SQUARE`, `GRELHA_DIAMOND`, `GRELHA_DISC` or `GRELHA_DISC_SQUARED`.
pub type grelha_shape = u8;
/// Shape: within `radius` rows and `radius` columns.
pub const GRELHA_SQUARE: grelha_shape = 0;
/// Shape: within `radius` rows and columns together.
pub const GRELHA_DIAMOND: grelha_shape = 1;
/// Shape: within `radius`, from centre to centre.
pub const GRELHA_DISC: grelha_shape = 2;
/// Shape: within the square root of `radius`.
pub const GRELHA_DISC_SQUARED: grelha_shape = 3;

pub(crate) fn heading(code: grelha_heading) -> Outcome<Heading> {
    match code {
        GRELHA_NORTH => Ok(Heading::North),
        GRELHA_EAST => Ok(Heading::East),
        GRELHA_SOUTH => Ok(Heading::South),
        GRELHA_WEST => Ok(Heading::West),
        _ => Err(GRELHA_BAD_VALUE),
    }
}

pub(crate) fn topology(code: grelha_topology) -> Outcome<Topology> {
    match code {
        GRELHA_BOUNDED => Ok(Topology::Bounded),
        GRELHA_TORUS => Ok(Topology::Torus),
        _ => Err(GRELHA_BAD_VALUE),
    }
}

pub(crate) fn shape(code: grelha_shape, radius: u32) -> Outcome<Shape> {
    match code {
        GRELHA_SQUARE => Ok(Shape::Square(radius)),
        GRELHA_DIAMOND => Ok(Shape::Diamond(radius)),
        GRELHA_DISC => Ok(Shape::Disc(radius)),
        GRELHA_DISC_SQUARED => Ok(Shape::DiscSquared(radius.into())),
        _ => Err(GRELHA_BAD_VALUE),
    }
}

impl From<grelha_cell> for Cell {
    #[inline]
    fn from(cell: grelha_cell) -> Self {
        Self::new(Row(cell.row), Col(cell.col))
    }
}

impl From<Cell> for grelha_cell {
    #[inline]
    fn from(cell: Cell) -> Self {
        let (row, col) = (cell.row.0, cell.col.0);
        Self { row, col }
    }
}

impl From<Rect> for grelha_rect {
    fn from(Rect { top_left, size }: Rect) -> Self {
        Self {
            top: top_left.row.0,
            left: top_left.col.0,
            rows: size.rows(),
            cols: size.cols(),
        }
    }
}

impl<'call> Arguments<'call> {
    /// An array of cells, in place.
    #[inline]
    pub(crate) fn cells(
        &mut self,
        start: *const grelha_cell,
        len: usize,
    ) -> Outcome<&'call [Cell]> {
        const {
            assert!(size_of::<Cell>() == size_of::<grelha_cell>());
            assert!(offset_of!(Cell, col) == offset_of!(grelha_cell, col));
        }
        self.slice(start.cast(), len)
    }

    /// A rectangle, or the `whole` of a grid.
    pub(crate) fn part(&mut self, part: *const grelha_rect, whole: Size) -> Outcome<Rect> {
        if part.is_null() {
            return Ok(whole.into());
        }
        let part = self.value(part)?;
        let size = Size::new(part.rows, part.cols)?;
        Ok(Rect::new(Cell::new(Row(part.top), Col(part.left)), size))
    }

    /// Where a list of cells goes.
    pub(crate) fn list(
        &mut self,
        cells: *mut grelha_cell,
        capacity: usize,
        count: *mut usize,
    ) -> Outcome<List<'call>> {
        Ok(List {
            cells: self.slice_mut(cells, capacity)?,
            count: self.output(count)?,
        })
    }
}

pub(crate) struct List<'call> {
    cells: &'call mut [grelha_cell],
    count: &'call mut MaybeUninit<usize>,
}

impl List<'_> {
    pub(crate) fn fill(self, cells: impl Iterator<Item = Cell>) -> Outcome {
        fill(self.cells, self.count, cells.map(Into::into))
    }
}

/// Writes as many of `items` as fit in `list`, and how many there are in all.
pub(crate) fn fill<T>(
    list: &mut [T],
    total: &mut MaybeUninit<usize>,
    items: impl Iterator<Item = T>,
) -> Outcome {
    let mut count = 0usize;
    for item in items {
        if let Some(entry) = list.get_mut(count) {
            *entry = item;
        }
        count = count.saturating_add(1);
    }
    total.write(count);
    (count <= list.len()).then_some(()).ok_or(GRELHA_SHORT_LIST)
}

/// What a field holds for a cell.
pub(crate) trait Entry: Copy + Eq + Into<u32> + 'static {
    const UNREACHED: Self;
}

impl Entry for u16 {
    const UNREACHED: Self = Self::MAX;
}

impl Entry for u32 {
    const UNREACHED: Self = Self::MAX;
}

/// The entry of `cell` in a field over a map of `size`, if a source can be reached from it.
#[inline]
pub(crate) fn entry<E: Entry>(field: &[E], size: Size, cell: Cell) -> Outcome<E> {
    let index = size.index(cell)?;
    let entry = field.get(..size.area()).and_then(|field| field.get(index));
    let entry = *entry.ok_or(GRELHA_NO_ROOM)?;
    (entry != E::UNREACHED)
        .then_some(entry)
        .ok_or(GRELHA_NO_ROUTE)
}
