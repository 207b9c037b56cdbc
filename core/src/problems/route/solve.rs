//! From a request to its answer, in the caller's memory.

use super::messages::UNEVEN;
use super::{Answer, Ground, Request, Scenario, Step, Task};
use crate::weighted::{Costs, Direction, JumpGrid, Map, RouteError, Rules, Search};
use crate::wire::{List, ListWriter, Message, Plane, Sink};
use crate::{Cell, NoRoom, SolveError, Word};

/// The memory that [`solve`] works in, beside the search's own. [`Needs`] gives the lengths.
#[derive(Debug)]
pub struct Scratch<'s> {
    /// For the map, and for a patch.
    pub words: &'s mut [Word],
    /// For the goals.
    pub cells: &'s mut [Cell],
    /// For the route.
    pub moves: &'s mut [Direction],
}

/// The length of each slice of a [`Scratch`] that is sure to be enough for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Needs {
    /// Of [`Scratch::words`].
    pub words: usize,
    /// Of [`Scratch::cells`].
    pub cells: usize,
    /// Of [`Scratch::moves`].
    pub moves: usize,
}

impl Needs {
    /// What `request` needs.
    pub fn of(request: &Request<'_>) -> Self {
        let size = request.ground.size();
        let words = match request.ground {
            Ground::Passable(_) => size.words() + JumpGrid::words(size),
            Ground::Costs { .. } => 0,
        };
        let (cells, moves) = match request.task {
            Task::Route { goals, .. } => (goals.len(), size.area()),
            Task::Scenario(_) => (0, 0),
        };
        Self {
            words,
            cells,
            moves,
        }
    }
}

/// Answers `request`.
///
/// # Errors
/// If `search`, `scratch` or `sink` is too small, a cost is too large to hold, or the request
/// contradicts itself.
pub fn solve<'a>(
    request: Request<'_>,
    search: &mut impl Search,
    scratch: Scratch<'_>,
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, SolveError> {
    request.check()?;
    let solver = Solver {
        rules: request.rules,
        search,
        cells: scratch.cells,
        moves: scratch.moves,
    };
    match request.ground {
        Ground::Passable(plane) => {
            let split = scratch.words.split_at_mut_checked(plane.size().words());
            let (unpacked, kept) = split.ok_or(NoRoom)?;
            let map = JumpGrid::new(&plane.unpack(&mut *unpacked)?, kept)?;
            solver.answer(request.task, map, sink, |map, corner, cells| {
                let patched = map.patch(corner, &cells.unpack(&mut *unpacked)?);
                Ok(patched.map_err(RouteError::from)?)
            })
        }
        Ground::Costs { size, costs } => {
            let map = Costs::new(size, costs).map_err(|_| UNEVEN)?;
            solver.answer(request.task, map, sink, |_, _, _| {
                Err(SolveError::Unsupported)
            })
        }
    }
}

struct Solver<'s, S> {
    rules: Rules,
    search: &'s mut S,
    cells: &'s mut [Cell],
    moves: &'s mut [Direction],
}

impl<S: Search> Solver<'_, S> {
    /// `lay` changes the map from a corner on.
    fn answer<'a, M: Map>(
        self,
        task: Task<'_>,
        map: M,
        sink: impl Sink<'a>,
        lay: impl FnMut(&mut M, Cell, Plane<'_>) -> Result<(), SolveError>,
    ) -> Result<Answer<'a>, SolveError> {
        match task {
            Task::Route { from, goals } => self.route(&map, from, goals, sink),
            Task::Scenario(scenario) => self.scenario(scenario, map, sink, lay),
        }
    }

    fn route<'a>(
        self,
        map: &impl Map,
        from: Cell,
        goals: List<'_, Cell>,
        sink: impl Sink<'a>,
    ) -> Result<Answer<'a>, SolveError> {
        let cells = self.cells.get_mut(..goals.len()).ok_or(NoRoom)?;
        for (cell, goal) in cells.iter_mut().zip(goals) {
            *cell = goal;
        }
        let route = (self.search).nearest(map, self.rules, from, cells, self.moves)?;
        let moves = route.map(|route| List::pack(route.moves.iter().copied(), sink));
        Ok(Answer::Route(moves.transpose()?))
    }

    fn scenario<'a, M: Map>(
        self,
        scenario: Scenario<'_>,
        mut map: M,
        sink: impl Sink<'a>,
        mut lay: impl FnMut(&mut M, Cell, Plane<'_>) -> Result<(), SolveError>,
    ) -> Result<Answer<'a>, SolveError> {
        let mut costs = ListWriter::new(sink);
        for step in scenario.steps {
            match step {
                Step::Query([from, to]) => {
                    costs.push(self.search.cost(&map, self.rules, from, to)?)?;
                }
                Step::Patch(patch) => lay(&mut map, patch.corner, scenario.cells(patch)?)?,
            }
        }
        Ok(Answer::Costs(costs.finish()?))
    }
}
