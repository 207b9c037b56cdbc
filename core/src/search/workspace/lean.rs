//! The workspace for firmware: 4 bits a cell, and only the small kernels.

use super::contest::{field_of_16, field_of_32};
use super::jobs::{Kernels, Search};
use super::local::Local;
use crate::grid::QueueView;
use crate::search::error::output;
use crate::search::kernels::a_star::glance;
use crate::search::kernels::small::reach::Rows;
use crate::search::kernels::small::tiny::Tiny;
use crate::search::kernels::small::{Square, folded};
use crate::search::kernels::spans::{self, GaveUp};
use crate::search::kernels::tiles::Tiles;
use crate::search::kernels::{components, linked};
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

    /// A* for one pair, if it is in `choice` and the workspace would also hold tiles.
    fn guided(
        &mut self,
        choice: Choice,
        terrain: &Terrain<'_>,
        ends: [Cell; 2],
        patience: &mut usize,
        moves: &mut [Heading],
    ) -> Result<Option<Distance>, GaveUp> {
        if !choice.has(Method::Guided) || self.words.len() < Self::words(terrain.size()) {
            return Err(GaveUp);
        }
        self.used = Some(Method::Guided);
        if policy::lean::GLANCES
            && let Some(distance) = glance::answer(terrain, ends, 0, !moves.is_empty())
        {
            return Ok(distance);
        }
        spans::pair(terrain, ends, (self.words, patience), moves)
    }

    /// A* for each pair of `cells`, within one budget for them all.
    fn guided_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), GaveUp> {
        let (choice, side) = (self.choose(Job::Pair, terrain), cells.len());
        if side < 2 {
            return Err(GaveUp);
        }
        let size = terrain.size();
        let mut patience = policy::lean::matrix_patience(size, side, self.forced);
        for (row, &from) in cells.iter().enumerate() {
            for (col, &to) in cells.iter().enumerate().skip(row) {
                let distance = if row == col {
                    terrain.is_passable(from).then_some(Distance::ZERO)
                } else {
                    let found = self.guided(choice, terrain, [from, to], &mut patience, &mut [])?;
                    let left = patience.saturating_add(policy::lean::earned(size, side, found));
                    patience = left.checked_sub(policy::lean::START_VISITS).ok_or(GaveUp)?;
                    found
                };
                for index in [row * side + col, col * side + row] {
                    *distances.get_mut(index).ok_or(GaveUp)? = distance;
                }
            }
        }
        Ok(())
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
            self.tiles(terrain)?.reachable(terrain, &[from], reached);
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
        if let Some(method) = field_of_16(choice, terrain, sources, distances)
            .or_else(|| field_of_32(choice, terrain, sources, distances))
        {
            self.used = Some(method);
        } else if let Some(tiny) = Tiny::of(terrain).filter(|_| choice.has(Method::Rows)) {
            self.used = Some(Method::Rows);
            tiny.field(sources, distances);
        } else if choice.has(Method::Cells) {
            self.used = Some(Method::Cells);
            linked::field(terrain, sources, distances);
        } else {
            self.start_wave(terrain, sources)?.field(distances);
        }
        Ok(())
    }

    fn find_pair(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        mut moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        let choice = self.choose(Job::Pair, terrain);
        if let Some(maze) = Square::of(terrain).filter(|_| choice.has(Method::Rows))
            && moves.is_none()
        {
            self.used = Some(Method::Rows);
            return Ok(folded::distance(maze, from, to));
        }
        let mut patience = policy::lean::pair_patience(terrain.size(), self.forced);
        let room = moves.as_deref_mut().unwrap_or_default();
        let Ok(distance) = self.guided(choice, terrain, [from, to], &mut patience, room) else {
            return self.tiles(terrain)?.pair(terrain, from, to, moves);
        };
        if let Some((moves, distance)) = moves.zip(distance) {
            output(moves, distance.moves() as usize)?;
        }
        Ok(distance)
    }

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        if self.guided_matrix(terrain, cells, distances).is_err() {
            self.tiles(terrain)?.matrix(terrain, cells, distances);
        }
        Ok(())
    }

    fn find_distances(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let mut needed_tiles = false;
        for (&[from, to], distance) in pairs.iter().zip(distances) {
            *distance = self.find_pair(terrain, from, to, None)?;
            needed_tiles |= self.used == Some(Method::Tiles);
        }
        if needed_tiles || pairs.is_empty() {
            self.use_tiles(terrain)?;
        }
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
