//! The two runs between which the truth lies, each planned again only when a wall could change it.

use super::chart::{Mark, Square};
use super::wave::{Sources, Wave, Ways};
use crate::problems::mouse::Times;
use crate::problems::mouse::index::headings;
use crate::problems::mouse::planner::{self, Cursor};
use crate::{Heading, NoRoom, Size, Word};

/// The run that an [`Explorer`](super::Explorer) is to find and prove.
#[derive(Debug)]
pub enum Aim<'a> {
    /// One with the fewest moves.
    Shortest,
    /// One with the least time.
    Fastest {
        /// How long steps and turns take.
        times: &'a Times,
        /// To plan in: [`fastest_words`](crate::mouse::fastest_words) of them.
        words: &'a mut [Word],
    },
}

impl Aim<'_> {
    /// A number of moves or ticks, as the caller is told it.
    #[inline(never)]
    pub(super) fn cost(&self, count: Word) -> u64 {
        match self {
            Self::Shortest => count as usize as u64,
            Self::Fastest { times, .. } => times.time(count),
        }
    }
}

pub(super) enum Standing {
    Proved,
    /// A better run than the best known may exist. The unseen walls of one are wanted.
    InDoubt,
    NoRun,
}

/// The cost of a run that does not exist.
const NO_RUN: Word = Word::MAX;

/// The cost of a run that must be planned again.
const STALE: Word = Word::MAX - 1;

/// Costs are in moves or in ticks.
#[derive(Debug)]
pub(super) struct Proof<'a> {
    pub(super) aim: Aim<'a>,
    known: Word,
    hoped: Word,
}

impl<'a> Proof<'a> {
    pub(super) fn new(aim: Aim<'a>, size: Size) -> Result<Self, NoRoom> {
        match &aim {
            Aim::Fastest { words, .. } if words.len() < planner::fewest_words(size) => Err(NoRoom),
            _ => Ok(Self {
                aim,
                known: STALE,
                hoped: STALE,
            }),
        }
    }

    pub(super) fn forget(&mut self) {
        (self.known, self.hoped) = (STALE, STALE);
    }

    /// Takes note that a wall has changed.
    #[inline]
    pub(super) fn note<Q: Square>(
        &mut self,
        wave: &Wave<'_, Q>,
        cell: usize,
        side: Heading,
        old: Mark,
        new: Mark,
    ) {
        match (old, new) {
            (Mark::Open | Mark::Closed, _) => self.forget(),
            (Mark::Wanted, Mark::Closed | Mark::Unseen) => self.hoped = STALE,
            (_, Mark::Open)
                if self.known != STALE
                    && leads_on(wave, cell)
                    && leads_on(wave, wave.chart.beside(cell, side)) =>
            {
                self.known = STALE;
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn standing<Q: Square>(
        &mut self,
        wave: &mut Wave<'_, Q>,
    ) -> Result<Standing, NoRoom> {
        self.refresh(wave, Ways::Hoped)?;
        self.refresh(wave, Ways::Known)?;
        Ok(match self.hoped {
            NO_RUN => Standing::NoRun,
            hoped if hoped == self.known => Standing::Proved,
            _ => Standing::InDoubt,
        })
    }

    pub(super) fn bound<Q: Square>(
        &mut self,
        wave: &mut Wave<'_, Q>,
    ) -> Result<Option<u64>, NoRoom> {
        self.refresh(wave, Ways::Hoped)?;
        Ok((self.hoped != NO_RUN).then(|| self.aim.cost(self.hoped)))
    }

    /// Plans a run again if it is stale, and wants the unseen walls on it.
    #[inline(never)]
    fn refresh<Q: Square>(&mut self, wave: &mut Wave<'_, Q>, ways: Ways) -> Result<(), NoRoom> {
        let cost = match ways {
            Ways::Known => &mut self.known,
            Ways::Hoped => &mut self.hoped,
        };
        if *cost != STALE {
            return Ok(());
        }
        if ways == Ways::Hoped {
            wave.want_nothing();
        }
        *cost = match &mut self.aim {
            Aim::Shortest => want_shortest(wave, ways),
            Aim::Fastest { times, words } => want_fastest(wave, ways, times, words)?,
        };
        Ok(())
    }
}

/// Whether a known run could use a way of `cell` that has just opened. Most lead to a cell with no
/// other, and need no new plan.
#[inline(never)]
fn leads_on<Q: Square>(wave: &Wave<'_, Q>, cell: usize) -> bool {
    let chart = &wave.chart;
    let sides = headings();
    sides
        .filter(|&side| chart.mark(cell, side) == Mark::Open)
        .count()
        > 1
        || cell == wave.start()
        || wave.is_goal(cell)
}

#[inline(always)]
fn want_shortest<Q: Square>(wave: &mut Wave<'_, Q>, ways: Ways) -> Word {
    let Some(moves) = wave.moves(wave.start(), Sources::Goals, ways) else {
        return NO_RUN;
    };
    let (mut cell, mut facing) = (wave.start(), Heading::North);
    while let Some(way) = wave.downhill(cell, facing) {
        (cell, facing) = (wave.chart.want(cell, way), way);
    }
    moves as Word
}

/// Never inlined, so that a mouse which aims for the shortest run pays no stack for it.
#[inline(never)]
fn want_fastest<Q: Square>(
    wave: &mut Wave<'_, Q>,
    ways: Ways,
    times: &Times,
    words: &mut [Word],
) -> Result<Word, NoRoom> {
    let Some(cursor) = &mut fastest(wave, ways, times, words)? else {
        return Ok(NO_RUN);
    };
    let (ticks, mut cell) = (cursor.ticks(times), wave.start());
    while let Some(way) = cursor.next(words, times, wave.chart.cols()) {
        cell = wave.chart.want(cell, way);
    }
    Ok(ticks)
}

#[inline(never)]
pub(super) fn fastest<Q: Square>(
    wave: &Wave<'_, Q>,
    ways: Ways,
    times: &Times,
    words: &mut [Word],
) -> Result<Option<Cursor>, NoRoom> {
    let chart = &wave.chart;
    let is_open = |cell, side| chart.mark(chart.index(cell), side) < ways.bar();
    planner::plan(chart.size, &is_open, wave.start, wave.goals, times, words)
}
