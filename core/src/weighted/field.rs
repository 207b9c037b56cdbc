//! A cost for every cell, in storage that the caller owns.

use core::marker::PhantomData;
use core::ops::Range;
use core::{fmt, iter};

use super::cost::STRAIGHT;
use super::{Cost, Direction, Entry, Map, Moves, RouteError, Rules, Source, Spread};
use crate::{Cell, Col, NoRoom, Row, Size, SizeMismatch};

/// The cost between every cell and its cheapest source, over an array, a slice or a `Vec` of
/// [entries](Entry). [`Search::field`](super::Search::field) fills it.
///
/// Keep it from one search to the next. It remembers the rectangle that the last one could reach, so
/// a field with a limit costs the same on any size of map.
#[derive(Clone)]
pub struct Field<T, S> {
    extent: Extent,
    storage: S,
    entry: PhantomData<T>,
}

/// All of a field but its entries.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub(super) size: Size,
    pub(super) spread: Spread,
    /// Every entry outside these is unreached.
    pub(super) rows: Range<u32>,
    pub(super) cols: Range<u32>,
}

impl Extent {
    /// The whole of a map.
    pub(super) const fn whole(size: Size, spread: Spread) -> Self {
        Self {
            size,
            spread,
            rows: 0..size.rows(),
            cols: 0..size.cols(),
        }
    }

    /// The cells that may have been reached.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let cols = self.cols.clone();
        (self.rows.clone())
            .flat_map(move |row| cols.clone().map(move |col| Cell::new(Row(row), Col(col))))
    }

    /// Takes in the cells within `moves` of `cell`.
    fn include(&mut self, cell: Cell, moves: u32) {
        let widen = |range: &mut Range<u32>, at: u32, side: u32| {
            let (start, end) = (at.saturating_sub(moves), side.min(at + moves + 1));
            *range = match range.end {
                0 => start..end,
                _ => start.min(range.start)..end.max(range.end),
            };
        };
        widen(&mut self.rows, cell.row.0, self.size.rows());
        widen(&mut self.cols, cell.col.0, self.size.cols());
    }
}

/// A field as it is read, whatever its storage.
#[derive(Debug)]
pub(super) struct FieldRef<'a, T> {
    pub(super) extent: &'a Extent,
    pub(super) entries: &'a [T],
}

impl<T: Entry> FieldRef<'_, T> {
    #[inline]
    fn get(&self, cell: Cell) -> Option<T> {
        let entry = *self.entries.get(self.extent.size.index(cell).ok()?)?;
        (entry != T::UNREACHED).then_some(entry)
    }

    /// The moves that `map` allows from `cell`, with where they lead.
    fn moves(&self, map: &impl Map, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let ways = match map.size().contains(cell) {
            true => self.extent.spread.rules.ways(map.passable_around(cell)),
            false => 0,
        };
        (Direction::ALL.into_iter())
            .filter(move |&way| ways >> way as u8 & 1 == 1)
            .map(move |way| (way, way.after(cell, 1)))
    }

    /// The first move, clockwise from north, to a neighbour that accounts for the cost of `cell`.
    pub(super) fn way(&self, map: &impl Map, cell: Cell) -> Option<Direction> {
        let (here, spread) = (self.get(cell)?, self.extent.spread);
        self.moves(map, cell).find_map(|(way, next)| {
            let there = self.get(next).filter(|&there| there < here)?;
            let paid = map.cost(if spread.is_outward { cell } else { next });
            (there.after(spread.rules, way, paid) == here).then_some(way)
        })
    }
}

/// A field as it is written, whatever its storage.
#[derive(Debug)]
pub(super) struct FieldMut<'a, T> {
    pub(super) extent: &'a mut Extent,
    pub(super) entries: &'a mut [T],
    /// The largest entry that may be written.
    pub(super) limit: T,
}

