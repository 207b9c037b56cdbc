//! The most that a player with the map can score, and a walk that does it.
//!
//! Nothing is compulsory, so this is a tour in which each stop may be given up with its prize. A
//! stop near enough to one that is visited is surely worth its detour. Where that settles them
//! all, as it does in any small or rich cave, the best score is one [shortest tour](crate::tour).
//! The others are chosen by branch and bound.
//!
//! ```
//! use core::ops::ControlFlow;
//! use grelha_core::search::{Lean, Search};
//! use grelha_core::wire::Shelf;
//! use grelha_core::wumpus::{Aim, Cave, Listing, Survey, score::Plan};
//! use grelha_core::{Cell, Col, Heading, Queue, Row, Size};
//!
//! const SIZE: Size = Size::of::<1, 4>();
//! let cells = [0, 1].map(|col| Cell::new(Row(0), Col(col)));
//! let mut cave = Cave::walled(SIZE, [[0; SIZE.words()]; 3])?;
//! cave.set_open(cells[0], Heading::East, true)?;
//! cave.set_coin(cells[1], true)?;
//!
//! let (mut words, mut queue) = ([0; Lean::words(SIZE)], Queue::<_, 8>::new());
//! let mut search = Lean::new(&mut words, &mut queue);
//! let mut scratch = [0; Survey::words(SIZE)];
//! let survey = Survey::new(cave.view_mut(), Aim::OpenWays, Listing::Full, &mut search, &mut scratch)?;
//! let mut distances = [None; 4];
//! search.matrix(&survey.cave().maze(), &cells, &mut distances)?;
//!
//! let mut scratch = [0; Plan::words(SIZE, 2)];
//! let go_on = |_| ControlFlow::Continue(());
//! let plan = Plan::best(&survey, &distances, &mut scratch, go_on)?;
//! let mut bytes = [0; 8];
//! let score = plan.walk(&mut search, &mut [Heading::North; 4], Shelf::new(&mut bytes))?;
//! assert_eq!((score.points, score.bound), (1998, 1998));
//! assert!(score.walk.iter().eq([Heading::East, Heading::West]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choose;
mod hunt;
mod lineup;
#[cfg(test)]
mod tests;

use core::ops::ControlFlow;

use super::game::{COIN_POINTS, EXIT_POINTS};
use super::{Aim, CaveRef, ENTRANCE, Role, Score, Survey};
use crate::machine::room::{Room, words_for};
use crate::search::{Distance, Search};
use crate::tsp::{self, Distances, Stop, circuit};
use crate::wire::{Contradiction, ListWriter, Sink};
use crate::{Cell, Col, Heading, NoRoom, Row, Size, SolveError, Word};
use choose::Chooser;
use hunt::Hunt;
use lineup::Lineup;

/// The Wumpus's neighbours get stops of their own, even those that are mandatory too.
const EXTRA_STOPS: usize = 4;

/// The most positions that a cave may have for its score to be found.
pub const MAX_POSITIONS: usize = tsp::MAX_STOPS - EXTRA_STOPS;

const MISFIT: Contradiction = Contradiction("the distances are not those of the positions");

/// What is known of the best score: it is at least `points`, and at most `bound`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outlook {
    /// The best walk found scores this much or more.
    pub points: i64,
    /// No walk scores more than this.
    pub bound: i64,
}

/// Which positions to visit, and in what order.
#[derive(Debug)]
pub struct Plan<'w> {
    cave: CaveRef<'w>,
    aim: Aim,
    /// The row and column of each stop.
    cells: &'w [[u32; 2]],
    trip: &'w [Stop],
    bound: i64,
    /// Scratch for replaying the walk.
    trodden: &'w mut [Word],
}

impl<'w> Plan<'w> {
    /// The scratch words that a plan needs in a cave of `size` with that many positions.
    pub const fn words(size: Size, positions: usize) -> usize {
        let stops = tsp::capped(positions.saturating_add(EXTRA_STOPS));
        size.words()
            + words_for::<[u32; 2]>(stops)
            + words_for::<Stop>(stops)
            + words_for::<u32>(stops * stops)
            + Lineup::words(stops)
            + Chooser::words(stops)
            + circuit::words(stops)
    }

