//! The stack of a depth-first search: where it has forked, and how to go back there.

use super::costs::{Leg, State};
use super::cutsets::Cutsets;
use super::legs::Legs;
use super::tree::weight_count;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// A question with two answers, which splits the tours of a branch in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// Is this leg used?
    Leg(Leg),
    /// Is the last cutset crossed only twice?
    Cutset,
}

impl Question {
    pub(super) fn answer(self, is_yes: bool, legs: &mut Legs<'_>) {
        match self {
            Self::Leg(leg) if is_yes => legs.decide(leg, State::Required),
            Self::Leg(leg) => legs.decide(leg, State::Banned),
            Self::Cutset => legs.cutsets.rule(is_yes),
        }
    }
}

/// In place of a leg, for a [`Question::Cutset`]: no leg joins a stop to itself.
const NO_LEG: Leg = [0, 0];

/// A fork that is kept has the answer yes, so it takes up one of a tour's legs or one of the
/// cutsets. That limits the depth, even for a probe, which needs one of those to be left.
pub(super) struct Forks<'w> {
    legs: &'w mut [Leg],
    /// The mark of the trail and the number of cutsets, as each question was asked.
    marks: &'w mut [[u32; 2]],
    /// The weights at that time, a row for each fork.
    weights: &'w mut [i32],
    depth: usize,
}

impl<'w> Forks<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        let depth = stops + Cutsets::capacity(stops);
        words_for::<Leg>(depth)
            + words_for::<[u32; 2]>(depth)
            + words_for::<i32>(depth * weight_count(stops))
    }

    pub(super) fn new(stops: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let depth = stops + Cutsets::capacity(stops);
        Ok(Self {
            legs: room.take(depth)?,
            marks: room.take(depth)?,
            weights: room.take(depth * weight_count(stops))?,
            depth: 0,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.depth == 0
    }

    /// Notes how things stand before `question` is answered.
    pub(super) fn push(&mut self, question: Question, legs: &Legs<'_>, weights: &[i32]) {
        self.legs[self.depth] = match question {
            Question::Leg(leg) => leg,
            Question::Cutset => NO_LEG,
        };
        self.marks[self.depth] = [legs.mark() as u32, legs.cutsets.count() as u32];
        self.weights[self.depth * weights.len()..][..weights.len()].copy_from_slice(weights);
        self.depth += 1;
    }

    /// Puts things back as they stood at the last fork, if there is one, and returns its question.
    pub(super) fn retreat(&mut self, legs: &mut Legs<'_>, weights: &mut [i32]) -> Option<Question> {
        self.depth = self.depth.checked_sub(1)?;
        weights.copy_from_slice(&self.weights[self.depth * weights.len()..][..weights.len()]);
        let [mark, cutsets] = self.marks[self.depth];
        legs.undo(mark as usize);
        legs.cutsets.truncate(cutsets as usize);
        Some(match self.legs[self.depth] {
            NO_LEG => Question::Cutset,
            leg => Question::Leg(leg),
        })
    }
}
