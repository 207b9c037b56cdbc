//! A micromouse's fastest run.

use core::mem::MaybeUninit;

use grelha_core::mouse::{self, Run, Times};
use grelha_core::{Heading, Word};

use crate::arguments::{Arguments, call, emplace};
use crate::maze::grelha_maze;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_heading, grelha_word};

/// How long a mouse takes over steps and turns, in any one unit. NULL stands for straight steps of
/// 180, 130, 100 and 90, diagonal ones of 140, 100, 80 and 70, and turns of 60 and 110.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct grelha_times {
    /// The times of a straight leg's first step, its second, and so on, each at least 1. The last
    /// stands for all later steps.
    pub straight: *const u16,
    /// How many there are, from 1 to 32.
    pub straight_count: usize,
    /// The same for a diagonal leg.
    pub diagonal: *const u16,
    /// How many there are.
    pub diagonal_count: usize,
    /// A turn between a straight leg and a diagonal one.
    pub turn45: u16,
    /// A turn between two diagonal legs.
    pub turn90: u16,
}

impl<'call> Arguments<'call> {
    /// Copies `times` to the start of `words`, and gives the copy and the words after it.
    #[inline(never)]
    pub(crate) fn plan<'w>(
        &mut self,
        times: *const grelha_times,
        words: &'w mut [Word],
    ) -> Outcome<(&'w Times, &'w mut [Word])> {
        let times = if times.is_null() {
            Times::DEFAULT
        } else {
            let times = self.value(times)?;
            let straight = self.slice(times.straight, times.straight_count)?;
            let diagonal = self.slice(times.diagonal, times.diagonal_count)?;
            Times::new(straight, diagonal, times.turn45, times.turn90)?
        };
        let (place, words) = emplace(words)?;
        Ok((place.write(times), words))
    }

    /// Where a run goes.
    pub(crate) fn run(
        &mut self,
        (moves, capacity): (*mut grelha_heading, usize),
        length: *mut usize,
        cost: *mut u64,
    ) -> Outcome<Written<'call>> {
        Ok(Written {
            moves: self.slice_mut(moves, capacity)?,
            length: self.output(length)?,
            cost: self.output(cost)?,
        })
    }
}

pub(crate) struct Written<'call> {
    moves: &'call mut [grelha_heading],
    length: &'call mut MaybeUninit<usize>,
    cost: &'call mut MaybeUninit<u64>,
}

impl Written<'_> {
    pub(crate) fn write(self, run: Option<Run<impl Iterator<Item = Heading>>>) -> Outcome {
        let run = run.ok_or(GRELHA_NO_ROUTE)?;
        self.cost.write(run.cost);
        let moves = run.moves.map(|way| way as grelha_heading);
        values::fill(self.moves, self.length, moves)
    }
}

/// Lists the moves of a fastest run through a bounded maze, from `start` to any of `goals`, and
/// gives its time. It takes `GRELHA_RUN_WORDS` of scratch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_fastest_run(
    maze: *const grelha_maze,
    start: grelha_cell,
    goals: *const grelha_cell,
    goal_count: usize,
    times: *const grelha_times,
    scratch: *mut grelha_word,
    word_count: usize,
    moves: *mut grelha_heading,
    capacity: usize,
    length: *mut usize,
    time: *mut u64,
) -> grelha_result {
    call(|arguments| {
        let (maze, goals) = (arguments.maze(maze)?, arguments.cells(goals, goal_count)?);
        let scratch = arguments.slice_mut(scratch, word_count)?;
        let (times, words) = arguments.plan(times, scratch)?;
        let written = arguments.run((moves, capacity), length, time)?;
        written.write(mouse::fastest_run(maze, start.into(), goals, times, words)?)
    })
}
