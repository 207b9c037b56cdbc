//! Dijkstra's algorithm or A* on whole tiles, each settled by [`BellmanFord`].
//!
//! Tiles share their outer rows and columns, so every move lies within some tile. A tile is *due*
//! when another has lowered a cell that they share, and the cheapest that is due goes first. Most
//! are settled once or twice.
//!
//! ```text
//! column 0 1 2 3 4 5 6 7 8 9 . . . . 14
//!        └─── tile 0 ──┴─── tile 1 ──┘
//! ```

use super::bellman_ford::{AREA, BellmanFord, SIDE};
use super::buckets::{Kernel, Queue};
use super::labels::{Labels, Log};
use super::places::{Place, Places};
use crate::machine::vector;
use crate::weighted::entry::Encoding;
use crate::weighted::lane::Lane;
use crate::weighted::{Direction, Entry, Map, Moves, Spread};
use crate::{Cell, Col, NoRoom, Row, Size};

/// From one tile to the next.
const PITCH: u32 = SIDE as u32 - 1;

/// The most tiles that a map of so many cells has.
pub(crate) const fn most_tiles(cells: usize) -> usize {
    cells.div_ceil(PITCH as usize)
}

/// The top left cell of `tile`.
#[inline(always)]
fn corner_of(tile: Cell) -> Cell {
    Cell::new(Row(tile.row.0 * PITCH), Col(tile.col.0 * PITCH))
}

/// The tiles of a map, as the cells of a smaller one, and the bucket that each is due in.
#[derive(Debug)]
pub(crate) struct Agenda<'a, 'w> {
    size: Size,
    places: Places,
    dues: &'a mut Labels<'w, u32>,
}

impl<'a, 'w> Agenda<'a, 'w> {
    #[inline(always)]
    pub(crate) fn new(map: Size, dues: &'a mut Labels<'w, u32>) -> Self {
        let tiles = |cells: u32| (cells - 1).div_ceil(PITCH).max(1);
        let size = Size::new(tiles(map.rows()), tiles(map.cols())).unwrap_or(map);
        Self {
            size,
            places: Places::new(size),
            dues,
        }
    }

    /// Forgets the last search.
    pub(crate) fn wipe(&mut self) -> Result<(), NoRoom> {
        self.dues.wipe(self.size.area())
    }

    /// Makes every tile that holds `cell` due.
    pub(crate) fn add<const LISTS: usize>(
        &mut self,
        cell: Cell,
        bucket: u32,
        queue: &mut Queue<'_, LISTS>,
    ) {
        let holding = |at: u32| at.saturating_sub(1) / PITCH..at / PITCH + 1;
        for row in holding(cell.row.0) {
            for col in holding(cell.col.0) {
                self.make_due(Cell::new(Row(row), Col(col)), bucket, queue);
            }
        }
    }

    /// Says whether that makes it due sooner.
    #[inline(always)]
    fn make_due<const LISTS: usize>(
        &mut self,
        tile: Cell,
        bucket: u32,
        queue: &mut Queue<'_, LISTS>,
    ) -> bool {
        let is_sooner = (self.size.index(tile)).is_ok_and(|index| self.dues.lower(index, bucket));
        if is_sooner {
            queue.push(self.places.of(tile), bucket);
        }
        is_sooner
    }
}

