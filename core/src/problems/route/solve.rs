//! From a request to its answer, in the caller's memory.

use super::floor::Floor;
use super::messages::UNEVEN;
use super::{Answer, Ground, Request, Scenario, Step, Task};
use crate::weighted::{Costs, Direction, Route, Search};
use crate::wire::{List, ListWriter, Message, Sink};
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
    /// For an [index](crate::prepared) of the map, where a scenario's queries would pay for one.
    /// With too few words, or none, each is searched for.
    pub index: &'s mut [Word],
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
    /// Of [`Scratch::index`], for most maps. Few touch more than a part of it.
    pub index: usize,
}

impl Needs {
    /// What `request` needs.
    pub fn of(request: &Request<'_>) -> Self {
        let size = request.ground.size();
        let (words, index) = match request.ground {
            Ground::Passable(_) => (Floor::words(size, request.rules), Floor::index_words(size)),
            Ground::Costs { .. } => (0, 0),
        };
        let (cells, moves, index) = match request.task {
            Task::Route { goals, .. } => (goals.len(), size.area(), 0),
            Task::Scenario(_) => (0, 0, index),
        };
        Self {
            words,
            cells,
            moves,
            index,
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
    let Scratch {
        words,
        cells,
        moves,
        index,
    } = scratch;
    let rules = request.rules;
    match (request.ground, request.task) {
        (Ground::Passable(plane), Task::Scenario(scenario)) => {
            let floor = Floor::new(plane, rules, words)?;
            changing(scenario, floor, search, index, sink)
        }
        (Ground::Passable(plane), Task::Route { from, goals }) => {
            let (floor, goals) = (Floor::new(plane, rules, words)?, unpack(goals, cells)?);
            let route = match &floor.jumps {
                Some(jumps) => search.nearest(jumps, rules, from, goals, moves),
                None => search.nearest(&floor.cells, rules, from, goals, moves),
            };
            route_answer(route?, sink)
        }
        (Ground::Costs { size, costs }, task) => {
            let map = Costs::new(size, costs).map_err(|_| UNEVEN)?;
            match task {
                Task::Route { from, goals } => {
                    let goals = unpack(goals, cells)?;
                    route_answer(search.nearest(&map, rules, from, goals, moves)?, sink)
                }
                Task::Scenario(scenario) => {
                    let mut costs = ListWriter::new(sink);
                    for [from, to] in scenario.queries() {
                        costs.push(search.cost(&map, rules, from, to)?)?;
                    }
                    Ok(Answer::Costs(costs.finish()?))
                }
            }
        }
    }
}

fn unpack<'c>(goals: List<'_, Cell>, cells: &'c mut [Cell]) -> Result<&'c [Cell], NoRoom> {
    let cells = cells.get_mut(..goals.len()).ok_or(NoRoom)?;
    for (cell, goal) in cells.iter_mut().zip(goals) {
        *cell = goal;
    }
    Ok(cells)
}

fn route_answer<'a>(
    route: Option<Route<'_>>,
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, SolveError> {
    let moves = route.map(|route| List::pack(route.moves.iter().copied(), sink));
    Ok(Answer::Route(moves.transpose()?))
}

/// Answers each run of queries together, and lays the patches between them.
fn changing<'a>(
    scenario: Scenario<'_>,
    mut floor: Floor<'_>,
    search: &mut impl Search,
    index: &mut [Word],
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, SolveError> {
    let (mut steps, mut costs) = (scenario.steps.iter(), ListWriter::new(sink));
    loop {
        let run = steps.clone().map_while(Step::query);
        floor.answer(run, search, index, |cost| costs.push(cost))?;
        let Some(Step::Patch(patch)) = steps.find(|step| step.query().is_none()) else {
            return Ok(Answer::Costs(costs.finish()?));
        };
        floor.lay(patch.corner, scenario.cells(patch)?)?;
    }
}
