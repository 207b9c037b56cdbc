//! What can be searched: a bit grid, a slice of costs, or a function.

use core::{array, fmt};

use super::Direction;
use super::direction::{Ways, passable};
use super::jump_grid::{AROUND, JumpGrid};
use crate::machine::word::WORD_BITS;
use crate::{Cell, Grid, Size, SizeMismatch, Word};

/// Cells that are blocked, or cost from 1 to 255 to enter.
///
/// | Map | Cells |
/// | --- | --- |
/// | [`Grid`] | A set cell costs 1, and a clear one is blocked |
/// | [`JumpGrid`] | The same, laid out for jump point search |
/// | [`Costs`] | A byte a cell, in a slice that you already have |
/// | [`CostFn`] | Whatever your function says |
#[allow(private_bounds, reason = "the kernels' ways in must stay out of reach")]
pub trait Map: Layout {
    /// Its rows and columns.
    fn size(&self) -> Size;

    /// What it costs to enter `cell`: 0 if it is blocked or outside.
    fn cost(&self, cell: Cell) -> u8;
}

/// How the kernels read a map. It is private, which seals [`Map`].
pub(crate) trait Layout {
    /// The costs of the eight neighbours of `cell`, which lies inside, clockwise from north.
    fn costs_around(&self, cell: Cell) -> [u8; 8];

    /// The costs of `cell`, which lies inside, and of the seven cells to its right.
    fn costs_along(&self, cell: Cell) -> [u8; 8];

    /// Which neighbours of `cell`, which lies inside, are passable.
    #[inline(always)]
    fn passable_around(&self, cell: Cell) -> Ways {
        passable(self.costs_around(cell))
    }

    /// The map as jump point search reads it, if it is kept so.
    #[inline(always)]
    fn jump_grid(&self) -> Option<JumpGrid<&[Word]>> {
        None
    }
}

#[inline(always)]
fn one_by_one(map: &impl Map, cell: Cell) -> [u8; 8] {
    let mut costs = [0; 8];
    for (cost, way) in costs.iter_mut().zip(Direction::ALL) {
        *cost = map.cost(way.after(cell, 1));
    }
    costs
}

#[inline(always)]
fn along_one_by_one(map: &impl Map, cell: Cell) -> [u8; 8] {
    array::from_fn(|moves| map.cost(Direction::East.after(cell, moves as u32)))
}

/// A cost of 1 for each set bit, from the lowest.
#[inline(always)]
fn unpack(bits: u8) -> [u8; 8] {
    const ONES: u64 = u64::MAX / 0xff;
    let apart = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    ((apart + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
}

/// The eight neighbours of `cell` in an array of an entry a cell, unless it lies on an edge.
#[inline(always)]
pub(super) fn inner_around<T: Copy>(entries: &[T], size: Size, cell: Cell) -> Option<[T; 8]> {
    // The mask changes no map that has an inner cell. It shows the compiler that nothing overflows,
    // so that one bounds check serves for all eight.
    let cols = size.cols() as usize & (usize::MAX >> 2);
    let left = cell.col.0.wrapping_sub(1) as usize;
    if left >= cols.saturating_sub(2) {
        return None;
    }
    let first = cell.row.0.checked_sub(1)? as usize * cols + left;
    let rows = entries.get(first..)?;
    if rows.len() < 2 * cols + 3 {
        return None;
    }
    let at = |row: usize, col: usize| rows.get(row * cols + col).copied();
    let ([nw, n, ne], [w, e]) = ([at(0, 0)?, at(0, 1)?, at(0, 2)?], [at(1, 0)?, at(1, 2)?]);
    Some([n, ne, e, at(2, 2)?, at(2, 1)?, at(2, 0)?, w, nw])
}

impl<S: AsRef<[Word]>> Map for Grid<S> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size()
    }

    #[inline(always)]
    fn cost(&self, cell: Cell) -> u8 {
        self.get(cell).into()
    }
}

impl<S: AsRef<[Word]>> Layout for Grid<S> {
    #[inline(always)]
    fn costs_around(&self, cell: Cell) -> [u8; 8] {
        one_by_one(self, cell)
    }

