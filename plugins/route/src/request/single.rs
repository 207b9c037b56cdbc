//! The request for one route.

use grelha_core::Cell;
use grelha_core::route::{Report, Request, Task};
use grelha_core::weighted::{Corners, Rules};
use grelha_core::wire::{List, Plane};
use grelha_plugin::options::Pair;
use grelha_plugin::{Error, Job, Options, Purpose, Result};

use super::clearance::Clearance;
use crate::map::{self, Cells, Map};
use crate::options::{self, FROM, TO, WAYPOINTS};
use crate::units::Units;

pub(super) fn request<'a>(
    mut map: Map,
    options: &Options<'_>,
    job: &'a Job,
) -> Result<Request<'a>> {
    let units = map.units();
    let end = |option: &Pair, name| {
        let cell = option.get(options).map(|pair @ [a, b]| {
            let refuse = |why| Error::bad_input(format_args!("--{name} {a},{b} {why}"));
            units.cell(pair).map_err(refuse)
        });
        cell.transpose()
    };
    let from = end(&FROM, "from")?.or(map.start);
    let goals = end(&TO, "to")?.map_or_else(|| std::mem::take(&mut map.goals), |to| vec![to]);
    let (Some(from), false) = (from, goals.is_empty()) else {
        return Err(missing(from.is_some(), !goals.is_empty(), units));
    };
    let (mut rules, waypoints) = (options::rules(options), WAYPOINTS.get(options));
    if waypoints {
        check_waypoints(map.costs.take(), rules, job)?;
        rules = Rules::OCTILE;
    }

    let costs = map.costs.take();
    let water = map.water.as_ref().filter(|water| water.get(from));
    let passable = water.unwrap_or(&map.land);
    let clear = Clearance::of(options, units).within(passable)?;
    for (name, ends) in [("start", &[from][..]), ("goal", &goals)] {
        warn_of_blocked(name, ends, &map, passable, &clear, job);
    }
    let is_drawn = options.purpose() == Purpose::Picture && clear != *passable;
    let margin = is_drawn.then(|| margin(passable, &clear, job));
    Ok(Request {
        ground: map::ground(&clear, costs, job)?,
        rules,
        task: Task::Route {
            from,
            goals: List::pack(goals, job.sink())?,
        },
        report: Report {
            waypoints,
            frame: map.frame,
            margin: margin.transpose()?,
            ..Report::PLAIN
        },
    })
}

fn missing(has_start: bool, has_goal: bool, units: Units) -> Error {
    let (lack, options) = match (has_start, has_goal) {
        (false, false) => ("start or goal", "--from and --to"),
        (false, true) => ("start", "--from"),
        (true, _) => ("goal", "--to"),
    };
    let form = units.frame.map_or("ROW,COL", |_| "X,Y in metres");
    Error::bad_input(format_args!(
        "this map marks no {lack}: give {options}, as {form}"
    ))
}

/// A straight leg has no cost but its length, and touches no blocked cell.
fn check_waypoints(costs: Option<Vec<u8>>, rules: Rules, job: &Job) -> Result<()> {
    if rules.corners != Corners::Strict {
        return Err(Error::bad_input("--waypoints needs strict corners"));
    }
    let mut costs = costs.into_iter().flatten().filter(|&cost| cost > 0);
    if let Some(first) = costs.next()
        && let Some(other) = costs.find(|&cost| cost != first)
    {
        return Err(Error::bad_input(format_args!(
            "--waypoints needs a map whose costs are all equal, but this has {first} and {other}"
        )));
    }
    if rules != Rules::OCTILE {
        job.warn("--moves has no effect with --waypoints, whose legs go at any angle");
    }
    Ok(())
}

/// Says why the first of `ends` that is not `clear` is out of reach.
fn warn_of_blocked(
    name: &str,
    ends: &[Cell],
    map: &Map,
    passable: &Cells,
    clear: &Cells,
    job: &Job,
) {
    let mut blocked = ends.iter().filter(|&&end| !clear.get(end));
    let Some(&end) = blocked.next() else {
        return;
    };
    let holds = |cells: &Option<Cells>| cells.as_ref().is_some_and(|cells| cells.get(end));
    let why = if passable.get(end) {
        "within the clearance of a blocked cell"
    } else if holds(&map.water) {
        "on water, which is blocked for a route that starts elsewhere"
    } else if map.land.get(end) {
        "on land, which is blocked for a route that starts on water"
    } else if holds(&map.unknown) {
        "on an unknown cell, which is blocked without --unknown free"
    } else {
        "on a blocked cell"
    };
    let more = match blocked.count() {
        0 => String::new(),
        others => format!(" (and {others} more cannot be reached either)"),
    };
    let place = map.units().place(end);
    job.warn(format_args!("the {name} is {why}, at {place}{more}"));
}

fn margin<'a>(passable: &Cells, clear: &Cells, job: &'a Job) -> Result<Plane<'a>> {
    let mut margin = map::copy(Some(passable), passable.size())?;
    margin.and_not(clear).map_err(Error::failed)?;
    Ok(Plane::pack(margin.view(), job.sink())?)
}
