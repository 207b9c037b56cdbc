//! An answer as text and as JSON.

use std::io::Write;

use grelha_core::mouse::{self, Request};
use grelha_core::{Cell, Heading};
use grelha_plugin::{Output, Result};
use serde::Serialize;

use crate::solved::Solved;

pub(crate) const UNREACHABLE: &str = "unreachable";
pub(crate) const EXPLORED: &str = "explored";

pub(crate) fn text(solved: &Solved, out: &mut Output<'_>) -> Result<()> {
    match &solved.run {
        Some(run) => writeln!(out, "{}\n{}\n{}", run.time, letters(&run.moves), run.legs())?,
        None => writeln!(out, "{UNREACHABLE}")?,
    }
    if let Some(exploration) = &solved.exploration {
        let (moves, cells) = (exploration.moves.len(), exploration.visited.count());
        writeln!(out, "{EXPLORED} {moves} {cells}")?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Json {
    rows: u32,
    cols: u32,
    from: Cell,
    to: Option<Cell>,
    time: Option<u64>,
    moves: Option<usize>,
    route: Option<String>,
    legs: Option<Vec<Leg>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explored: Option<Explored>,
}

#[derive(Serialize)]
struct Leg {
    heading: &'static str,
    steps: u32,
}

#[derive(Serialize)]
struct Explored {
    moves: usize,
    cells: usize,
    route: String,
}

pub(crate) fn json(request: &Request<'_>, solved: &Solved, out: &mut Output<'_>) -> Result<()> {
    let run = solved.run.as_ref();
    let leg = |leg: mouse::Leg| Leg {
        heading: leg.direction.letters(),
        steps: leg.steps,
    };
    out.json(&Json {
        rows: request.size().rows(),
        cols: request.size().cols(),
        from: request.start,
        to: run.map(|run| run.goal),
        time: run.map(|run| run.time),
        moves: run.map(|run| run.moves.len()),
        route: run.map(|run| letters(&run.moves)),
        legs: run.map(|run| mouse::legs(run.moves.iter().copied()).map(leg).collect()),
        explored: solved.exploration.as_ref().map(|exploration| Explored {
            moves: exploration.moves.len(),
            cells: exploration.visited.count(),
            route: letters(&exploration.moves),
        }),
    })
}

fn letters(moves: &[Heading]) -> String {
    moves.iter().map(|way| way.letter()).collect()
}
