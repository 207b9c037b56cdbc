//! What a turtle solver is asked, and what it replies.

use serde::{Deserialize, Serialize};

use super::{Instruction, Statistics};
use crate::wire::{Contradiction, Item, List, Message, Plane, Problem, ShortReader, ShortWriter};
use crate::{Cell, Size};

/// The `turtle` problem.
#[derive(Clone, Copy, Debug)]
pub struct TurtleGraphics;

impl Problem for TurtleGraphics {
    const NAME: &'static str = "turtle";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer<'a>;
}

/// What the user wants to know: the input's flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Question {
    /// Flag 0: the drawing.
    Drawing,
    /// Flag 1: its statistics.
    Statistics,
    /// Flag 2: whether the pattern occurs.
    Pattern,
}

/// A program to run on a blank grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request<'a> {
    /// What is asked.
    pub question: Question,
    /// The size of the grid.
    pub size: Size,
    /// The turtle's instructions.
    #[serde(borrow)]
    pub program: List<'a, Instruction>,
    /// The pattern to look for. [`Question::Pattern`] needs one.
    #[serde(borrow)]
    pub pattern: Option<Plane<'a>>,
}

/// What the program drew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Answer<'a> {
    /// The statistics, whatever the question.
    pub statistics: Statistics,
    /// The matches, if the request has a pattern.
    pub matches: Option<Matches>,
    /// The drawing, if the question is [`Question::Drawing`].
    #[serde(borrow)]
    pub drawing: Option<Plane<'a>>,
}

/// Where a pattern occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Matches {
    /// How many times, overlaps included.
    pub count: u32,
    /// The top left cell of the first match in reading order, unless there is none.
    pub first: Option<Cell>,
}

impl Item for Instruction {
    #[inline]
    fn read_short(reader: &mut ShortReader) -> Option<Self> {
        match reader.small()? {
            4 => reader.unsigned().map(Self::Forward),
            tag => [Self::PenUp, Self::PenDown, Self::Left, Self::Right]
                .get(usize::from(tag))
                .copied(),
        }
    }

    #[inline]
    fn write_short(&self, writer: &mut ShortWriter) -> Option<()> {
        match *self {
            Self::PenUp => writer.unsigned(0),
            Self::PenDown => writer.unsigned(1),
            Self::Left => writer.unsigned(2),
            Self::Right => writer.unsigned(3),
            Self::Forward(cells) => writer.unsigned(4).and(writer.unsigned(cells)),
        }
    }
}

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        if self.question == Question::Pattern && self.pattern.is_none() {
            return Err(Contradiction("there is no pattern to look for"));
        }
        Ok(())
    }
}

impl<'a> Message<'a> for Answer<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        match self.matches {
            Some(Matches { count, first }) if (count == 0) != first.is_none() => Err(
                Contradiction("the number of matches and the first one disagree"),
            ),
            _ => Ok(()),
        }
    }
}
