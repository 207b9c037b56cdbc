//! How long a mouse takes over steps and turns.
//!
//! Times are kept in *ticks*: their greatest common divisor. With round numbers, the longest run
//! through a contest maze then fits in 16 bits.

use crate::{Heading, Word};

/// The time of each step of a leg, and of each turn, in any one unit.
///
/// ```
/// use grelha_core::Heading;
/// use grelha_core::mouse::Times;
///
/// const SLOW_TURNS: Times = match Times::new(&[180, 130, 100, 90], &[140, 100], 200, 400) {
///     Ok(times) => times,
///     Err(_) => panic!(),
/// };
/// let moves = || "NNNENEE".chars().filter_map(Heading::from_letter);
/// assert_eq!(Times::DEFAULT.of(moves()), Some(930));
/// assert_eq!(SLOW_TURNS.of(moves()), Some(1230));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Times {
    tick: u16,
    turn45: u16,
    turn90: u16,
    straight: Pace,
    diagonal: Pace,
}

/// Why numbers are not [`Times`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TimesError {
    /// A list of steps is empty, or longer than [`Times::MAX_STEPS`].
    #[error("a leg has the times of 1 to 32 steps")]
    Count,
    /// A step takes no time.
    #[error("a step's time is at least 1")]
    FreeStep,
}

/// The ticks of the steps of one kind of leg.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pace {
    /// The most by which two legs, each past its first step, can differ over the same further steps.
    pub(super) slack: u32,
    slowest: u16,
    /// Padded with the last that was given.
    steps: [u16; Times::MAX_STEPS],
}

impl Times {
    /// The most steps of a leg that can each have a time of their own.
    pub const MAX_STEPS: usize = 32;

    /// Straight steps of 180, 130, 100 and then 90, diagonal ones of 140, 100, 80 and then 70, and
    /// turns of 60 and 110.
    pub const DEFAULT: Self = match Self::new(&[180, 130, 100, 90], &[140, 100, 80, 70], 60, 110) {
        Ok(times) => times,
        Err(_) => unreachable!(),
    };

