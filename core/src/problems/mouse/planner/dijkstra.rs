//! The search that fills in the labels.

use super::queue::Tournament;
use super::step::{STEPS_A_CELL, Step};
use super::ticks::Ticks;
use crate::problems::mouse::Times;
use crate::problems::mouse::index::headings;
use crate::{Heading, Word};

/// The label of a step through a wall. Every other takes time, so the labels are the maze too.
pub(super) const BARRED: Word = 0;

pub(super) struct Dijkstra<'w, 't> {
    pub(super) labels: Ticks<&'w mut [Word]>,
    /// A cell is due at its least label that is not settled. Its lesser labels are, so no bit says so.
    pub(super) queue: Tournament<'w>,
    pub(super) times: &'t Times,
    pub(super) cols: usize,
    /// Whether a time was dropped because it did not fit a label.
    pub(super) has_overflowed: bool,
}

impl Dijkstra<'_, '_> {
    /// Bars the steps through `cell` that need a side with no bit in `open_sides`.
    pub(super) fn enclose(&mut self, cell: usize, open_sides: u8) {
        let is_open = |side: Heading| open_sides >> side as u8 & 1 != 0;
        for place in 0..STEPS_A_CELL {
            let step = Step::numbered(cell, place);
            if !(is_open(step.enter.reverse()) && is_open(step.leave)) {
                self.labels.set(step.label(), BARRED);
            }
        }
    }

    /// Lets any leg end in `goal`.
    pub(super) fn aim_at(&mut self, goal: usize) {
        for enter in headings() {
            self.approach(Step::bending(goal, enter, 1), 0);
        }
    }

    /// The first step of a fastest run that takes a step, if one fits the labels.
    pub(super) fn run(&mut self, start: usize) -> Option<Step> {
        let (mut best, mut first) = (self.labels.width.never(), None);
        while let Some((cell, due)) = self.queue.first(best) {
            let mut next = self.labels.width.never();
            for place in 0..STEPS_A_CELL {
                let label = self.labels.get(cell * STEPS_A_CELL + place);
                if label > due {
                    next = next.min(label);
                } else if label == due {
                    let step = Step::numbered(cell, place);
                    if step.behind(self.cols) == start {
                        let ticks = due.saturating_add(self.times.outset(step.enter, step.leave));
                        self.has_overflowed |= ticks >= best;
                        if ticks < best {
                            (best, first) = (ticks, Some(step));
                        }
                    }
                    self.approach(step, due);
                }
            }
            self.queue.postpone(cell, next);
        }
        first
    }

    /// Relaxes the legs that turn into `step`, whose label is `ticks`. With 0, its cell is a goal.
    /// None of them comes back to that cell, since a leg is a line.
    #[inline(never)]
    fn approach(&mut self, step: Step, ticks: Word) {
        let (cell, leave) = (step.behind(self.cols), step.enter);
        for quarters in 3..6 {
            let enter = Heading::from_quarters(leave as u8 + quarters);
            let turn = match ticks {
                0 => 0,
                _ if enter == step.leave => continue,
                _ => self.times.turn(enter, leave, step.leave),
            };
            self.relax(Step { cell, enter, leave }, ticks.saturating_add(turn));
        }
    }

    /// Relaxes every leg that ends with `step`, and has `ticks` still to go after it.
    #[inline(always)]
    fn relax(&mut self, mut step: Step, mut ticks: Word) {
        let pace = self.times.pace(step.enter, step.leave);
        for earlier in 0..usize::MAX {
            let label = self.labels.get(step.label());
            if label == BARRED {
                break;
            }
            ticks = ticks.saturating_add(pace.step(earlier));
            if ticks < label {
                self.labels.set(step.label(), ticks);
                self.queue.advance(step.cell, ticks);
            } else if label == self.labels.width.never() {
                self.has_overflowed = true;
                break;
            } else if ticks - label >= Word::from(pace.slack) {
                // The leg that set this label is too far ahead to be caught.
                break;
            }
            step = step.continued(step.behind(self.cols));
        }
    }
}
