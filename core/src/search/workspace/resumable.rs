//! A search that runs for a budget of work, and goes on later from where it stopped.

use crate::search::kernels::bfs::marks::Tracked;
use crate::search::kernels::bfs::{Bfs, Front, Scan, Step};
use crate::search::kernels::labels::{Label, Labels, SPAN};
use crate::search::{Directions, Distance, NoRoute, SearchError, Targets, Terrain, Visit};
use crate::{Cell, Queue, Size, SizeMismatch, Word};

/// A search for [`Directions`] that runs a slice at a time, for a loop with a deadline.
///
/// It owns its storage and a queue of `N` places, and borrows nothing between slices. So it can be
/// kept in a struct or a `static`, and a workspace can do other searches in between.
///
/// ```
/// use grelha_core::search::{Directions, Distance, Progress, Resumable};
/// use grelha_core::{Cell, Col, GridRef, Heading, Row, Word, grid};
///
/// const FLOOR: GridRef = grid!('.'; ".#.", "...");
/// const WORDS: usize = Directions::words(FLOOR.size());
/// let mut search = Resumable::<[Word; WORDS], 8>::new([0; WORDS]);
/// let (robot, dock) = (Cell::ORIGIN, Cell::new(Row(0), Col(2)));
///
/// search.start(Some(robot));
/// let progress = loop {
///     match search.resume(&FLOOR, &dock, 3)? {
///         Progress::Unfinished => { /* Serve the motors. */ }
///         progress => break progress,
///     }
/// };
/// assert_eq!(progress, Progress::Found(Distance::new(4)));
/// assert_eq!(search.directions().way(&FLOOR, robot), Some(Heading::South));
/// # Ok::<(), grelha_core::search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Resumable<S, const N: usize> {
    directions: Directions<S>,
    queue: Queue<Visit, N>,
    state: State,
}

/// What a slice of a [`Resumable`] search came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Progress {
    /// The budget ran out.
    Unfinished,
    /// The directions lead from the start to the nearest target, which is this far.
    Found(Distance),
    /// No route leads from the start to a target.
    NoRoute(NoRoute),
    /// A search with no start has given directions to every cell that can reach a target.
    Complete,
}

/// All of a search but its memory, so that one copy of the code serves every type of that.
#[derive(Clone, Debug)]
struct State {
    from: Option<Cell>,
    stage: Stage,
    front: Front<Label>,
    /// The size for which the labels were last laid out.
    size: Option<Size>,
    /// The squares of `SPAN` by `SPAN` cells that may have labels.
    dirty: Scan,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Starting,
    /// With the squares that are left.
    Clearing(Scan),
    /// With the cursor in the targets.
    Seeding(Cell),
    /// With the distance of the front.
    Spreading(u32),
    Over(Progress),
}

impl<S, const N: usize> Resumable<S, N> {
    /// A search over `storage`, whatever it holds, which needs [`Directions::words`]. It is
    /// started, with no cell to stop at.
    ///
    /// Any `N` gives the right answers. See [`Lean::new`](crate::search::Lean::new) on its speed.
    pub const fn new(storage: S) -> Self {
        Self {
            directions: Directions::new(storage),
            queue: Queue::new(),
            state: State {
                from: None,
                stage: Stage::Starting,
                front: Front::START,
                size: None,
                dirty: Scan::EMPTY,
            },
        }
    }

    /// Drops the search so far, and begins one that stops once it has a route from `from`, or
    /// with `None` from every cell. All the work is left to [`resume`](Self::resume).
    pub fn start(&mut self, from: Option<Cell>) {
        (self.state.from, self.state.stage) = (from, Stage::Starting);
        self.directions.size = None;
    }

    /// The directions so far. They spread from the targets, and each is final once it is there.
    pub const fn directions(&self) -> &Directions<S> {
        &self.directions
    }
}

impl<S: AsMut<[Word]>, const N: usize> Resumable<S, N> {
    /// Does at most `budget` steps. A step clears a square of 16 by 16 cells, takes one target, or
    /// looks at one cell. A search that is over gives its result again.
    ///
    /// Every slice of a search must be given the same terrain and targets. If they change,
    /// [`start`](Self::start) again: until then the answers may hold for neither.
    ///
    /// # Errors
    /// If a cell is outside the terrain, the storage is too small, or the size of the terrain is
    /// not that of a grid of targets or of the slices before.
    pub fn resume<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        targets: impl Into<Targets<'t>>,
        budget: u32,
    ) -> Result<Progress, SearchError> {
        let terrain = &terrain.into();
        let labels = Labels::over(terrain.size(), self.directions.storage.as_mut());
        let bfs = Bfs {
            terrain,
            marks: Tracked {
                labels: labels.ok_or(SearchError::NoRoom)?,
                dirty: self.state.dirty,
            },
            queue: self.queue.view(),
            front: self.state.front,
        };
        let progress = self.state.run(bfs, targets.into(), budget);
        self.directions.size = self.state.size.filter(|_| self.state.has_labels());
        progress
    }
}