    #[inline(always)]
    fn costs_along(&self, cell: Cell) -> [u8; 8] {
        let (row_words, col) = (self.size().row_words(), cell.col.0 as usize);
        let word = |at: usize| {
            let word = self.words().get(cell.row.0 as usize * row_words + at);
            word.filter(|_| at < row_words).map_or(0, |&word| word)
        };
        let (at, shift) = (col / WORD_BITS, col % WORD_BITS);
        unpack((word(at) >> shift | word(at + 1) << 1 << (WORD_BITS - 1 - shift)) as u8)
    }
}

impl<S: AsRef<[Word]>> Map for JumpGrid<S> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size()
    }

    #[inline(always)]
    fn cost(&self, cell: Cell) -> u8 {
        self.get(cell).into()
    }
}

impl<S: AsRef<[Word]>> Layout for JumpGrid<S> {
    #[inline(always)]
    fn costs_around(&self, cell: Cell) -> [u8; 8] {
        unpack(self.passable_around(cell))
    }

    #[inline(always)]
    fn passable_around(&self, cell: Cell) -> Ways {
        AROUND[self.square(self.bits(cell)[0])]
    }

    #[inline(always)]
    fn costs_along(&self, cell: Cell) -> [u8; 8] {
        let inside = (self.size().cols() - cell.col.0).min(8);
        unpack((self.bits_from(self.bits(cell)[0]) & ((1 << inside) - 1)) as u8)
    }

    #[inline(always)]
    fn jump_grid(&self) -> Option<JumpGrid<&[Word]>> {
        Some(self.view())
    }
}

/// A map of a byte a cell, row after row. 0 is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Costs<'a> {
    size: Size,
    costs: &'a [u8],
}

impl<'a> Costs<'a> {
    /// Borrows `costs`.
    ///
    /// # Errors
    /// Unless there is exactly one for each cell of `size`.
    pub const fn new(size: Size, costs: &'a [u8]) -> Result<Self, SizeMismatch> {
        if costs.len() == size.area() {
            Ok(Self { size, costs })
        } else {
            Err(SizeMismatch)
        }
    }
}

impl Map for Costs<'_> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn cost(&self, cell: Cell) -> u8 {
        let index = self.size.index(cell).ok();
        index
            .and_then(|at| self.costs.get(at).copied())
            .unwrap_or(0)
    }
}

impl Layout for Costs<'_> {
    #[inline(always)]
    fn costs_around(&self, cell: Cell) -> [u8; 8] {
        match inner_around(self.costs, self.size, cell) {
            Some(costs) => costs,
            None => one_by_one(self, cell),
        }
    }

    #[inline(always)]
    fn costs_along(&self, cell: Cell) -> [u8; 8] {
        let (cols, col) = (self.size.cols() as usize, cell.col.0 as usize);
        let onward = self.costs.get(cell.row.0 as usize * cols + col..);
        match onward.and_then(<[u8]>::first_chunk) {
            Some(&costs) if col + 8 <= cols => costs,
            _ => along_one_by_one(self, cell),
        }
    }
}

/// A map whose costs a function gives. 0 is blocked.
///
/// The function is asked only about cells inside, and often more than once. It should give the same
/// answer each time during a search.
#[derive(Clone, Copy)]
pub struct CostFn<F> {
    size: Size,
    cost: F,
}

impl<F: Fn(Cell) -> u8> CostFn<F> {
    /// A map of `size`, where a cell costs `cost(cell)`.
    pub const fn new(size: Size, cost: F) -> Self {
        Self { size, cost }
    }
}

impl<F: Fn(Cell) -> u8> Map for CostFn<F> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn cost(&self, cell: Cell) -> u8 {
        if self.size.contains(cell) {
            (self.cost)(cell)
        } else {
            0
        }
    }
}

impl<F: Fn(Cell) -> u8> Layout for CostFn<F> {
    #[inline(always)]
    fn costs_around(&self, cell: Cell) -> [u8; 8] {
        one_by_one(self, cell)
    }

    #[inline(always)]
    fn costs_along(&self, cell: Cell) -> [u8; 8] {
        along_one_by_one(self, cell)
    }
}

impl<F> fmt::Debug for CostFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} map of a function's costs", self.size)
    }
}
