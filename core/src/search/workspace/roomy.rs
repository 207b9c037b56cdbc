//! The workspace for speed: it picks a method from the input and the room that it has.

use super::contest::field_of_16;
use super::jobs::{Kernels, Search, containing};
use super::lean::Lean;
use super::local::Local;
use super::plan::{MatrixPlan, trimmed};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BYTES;
use crate::search::error::output;
use crate::search::kernels::a_star::AStar;
use crate::search::kernels::cells::Cells;
use crate::search::kernels::components;
use crate::search::kernels::hadlock;
use crate::search::kernels::hierarchy::{Census, Hierarchy};
use crate::search::kernels::small::classic::Classic;
use crate::search::policy::{Choice, Job, roomy as policy};
use crate::search::{Component, Distance, Method, SearchError, Terrain, Visit, Wave};
use crate::{Cell, GridMut, Heading, NoRoom, Queue, Size, Word};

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
    lean: Lean<'w>,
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
}

impl Roomy<'_> {
    /// Does the part of the matrix of `cells` that cannot be shared out.
    ///
    /// # Errors
    /// If a cell is outside, the forced method makes no plans, or there is no room for one.
    /// [`Search::matrix`] may succeed in less.
    pub fn plan_matrix<'t, 'a>(
        &'a mut self,
        terrain: impl Into<Terrain<'t>>,
        cells: &'a [Cell],
    ) -> Result<MatrixPlan<'a>, SearchError> {
        let terrain = containing(terrain, cells)?;
        let choice = self.choose(Job::Plan, &terrain);
        Ok(MatrixPlan::new(choice, &mut self.lean, &terrain, cells)?.0)
    }

    #[inline(always)]
    fn choose(&self, job: Job<'_>, terrain: &Terrain<'_>) -> Choice {
        policy::choose(job, terrain, self.lean.words.len(), self.lean.forced)
    }

    /// The choice for a run of pairs. Its first method stands as used until a pair needs another.
    fn start_pairs(&mut self, terrain: &Terrain<'_>) -> Choice {
        let (choice, order) = (
            self.choose(Job::Pair, terrain),
            [Method::Rows, Method::Guided, Method::Cells, Method::Tiles],
        );
        self.lean.used = order
            .into_iter()
            .find(|&method| choice.has(method))
            .or(self.lean.used);
        choice
    }

    fn pair(
        &mut self,
        choice: Choice,
        terrain: &Terrain<'_>,
        [from, to]: [Cell; 2],
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        if let Some(maze) = Classic::of(terrain).filter(|_| choice.has(Method::Rows)) {
            return maze.pair(from, to, moves);
        }
        if choice.has(Method::Guided) {
            let mut search = AStar::new(terrain, to, choice.patience(terrain), self.lean.words)?;
            if let Ok(distance) = vector::run(
                #[inline(always)]
                || search.search(from),
            ) {
                if let Some((moves, distance)) = moves.zip(distance) {
                    search.trace(output(moves, distance.moves() as usize)?);
                }
                return Ok(distance);
            }
        }
        if choice.has(Method::Cells) {
            self.lean.used = Some(Method::Cells);
            let cells = Cells::load(terrain, self.lean.words)?;
            return vector::run(
                #[inline(always)]
                || cells.pair(terrain, from, to, moves),
            );
        }
        self.lean.find_pair(terrain, from, to, moves)
    }

    /// Whether a hierarchy was within `budget`, and so has given all the answers.
    fn by_hierarchy(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
        budget: u64,
    ) -> Result<bool, NoRoom> {
        let (cells, mut room) = (pairs.as_flattened(), Room::new(self.lean.words));
        let planes = trimmed(terrain, cells, None, &mut room)?;
        if policy::hierarchy_cost(Census::of(&planes), 0) > budget {
            return Ok(false);
        }
        Hierarchy::new(&planes, terrain, cells, &mut room)?.pairs(distances, room)?;
        self.lean.used = Some(Method::Hierarchy);
        Ok(true)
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
    fn local(&mut self) -> Local<'_> {
        self.lean.local()
    }

    fn find_reachable(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        reached: GridMut<'_>,
    ) -> Result<(), SearchError> {
        if self.choose(Job::Reachable, terrain).has(Method::Rows) {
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
        self.lean.use_tiles(terrain)?;
        Ok(vector::run(
            #[inline(always)]
            || components::label(terrain, labels),
        ))
    }

    fn find_field(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let choice = self.choose(Job::Field(sources), terrain);
        let trial = (choice.limit(policy::TRIAL_SWEEPS), &policy::PRICES);
        if let Some(method) = field_of_16(choice, terrain, sources, distances) {
            self.lean.used = Some(method);
        } else if choice.has(Method::Detours)
            && hadlock::field::field(terrain, sources[0], trial, self.lean.words, distances)
                == Ok(true)
        {
            self.lean.used = Some(Method::Detours);
        } else if choice.has(Method::Cells) {
            self.lean.used = Some(Method::Cells);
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
        let choice = self.start_pairs(terrain);
        self.pair(choice, terrain, [from, to], moves)
    }

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let (choice, side) = (self.choose(Job::Matrix(cells), terrain), cells.len());
        if let Some(maze) = Classic::of(terrain).filter(|_| choice.has(Method::Rows)) {
            self.lean.used = Some(Method::Rows);
            maze.matrix(cells, distances);
        } else if choice.has(Method::Guided) {
            let choice = self.start_pairs(terrain);
            for (from, to) in (0..side).flat_map(|from| (from..side).map(move |to| (from, to))) {
                let distance = self.pair(choice, terrain, [cells[from], cells[to]], None)?;
                (distances[from * side + to], distances[to * side + from]) = (distance, distance);
            }
        } else if let Ok((plan, scratch)) = MatrixPlan::new(choice, &mut self.lean, terrain, cells)
            && plan.fill(0, distances, scratch).is_ok()
        {
            plan.finish(distances)?;
        } else {
            self.lean.find_matrix(terrain, cells, distances)?;
        }
        Ok(())
    }

    fn find_distances(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let (choice, each) = (self.choose(Job::Pairs, terrain), self.start_pairs(terrain));
        let (samples, mut rest) = (choice.samples(), 0u64);
        let stride = pairs.len().div_ceil(samples.max(1)).max(1);
        for (distance, &pair) in distances
            .iter_mut()
            .zip(pairs)
            .step_by(stride)
            .take(samples)
        {
            *distance = self.pair(each, terrain, pair, None)?;
            let cost = policy::pair_cost(terrain, pair, *distance);
            rest = rest.saturating_add(cost.saturating_mul(stride as u64 - 1));
        }
        let budget = choice.limit(rest);
        if choice.has(Method::Hierarchy)
            && budget > terrain.size().area() as u64 * policy::HIERARCHY_CELL_COST
            && self.by_hierarchy(terrain, pairs, distances, budget) == Ok(true)
        {
            return Ok(());
        }
        for (index, (distance, &pair)) in distances.iter_mut().zip(pairs).enumerate() {
            if samples == 0 || index % stride != 0 {
                *distance = self.pair(each, terrain, pair, None)?;
            }
        }
        Ok(())
    }

    fn start_wave(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
    ) -> Result<Wave<'_>, SearchError> {
        self.lean.start_wave(terrain, sources)
    }
}
