//! An answer that has been held against its request: what the writers and the judge work from.

use grelha_core::Cell;
use grelha_core::route::{Answer, Published, Request, Scenario, Task};
use grelha_core::weighted::{self, Cost, Direction};
use grelha_core::wire::List;
use grelha_plugin::{Error, Result, filled, reserved};

use crate::units::Units;

/// An answer that fits its request, though it may not be the cheapest.
#[derive(Debug)]
pub(crate) enum Solved<'a> {
    Route {
        ends: Ends<'a>,
        walk: Option<Walk>,
    },
    Scenario {
        scenario: Scenario<'a>,
        /// In the order of the file.
        rows: Vec<Row>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends<'a> {
    pub(crate) from: Cell,
    pub(crate) goals: List<'a, Cell>,
}

/// Moves that the rules allow, from the start to a goal.
#[derive(Debug)]
pub(crate) struct Walk {
    pub(crate) from: Cell,
    pub(crate) moves: Vec<Direction>,
    pub(crate) to: Cell,
    pub(crate) cost: Cost,
}

/// A line of a scenario's output.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// The index of its query in the request.
    pub(crate) query: usize,
    pub(crate) ends: [Cell; 2],
    pub(crate) cost: Option<Cost>,
    pub(crate) published: Option<Published>,
}

impl<'a> Solved<'a> {
    pub(crate) fn new(request: &Request<'a>, answer: &Answer<'_>) -> Result<Self> {
        match (request.task, *answer) {
            (Task::Route { from, goals }, Answer::Route(moves)) => {
                let ends = Ends { from, goals };
                let walk = |moves: List<'_, _>| ends.walk(request, collected(moves.iter())?);
                let walk = moves.map(walk).transpose()?;
                Ok(Self::Route { ends, walk })
            }
            (Task::Scenario(scenario), Answer::Costs(costs)) => {
                let rows = rows(request, scenario, costs)?;
                Ok(Self::Scenario { scenario, rows })
            }
            _ => Err(Error::failed("the answer is to another kind of task")),
        }
    }
}

impl Ends<'_> {
    /// Follows `moves` from the start. It is an error if they are no route to a goal.
    pub(crate) fn walk(self, request: &Request<'_>, moves: Vec<Direction>) -> Result<Walk> {
        let (map, units) = (request.ground.map(), Units::of(request));
        if request.ground.cost(self.from) == 0 {
            return Err(Error::failed("it gives a route, but the start is blocked"));
        }
        let (mut to, mut cost) = (self.from, Cost::ZERO);
        for (number, &way) in (1u64..).zip(&moves) {
            let (next, paid) = request.rules.step(&map, to, way).ok_or_else(|| {
                let here = units.place(to);
                Error::failed(format_args!(
                    "move {number}, {way} from {here}, is not allowed"
                ))
            })?;
            (to, cost) = (next, cost.plus(paid).map_err(Error::failed)?);
        }
        self.check_goal(to, units)?;
        Ok(Walk {
            from: self.from,
            moves,
            to,
            cost,
        })
    }

    pub(crate) fn check_goal(self, end: Cell, units: Units) -> Result<()> {
        if self.goals.iter().any(|goal| goal == end) {
            return Ok(());
        }
        let end = units.place(end);
        Err(Error::failed(format_args!(
            "it ends at {end}, which is not a goal"
        )))
    }
}

impl Walk {
    /// The corners of the walk once it is pulled straight.
    pub(crate) fn waypoints(&self, request: &Request<'_>) -> Result<Vec<Cell>> {
        let mut corners = filled(self.moves.len() + 1, self.from)?;
        let found =
            weighted::waypoints(&request.ground.map(), self.from, &self.moves, &mut corners);
        let count = found.map_err(Error::failed)?.len();
        corners.truncate(count);
        Ok(corners)
    }
}

/// The length, in cells, of the line through `corners`.
pub(crate) fn length(corners: &[Cell]) -> f64 {
    let leg = |[from, to]: &[Cell; 2]| {
        let sides = [from.row.0.abs_diff(to.row.0), from.col.0.abs_diff(to.col.0)];
        let [rows, cols] = sides.map(f64::from);
        // A root is rounded alike on every platform, which `hypot` is not.
        (rows * rows + cols * cols).sqrt()
    };
    corners.array_windows().map(leg).sum()
}

fn rows(
    request: &Request<'_>,
    scenario: Scenario<'_>,
    costs: List<'_, Option<Cost>>,
) -> Result<Vec<Row>> {
    let (given, asked) = (costs.len(), scenario.queries().count());
    if given != asked {
        return Err(Error::failed(format_args!(
            "the answer has {given} costs for {asked} queries"
        )));
    }
    let mut published = request.report.published.iter();
    let mut rows = reserved(asked)?;
    let answered = scenario.queries().zip(costs).enumerate();
    rows.extend(answered.map(|(query, (ends, cost))| Row {
        query,
        ends,
        cost,
        published: published.next(),
    }));
    if request.report.order.is_empty() {
        return Ok(rows);
    }
    collected(
        request
            .report
            .order
            .iter()
            .map(|query| rows[query as usize]),
    )
}

pub(crate) fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = reserved(items.len())?;
    all.extend(items);
    Ok(all)
}
