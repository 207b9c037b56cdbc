//! Requests on a Moving AI map, where a route that starts on water stays on it.

use grelha_core::mazes::{Ground, Request, Task};
use grelha_core::wire::{List, Plane};
use grelha_core::{Cell, Grid, Heading, Topology, Word};
use grelha_movingai::{Map, Query};
use grelha_plugin::{Job, Result, zeroed};

use crate::report::likewise;

/// The cells that a route from `start` may use.
fn medium(map: &Map, start: Cell) -> &Grid<Vec<Word>> {
    let water = map.water.as_ref().filter(|water| water.get(start));
    water.unwrap_or(&map.land)
}

/// Which end rules out any route, and why.
fn obstacle(map: &Map, [from, to]: [Cell; 2]) -> Option<String> {
    let ends = [("start", from), ("goal", to)];
    let (end, cell) = ends
        .into_iter()
        .find(|&(_, cell)| !medium(map, from).get(cell))?;
    let why = if map.is_water(cell) {
        "water, which is blocked for a route that starts on land"
    } else if map.land.get(cell) {
        "land, which is blocked for a route that starts on water"
    } else {
        "a blocked cell"
    };
    Some(format!(
        "the {end} is on {why}, at {},{}",
        cell.row.0, cell.col.0
    ))
}

pub(super) fn route<'a>(map: &Map, from: Cell, to: Cell, job: &'a Job) -> Result<Request<'a>> {
    if let Some(why) = obstacle(map, [from, to]) {
        job.warn(why);
    }
    let goals = List::pack([to], job.sink())?;
    Ok(Request {
        ground: Ground::Passable(Plane::pack(medium(map, from).view(), job.sink())?),
        task: Task::Route { from, goals },
    })
}

pub(super) fn distances<'a>(map: &Map, queries: &[Query], job: &'a Job) -> Result<Request<'a>> {
    warn_of_blocked_rows(map, queries, job);
    let pairs = queries.iter().map(|query| query.ends);
    let Some([afloat, _]) = pairs.clone().find(|&[from, _]| map.is_water(from)) else {
        return Ok(Request {
            ground: Ground::Passable(Plane::pack(map.land.view(), job.sink())?),
            task: Task::Distances(List::pack(pairs, job.sink())?),
        });
    };
    // Among thin walls a blocked cell is a sealed room, which would have a route to itself.
    let parted = |[from, to]: [Cell; 2]| match from == to && !medium(map, from).get(from) {
        true => [from, afloat],
        false => [from, to],
    };
    Ok(Request {
        ground: Ground::Walls {
            west: open_ways(map, Heading::West, job)?,
            north: open_ways(map, Heading::North, job)?,
        },
        task: Task::Distances(List::pack(pairs.map(parted), job.sink())?),
    })
}

/// The cells from which one may go that way: from land to land, or from water to water.
fn open_ways<'a>(map: &Map, heading: Heading, job: &'a Job) -> Result<Plane<'a>> {
    let size = map.land.size();
    let is_open = |cell| {
        let next = size.neighbour(cell, heading, Topology::Bounded);
        let medium = medium(map, cell);
        medium.get(cell) && next.is_some_and(|next| medium.get(next))
    };
    let ways = Grid::from_fn(size, zeroed::<Word>(size.words())?, is_open)?;
    Ok(Plane::pack(ways.view(), job.sink())?)
}

/// A row that publishes no route means just that. Any other has not met the map that it expects.
fn warn_of_blocked_rows(map: &Map, queries: &[Query], job: &Job) {
    let expected = (1u64..)
        .zip(queries)
        .filter(|(_, query)| query.length.is_some());
    let mut blocked = expected.filter_map(|(row, query)| Some((row, obstacle(map, query.ends)?)));
    if let Some((row, why)) = blocked.next() {
        let more = likewise(blocked.count());
        job.warn(format_args!("in row {row} of the scenario, {why}{more}"));
    }
}