impl<T: Entry> FieldMut<'_, T> {
    /// Whether a search left out a cell only because its cost did not fit.
    pub(super) fn has_overflowed(&self, map: &impl Map) -> bool {
        let field = FieldRef {
            extent: self.extent,
            entries: self.entries,
        };
        let is_reached = |cell| field.get(cell).is_some();
        // The least cost that does not fit is a whole one more than the top.
        let admits_more = |limit: Cost| limit.key() >= T::TOP.key() + STRAIGHT;
        self.extent.spread.limit.is_none_or(admits_more)
            && (self.extent.cells().filter(|&cell| is_reached(cell)))
                .any(|cell| field.moves(map, cell).any(|(_, next)| !is_reached(next)))
    }

    pub(super) fn lend(&mut self) -> FieldMut<'_, T> {
        FieldMut {
            extent: self.extent,
            entries: self.entries,
            limit: self.limit,
        }
    }

    pub(super) fn clear(&mut self) {
        let Extent {
            size, rows, cols, ..
        } = self.extent;
        for row in rows.clone() {
            let first = row as usize * size.cols() as usize;
            let span = first + cols.start as usize..first + cols.end as usize;
            (self.entries.get_mut(span).unwrap_or_default()).fill(T::UNREACHED);
        }
        (*rows, *cols) = (0..0, 0..0);
    }

    /// Makes `cell` unreached, and gives the cost that it had.
    pub(super) fn take(&mut self, cell: Cell) -> Option<Cost> {
        let entry = self.entries.get_mut(self.extent.size.index(cell).ok()?)?;
        core::mem::replace(entry, T::UNREACHED).cost()
    }

    /// Writes a source and gives `queue` its bucket, unless it is blocked, past the limit or no better.
    pub(super) fn sow(
        &mut self,
        map: &impl Map,
        source: Source,
        queue: impl FnOnce(Cell, u32),
    ) -> Result<(), RouteError> {
        let Source { cell, start } = source;
        let index = self.extent.size.index(cell)?;
        let limit = self.extent.spread.limit.unwrap_or(Cost::MAX);
        if map.cost(cell) == 0 || start > limit {
            return Ok(());
        }
        let sown = T::at_most(start);
        if start > T::TOP {
            return Err(RouteError::Overflow);
        } else if sown.cost() != Some(start) {
            return Err(RouteError::NotWhole);
        }
        let moves = self.limit.bucket() - sown.bucket();
        self.extent.include(cell, moves);
        if let Some(entry) = self.entries.get_mut(index).filter(|entry| sown < **entry) {
            *entry = sown;
            queue(cell, sown.bucket());
        }
        Ok(())
    }
}

impl<T, S> Field<T, S> {
    /// Its rows and columns.
    pub const fn size(&self) -> Size {
        self.extent.size
    }

    /// Gives the storage back. What its entries mean is not promised.
    pub fn into_storage(self) -> S {
        self.storage
    }
}

impl<T: Entry, S: AsRef<[T]>> Field<T, S> {
    fn view(&self) -> FieldRef<'_, T> {
        FieldRef {
            extent: &self.extent,
            entries: self.storage.as_ref(),
        }
    }

    /// The cost of `cell`, or `None` if it was not reached or is outside.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Cost> {
        self.view().get(cell)?.cost()
    }

    /// The cells that were reached, row after row, with their costs.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, Cost)> {
        (self.extent.cells()).filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// Which way to go from `cell` on `map`, which is the map that was searched: the first direction,
    /// clockwise from north, that lies on a cheapest route between it and a source.
    ///
    /// It is `None` where such a route ends, and at a cell that was not reached.
    pub fn way(&self, map: &impl Map, cell: Cell) -> Option<Direction> {
        self.view().way(map, cell)
    }

    /// The [ways](Field::way) from `cell` to a source, if it was reached.
    pub fn route(&self, map: &impl Map, mut cell: Cell) -> Option<impl Iterator<Item = Direction>> {
        self.view().get(cell)?;
        Some(iter::from_fn(move || {
            let way = self.way(map, cell)?;
            cell = way.after(cell, 1);
            Some(way)
        }))
    }
}

impl<T: Entry, S: AsRef<[T]> + AsMut<[T]>> Field<T, S> {
    /// A field with no cell reached, in the first [`Size::area`] entries of `storage`.
    ///
    /// # Errors
    /// If the storage is shorter than that.
    pub fn new(size: Size, mut storage: S) -> Result<Self, NoRoom> {
        (storage.as_mut().get_mut(..size.area()).ok_or(NoRoom)?).fill(T::UNREACHED);
        let mut extent = Extent::whole(size, Spread::to_sources(Rules::FOUR));
        (extent.rows, extent.cols) = (0..0, 0..0);
        Ok(Self {
            extent,
            storage,
            entry: PhantomData,
        })
    }

    /// Readies it for a search of a map of `size`. Its entries are left as they are.
    pub(super) fn open(
        &mut self,
        size: Size,
        spread: Spread,
    ) -> Result<FieldMut<'_, T>, RouteError> {
        self.extent.spread = spread;
        self.reopen(size)
    }

    pub(super) fn reopen(&mut self, size: Size) -> Result<FieldMut<'_, T>, RouteError> {
        let spread = self.extent.spread;
        if size != self.extent.size {
            return Err(SizeMismatch.into());
        } else if T::IS_WHOLE && spread.rules.moves == Moves::Octile {
            return Err(RouteError::NotWhole);
        }
        Ok(FieldMut {
            extent: &mut self.extent,
            entries: self.storage.as_mut().get_mut(..size.area()).ok_or(NoRoom)?,
            limit: T::at_most(spread.limit.unwrap_or(Cost::MAX)),
        })
    }
}

/// Fields are equal if they give each cell the same cost.
impl<T: Entry, S: AsRef<[T]>, U: Entry, R: AsRef<[U]>> PartialEq<Field<U, R>> for Field<T, S> {
    fn eq(&self, other: &Field<U, R>) -> bool {
        self.size() == other.size() && self.reached().eq(other.reached())
    }
}

impl<T: Entry, S: AsRef<[T]>> Eq for Field<T, S> {}

/// Lists the cells that were reached.
impl<T: Entry, S: AsRef<[T]>> fmt::Debug for Field<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.reached()).finish()
    }
}
