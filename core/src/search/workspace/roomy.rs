//! The workspace for speed: it picks a method from the input and the room that it has.

use super::contest::field_of_16;
use super::jobs::{Kernels, Search, containing};
use super::lean::Lean;
use super::local::Local;
use super::pairs::{Outcome, Pairs};
use super::plan::{MatrixPlan, Unplanned, hierarchy, trimmed};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BYTES;
use crate::search::kernels::cells::Cells;
use crate::search::kernels::components;
use crate::search::kernels::hadlock;
use crate::search::kernels::small::classic::Classic;
use crate::search::policy::{Choice, Job, roomy as policy};
use crate::search::{Component, Distance, Method, SearchError, Terrain, Visit, Wave};
use crate::{Cell, GridMut, Heading, Queue, Size, Word};

type Distances = [Option<Distance>];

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
        if !choice.has_plan() {
            return Err(choice.refusal());
        }
        let plan = MatrixPlan::new(choice, &mut self.lean, &terrain, cells, u64::MAX);
        Ok(plan.map_err(|_| SearchError::NoRoom)?.0)
    }

    #[inline(always)]
    fn choose(&self, job: Job<'_>, terrain: &Terrain<'_>) -> Choice {
        policy::choose(job, terrain, self.lean.words.len(), self.lean.forced)
    }

    /// Tries a search for each pair and then a plan, in rounds of a rising budget, up to the `last`.
    /// Says whether one of them wrote all the `distances`.
    #[inline(always)]
    fn in_rounds(
        &mut self,
        (terrain, distances): (&Terrain<'_>, &mut Distances),
        (mut budget, last): (u64, impl Fn() -> u64),
        by_pairs: impl Fn(
            &mut Pairs<'_>,
            &mut Lean<'_>,
            u64,
            &mut Distances,
        ) -> Result<Outcome, SearchError>,
        by_plan: impl Fn(&mut Self, u64, &mut Distances) -> Result<(), Unplanned>,
    ) -> Result<bool, SearchError> {
        let (mut pairs, mut offered) = (Pairs::new(&self.lean, terrain), 0);
        loop {
            let Outcome::Costs(rest) = by_pairs(&mut pairs, &mut self.lean, budget, distances)?
            else {
                return Ok(true);
            };
            let last = last();
            if offered == last {
                return Ok(false);
            }
            offered = rest.min(last);
            budget = match by_plan(self, offered, distances) {
                Ok(()) => return Ok(true),
                Err(Unplanned::Costs(cost)) => cost.min(policy::raised(offered)),
                Err(Unplanned::Overran) => policy::raised(offered),
                Err(Unplanned::NoRoom) => {
                    offered = last;
                    last
                }
            }
            .min(last);
        }
    }

    /// Writes a matrix by a plan, or else says what one would cost over `budget`.
    fn by_plan(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        (choice, budget): (Choice, u64),
        distances: &mut [Option<Distance>],
    ) -> Result<(), Unplanned> {
        let (plan, scratch) = MatrixPlan::new(choice, &mut self.lean, terrain, cells, budget)?;
        let allowed = choice.limit(policy::overrun(plan.cost(), budget));
        if !plan.fill_within(allowed, 0, distances, scratch)? {
            return Err(Unplanned::Overran);
        }
        plan.finish(distances)
            .map(drop)
            .map_err(|_| Unplanned::NoRoom)
    }

    /// Likewise for a list of pairs, by a hierarchy.
    fn by_hierarchy(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        budget: u64,
        distances: &mut [Option<Distance>],
    ) -> Result<(), Unplanned> {
        let (cells, mut room) = (pairs.as_flattened(), Room::new(self.lean.words));
        let (planes, census) = trimmed(terrain, (cells, None), budget, &mut room, self.lean.queue)?;
        let cost = policy::hierarchy_cost(terrain.size(), census, 0);
        hierarchy(&planes, terrain, cells, [cost, budget], &mut room)?.pairs(distances, room)?;
        self.lean.used = Some(Method::Hierarchy);
        Ok(())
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
            || tiles.reachable(terrain, &[from], reached),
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
        } else if choice.has(Method::Cells)
            && let Ok(cells) = Cells::new(terrain, self.lean.words)
            && vector::run(
                #[inline(always)]
                || cells.field(sources, distances),
            )
            .is_ok()
        {
            self.lean.used = Some(Method::Cells);
        } else {
            let wave = self.lean.start_wave(terrain, sources)?;
            vector::run(
                #[inline(always)]
                || wave.field(distances),
            );
        }
        Ok(())
    }

    #[inline]
    fn find_pair(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        let mut pairs = Pairs::new(&self.lean, terrain);
        let found = pairs.find(&mut self.lean, [from, to], moves);
        self.lean.used = pairs.method.or(self.lean.used);
        Ok(found?.flatten())
    }

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let (choice, side) = (self.choose(Job::Matrix(cells.len()), terrain), cells.len());
        if let Some(maze) = Classic::of(terrain).filter(|_| choice.has(Method::Rows)) {
            self.lean.used = Some(Method::Rows);
            maze.matrix(cells, distances);
            return Ok(());
        }
        let waves = || choice.limit(policy::waves_cost(terrain, side));
        let by_plan = |search: &mut Self, budget, distances: &mut _| match choice.has_plan() {
            true => search.by_plan(terrain, cells, (choice, budget), distances),
            false => Err(Unplanned::NoRoom),
        };
        if !choice.has(Method::Guided) {
            return by_plan(self, waves(), distances)
                .or_else(|_| self.lean.find_matrix(terrain, cells, distances));
        }
        let is_done = self.in_rounds(
            (terrain, distances),
            (choice.limit(policy::matrix_budget(terrain, cells)), waves),
            |pairs, lean, budget, distances| pairs.matrix(lean, cells, budget, distances),
            by_plan,
        )?;
        if !is_done {
            let tiles = self.lean.tiles(terrain)?;
            vector::run(
                #[inline(always)]
                || tiles.matrix(terrain, cells, distances),
            );
        }
        Ok(())
    }

    fn find_distances(
        &mut self,
        terrain: &Terrain<'_>,
        list: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let choice = self.choose(Job::Pairs, terrain);
        let budget = match (choice.has(Method::Guided), choice.has(Method::Hierarchy)) {
            (true, true) => policy::list_budget(terrain.size()),
            (false, true)
                if self
                    .by_hierarchy(terrain, list, u64::MAX, distances)
                    .is_ok() =>
            {
                return Ok(());
            }
            _ => u64::MAX,
        };
        self.in_rounds(
            (terrain, distances),
            (budget, || u64::MAX),
            |pairs, lean, budget, distances| pairs.list(lean, list, budget, distances),
            |search, budget, distances| search.by_hierarchy(terrain, list, budget, distances),
        )
        .map(drop)
    }

    fn start_wave(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
    ) -> Result<Wave<'_>, SearchError> {
        self.lean.start_wave(terrain, sources)
    }
}
