//! A matrix prepared once, whose rows can then be filled in any order.

use core::mem;

use super::lean::Lean;
use crate::grid::QueueView;
use crate::machine::room::Room;
use crate::search::error::output;
use crate::search::kernels::hadlock::matrix::Hadlock;
use crate::search::kernels::hierarchy::{Census, Hierarchy, phast};
use crate::search::kernels::planes::Planes;
use crate::search::kernels::planes::vicinity::vicinity;
use crate::search::policy::{Choice, roomy as policy};
use crate::search::{Distance, Matrix, Method, SearchError, Terrain, Visit};
use crate::{Cell, NoRoom, Word};

/// The work of [`Search::matrix`](crate::search::Search::matrix), ready to be shared between
/// threads. [`Roomy::plan_matrix`](crate::search::Roomy::plan_matrix) makes one.
///
/// ```
/// use grelha_core::search::{MatrixPlan, Roomy};
/// use grelha_core::{Cell, Col, Maze, Queue, Row, Size, Topology};
///
/// const SIZE: Size = Size::of::<20, 20>();
/// let maze = Maze::open(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2])?;
/// let cells: [Cell; 20] = core::array::from_fn(|at| Cell::new(Row(at as u32), Col(0)));
/// let (mut words, mut queue) = ([0; Roomy::words(SIZE)], Queue::<_, 64>::new());
/// let mut search = Roomy::new(&mut words, &mut queue);
///
/// let plan = search.plan_matrix(&maze, &cells)?;
/// let mut distances = [None; 20 * 20];
/// for (band, rows) in distances.chunks_mut(MatrixPlan::BAND * 20).enumerate() {
///     // Any thread may do this, with scratch of its own.
///     let mut scratch = [0; 1024];
///     plan.fill(band * MatrixPlan::BAND, rows, &mut scratch[..plan.words()])?;
/// }
/// let matrix = plan.finish(&mut distances)?;
/// assert_eq!(matrix.get(19, 2).map(|distance| distance.moves()), Some(17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct MatrixPlan<'a> {
    side: usize,
    prepared: Prepared<'a>,
}

