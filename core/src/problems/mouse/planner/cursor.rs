//! Reads a run off the labels, a move at a time.

use super::dijkstra::BARRED;
use super::step::Step;
use super::ticks::{Ticks, Width};
use crate::problems::mouse::Times;
use crate::problems::mouse::index::beside;
use crate::{Heading, Word};

/// A place on a planned run. It borrows nothing, so that it is small enough to pass about on a chip.
#[derive(Clone, Copy, Debug)]
pub(in crate::problems::mouse) struct Cursor {
    /// The step that the next move begins. In a goal, only its `enter` counts.
    step: Option<Step>,
    /// The ticks from the start of that step to the goal.
    left: Word,
    /// How many steps its leg has had.
    earlier: u8,
    width: Width,
}

impl Cursor {
    pub(super) fn new(first: Option<Step>, label: Word, width: Width) -> Self {
        Self {
            step: first,
            left: label,
            earlier: 0,
            width,
        }
    }

    /// The ticks of the whole run, while no move has been read.
    pub(in crate::problems::mouse) fn ticks(&self, times: &Times) -> Word {
        self.left
            + self
                .step
                .map_or(0, |step| times.outset(step.enter, step.leave))
    }

    /// The next move of the plan that was made in `words`, for a maze of `cols` columns.
    #[inline(never)]
    pub(in crate::problems::mouse) fn next(
        &mut self,
        words: &[Word],
        times: &Times,
        cols: usize,
    ) -> Option<Heading> {
        let step = self.step.take()?;
        if self.left == 0 {
            return Some(step.enter);
        }
        let pace = times.pace(step.enter, step.leave);
        self.left = self.left.saturating_sub(pace.step(self.earlier.into()));
        self.earlier = self.earlier.saturating_add(1);
        let (cell, width) = (beside(step.cell, step.leave, cols), self.width);
        // The leg goes on, unless a turn and its label account for all the time that is left.
        self.step = Some(step.continued(cell));
        for bend in 0..3 {
            let next = Step::bending(cell, step.leave, bend);
            let label = Ticks { words, width }.get(next.label());
            let turn = times.turn(step.enter, step.leave, next.leave);
            if next.leave != step.enter
                && label != BARRED
                && self.left.checked_sub(label) == Some(turn)
            {
                *self = Self::new(Some(next), label, width);
                break;
            }
        }
        Some(step.enter)
    }
}
