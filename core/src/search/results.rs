//! Views of what a search wrote into the caller's memory.

use core::num::NonZeroU32;
use core::{fmt, iter};

use super::{Distance, Terrain};
use crate::{Cell, Heading};

/// The distance from every cell to the nearest source. [`Search::field`](super::Search::field)
/// makes one.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(super) terrain: Terrain<'a>,
    pub(super) distances: &'a [Option<Distance>],
}

impl<'a> Field<'a> {
    /// The distance from `cell`, or `None` if no source can be reached or it is outside.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Distance> {
        *self.distances.get(self.terrain.size().index(cell).ok()?)?
    }

    /// Which way to go from `cell`: the first heading, clockwise from north, that leads nearer a
    /// source. It is `None` at a source, and where none can be reached.
    pub fn way(&self, cell: Cell) -> Option<Heading> {
        self.step(cell).map(|(heading, _)| heading)
    }

    /// The moves of a shortest route from `cell` to a source, if there is one.
    pub fn route(&self, mut cell: Cell) -> Option<impl Iterator<Item = Heading> + Clone + use<'a>> {
        let field = *self;
        field.get(cell)?;
        Some(iter::from_fn(move || {
            let (heading, next) = field.step(cell)?;
            cell = next;
            Some(heading)
        }))
    }

    /// All the distances, row after row.
    pub const fn distances(&self) -> &'a [Option<Distance>] {
        self.distances
    }

    fn step(&self, cell: Cell) -> Option<(Heading, Cell)> {
        let nearer = Distance::new(self.get(cell)?.moves().checked_sub(1)?);
        first_step(&self.terrain, cell, |next| self.get(next) == Some(nearer))
    }
}

/// Fields are equal if they have the same size and distances.
impl PartialEq for Field<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.terrain.size() == other.terrain.size() && self.distances == other.distances
    }
}

impl Eq for Field<'_> {}

/// The first open move from `cell`, clockwise from north, that ends on a `wanted` cell.
#[inline]
pub(super) fn first_step(
    terrain: &Terrain<'_>,
    cell: Cell,
    wanted: impl Fn(Cell) -> bool,
) -> Option<(Heading, Cell)> {
    Heading::ALL.into_iter().find_map(|heading| {
        let next = terrain.step(cell, heading)?;
        wanted(next).then_some((heading, next))
    })
}

/// The distances between some cells. [`Search::matrix`](super::Search::matrix) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Matrix<'a> {
    pub(super) side: usize,
    pub(super) distances: &'a [Option<Distance>],
}

impl<'a> Matrix<'a> {
    /// The number of cells given, and so of rows and of columns.
    pub const fn side(&self) -> usize {
        self.side
    }

    /// The distance between the cells given at `from` and `to`, or `None` if there is no route or
    /// no such cell.
    #[inline]
    pub fn get(&self, from: usize, to: usize) -> Option<Distance> {
        if from.max(to) < self.side {
            *self.distances.get(from * self.side + to)?
        } else {
            None
        }
    }

    /// The distances from each cell in turn.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &'a [Option<Distance>]> + Clone + use<'a> {
        self.distances.chunks(self.side.max(1))
    }

    /// All the distances, row after row.
    pub const fn distances(&self) -> &'a [Option<Distance>] {
        self.distances
    }
}

/// A set of cells that can all reach one another, and no other cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component(NonZeroU32);

impl Component {
    /// The number of a component plus one, or zero for none: how a label lies in memory.
    #[inline(always)]
    pub(super) fn to_count(label: Option<Self>) -> u32 {
        label.map_or(0, |label| label.0.get())
    }

    /// The inverse of [`Component::to_count`].
    #[inline(always)]
    pub(super) fn from_count(count: u32) -> Option<Self> {
        NonZeroU32::new(count).map(Self)
    }

    /// Its number. Components are counted from 0, in the order of their first cells.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Prints its [index](Component::index).
impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.index(), f)
    }
}
