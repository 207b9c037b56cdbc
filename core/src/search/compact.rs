//! Fields that take less memory: narrower entries, fewer of them, or directions alone.

use core::iter;

use super::entry::Entry;
use super::frame::Frame;
use super::kernels::labels::{self, Labels};
use super::results::first_step;
use super::{Distance, Terrain};
use crate::{Cell, Col, Heading, Row, Size, Word};

/// The distance to the nearest source, in [entries](Entry) of any width.
/// [`Search::compact_field`](super::Search::compact_field) makes one of every cell, and
/// [`Search::field_within`](super::Search::field_within) of those within a radius.
#[derive(Clone, Copy, Debug)]
pub struct CompactField<'a, E> {
    pub(super) terrain: Terrain<'a>,
    pub(super) frame: Frame,
    pub(super) entries: &'a [E],
}

/// The entries that are always enough for a field within `radius` moves of one source: the square
/// of `2 * radius + 1`.
pub const fn entries_within(radius: u32) -> usize {
    let side = (radius as usize).saturating_mul(2).saturating_add(1);
    side.saturating_mul(side)
}

impl<'a, E: Entry> CompactField<'a, E> {
    /// The distance from `cell`, or `None` if it is outside, beyond the radius, or cut off.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Distance> {
        self.entries.get(self.frame.index(cell)?)?.distance()
    }

    /// Which way to go from `cell`: the first heading, clockwise from north, that leads nearer a
    /// source. It is `None` at a source, and where there is no distance.
    pub fn way(&self, cell: Cell) -> Option<Heading> {
        self.step(cell).map(|(heading, _)| heading)
    }

    /// The moves of a shortest route from `cell` to a source, if `cell` has a distance.
    pub fn route(
        &self,
        mut cell: Cell,
    ) -> Option<impl Iterator<Item = Heading> + Clone + use<'a, E>> {
        let field = *self;
        field.get(cell)?;
        Some(iter::from_fn(move || {
            let (heading, next) = field.step(cell)?;
            cell = next;
            Some(heading)
        }))
    }

    /// The cell of the first entry, and the rows and columns of the rectangle that has entries. On
    /// a torus it may wrap. It is `None` for a radius around no sources.
    pub fn bounds(&self) -> Option<(Cell, Size)> {
        let Frame { rows, cols } = self.frame;
        let corner = Cell::new(Row(rows.start), Col(cols.start));
        Some((corner, Size::new(rows.len, cols.len).ok()?))
    }

    /// The entries of that rectangle, row after row.
    pub const fn entries(&self) -> &'a [E] {
        self.entries
    }

    fn step(&self, cell: Cell) -> Option<(Heading, Cell)> {
        let nearer = Distance::new(self.get(cell)?.moves().checked_sub(1)?);
        first_step(&self.terrain, cell, |next| self.get(next) == Some(nearer))
    }
}

/// Which way to go from each cell, in 2 bits a cell.
/// [`Search::directions`](super::Search::directions) fills it.
///
/// It borrows nothing, so it can be kept in a struct or a `static`. Reading it takes the terrain
/// that it was made on. If walls have changed since, it still leads only along open ways, but
/// perhaps not to a target.
#[derive(Clone, Copy, Debug)]
pub struct Directions<S> {
    /// That of the terrain, while `storage` holds a field.
    pub(super) size: Option<Size>,
    pub(super) storage: S,
}

impl Directions<()> {
    /// The words of storage for a terrain of `size`: 2 bits a cell, with rows padded to 16 cells.
    pub const fn words(size: Size) -> usize {
        labels::words(size)
    }
}

impl<S> Directions<S> {
    /// Directions that lead nowhere yet, over `storage`, whatever it holds.
    pub const fn new(storage: S) -> Self {
        Self {
            size: None,
            storage,
        }
    }
}

impl<S: AsRef<[Word]>> Directions<S> {
    /// Whether a route leads from `cell` to a target.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.labels(cell)
            .is_some_and(|labels| labels.get(cell).is_some())
    }

    /// Which way to go from `cell`: the first heading, clockwise from north, that leads nearer a
    /// target. It is `None` at a target, where none is reached, and on a terrain of another size.
    pub fn way<'t>(&self, terrain: impl Into<Terrain<'t>>, cell: Cell) -> Option<Heading> {
        self.step(&terrain.into(), cell).map(|(heading, _)| heading)
    }

    /// The moves of a shortest route from `cell` to a target, if there is one.
    pub fn route<'a>(
        &'a self,
        terrain: impl Into<Terrain<'a>>,
        mut cell: Cell,
    ) -> Option<impl Iterator<Item = Heading> + Clone> {
        let terrain = terrain.into();
        if self.size != Some(terrain.size()) || !self.reaches(cell) {
            return None;
        }
        let moves = iter::from_fn(move || {
            let (heading, next) = self.step(&terrain, cell)?;
            cell = next;
            Some(heading)
        });
        // A way that has opened since the search could lead round in a circle.
        Some(moves.take(terrain.size().area()))
    }

    /// The labels, if there are any for `cell`.
    #[inline(always)]
    fn labels(&self, cell: Cell) -> Option<Labels<&[u32]>> {
        let size = self.size.filter(|size| size.contains(cell))?;
        Labels::read(size, self.storage.as_ref())
    }

    fn step(&self, terrain: &Terrain<'_>, cell: Cell) -> Option<(Heading, Cell)> {
        (self.size == Some(terrain.size())).then(|| self.labels(cell)?.step(terrain, cell))?
    }
}