    /// The lists give the times of a leg's first step, its second, and so on. The last stands for
    /// all later steps.
    ///
    /// # Errors
    /// If a list is empty or too long, or has a 0.
    pub const fn new(
        straight: &[u16],
        diagonal: &[u16],
        turn45: u16,
        turn90: u16,
    ) -> Result<Self, TimesError> {
        let tick = gcd(gcd(gcd(turn45, &[turn90]), straight), diagonal);
        match (Pace::new(straight, tick), Pace::new(diagonal, tick)) {
            (Ok(straight), Ok(diagonal)) => Ok(Self {
                tick,
                turn45: ticks(turn45, tick),
                turn90: ticks(turn90, tick),
                straight,
                diagonal,
            }),
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }

    /// The times of a straight leg's steps, up to the one that all later steps repeat.
    pub fn straight(&self) -> impl Iterator<Item = u16> + Clone {
        self.straight.listed(self.tick)
    }

    /// The same for a diagonal leg.
    pub fn diagonal(&self) -> impl Iterator<Item = u16> + Clone {
        self.diagonal.listed(self.tick)
    }

    /// The time of a turn between a straight leg and a diagonal one.
    pub const fn turn45(&self) -> u16 {
        self.turn45 * self.tick
    }

    /// The time of a turn between two diagonal legs.
    pub const fn turn90(&self) -> u16 {
        self.turn90 * self.tick
    }

    /// The time that `moves` take, or `None` if they go straight back.
    pub fn of(&self, moves: impl IntoIterator<Item = Heading>) -> Option<u64> {
        let mut moves = moves.into_iter();
        let Some(first) = moves.next() else {
            return Some(0);
        };
        // The mouse starts as if at the end of a straight leg of no steps.
        let (mut before, mut enter, mut steps, mut ticks) = (first, first, 0, 0u64);
        for leave in moves {
            if leave == enter.reverse() {
                return None;
            }
            let mut next = 0;
            if leave != before {
                (next, steps) = (self.turn(before, enter, leave), 0);
            }
            next += self.pace(enter, leave).step(steps);
            ticks = ticks.saturating_add(wide(next));
            (before, enter, steps) = (enter, leave, steps.saturating_add(1));
        }
        Some(ticks.saturating_mul(self.tick.into()))
    }

    /// The time of so many ticks.
    pub(super) fn time(&self, ticks: Word) -> u64 {
        // It is the time of a run, which has at most 2^32 steps of under 2^17.
        wide(ticks).wrapping_mul(self.tick.into())
    }

    /// The pace of the leg that has a step of these two moves.
    #[inline]
    pub(super) fn pace(&self, enter: Heading, leave: Heading) -> &Pace {
        if enter == leave {
            &self.straight
        } else {
            &self.diagonal
        }
    }

    /// The ticks of the turn between the two steps of three moves, whose first and last differ.
    #[inline]
    pub(super) fn turn(&self, first: Heading, second: Heading, third: Heading) -> Word {
        let is_slight = first == second || second == third;
        if is_slight { self.turn45 } else { self.turn90 }.into()
    }

    /// The ticks of the turn that a run's first step takes, if it is diagonal.
    #[inline]
    pub(super) fn outset(&self, first: Heading, second: Heading) -> Word {
        if first == second {
            0
        } else {
            self.turn45.into()
        }
    }

    /// Whether the fastest run through any maze of `area` cells is sure to take less than `ticks`.
    /// The shortest does, even if it turns before every step.
    pub(super) const fn are_within(&self, area: usize, ticks: Word) -> bool {
        let step = max(self.straight.slowest, self.diagonal.slowest) as Word;
        let turn = max(self.turn45, self.turn90) as Word;
        (area as Word).saturating_mul(step + turn) < ticks
    }
}

impl Default for Times {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Pace {
    const fn new(mut times: &[u16], tick: u16) -> Result<Self, TimesError> {
        let (&[.., last], ..=Times::MAX_STEPS) = (times, times.len()) else {
            return Err(TimesError::Count);
        };
        let last = ticks(last, tick);
        let mut pace = Self {
            slack: 0,
            slowest: 0,
            steps: [last; Times::MAX_STEPS],
        };
        let mut place = 0;
        while let (&[time, ref later @ ..], ..Times::MAX_STEPS) = (times, place) {
            if time == 0 {
                return Err(TimesError::FreeStep);
            }
            let step = ticks(time, tick);
            pace.steps[place] = step;
            pace.slowest = max(pace.slowest, step);
            if place > 0 {
                pace.slack += step.abs_diff(last) as u32;
            }
            (times, place) = (later, place + 1);
        }
        Ok(pace)
    }

    /// The ticks of the step that follows `earlier` others in its leg.
    #[inline]
    pub(super) fn step(&self, earlier: usize) -> Word {
        self.steps[earlier.min(Times::MAX_STEPS - 1)].into()
    }

    fn listed(&self, tick: u16) -> impl Iterator<Item = u16> + Clone {
        let [.., last] = self.steps;
        let changing = self.steps.iter().rposition(|&step| step != last);
        let count = changing.map_or(1, |place| place + 2);
        self.steps.iter().take(count).map(move |step| step * tick)
    }
}

#[allow(clippy::useless_conversion, reason = "a word may have 32 bits")]
fn wide(ticks: Word) -> u64 {
    ticks.into()
}

const fn ticks(time: u16, tick: u16) -> u16 {
    match time.checked_div(tick) {
        Some(ticks) => ticks,
        None => 0,
    }
}

const fn max(first: u16, second: u16) -> u16 {
    if first > second { first } else { second }
}

/// The greatest common divisor of `first` and all the `others`.
const fn gcd(mut first: u16, mut others: &[u16]) -> u16 {
    while let &[mut second, ref rest @ ..] = others {
        while let Some(remainder) = first.checked_rem(second) {
            (first, second) = (second, remainder);
        }
        others = rest;
    }
    first
}