    /// Plans the best walk, given a survey with [`Listing::Full`](super::Listing::Full), and the
    /// [matrix](Search::matrix) of its positions.
    ///
    /// `watch` is called now and then with what is known. If it breaks, the search ends with its
    /// best plan. Otherwise the plan is proved the best.
    ///
    /// # Errors
    /// If `scratch` is shorter than [`Plan::words`], there are more than [`MAX_POSITIONS`], or the
    /// arguments disagree.
    pub fn best(
        survey: &'w Survey<'_>,
        distances: &[Option<Distance>],
        scratch: &'w mut [Word],
        watch: impl FnMut(Outlook) -> ControlFlow<()>,
    ) -> Result<Self, SolveError> {
        let (cave, positions) = (survey.cave(), survey.count());
        if survey.left_out().next().is_some() {
            return Err(Contradiction("a score needs the positions that were pruned").into());
        }
        let scratch = scratch.get_mut(..Self::words(cave.size(), positions));
        let mut room = Room::new(
            scratch
                .filter(|_| positions <= MAX_POSITIONS)
                .ok_or(NoRoom)?,
        );
        let trodden = room.take(cave.size().words())?;
        let (cells, hunt) = gather(survey, distances, &mut room)?;
        let mut lineup = Lineup::new(hunt, &mut room)?;
        let bound =
            Chooser::new(hunt, &mut room)?.run(&mut lineup, room, &mut tsp::latched(watch))?;
        Ok(Self {
            cave,
            aim: survey.aim(),
            cells,
            trip: lineup.into_best(),
            bound,
            trodden,
        })
    }

    /// Finds the moves from each position to the next, keeps them in `sink`, and scores them.
    ///
    /// `moves` is scratch for one leg: as many as the largest of the distances are enough.
    ///
    /// # Errors
    /// If `search`, `moves` or `sink` is too small, or the distances were not this cave's.
    pub fn walk<'a>(
        self,
        search: &mut impl Search,
        moves: &mut [Heading],
        sink: impl Sink<'a>,
    ) -> Result<Score<'a>, SolveError> {
        let mut walk = ListWriter::new(sink);
        let mut from = ENTRANCE;
        let mut stops = self.trip.iter().skip(1).chain(&[0]);
        let routed = stops.try_for_each(|&stop| {
            let [row, col] = self.cells[usize::from(stop)];
            let to = Cell::new(Row(row), Col(col));
            let route = search.route(&self.cave.maze, from, to, moves)?;
            from = to;
            let mut route = route.ok_or(MISFIT)?.iter();
            Ok::<_, SolveError>(route.try_for_each(|&heading| walk.push(heading))?)
        });
        let walk = walk.finish();
        let walk = routed.and(Ok(walk?))?;
        // A plan that was cut short may pass coins that it did not count on.
        let points = self.cave.play(self.aim, walk, self.trodden).ok();
        Ok(Score {
            points: points
                .filter(|&points| points <= self.bound)
                .ok_or(MISFIT)?,
            bound: self.bound,
            walk,
        })
    }
}

/// Numbers the stops as a [`Hunt`] wants them, and copies their cells and distances.
fn gather<'w>(
    survey: &Survey<'_>,
    distances: &[Option<Distance>],
    room: &mut Room<'w>,
) -> Result<(&'w [[u32; 2]], Hunt<'w>), SolveError> {
    let (cave, positions) = (survey.cave(), survey.count());
    if distances.len() != positions * positions {
        return Err(MISFIT.into());
    }
    let numbered = (0..).zip(survey.positions());
    let mandatory = (numbered.clone()).filter(|(_, position)| position.role == Role::Mandatory);
    let neighbours = numbered.filter(|(_, position)| {
        cave.neighbours(survey.aim())
            .any(|cell| cell == position.cell)
    });
    let first_neighbour = mandatory.clone().count();
    let stops = first_neighbour + neighbours.clone().count();

    let (rows, cells) = (room.take::<Stop>(stops)?, room.take(stops)?);
    for (stop, (row, position)) in mandatory.chain(neighbours).enumerate() {
        rows[stop] = row;
        cells[stop] = [position.cell.row.0, position.cell.col.0];
    }
    let entries = room.take(stops * stops)?;
    for (line, &from) in entries.chunks_exact_mut(stops).zip(&*rows) {
        for (entry, &to) in line.iter_mut().zip(&*rows) {
            let distance = distances[usize::from(from) * positions + usize::from(to)];
            *entry = distance.ok_or(MISFIT)?.moves();
        }
    }
    let hunt = Hunt {
        distances: Distances::close(stops, entries).map_err(|_| MISFIT)?,
        first_neighbour: first_neighbour as Stop,
        free_points: EXIT_POINTS + COIN_POINTS * i64::from(cave.coins.get(ENTRANCE)),
    };
    Ok((cells, hunt))
}
