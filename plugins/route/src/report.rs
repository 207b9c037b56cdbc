//! An answer as text and as JSON.

use std::io::Write;

use grelha_core::Cell;
use grelha_core::route::Request;
use grelha_core::weighted::Cost;
use grelha_plugin::{Job, Output, Result};
use serde::Serialize;

use crate::solved::{self, Row, Solved, Walk, collected};
use crate::units::{Decimal, Units};

pub(crate) const UNREACHABLE: &str = "unreachable";

pub(crate) fn text(
    request: &Request<'_>,
    solved: &Solved<'_>,
    out: &mut Output<'_>,
    job: &Job,
) -> Result<()> {
    let units = Units::of(request);
    let mut cost_line = |cost: Option<Cost>| match cost {
        Some(cost) => writeln!(out, "{}", units.cost(cost)),
        None => writeln!(out, "{UNREACHABLE}"),
    };
    match solved {
        Solved::Scenario { rows, .. } => {
            warn_of_disagreement(rows, job);
            rows.iter().try_for_each(|row| cost_line(row.cost))?;
        }
        Solved::Route { walk: None, .. } => cost_line(None)?,
        Solved::Route {
            walk: Some(walk), ..
        } if request.report.waypoints => {
            let corners = walk.waypoints(request)?;
            writeln!(out, "{}", units.length(solved::length(&corners)))?;
            for corner in corners {
                writeln!(out, "{}", units.place(corner))?;
            }
        }
        Solved::Route {
            walk: Some(walk), ..
        } => {
            cost_line(Some(walk.cost))?;
            for (index, way) in walk.moves.iter().enumerate() {
                out.text(if index == 0 { "" } else { " " })?;
                out.text(way.letters())?;
            }
            out.byte(b'\n')?;
        }
    }
    Ok(())
}

fn warn_of_disagreement(rows: &[Row], job: &Job) {
    let mut odd = (1u64..).zip(rows).filter_map(|(number, row)| {
        let published = row.published?;
        let agrees = match (row.cost, published.length) {
            // The slack takes up the error of writing both in binary.
            (Some(cost), Some(length)) => {
                (f64::from(cost) - length).abs() <= published.tolerance * (1.0 + 1e-9)
            }
            (cost, length) => cost.is_none() && length.is_none(),
        };
        (!agrees).then_some((number, row.cost, published.length))
    });
    let Some((number, cost, length)) = odd.next() else {
        return;
    };
    let cost = cost.map_or(UNREACHABLE.into(), |cost| cost.to_string());
    let length = length.map_or(UNREACHABLE.into(), |length| length.to_string());
    job.warn(format_args!(
        "the published length disagrees in {} of {} rows, first in row {number}: it is {cost} \
         here, and {length} there",
        1 + odd.count(),
        rows.len()
    ));
}

#[derive(Serialize)]
struct Json {
    rows: u32,
    cols: u32,
    unit: &'static str,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize)]
struct Place {
    #[serde(flatten)]
    cell: Cell,
    #[serde(flatten)]
    centre: Option<Point>,
}

#[derive(Serialize)]
struct Point {
    x: Decimal,
    y: Decimal,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Moves {
        from: Place,
        to: Option<Place>,
        cost: Option<Decimal>,
        route: Option<Vec<&'static str>>,
    },
    Waypoints {
        from: Place,
        to: Option<Place>,
        length: Option<Decimal>,
        waypoints: Option<Vec<Place>>,
    },
    Scenario {
        costs: Vec<Option<Decimal>>,
    },
}

pub(crate) fn json(
    request: &Request<'_>,
    solved: &Solved<'_>,
    out: &mut Output<'_>,
    job: &Job,
) -> Result<()> {
    let units = Units::of(request);
    let answer = match solved {
        Solved::Scenario { rows, .. } => {
            warn_of_disagreement(rows, job);
            let costs = collected(rows.iter().map(|row| Some(units.cost(row.cost?))))?;
            Answer::Scenario { costs }
        }
        Solved::Route { ends, walk } => route(request, ends.from, walk.as_ref())?,
    };
    out.json(&Json {
        rows: units.size.rows(),
        cols: units.size.cols(),
        unit: units.frame.map_or("cell", |_| "metre"),
        answer,
    })
}

fn route(request: &Request<'_>, from: Cell, walk: Option<&Walk>) -> Result<Answer> {
    let units = Units::of(request);
    let place = |cell| Place {
        cell,
        centre: units.centre(cell).map(|[x, y]| Point { x, y }),
    };
    let (from, to) = (place(from), walk.map(|walk| place(walk.to)));
    if !request.report.waypoints {
        let letters = |walk: &Walk| collected(walk.moves.iter().map(|way| way.letters()));
        return Ok(Answer::Moves {
            from,
            to,
            cost: walk.map(|walk| units.cost(walk.cost)),
            route: walk.map(letters).transpose()?,
        });
    }
    let corners = walk.map(|walk| walk.waypoints(request)).transpose()?;
    Ok(Answer::Waypoints {
        from,
        to,
        length: (corners.as_deref()).map(|corners| units.length(solved::length(corners))),
        waypoints: (corners.map(|corners| collected(corners.into_iter().map(place))))
            .transpose()?,
    })
}