#[derive(Debug)]
enum Prepared<'a> {
    Detours(Hadlock<'a>),
    Hierarchy(Hierarchy<'a>),
}

impl<'a> Prepared<'a> {
    /// Hadlock's sweeps if a trial shows them to cost less than a hierarchy, and else that.
    fn cheaper(
        choice: Choice,
        terrain: &Terrain<'_>,
        cells: &'a [Cell],
        budget: u64,
        room: &mut Room<'a>,
        queue: &mut QueueView<Visit>,
    ) -> Result<Self, Unplanned> {
        let within = match policy::vicinity(terrain, cells) {
            Some(allowed) => vicinity(terrain, cells, allowed, room, queue)?,
            None => None,
        };
        let (planes, census) = trimmed(terrain, (cells, within), budget, room, queue)?;
        let cost = policy::hierarchy_cost(terrain.size(), census, cells.len());
        let (ways, allowed) = (
            |row, word| planes.ways(row, word),
            (cost.min(budget), &policy::PRICES),
        );
        if choice.sweeps(census)
            && let Some(sweeps) = Hadlock::new(ways, terrain, cells, allowed, room)
        {
            return Ok(Self::Detours(sweeps));
        }
        hierarchy(&planes, terrain, cells, [cost, budget], room).map(Self::Hierarchy)
    }
}

/// Why no preparation was made.
pub(super) enum Unplanned {
    NoRoom,
    /// A hierarchy would cost this much, which is over the budget.
    Costs(u64),
    /// It went on for much longer than was expected.
    Overran,
}

impl From<NoRoom> for Unplanned {
    fn from(NoRoom: NoRoom) -> Self {
        Self::NoRoom
    }
}

impl<'a> MatrixPlan<'a> {
    /// Rows are filled fastest in multiples of this many.
    pub const BAND: usize = phast::LANES;

    /// A plan that is expected to cost within `budget`, and the part of the workspace that it leaves.
    pub(super) fn new(
        choice: Choice,
        lean: &'a mut Lean<'_>,
        terrain: &Terrain<'_>,
        cells: &'a [Cell],
        budget: u64,
    ) -> Result<(Self, &'a mut [Word]), Unplanned> {
        let mut room = Room::new(lean.words);
        let prepared = if choice.has(Method::Hierarchy) {
            Prepared::cheaper(choice, terrain, cells, budget, &mut room, lean.queue)?
        } else {
            // With nothing to choose, the room of the trimmed planes is saved.
            let (ways, allowed) = (
                |row, word| terrain.ways(row, word),
                (budget, &policy::PRICES),
            );
            Prepared::Detours(Hadlock::new(ways, terrain, cells, allowed, &mut room).ok_or(NoRoom)?)
        };
        lean.used = Some(match prepared {
            Prepared::Detours(_) => Method::Detours,
            Prepared::Hierarchy(_) => Method::Hierarchy,
        });
        Ok((
            Self {
                side: cells.len(),
                prepared,
            },
            room.rest(),
        ))
    }

    /// The words of scratch that [`fill`](Self::fill) needs.
    pub fn words(&self) -> usize {
        match &self.prepared {
            Prepared::Detours(detours) => detours.words(),
            Prepared::Hierarchy(hierarchy) => hierarchy.words(),
        }
    }

    /// What all the rows are expected to cost.
    pub(super) fn cost(&self) -> u64 {
        match &self.prepared {
            Prepared::Detours(detours) => detours.cost(),
            Prepared::Hierarchy(hierarchy) => hierarchy.steps(),
        }
    }

    /// An estimate of the most threads that the rows are worth sharing between: at least one.
    pub fn threads(&self) -> usize {
        (self.cost() / policy::THREAD_COST)
            .min(self.side.div_ceil(Self::BAND) as u64)
            .max(1) as usize
    }

    /// Works out as many rows from row `first` on as `rows` has whole room for.
    ///
    /// Only what is on or above the diagonal counts until [`finish`](Self::finish).
    ///
    /// # Errors
    /// If `scratch` is shorter than [`words`](Self::words).
    pub fn fill(
        &self,
        first: usize,
        rows: &mut [Option<Distance>],
        scratch: &mut [Word],
    ) -> Result<(), NoRoom> {
        self.fill_within(u64::MAX, first, rows, scratch).map(drop)
    }

    /// Likewise, but sweeps give up once they have cost over `budget`. Says whether it finished.
    pub(super) fn fill_within(
        &self,
        budget: u64,
        first: usize,
        rows: &mut [Option<Distance>],
        scratch: &mut [Word],
    ) -> Result<bool, NoRoom> {
        let count = (rows.len() / self.side.max(1)).min(self.side.saturating_sub(first));
        let (rows, room) = (&mut rows[..count * self.side], Room::new(scratch));
        match &self.prepared {
            _ if count == 0 => Ok(true),
            Prepared::Detours(detours) => detours.fill(first, rows, budget, room),
            Prepared::Hierarchy(hierarchy) => hierarchy.fill(first, rows, room).map(|()| true),
        }
    }

    /// Completes the matrix, once every row of `distances` has been filled.
    ///
    /// # Errors
    /// If `distances` is too short to hold them all.
    pub fn finish<'d>(
        &self,
        distances: &'d mut [Option<Distance>],
    ) -> Result<Matrix<'d>, SearchError> {
        let side = self.side;
        let distances = output(distances, side.saturating_mul(side))?;
        // A band of rows at a time, so that each cache line above the diagonal is read once.
        for band in (0..side).step_by(Self::BAND) {
            let end = side.min(band + Self::BAND);
            for col in 0..end {
                for row in band.max(col + 1)..end {
                    distances[row * side + col] = distances[col * side + row];
                }
            }
        }
        Ok(Matrix { side, distances })
    }
}

/// The ways that routes between `cells` may need, if those stay `within` a plane, as far as
/// a job with that `budget` can afford to find out.
pub(super) fn trimmed<'w>(
    terrain: &Terrain<'_>,
    (cells, within): (&[Cell], Option<&[Word]>),
    budget: u64,
    room: &mut Room<'w>,
    queue: &mut QueueView<Visit>,
) -> Result<(Planes<'w>, Census), NoRoom> {
    let pays = |sweep, took| policy::trimming_pays(terrain.size(), (sweep, took), budget);
    let mut planes = Planes::copy(terrain, within, room)?.trimmed(cells, pays, room)?;
    let mut census = Census::of(&planes);
    if within.is_none()
        && policy::flood_pays(census)
        && planes.confine(cells, room.lend(), queue).is_ok()
    {
        census = Census::of(&planes);
    }
    Ok((planes, census))
}

/// The hierarchy of `planes`, if its expected `cost` is within `budget`, and proves not far out.
pub(super) fn hierarchy<'w>(
    planes: &Planes<'_>,
    terrain: &Terrain<'_>,
    cells: &[Cell],
    [cost, budget]: [u64; 2],
    room: &mut Room<'w>,
) -> Result<Hierarchy<'w>, Unplanned> {
    if cost > budget {
        return Err(Unplanned::Costs(cost));
    }
    // The nodes that are left will go with at least as many edges as the last did.
    let (mut spent, mut last) = (0, [0; 2]);
    let proceed = |live: usize, edges| {
        let [before, last_edges] = mem::replace(&mut last, [live, edges]);
        spent += policy::contraction_cost(before.saturating_sub(live), last_edges);
        let least = spent.saturating_add(policy::contraction_cost(live, edges));
        match least <= policy::overrun(cost, budget) {
            true => Ok(()),
            false => Err(Unplanned::Overran),
        }
    };
    Hierarchy::new(planes, terrain, cells, proceed, room)
}
