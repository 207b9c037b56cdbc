//! What a digits solver is asked, what it replies, and the way from one to the other.

use serde::{Deserialize, Serialize};

use super::{Axis, Digit, Line, Place, Point};
use crate::wire::{Contradiction, Item, List, Message, Problem, ShortReader, ShortWriter};

/// The `digits` problem.
#[derive(Clone, Copy, Debug)]
pub struct Digits;

impl Problem for Digits {
    const NAME: &'static str = "digits";
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer;
}

/// The lit edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request<'a> {
    /// One line a fact. They may repeat and overlap.
    #[serde(borrow)]
    pub lines: List<'a, Line>,
}

impl Request<'_> {
    /// The most edges that the lines may add up to, repeats included.
    pub const MAX_LENGTH: u64 = 100_000_000;
}

/// The digits that can be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Answer {
    /// For each of 0 to 9, any one place where it stands, or `None` if it is absent.
    pub places: [Option<Place>; 10],
}

impl Answer {
    /// The digits that are present, ascending.
    pub fn digits(&self) -> impl Iterator<Item = Digit> + Clone + use<> {
        self.found().map(|(digit, _)| digit)
    }

    /// The digits that are present, ascending, each with its place.
    pub fn found(&self) -> impl Iterator<Item = (Digit, Place)> + Clone + use<> {
        let places = Digit::ALL.into_iter().zip(self.places);
        places.filter_map(|(digit, place)| Some((digit, place?)))
    }
}

impl Item for Line {
    #[inline(always)]
    fn read_short(reader: &mut ShortReader) -> Option<Self> {
        let start = Point::new(reader.signed()?, reader.signed()?);
        let axis = [Axis::Horizontal, Axis::Vertical].get(usize::from(reader.small()?))?;
        Self::new(start, *axis, reader.small()?.into()).ok()
    }

    #[inline(always)]
    fn write_short(&self, writer: &mut ShortWriter) -> Option<()> {
        writer.signed(self.start().x)?;
        writer.signed(self.start().y)?;
        writer.unsigned(self.axis() as u32)?;
        writer.unsigned(self.length())
    }
}

impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        let lengths = self.lines.iter().map(|line| u64::from(line.length()));
        if lengths.sum::<u64>() > Self::MAX_LENGTH {
            return Err(Contradiction("the lines add up to more than 10^8 edges"));
        }
        Ok(())
    }
}

impl Message<'_> for Answer {
    fn check(&self) -> Result<(), Contradiction> {
        if self
            .found()
            .any(|(digit, place)| digit.segments(place).is_none())
        {
            return Err(Contradiction("a digit runs past the last coordinate"));
        }
        Ok(())
    }
}
