//! An answer as text and as JSON.

use std::fmt::{self, Write};

use grelha_core::mazes::{Answer, Ground, Request, Task};
use grelha_core::wire::List;
use grelha_core::{Cell, Heading};
use grelha_plugin::{Error, Output, Result};
use serde::{Serialize, Serializer};

pub(crate) const UNREACHABLE: &str = "unreachable";

/// A task with an answer of its own kind and length, though not always a right one.
#[derive(Clone, Copy)]
pub(crate) enum Solved<'a> {
    Route(Route<'a>),
    Distances {
        pairs: List<'a, [Cell; 2]>,
        distances: List<'a, Option<u32>>,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Route<'a> {
    pub(crate) from: Cell,
    pub(crate) goals: List<'a, Cell>,
    pub(crate) moves: Option<List<'a, Heading>>,
}

impl<'a> Solved<'a> {
    pub(crate) fn new(request: &Request<'a>, answer: &Answer<'a>) -> Result<Self> {
        match (request.task, *answer) {
            (Task::Route { from, goals }, Answer::Route(moves)) => {
                Ok(Self::Route(Route { from, goals, moves }))
            }
            (Task::Distances(pairs), Answer::Distances(distances))
                if pairs.len() == distances.len() =>
            {
                Ok(Self::Distances { pairs, distances })
            }
            (Task::Distances(pairs), Answer::Distances(distances)) => {
                Err(Error::failed(format_args!(
                    "the answer has {} distances for {} pairs",
                    distances.len(),
                    pairs.len()
                )))
            }
            _ => Err(Error::failed("the answer is to another kind of task")),
        }
    }
}

pub(crate) fn text(solved: Solved<'_>, out: &mut Output<'_>) -> Result<()> {
    let mut line = |moves: Option<u32>| {
        match moves {
            Some(moves) => out.number(moves)?,
            None => out.text(UNREACHABLE)?,
        }
        out.byte(b'\n')
    };
    match solved {
        Solved::Distances { distances, .. } => distances.iter().try_for_each(line),
        Solved::Route(Route { moves: None, .. }) => line(None),
        Solved::Route(Route {
            moves: Some(moves), ..
        }) => {
            line(Some(moves.len() as u32))?;
            moves
                .iter()
                .try_for_each(|heading| out.byte(heading.letter() as u8))?;
            out.byte(b'\n')
        }
    }
}

#[derive(Serialize)]
struct RouteJson<'a> {
    rows: u32,
    cols: u32,
    from: Cell,
    to: Option<Cell>,
    moves: Option<usize>,
    route: Option<Letters<'a>>,
}

#[derive(Serialize)]
struct DistancesJson<'a> {
    rows: u32,
    cols: u32,
    #[serde(serialize_with = "as_array")]
    distances: List<'a, Option<u32>>,
}

pub(crate) fn json(ground: &Ground<'_>, solved: Solved<'_>, out: &mut Output<'_>) -> Result<()> {
    let (rows, cols) = (ground.size().rows(), ground.size().cols());
    match solved {
        Solved::Distances { distances, .. } => out.json(&DistancesJson {
            rows,
            cols,
            distances,
        }),
        Solved::Route(Route { from, moves, .. }) => {
            let end = |moves: List<'_, Heading>| {
                let end = moves
                    .iter()
                    .try_fold(from, |cell, heading| ground.step(cell, heading));
                end.ok_or_else(|| Error::failed("the answer's route runs into a wall"))
            };
            out.json(&RouteJson {
                rows,
                cols,
                from,
                to: moves.map(end).transpose()?,
                moves: moves.map(|moves| moves.len()),
                route: moves.map(Letters),
            })
        }
    }
}

fn as_array<S: Serializer>(list: &List<'_, Option<u32>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(*list)
}

/// Moves as one string, which is never held in memory.
struct Letters<'a>(List<'a, Heading>);

impl fmt::Display for Letters<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|heading| f.write_char(heading.letter()))
    }
}

impl Serialize for Letters<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a warning adds about the other cases of its kind.
pub(crate) fn likewise(others: usize) -> String {
    match others {
        0 => String::new(),
        others => format!(" (and likewise for {others} more)"),
    }
}