/// What the search is for.
#[derive(Debug)]
pub(crate) enum Purpose<'a, 'w> {
    /// A field. The flag is set if its limit leaves out a cell.
    Field { is_cut: &'a mut bool },
    /// The label of `start`. The log is told of each label that may have been written.
    Route { start: Cell, log: &'a mut Log<'w> },
}

pub(crate) struct Tiles<'a, 'w, M, T: Entry> {
    map: &'a M,
    spread: Spread,
    entries: &'a mut [T],
    limit: T::Lane,
    purpose: Purpose<'a, 'w>,
    agenda: Agenda<'a, 'w>,
    bellman_ford: BellmanFord<T::Lane>,
}

impl<'a, 'w, M: Map, T: Entry> Tiles<'a, 'w, M, T> {
    /// No entry above `limit` is written.
    #[inline(always)]
    pub(crate) fn new(
        map: &'a M,
        spread: Spread,
        (entries, limit): (&'a mut [T], T),
        purpose: Purpose<'a, 'w>,
        dues: &'a mut Labels<'w, u32>,
    ) -> Self {
        Self {
            map,
            spread,
            entries,
            limit: limit.to_lane(),
            purpose,
            agenda: Agenda::new(map.size(), dues),
            bellman_ford: BellmanFord::new(),
        }
    }

    /// Settles the tile whose top left cell is `corner`, and gives each value that fell, or `FAR`.
    #[inline(always)]
    fn settle(&mut self, corner: Cell) -> [T::Lane; AREA] {
        let size = self.map.size();
        let (cols, first) = (size.cols() as usize, Places::new(size).index(corner));
        let height = SIDE.min((size.rows() - corner.row.0) as usize);
        let width = SIDE.min(cols - corner.col.0 as usize);
        let span = |row: usize| first + row * cols..first + row * cols + width;

        let (mut costs, mut entries) = ([0; AREA], [T::UNREACHED; AREA]);
        let rows = (costs.as_chunks_mut().0.iter_mut()).zip(entries.as_chunks_mut::<SIDE>().0);
        for (row, (costs, entries)) in rows.enumerate().take(height) {
            *costs = self
                .map
                .costs_along(Direction::South.after(corner, row as u32));
            copy_row(self.entries.get(span(row)).unwrap_or_default(), entries);
        }
        let mut values = [T::Lane::FAR; AREA];
        (0..AREA).for_each(|at| values[at] = entries[at].to_lane());
        self.bellman_ford.settle(self.spread, &costs, &mut values);

        let mut has_cut = false;
        for (value, entry) in values.iter_mut().zip(&mut entries) {
            let (has_fallen, fits) = (*value < entry.to_lane(), *value <= self.limit);
            has_cut |= has_fallen & !fits;
            *entry = if fits {
                T::from_lane(*value)
            } else {
                T::UNREACHED
            };
            *value = if has_fallen & fits {
                *value
            } else {
                T::Lane::FAR
            };
        }
        for (row, entries) in entries
            .as_chunks::<SIDE>()
            .0
            .iter()
            .enumerate()
            .take(height)
        {
            copy_row(entries, self.entries.get_mut(span(row)).unwrap_or_default());
        }
        match &mut self.purpose {
            Purpose::Field { is_cut } => **is_cut |= has_cut,
            Purpose::Route { log, .. } => {
                (0..height).for_each(|row| log.note_run::<SIDE>(span(row).start))
            }
        }
        values
    }

    /// Asks for the entries of a tile whose turn is coming.
    #[inline(always)]
    fn prefetch(&self, tile: Cell) {
        let size = self.map.size();
        let corner = Places::new(size).index(corner_of(tile));
        for row in 0..SIDE {
            let first = corner + row * size.cols() as usize;
            vector::prefetch(self.entries, first);
            vector::prefetch(self.entries, first + SIDE - 1);
        }
    }

    /// The bucket for `tile`, now that one of its cells has fallen to `value`.
    #[inline(always)]
    fn due(&self, tile: Cell, value: T::Lane) -> u32 {
        let bucket = T::from_lane(value).bucket();
        let Purpose::Route { start, .. } = self.purpose else {
            return bucket;
        };
        let nearest = |tile: u32, at: u32| {
            let first = tile.wrapping_mul(PITCH);
            at.max(first).min(first.wrapping_add(PITCH))
        };
        let (row, col) = (
            nearest(tile.row.0, start.row.0),
            nearest(tile.col.0, start.col.0),
        );
        let estimate = self
            .spread
            .rules
            .estimate(Cell::new(Row(row), Col(col)), start);
        bucket.wrapping_add(estimate.bucket())
    }
}

/// Copies as much as both hold, which is a whole row but at the right edge of the map.
#[inline(always)]
fn copy_row<T: Copy>(from: &[T], to: &mut [T]) {
    match (from.first_chunk::<SIDE>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

/// The least of the values that a tile shares with each neighbour, clockwise from north.
#[inline(always)]
fn least_shared<L: Lane>(values: &[L; AREA]) -> [L; 8] {
    let (last_col, last_row) = (SIDE - 1, AREA - SIDE);
    let side = |first: usize, step: usize| {
        (0..SIDE).fold(L::FAR, |least, at| least.least(values[first + at * step]))
    };
    [
        side(0, 1),
        values[last_col],
        side(last_col, SIDE),
        values[AREA - 1],
        side(last_row, 1),
        values[last_row],
        side(0, SIDE),
        values[0],
    ]
}

impl<'a, 'w, M: Map, T: Entry> Kernel for Tiles<'a, 'w, M, T> {
    const CELLS: u32 = AREA as u32;

    fn places(&self) -> impl Iterator<Item = Place> + use<'a, 'w, M, T> {
        let places = self.agenda.places;
        self.agenda.size.cells().map(move |tile| places.of(tile))
    }

    #[inline(always)]
    fn bucket(&self, place: Place) -> Option<u32> {
        let Agenda { places, dues, .. } = &self.agenda;
        Some(dues.get(places.index(places.cell(place)))).filter(|&due| due != u32::UNREACHED)
    }

    #[inline(always)]
    fn expand<const LISTS: usize>(&mut self, place: Place, queue: &mut Queue<'_, LISTS>) {
        if self.bucket(place) != Some(queue.now()) {
            return;
        }
        let tile = self.agenda.places.cell(place);
        self.agenda.dues.blank(self.agenda.places.index(tile));
        let fallen = self.settle(corner_of(tile));
        let has_diagonals = self.spread.rules.moves != Moves::Four;
        for (way, value) in Direction::ALL.into_iter().zip(least_shared(&fallen)) {
            if value < T::Lane::FAR && (has_diagonals || !way.is_diagonal()) {
                let next = way.after(tile, 1);
                let bucket = self.due(next, value).max(queue.now());
                if self.agenda.make_due(next, bucket, queue) {
                    self.prefetch(next);
                }
            }
        }
    }

    #[inline(always)]
    fn is_settled(&self, bucket: u32) -> bool {
        let Purpose::Route { start, .. } = self.purpose else {
            return false;
        };
        let best = self.entries.get(Places::new(self.map.size()).index(start));
        bucket
            > best
                .map_or(T::UNREACHED, |&best| best)
                .min(T::at_most(T::TOP))
                .bucket()
    }
}
