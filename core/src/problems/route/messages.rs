//! What a route solver is asked, and what it replies.

use serde::{Deserialize, Serialize, Serializer};

use super::Report;
use crate::weighted::{Cost, CostFn, Direction, Map, Rules};
use crate::wire::{Contradiction, Item, List, Message, Plane, Problem};
use crate::{Cell, PixelOrder, Size};

/// The `route` problem.
#[derive(Clone, Copy, Debug)]
pub struct Routes;

impl Problem for Routes {
    const NAME: &'static str = "route";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer<'a>;
}

/// A map, and what to find on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request<'a> {
    /// Where one may go, and at what cost.
    #[serde(borrow)]
    pub ground: Ground<'a>,
    /// Which moves there are.
    pub rules: Rules,
    /// What to find.
    #[serde(borrow)]
    pub task: Task<'a>,
    /// How the answer is told. A solver needs none of it.
    #[serde(borrow)]
    pub report: Report<'a>,
}

/// A map, as it travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ground<'a> {
    /// The cells that cost 1. The rest are blocked.
    Passable(#[serde(borrow)] Plane<'a>),
    /// A cost for each cell.
    Costs {
        /// The map's rows and columns.
        size: Size,
        /// Row after row, with 0 for a blocked cell.
        #[serde(serialize_with = "in_one_piece")]
        costs: &'a [u8],
    },
}

/// What a [`Request`] asks for. Every cell that it names is inside the map, but may be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Task<'a> {
    /// An [`Answer::Route`].
    Route {
        /// Where it starts.
        from: Cell,
        /// The cells at which it may end: at least one.
        #[serde(borrow)]
        goals: List<'a, Cell>,
    },
    /// The [`Answer::Costs`] of its queries.
    Scenario(#[serde(borrow)] Scenario<'a>),
}

/// Queries on a map that may change between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scenario<'a> {
    /// What happens, in order.
    #[serde(borrow)]
    pub steps: List<'a, Step>,
    /// The cells of the patches, each laid out as a [`Plane`]'s bytes are.
    #[serde(serialize_with = "in_one_piece")]
    pub patches: &'a [u8],
}

/// One event of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// Asks for the cost from the first cell to the second, on the map as it then is.
    Query([Cell; 2]),
    /// Changes the map, which must be a [`Ground::Passable`].
    Patch(Patch),
}

/// New cells for a rectangle inside the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Patch {
    /// Its top left cell.
    pub corner: Cell,
    /// Its rows and columns.
    pub size: Size,
    /// Where its cells start in [`Scenario::patches`].
    pub offset: u32,
}

/// The reply to a [`Request`], of the kind that its [`Task`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Answer<'a> {
    /// The moves of any cheapest route to any goal, or `None` if none can be reached.
    Route(#[serde(borrow)] Option<List<'a, Direction>>),
    /// The least cost of each query, or `None` where there is no route.
    Costs(#[serde(borrow)] List<'a, Option<Cost>>),
}

impl Item for Step {}
impl Item for Direction {}
impl Item for Cost {}

/// Serde would take a bare slice a byte at a time.
fn in_one_piece<S: Serializer>(bytes: &&[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

impl Ground<'_> {
    /// Its rows and columns.
    pub const fn size(&self) -> Size {
        match self {
            Self::Passable(plane) => plane.size(),
            Self::Costs { size, .. } => *size,
        }
    }

    /// What it costs to enter `cell`: 0 if it is blocked or outside.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        match self {
            Self::Passable(plane) => plane.get(cell).into(),
            Self::Costs { size, costs } => {
                let cost = size.index(cell).ok().and_then(|index| costs.get(index));
                cost.copied().unwrap_or(0)
            }
        }
    }

    /// The ground as it lies in the message, for a search or for [`Rules::step`].
    pub fn map(self) -> impl Map {
        CostFn::new(self.size(), move |cell| self.cost(cell))
    }
}

impl Step {
    /// Its ends, if it is a query.
    pub(super) const fn query(self) -> Option<[Cell; 2]> {
        match self {
            Self::Query(ends) => Some(ends),
            Self::Patch(_) => None,
        }
    }
}

impl<'a> Scenario<'a> {
    /// The start and the goal of each query.
    pub fn queries(&self) -> impl Iterator<Item = [Cell; 2]> + Clone + use<'a> {
        self.steps.iter().filter_map(Step::query)
    }

    /// Which cells of `patch` are passable.
    ///
    /// # Errors
    /// If the scenario does not hold them. A request that passed its check does.
    pub fn cells(&self, patch: Patch) -> Result<Plane<'a>, Contradiction> {
        let len = PixelOrder::RowsLowBitFirst.bytes(patch.size);
        let rest = self.patches.get(patch.offset as usize..);
        let bytes = rest.and_then(|rest| rest.get(..len));
        let bytes = bytes.ok_or(Contradiction("a patch's cells are missing"))?;
        Plane::new(patch.size, bytes)
    }

    fn check(&self, ground: &Ground<'_>) -> Result<(), Contradiction> {
        let size = ground.size();
        let fits = |start: u32, len, side| start.checked_add(len).is_some_and(|end| end <= side);
        self.steps.iter().try_for_each(|step| match (step, ground) {
            (Step::Query(ends), _) => all_inside(ends, size),
            (Step::Patch(_), Ground::Costs { .. }) => {
                Err(Contradiction("a map with costs is patched"))
            }
            (Step::Patch(patch), Ground::Passable(_))
                if fits(patch.corner.row.0, patch.size.rows(), size.rows())
                    && fits(patch.corner.col.0, patch.size.cols(), size.cols()) =>
            {
                self.cells(patch).map(drop)
            }
            (Step::Patch(_), _) => Err(Contradiction("a patch sticks out of the map")),
        })
    }
}

pub(super) const UNEVEN: Contradiction = Contradiction("there is not one cost for each cell");

fn all_inside(ends: impl IntoIterator<Item = Cell>, size: Size) -> Result<(), Contradiction> {
    let are_inside = ends.into_iter().all(|end| size.contains(end));
    (are_inside.then_some(())).ok_or(Contradiction("an end is outside the map"))
}

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let size = self.ground.size();
        let has_costs = match self.ground {
            Ground::Costs { costs, .. } if costs.len() != size.area() => return Err(UNEVEN),
            ground => matches!(ground, Ground::Costs { .. }),
        };
        let queries = match self.task {
            Task::Route { goals, .. } if goals.is_empty() => Err(Contradiction("there is no goal")),
            Task::Route { from, goals } => all_inside(goals.iter().chain([from]), size).map(|()| 0),
            Task::Scenario(scenario) => {
                (scenario.check(&self.ground)).map(|()| scenario.queries().count())
            }
        }?;
        if self.report.waypoints && (has_costs || self.rules != Rules::OCTILE) {
            return Err(Contradiction(
                "waypoints need octile moves, strict corners and no costs",
            ));
        }
        self.report.check(size, queries)
    }
}

/// An answer can be wrong for its request, but has no two fields that could disagree.
impl<'a> Message<'a> for Answer<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        Ok(())
    }
}
