//! What a mouse solver is asked, and what it replies.

use serde::{Deserialize, Serialize};

use super::{Times, TimesError};
use crate::mazes::Ground;
use crate::wire::{Contradiction, List, Message, Plane, Problem, Sink};
use crate::{Cell, Heading, NoRoom, Size};

/// The `mouse` problem.
#[derive(Clone, Copy, Debug)]
pub struct Mouse;

impl Problem for Mouse {
    const NAME: &'static str = "mouse";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer<'a>;
}

/// A maze, and the mouse that is to run it. The outer wall stands, whatever the planes say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request<'a> {
    /// The cells whose way to the west is open.
    #[serde(borrow)]
    pub west: Plane<'a>,
    /// The cells whose way to the north is open.
    #[serde(borrow)]
    pub north: Plane<'a>,
    /// Where a run starts.
    pub start: Cell,
    /// The cells at which it may end: at least one.
    #[serde(borrow)]
    pub goals: List<'a, Cell>,
    /// How long steps and turns take.
    #[serde(borrow)]
    pub times: TimeLists<'a>,
    /// Whether to find the run by exploring, seeing only the walls of the cells stood in.
    pub explore: bool,
}

/// [`Times`] as they travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeLists<'a> {
    /// A straight leg's first step, its second, and so on: 1 to 32 times, each at least 1. The last
    /// stands for all later steps.
    #[serde(borrow)]
    pub straight: List<'a, u16>,
    /// The same for a diagonal leg.
    #[serde(borrow)]
    pub diagonal: List<'a, u16>,
    /// A turn between a straight leg and a diagonal one.
    pub turn45: u16,
    /// A turn between two diagonal legs.
    pub turn90: u16,
}

/// The reply to a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer<'a> {
    /// The moves of any fastest run, or `None` if no goal can be reached.
    #[serde(borrow)]
    pub run: Option<List<'a, Heading>>,
    /// The moves made in exploring, from the start and home again, or `None` if that was not asked.
    #[serde(borrow)]
    pub walk: Option<List<'a, Heading>>,
}

impl<'a> Request<'a> {
    /// The maze's rows and columns.
    pub const fn size(&self) -> Size {
        self.west.size()
    }

    /// The maze, which can be walked where it lies or unpacked.
    pub const fn ground(&self) -> Ground<'a> {
        Ground::Walls {
            west: self.west,
            north: self.north,
        }
    }
}

impl<'a> TimeLists<'a> {
    /// A copy of `times`, kept in `sink`.
    ///
    /// # Errors
    /// If the sink runs out of room.
    pub fn pack(times: &Times, mut sink: impl Sink<'a>) -> Result<Self, NoRoom> {
        Ok(Self {
            straight: List::pack(times.straight(), &mut sink)?,
            diagonal: List::pack(times.diagonal(), &mut sink)?,
            turn45: times.turn45(),
            turn90: times.turn90(),
        })
    }

    /// The times that the lists give.
    ///
    /// # Errors
    /// As [`Times::new`].
    pub fn unpack(&self) -> Result<Times, TimesError> {
        let [straight, diagonal] = &mut [[0; Times::MAX_STEPS]; 2];
        let (straight, diagonal) = (
            copy(self.straight, straight)?,
            copy(self.diagonal, diagonal)?,
        );
        Times::new(straight, diagonal, self.turn45, self.turn90)
    }
}

fn copy<'s>(list: List<'_, u16>, steps: &'s mut [u16]) -> Result<&'s [u16], TimesError> {
    let steps = steps.get_mut(..list.len()).ok_or(TimesError::Count)?;
    for (step, time) in steps.iter_mut().zip(list.iter()) {
        *step = time;
    }
    Ok(steps)
}

pub(super) const BAD_TIMES: Contradiction =
    Contradiction("a leg has the times of 1 to 32 steps, each at least 1");

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let inside = |cell| self.size().contains(cell);
        if self.north.size() != self.size() {
            Err(Contradiction("the maze's planes differ in size"))
        } else if self.goals.is_empty() {
            Err(Contradiction("there is no goal"))
        } else if !inside(self.start) || !self.goals.iter().all(inside) {
            Err(Contradiction("an end is outside the maze"))
        } else {
            self.times.unpack().map(drop).map_err(|_| BAD_TIMES)
        }
    }
}

/// An answer can be wrong for its request, but has no two fields that could disagree.
impl<'a> Message<'a> for Answer<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        Ok(())
    }
}
