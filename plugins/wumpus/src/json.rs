//! Answers as JSON, streamed: neither a matrix nor a walk is ever held whole.

use std::cell::RefCell;
use std::fmt::{self, Write};

use grelha_core::Cell;
use grelha_core::wumpus::{Chart, ENTRANCE, Kill, Position, Request, Role, Score};
use grelha_plugin::{Output, Result};
use serde::{Serialize, Serializer};

use crate::cave::unpack;

#[derive(Serialize)]
struct ChartJson<P, D, L> {
    positions: P,
    distances: D,
    reachable_coins: usize,
    kill: &'static str,
    left_out: L,
}

#[derive(Serialize)]
struct PositionJson {
    row: u32,
    col: u32,
    roles: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

#[derive(Serialize)]
struct ScoreJson<'a> {
    score: i64,
    at_most: i64,
    proved: bool,
    walk: fmt::Arguments<'a>,
}

/// An array of what an iterator gives.
struct Array<I>(RefCell<I>);

fn array<I: Iterator>(items: I) -> Array<I> {
    Array(RefCell::new(items))
}

impl<I: Iterator<Item: Serialize>> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

pub(crate) fn write_chart(
    request: &Request<'_>,
    chart: &Chart<'_>,
    out: &mut Output<'_>,
) -> Result<()> {
    let neighbours: Vec<Cell> = unpack(request)?.neighbours(request.aim).collect();
    let describe = |Position { cell, .. }, reason| {
        let roles = [
            (cell == ENTRANCE).then_some("entrance"),
            request.coins.get(cell).then_some("coin"),
            neighbours.contains(&cell).then_some("neighbour"),
        ];
        PositionJson {
            row: cell.row.0,
            col: cell.col.0,
            roles: roles.into_iter().flatten().collect(),
            reason,
        }
    };
    let left_out = chart.left_out.iter().map(|position| {
        let reason = match position.role {
            Role::Mandatory => "on_the_way",
            Role::Neighbour => "free_kill",
        };
        describe(position, Some(reason))
    });
    let count = chart.positions.len();
    let mut distances = chart.distances.iter();
    let rows = (0..count).map(|_| distances.by_ref().take(count).collect::<Vec<_>>());
    let reachable = chart.positions.iter().chain(chart.left_out);
    out.json(&ChartJson {
        positions: array(
            chart
                .positions
                .iter()
                .map(|position| describe(position, None)),
        ),
        distances: array(rows),
        reachable_coins: reachable
            .filter(|position| request.coins.get(position.cell))
            .count(),
        kill: kill_name(chart.kill),
        left_out: array(left_out),
    })
}

pub(crate) fn kill_name(kill: Kill) -> &'static str {
    match kill {
        Kill::Free => "free",
        Kill::Detour => "detour",
        Kill::Impossible => "impossible",
    }
}

pub(crate) fn write_score(score: &Score<'_>, out: &mut Output<'_>) -> Result<()> {
    let letters = fmt::from_fn(|f| {
        score
            .walk
            .iter()
            .try_for_each(|heading| f.write_char(heading.letter()))
    });
    out.json(&ScoreJson {
        score: score.points,
        at_most: score.bound,
        proved: score.points == score.bound,
        walk: format_args!("{letters}"),
    })
}
