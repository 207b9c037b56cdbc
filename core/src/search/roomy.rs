//! The workspace for speed: it picks a method from the input and the room that it has.

use super::cells::Cells;
use super::error::output;
use super::guided::Guided;
use super::jobs::Kernels;
use super::small::Classic;
use super::{
    Component, Distance, Lean, Method, Search, SearchError, Terrain, Visit, Wave, many, small,
};
use crate::machine::vector;
use crate::machine::word::WORD_BYTES;
use crate::{Cell, GridMut, Heading, Queue, Size, Word};

/// The [openness](Terrain::openness) from which a front has enough cells in a tile to pay for it.
const WIDE_FRONTS: u32 = 70;

/// The openness from which routes seldom have to turn back, so that A* and detours pay.
const DIRECT_ROUTES: u32 = 44;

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
    /// The words for full speed on a terrain of `size`. A terrain of a few cells may be too small to
    /// pay for every method.
    pub const fn words(size: Size) -> usize {
        size.area().saturating_mul(64 / WORD_BYTES)
    }

    /// A workspace over `words`, whatever they hold, and `queue`. See [`Lean::new`] on its capacity.
    pub fn new<const N: usize>(words: &'w mut [Word], queue: &'w mut Queue<Visit, N>) -> Self {
        Self {
            lean: Lean::new(words, queue),
        }
    }

    fn fits(&self, words: usize) -> bool {
        words <= self.lean.words.len()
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
        if small::Rows::of(terrain).is_some() {
            return self.lean.find_reachable(terrain, from, reached);
        }
        let tiles = self.lean.tiles(terrain)?;
        vector::run(
            #[inline(always)]
            || tiles.reachable(terrain, from, reached),
        );
        Ok(())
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
        if Classic::of(terrain).is_some()
            && self.lean.try_contest_field(terrain, sources, distances)
        {
            return Ok(());
        }
        let (size, openness) = (terrain.size(), terrain.openness());
        if let &[source] = sources
            && terrain.is_passable(source)
            && self.lean.picks(Method::Detours, openness >= DIRECT_ROUTES)
            && many::field(
                terrain,
                source,
                self.lean.forced.is_some(),
                self.lean.words,
                distances,
            ) == Ok(true)
        {
            return Ok(());
        }
        if self.fits(Cells::words(size)) && self.lean.picks(Method::Cells, openness < WIDE_FRONTS) {
            let cells = Cells::load(terrain, self.lean.words)?;
            vector::run(
                #[inline(always)]
                || cells.field(terrain, sources, distances),
            );
        } else {
            let wave = self.lean.start_wave(terrain, sources)?;
            vector::run(
                #[inline(always)]
                || wave.field(distances),
            );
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
        if let Some(maze) = Classic::of(terrain)
            && self.lean.picks(Method::Rows, true)
        {
            return maze.pair(from, to, moves);
        }
        let (size, openness) = (terrain.size(), terrain.openness());
        let patience = match self.lean.forced {
            Some(_) => usize::MAX,
            None if openness < DIRECT_ROUTES => size.area() / 1024,
            None => size.area() / 8,
        };
        if self.fits(Guided::words(size, patience)) && self.lean.picks(Method::Guided, true) {
            let mut guided = Guided::new(terrain, to, patience, self.lean.words)?;
            if let Ok(distance) = vector::run(
                #[inline(always)]
                || guided.search(from),
            ) {
                if let Some((moves, distance)) = moves.zip(distance) {
                    guided.trace(output(moves, distance.moves() as usize)?);
                }
                return Ok(distance);
            }
        }
        if self.fits(Cells::words(size)) && self.lean.picks(Method::Cells, openness < WIDE_FRONTS) {
            let cells = Cells::load(terrain, self.lean.words)?;
            return vector::run(
                #[inline(always)]
                || cells.pair(terrain, from, to, moves),
            );
        }
        self.lean.find_pair(terrain, from, to, moves)
    }

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        if let Some(maze) = Classic::of(terrain)
            && self.lean.picks(Method::Rows, maze.is_open())
        {
            maze.matrix(cells, distances);
            return Ok(());
        }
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
