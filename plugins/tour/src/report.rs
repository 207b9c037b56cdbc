//! A walk as text and as JSON.

use std::fmt;
use std::io::Write;

use grelha_core::tour::{Answer, Minus, Position, Request};
use grelha_plugin::{Error, Output, Result};
use serde::Serialize;

/// A position as a positions file has it.
pub(crate) fn written(Position { cell, minus }: Position) -> impl fmt::Display {
    let [row, col] = match minus {
        None => ["", ""],
        Some(Minus::Row) => ["-", ""],
        Some(Minus::Col) => ["", "-"],
        Some(Minus::Both) => ["-", "-"],
    };
    fmt::from_fn(move |f| write!(f, "{row}{} {col}{}", cell.row.0, cell.col.0))
}

/// The first line of the output.
pub(crate) fn headline(length: u64, bound: u64) -> String {
    if bound < length {
        format!("{length} (at least {bound})")
    } else {
        length.to_string()
    }
}

/// An answer beside the positions that it is about.
pub(crate) struct Itinerary {
    pub(crate) positions: Vec<Position>,
    /// Indices into `positions`, each once, without the way back.
    pub(crate) order: Vec<usize>,
    pub(crate) length: u64,
    pub(crate) bound: u64,
}

impl Itinerary {
    /// Fails unless `answer` visits what `request` asks for: it may come from any solver.
    pub(crate) fn of(request: &Request<'_>, answer: &Answer<'_>) -> Result<Self> {
        // One stop more than there are positions is enough to show a repeat.
        let order = answer.order.iter().take(request.positions.len() + 1);
        let itinerary = Self {
            positions: request.positions.iter().collect(),
            order: order.map(|index| index as usize).collect(),
            length: answer.length,
            bound: answer.bound,
        };
        itinerary
            .fault()
            .map_or(Ok(itinerary), |fault| Err(Error::failed(fault)))
    }

    /// Why the order is not a walk that the problem allows, if it is not.
    pub(crate) fn fault(&self) -> Option<String> {
        let mut is_visited = vec![false; self.positions.len()];
        for &index in &self.order {
            let Some(is_visited) = is_visited.get_mut(index) else {
                return Some(format!(
                    "the walk visits index {index}, which is past the last position"
                ));
            };
            if std::mem::replace(is_visited, true) {
                return Some(format!(
                    "the walk lists `{}` twice",
                    written(self.positions[index])
                ));
            }
        }
        let visits = self.positions.iter().zip(is_visited);
        let (optional, essential): (Vec<_>, Vec<_>) =
            visits.partition(|(position, _)| position.is_optional());
        if let Some(&(&missed, _)) = essential.iter().find(|(_, is_visited)| !is_visited) {
            Some(format!("the walk misses `{}`", written(missed)))
        } else if optional.is_empty() || optional.iter().any(|&(_, is_visited)| is_visited) {
            None
        } else {
            Some("the walk visits none of the positions with a minus sign".into())
        }
    }

    /// The indices in visiting order, and the first again.
    pub(crate) fn round(&self) -> impl Iterator<Item = usize> + Clone {
        self.order.iter().chain(self.order.first()).copied()
    }

    pub(crate) fn write_text(&self, out: &mut Output<'_>) -> Result<()> {
        writeln!(out, "{}", headline(self.length, self.bound))?;
        for index in self.round() {
            writeln!(out, "{}", written(self.positions[index]))?;
        }
        Ok(())
    }

    pub(crate) fn write_json(&self, out: &mut Output<'_>) -> Result<()> {
        let stop = |index: usize| {
            let position = self.positions[index];
            StopJson {
                index,
                row: position.cell.row.0,
                col: position.cell.col.0,
                essential: !position.is_optional(),
            }
        };
        out.json(&WalkJson {
            length: self.length,
            at_least: self.bound,
            proved: self.bound == self.length,
            walk: self.round().map(stop).collect(),
        })
    }
}

#[derive(Serialize)]
struct WalkJson {
    length: u64,
    at_least: u64,
    proved: bool,
    walk: Vec<StopJson>,
}

#[derive(Serialize)]
struct StopJson {
    index: usize,
    row: u32,
    col: u32,
    essential: bool,
}
