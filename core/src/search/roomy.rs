//! The workspace for speed: it picks a method from the input and the room that it has.

use super::jobs::Kernels;
use super::{Component, Distance, Lean, Method, Search, SearchError, Terrain, Visit, Wave, many};
use crate::word::WORD_BYTES;
use crate::{Cell, GridMut, Heading, Queue, Size, Word};

/// A workspace of up to 64 bytes a cell.
///
/// A search touches only what its method needs, often a small part, so memory that the system
/// maps on first use costs little. With less than [`Roomy::words`] it picks among the methods that
/// fit, down to [`Lean::words`].
///
/// ```
/// use grelha_core::search::Roomy;
/// use grelha_core::{Queue, Size};
///
/// let mut words = [0; Roomy::words(Size::of::<32, 32>())];
/// let mut queue = Queue::<_, 64>::new();
/// let search = Roomy::new(&mut words, &mut queue);
/// ```
#[derive(Debug)]
pub struct Roomy<'w> {
    pub(super) lean: Lean<'w>,
}

impl<'w> Roomy<'w> {
    /// The words with which every method is at hand on a terrain of `size`.
    pub const fn words(size: Size) -> usize {
        size.area().saturating_mul(64 / WORD_BYTES)
    }

    /// A workspace over `words`, whatever they hold, and `queue`. See [`Lean::new`] on its capacity.
    pub fn new<const N: usize>(words: &'w mut [Word], queue: &'w mut Queue<Visit, N>) -> Self {
        Self {
            lean: Lean::new(words, queue),
        }
    }
}

impl Search for Roomy<'_> {
    fn force(&mut self, method: Option<Method>) {
        self.lean.force(method);
    }

    fn method(&self) -> Option<Method> {
        self.lean.method()
    }
}

impl Kernels for Roomy<'_> {
    fn find_reachable(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        reached: GridMut<'_>,
    ) -> Result<(), SearchError> {
        self.lean.find_reachable(terrain, from, reached)
    }

    fn find_components(
        &mut self,
        terrain: &Terrain<'_>,
        labels: &mut [Option<Component>],
    ) -> Result<usize, SearchError> {
        self.lean.find_components(terrain, labels)
    }

    fn find_field(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        self.lean.find_field(terrain, sources, distances)
    }

    fn find_pair(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        self.lean.find_pair(terrain, from, to, moves)
    }

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        many::matrix(self, terrain, cells, distances)
    }

    fn find_distances(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        many::distances(self, terrain, pairs, distances)
    }

    fn start_wave(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
    ) -> Result<Wave<'_>, SearchError> {
        self.lean.start_wave(terrain, sources)
    }
}