type Labelling<'a, 'w> = Bfs<'a, Tracked<'w>>;

impl State {
    /// Whether the labels are those of this search.
    fn has_labels(&self) -> bool {
        !matches!(
            self.stage,
            Stage::Starting
                | Stage::Clearing(_)
                | Stage::Over(Progress::NoRoute(NoRoute::StartBlocked))
        )
    }

    #[inline(never)]
    fn run(
        &mut self,
        mut bfs: Labelling<'_, '_>,
        targets: Targets<'_>,
        mut budget: u32,
    ) -> Result<Progress, SearchError> {
        if let Targets::Grid(_) = targets {
            targets.check(bfs.terrain)?;
        }
        if let Stage::Starting = self.stage {
            self.stage = self.begin(&mut bfs)?;
        }
        if self.size != Some(bfs.terrain.size()) {
            return Err(SizeMismatch.into());
        }
        let progress = loop {
            self.stage = match self.stage {
                Stage::Over(progress) => break Ok(progress),
                Stage::Starting => break Ok(Progress::Unfinished),
                _ if budget == 0 => break Ok(Progress::Unfinished),
                Stage::Spreading(moves) => self.spread(&mut bfs, moves),
                Stage::Seeding(cursor) => match self.seed(&mut bfs, targets, cursor) {
                    Ok(stage) => stage,
                    Err(error) => break Err(error),
                },
                Stage::Clearing(squares) => Self::clear(&mut bfs, squares),
            };
            budget -= 1;
        };
        (self.front, self.dirty) = (bfs.front, bfs.marks.dirty);
        progress
    }

    fn begin(&mut self, bfs: &mut Labelling<'_, '_>) -> Result<Stage, SearchError> {
        let size = bfs.terrain.size();
        self.from.map(|from| size.index(from)).transpose()?;
        if self.size.replace(size) != Some(size) {
            let dirty = &mut bfs.marks.dirty;
            *dirty = Scan::EMPTY;
            dirty.include(0, 0);
            dirty.include((size.rows() - 1) / SPAN, (size.cols() - 1) / SPAN);
        }
        bfs.queue.clear();
        bfs.front = Front::START;
        Ok(match self.from {
            Some(from) if !bfs.terrain.is_passable(from) => no_route(NoRoute::StartBlocked),
            _ => Stage::Clearing(bfs.marks.dirty),
        })
    }

    fn clear(bfs: &mut Labelling<'_, '_>, mut squares: Scan) -> Stage {
        let Some((row, span)) = squares.next() else {
            bfs.marks.dirty = Scan::EMPTY;
            return Stage::Seeding(Cell::ORIGIN);
        };
        bfs.marks.labels.clear(row * SPAN, span, SPAN);
        Stage::Clearing(squares)
    }

    fn seed(
        &self,
        bfs: &mut Labelling<'_, '_>,
        targets: Targets<'_>,
        mut cursor: Cell,
    ) -> Result<Stage, SearchError> {
        let Some(found) = targets.next(&mut cursor) else {
            return Ok(self.advance(bfs, 0, NoRoute::TargetsBlocked));
        };
        if let Some(cell) = found {
            bfs.terrain.size().index(cell)?;
            bfs.seed(cell);
        }
        Ok(Stage::Seeding(cursor))
    }

    #[inline(always)]
    fn spread(&self, bfs: &mut Labelling<'_, '_>, moves: u32) -> Stage {
        match bfs.step() {
            Step::Cell(cell) => bfs.expand(cell),
            Step::Idle => {}
            Step::End => return self.advance(bfs, moves + 1, NoRoute::Disconnected),
        }
        Stage::Spreading(moves)
    }

    /// Moves on to the front at `moves`. If it has no cell, the start has no route for `reason`.
    fn advance(&self, bfs: &mut Labelling<'_, '_>, moves: u32, reason: NoRoute) -> Stage {
        match (bfs.advance(), self.from) {
            (_, Some(from)) if bfs.marks.labels.get(from).is_some() => {
                Stage::Over(Progress::Found(Distance::new(moves)))
            }
            (true, _) => Stage::Spreading(moves),
            (false, Some(_)) => no_route(reason),
            (false, None) => Stage::Over(Progress::Complete),
        }
    }
}

fn no_route(reason: NoRoute) -> Stage {
    Stage::Over(Progress::NoRoute(reason))
}
