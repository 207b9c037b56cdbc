//! What a tour solver is asked, what it replies, and the way from one to the other.

use core::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::machine::room::{Room, words_for};
use crate::tsp::{Distances, Estimate, MAX_DISTANCE, MAX_STOPS, capped, shortest, shortest_words};
use crate::wire::{Contradiction, Item, List, Message, Problem, Sink};
use crate::{Cell, NoRoom, SolveError, Word};

/// The `tour` problem.
#[derive(Clone, Copy, Debug)]
pub struct Tour;

impl Problem for Tour {
    const NAME: &'static str = "tour";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer<'a>;
}

/// A place that a tour may call at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// Where it is. This only names it: the distances are given apart.
    pub cell: Cell,
    /// Where its minus sign is written, if it has one.
    pub minus: Option<Minus>,
}

impl Item for Position {}

impl Position {
    /// Whether it is one of those of which any one will do, as a minus sign says.
    pub const fn is_optional(self) -> bool {
        self.minus.is_some()
    }
}

/// Which coordinate of an optional position carries the minus sign. They all mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Minus {
    /// `-3 2`.
    Row,
    /// `3 -2`.
    Col,
    /// `-3 -2`.
    Both,
}

/// Positions to visit, and the distances between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request<'a> {
    /// From 1 to [`MAX_STOPS`] of them. The walk starts at the first.
    #[serde(borrow)]
    pub positions: List<'a, Position>,
    /// From the second position to the first, from the third to the first two, and so on. Each is
    /// at most [`MAX_DISTANCE`]. A way through other positions may be shorter, and then counts.
    #[serde(borrow)]
    pub distances: List<'a, u32>,
    /// The milliseconds after which the best walk so far will do.
    pub time_limit_ms: u64,
}

impl Request<'_> {
    /// Writes the whole table at the start of `entries`, and closes it under shortest paths.
    ///
    /// # Errors
    /// If there is not an entry for each ordered pair of positions, or the request contradicts
    /// itself.
    pub fn unpack<'w>(&self, entries: &'w mut [u32]) -> Result<Distances<'w>, SolveError> {
        self.check()?;
        let stops = self.positions.len();
        let entries = entries.get_mut(..stops * stops).ok_or(NoRoom)?;
        let mut distances = self.distances.iter();
        for row in 0..stops {
            for (col, distance) in (0..row).zip(&mut distances) {
                entries[row * stops + col] = distance;
                entries[col * stops + row] = distance;
            }
            entries[row * stops + row] = 0;
        }
        Ok(Distances::close_checked(stops, entries))
    }
}

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let stops = self.positions.len();
        let fault = if !(1..=MAX_STOPS).contains(&stops) {
            "there are no positions, or more than 2048"
        } else if self.distances.len() != stops * (stops - 1) / 2 {
            "there is not one distance for each pair of positions"
        } else if self.distances.iter().any(|moves| moves > MAX_DISTANCE) {
            "a distance is over 2^30"
        } else {
            return Ok(());
        };
        Err(Contradiction(fault))
    }
}

/// The best walk found, and how short a walk can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Answer<'a> {
    /// The length of the walk, each leg by the shortest way.
    pub length: u64,
    /// What no walk is shorter than. The walk is proved the shortest if this equals `length`.
    pub bound: u64,
    /// The positions visited, each once, by their places in the request. It starts with 0, and the
    /// way back there is implied.
    #[serde(borrow)]
    pub order: List<'a, u32>,
}

impl<'a> Message<'a> for Answer<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let fault = if self.order.iter().next() != Some(0) {
            "the walk does not start at the first position"
        } else if self.length < self.bound {
            "the length is below its own bound"
        } else {
            return Ok(());
        };
        Err(Contradiction(fault))
    }
}

/// The scratch words that [`solve`] needs for that many positions.
pub const fn solve_words(positions: usize) -> usize {
    let stops = capped(positions);
    words_for::<u32>(stops * stops) + words_for::<u8>(stops) + shortest_words(stops)
}

/// Answers `request` by [`shortest`]. The core has no clock, so the time limit is for `watch` to
/// keep.
///
/// # Errors
/// If `scratch` is shorter than [`solve_words`], `sink` is too small, or the request contradicts
/// itself.
pub fn solve<'a>(
    request: Request<'_>,
    scratch: &mut [Word],
    sink: impl Sink<'a>,
    watch: impl FnMut(Estimate) -> ControlFlow<()>,
) -> Result<Answer<'a>, SolveError> {
    let stops = capped(request.positions.len());
    let mut room = Room::new(scratch);
    let distances = request.unpack(room.take(stops * stops)?)?;
    let optional = room.take::<u8>(stops)?;
    for (flag, position) in optional.iter_mut().zip(request.positions) {
        *flag = position.is_optional().into();
    }
    let walk = shortest(distances, |stop| optional[stop] != 0, room.rest(), watch)?;
    Ok(Answer {
        length: walk.estimate.length,
        bound: walk.estimate.bound,
        order: List::pack(walk.order.iter().map(|&stop| stop.into()), sink)?,
    })
}
