//! The workspace for firmware: 4 bits a cell, and only the small kernels.

use super::jobs::Kernels;
use super::small::{self, Rows};
use super::tiles::Tiles;
use super::{Component, Distance, Method, Search, SearchError, Terrain, Visit, Wave};
use crate::grid::QueueView;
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

    /// Whether to use `method`: because it is forced, or else because it is `preferred`.
    #[inline]
    pub(super) fn picks(&mut self, method: Method, preferred: bool) -> bool {
        let picked = self.forced.map_or(preferred, |forced| forced == method);
        if picked {
            self.used = Some(method);
        }
        picked
    }

    /// Writes the field and returns true, if the terrain is a maze of contest size.
    #[inline]
    pub(super) fn try_contest_field(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> bool {
        let method = small::field_of_16(terrain, sources, distances, self.forced)
            .or_else(|| small::field_of_32(terrain, sources, distances, self.forced));
        self.used = method.or(self.used);
        method.is_some()
    }

    /// The terrain in tiles. Every job ends here if it picks nothing else.
    pub(super) fn tiles(&mut self, terrain: &Terrain<'_>) -> Result<Tiles<'_>, SearchError> {
        if !self.picks(Method::Tiles, true)
            && let Some(forced) = self.forced
        {
            return Err(SearchError::Unsuited(forced));
        }
        Ok(Tiles::load(terrain, self.words, self.queue)?)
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
    fn find_reachable(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        reached: GridMut<'_>,
    ) -> Result<(), SearchError> {
        if let Some(rows) = Rows::of(terrain)
            && self.picks(Method::Rows, true)
        {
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
        Ok(self.tiles(terrain)?.components(terrain, labels))
    }

    #[inline]
    fn find_field(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        if !self.try_contest_field(terrain, sources, distances) {
            self.start_wave(terrain, sources)?.field(distances);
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
