//! From a request to its answer, in the caller's memory.

use super::{Answer, Chart, Request, Survey, Task, cuts};
use crate::machine::room::{Room, words_for};
use crate::search::{Distance, Search};
use crate::wire::{Contradiction, List, ListWriter, Message, Sink};
use crate::{NoRoom, Size, SolveError, Word};

/// The scratch words that [`solve`] needs for a cave of `size` with up to `positions` listed.
pub const fn solve_words(size: Size, positions: usize) -> usize {
    let measuring = words_for::<[u32; 2]>(positions);
    let pruning = cuts::words(size);
    let passing = if measuring > pruning {
        measuring
    } else {
        pruning
    };
    let kept = (3 * size.words()).saturating_add(Survey::kept_words(size));
    passing.saturating_add(kept)
}

/// Charts the cave of `request` in little memory: the matrix goes into `sink` a row at a time.
///
/// With room for a whole matrix, a [`Survey`], [`Search::matrix`] and [`Survey::chart`] give the
/// same chart faster. Scores are left out, so that a board links no code for tours.
///
/// # Errors
/// If the task is [`Task::Score`], `scratch` is shorter than [`solve_words`], or `search` or
/// `sink` is too small.
pub fn solve<'a>(
    request: Request<'_>,
    search: &mut impl Search,
    scratch: &mut [Word],
    mut sink: impl Sink<'a>,
) -> Result<Answer<'a>, SolveError> {
    let listing = match request.task {
        Task::Chart(listing) => listing,
        Task::Score { .. } => return Err(SolveError::Unsupported),
        Task::Picture => return Ok(Answer::Picture),
    };
    let mut room = Room::new(scratch);
    let mut plane = || room.take(request.size().words());
    let cave = request.unpack([plane()?, plane()?, plane()?])?;
    let survey = Survey::in_room(cave, request.aim, listing, search, &mut room)?;
    let mut distances = ListWriter::new(&mut sink);
    let measured = measure(&survey, search, room, |moves| distances.push(moves));
    let distances = distances.finish();
    measured?;
    Ok(Answer::Chart(survey.chart_with(distances?, sink)?))
}

/// Hands `emit` the matrix of the positions, by one wave from each that stops at the farthest.
fn measure(
    survey: &Survey<'_>,
    search: &mut impl Search,
    mut room: Room<'_>,
    mut emit: impl FnMut(u32) -> Result<(), NoRoom>,
) -> Result<(), SolveError> {
    let (cave, listed) = (survey.cave(), survey.listed());
    let key = |cell| cave.size().index(cell).unwrap_or(0) as u32;
    // Each position's key, in rising order, and its distance from the wave's source.
    let row = room.take::<[u32; 2]>(survey.count())?;
    for (entry, cell) in row.iter_mut().zip(listed.ones()) {
        *entry = [key(cell), 0];
    }
    for source in listed.ones() {
        let mut wave = search.wave(&cave.maze, &[source])?;
        let (mut moves, mut found) = (0, 0);
        while found < row.len() {
            let advanced = wave.advance(|cell| {
                if listed.get(cell) {
                    let place = row.partition_point(|&[at, _]| at < key(cell));
                    if let Some([_, distance]) = row.get_mut(place) {
                        *distance = moves;
                        found += 1;
                    }
                }
            });
            advanced.ok_or(Contradiction("a position cannot be reached"))?;
            moves += 1;
        }
        row.iter().try_for_each(|&[_, distance]| emit(distance))?;
    }
    Ok(())
}

impl Survey<'_> {
    /// The chart of this survey, kept in `sink`, given the matrix of its positions.
    ///
    /// # Errors
    /// If the sink is too small, or `distances` cannot be that matrix.
    pub fn chart<'a>(
        &self,
        distances: &[Option<Distance>],
        mut sink: impl Sink<'a>,
    ) -> Result<Chart<'a>, SolveError> {
        let moves = distances.iter().flatten().map(|distance| distance.moves());
        let chart = self.chart_with(List::pack(moves, &mut sink)?, sink)?;
        Answer::Chart(chart).check()?;
        Ok(chart)
    }

    fn chart_with<'a>(
        &self,
        distances: List<'a, u32>,
        mut sink: impl Sink<'a>,
    ) -> Result<Chart<'a>, NoRoom> {
        Ok(Chart {
            positions: List::pack(self.positions(), &mut sink)?,
            left_out: List::pack(self.left_out(), &mut sink)?,
            kill: self.kill(),
            distances,
        })
    }
}
