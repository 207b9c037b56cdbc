//! The workspace for firmware: 4 bits a cell, and only the small kernels.

use super::contest::{field_of_16, field_of_32};
use super::jobs::{Kernels, Search};
use super::local::Local;
use crate::grid::QueueView;
use crate::search::kernels::components;
use crate::search::kernels::small::reach::Rows;
use crate::search::kernels::tiles::Tiles;
use crate::search::policy::{self, Choice, Job};
use crate::search::{Component, Distance, Method, SearchError, Terrain, Visit, Wave};
use crate::{Cell, GridMut, Heading, Queue, Size, Word};

/// A workspace of 4 bits a cell, with sides padded to a multiple of 8.
///
/// ```
/// use grelha_core::search::Lean;
/// use grelha_core::{Queue, Size};
///
/// let mut words = [0; Lean::words(Size::of::<32, 32>())];
/// assert_eq!(size_of_val(&words), 512);
/// let mut queue = Queue::<_, 32>::new();
/// let search = Lean::new(&mut words, &mut queue);
/// ```
#[derive(Debug)]
pub struct Lean<'w> {
    pub(super) words: &'w mut [Word],
    pub(super) queue: &'w mut QueueView<Visit>,
    pub(super) forced: Option<Method>,
    pub(super) used: Option<Method>,
}

impl<'w> Lean<'w> {
    /// The words that every search needs on a terrain of `size`.
    pub const fn words(size: Size) -> usize {
        Tiles::words(size)
    }

    /// A workspace over `words`, whatever they hold, and `queue`.
    ///
    /// Any capacity gives the right answers. As many places as the terrain has rows and columns
    /// together is enough for full speed on all but contrived mazes.
    pub fn new<const N: usize>(words: &'w mut [Word], queue: &'w mut Queue<Visit, N>) -> Self {
        Self {
            words,
            queue: queue.view(),
            forced: None,
            used: None,
        }
    }

    #[inline(always)]
    fn choose(&self, job: Job<'_>, terrain: &Terrain<'_>) -> Choice {
        policy::lean::choose(job, terrain, self.forced)
    }

    /// The terrain in tiles. Every job ends here if no other method has done it.
    pub(super) fn tiles(&mut self, terrain: &Terrain<'_>) -> Result<Tiles<'_>, SearchError> {
        self.use_tiles(terrain)?;
        Ok(Tiles::load(terrain, self.words, self.queue)?)
    }

    /// Notes that the job goes a word of cells at a time, unless another method is forced.
    pub(super) fn use_tiles(&mut self, terrain: &Terrain<'_>) -> Result<(), SearchError> {
        let choice = self.choose(Job::Tiled, terrain);
        if !choice.has(Method::Tiles) {
            return Err(choice.refusal());
        }
        self.used = Some(Method::Tiles);
        Ok(())
    }
}

impl Search for Lean<'_> {
    fn force(&mut self, method: Option<Method>) {
        self.forced = method;
    }

    fn method(&self) -> Option<Method> {
        self.used
    }
}

impl Kernels for Lean<'_> {
    #[inline(always)]
    fn local(&mut self) -> Local<'_> {
        Local {
            words: self.words,
            queue: self.queue,
            forced: self.forced,
            used: &mut self.used,
        }
    }

    fn find_reachable(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        reached: GridMut<'_>,
    ) -> Result<(), SearchError> {
        if let Some(rows) = Rows::of(terrain)
            && self.choose(Job::Reachable, terrain).has(Method::Rows)
        {
            self.used = Some(Method::Rows);
            rows.reachable(from, reached);
        } else {
            self.tiles(terrain)?.reachable(terrain, from, reached);
        }
        Ok(())
    }

    fn find_components(
        &mut self,
        terrain: &Terrain<'_>,
        labels: &mut [Option<Component>],
    ) -> Result<usize, SearchError> {
        self.use_tiles(terrain)?;
        Ok(components::label(terrain, labels))
    }

    #[inline]
    fn find_field(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let choice = self.choose(Job::Field(sources), terrain);
        match field_of_16(choice, terrain, sources, distances)
            .or_else(|| field_of_32(choice, terrain, sources, distances))
        {
            None => self.start_wave(terrain, sources)?.field(distances),
            method => self.used = method,
        }
        Ok(())
    }

    fn find_pair(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        self.tiles(terrain)?.pair(terrain, from, to, moves)
    }

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        self.tiles(terrain)?.matrix(terrain, cells, distances);
        Ok(())
    }

    fn find_distances(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        self.tiles(terrain)?.distances(terrain, pairs, distances);
        Ok(())
    }

    fn start_wave(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
    ) -> Result<Wave<'_>, SearchError> {
        Ok(Wave::new(self.tiles(terrain)?, terrain, sources))
    }
}
