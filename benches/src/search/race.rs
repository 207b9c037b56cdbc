//! Checks a contender's answers against grelha's, then times it.

use std::hint::black_box;
use std::time::Duration;

use super::{Contender, Job, Ours, Searcher, UNREACHED, Workload};
use crate::{Clock, Plan};

/// `0..count` in an order whose every beginning is spread evenly over the whole.
fn spread_order(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|index| index.reverse_bits());
    order
}

/// A contender that is ready for one workload.
pub struct Entrant<'a> {
    contender: Contender,
    workload: &'a Workload,
    searcher: Searcher<'a>,
    answers: Vec<u32>,
}

impl std::fmt::Debug for Entrant<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.contender.fmt(f)
    }
}

impl<'a> Entrant<'a> {
    /// Lets the contender prepare. The workload's job must be one of its own.
    pub fn new(contender: Contender, workload: &'a Workload) -> Self {
        Self {
            contender,
            workload,
            searcher: (contender.enter)(workload),
            answers: vec![0; workload.answers(0)],
        }
    }

    /// Makes some of the workload's searches.
    pub fn run(&mut self, searches: &[usize]) {
        for &index in searches {
            let (from, targets) = self.workload.search(index);
            let answers = &mut self.answers[..self.workload.answers(index)];
            (self.searcher)(from, targets, black_box(answers));
        }
    }

    /// Checks searches from all over the workload until they have taken `budget`, and returns those
    /// that it checked with the time they took.
    ///
    /// # Panics
    /// If an answer differs from grelha's.
    pub fn check(
        &mut self,
        ours: &mut Ours<'_>,
        clock: Clock,
        budget: Duration,
    ) -> (Vec<usize>, Duration) {
        let (mut checked, mut spent) = (Vec::new(), Duration::ZERO);
        for index in spread_order(self.workload.searches()) {
            spent += clock.once(|| self.run(&[index]));
            let expected = ours.answers(index);
            let agree = |at: &usize| match self.workload.job {
                Job::Reachable => (self.answers[*at] == UNREACHED) == (expected[*at] == UNREACHED),
                _ => self.answers[*at] == expected[*at],
            };
            if let Some(at) = (0..expected.len()).find(|at| !agree(at)) {
                let Contender { name, form, .. } = self.contender;
                panic!(
                    "search {index}, answer {at}: {name} ({form}) says {}, and grelha says {}",
                    self.answers[at], expected[at]
                );
            }
            checked.push(index);
            if spent > budget {
                break;
            }
        }
        (checked, spent)
    }

    /// Checks and times the workload, or as much of it as fits in `budget`.
    pub(super) fn race(mut self, ours: &mut Ours<'_>, plan: &Plan, budget: Duration) -> Rival<'a> {
        let (checked, best) = self.check(ours, plan.clock, budget);
        let mut rival = Rival {
            entrant: self,
            checked,
            best,
        };
        // A short run is disturbed by cold caches and by the checks, so it is made again.
        if best < budget / 2 {
            rival.take_turn(plan);
        }
        rival
    }
}

/// A contender whose answers have been checked.
pub(super) struct Rival<'a> {
    entrant: Entrant<'a>,
    /// The searches that it is timed on, and their least time so far.
    checked: Vec<usize>,
    best: Duration,
}

impl Rival<'_> {
    /// Times it once more.
    pub(super) fn take_turn(&mut self, plan: &Plan) {
        self.best = self.best.min(plan.best(|| self.entrant.run(&self.checked)));
    }

    /// The time that the whole workload takes.
    pub(super) fn time(&self) -> Duration {
        let searches = self.entrant.workload.searches();
        self.best
            .mul_f64(searches as f64 / self.checked.len() as f64)
    }

    /// Whether that is scaled up from some of the searches.
    pub(super) fn is_sampled(&self) -> bool {
        self.checked.len() < self.entrant.workload.searches()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scale;
    use crate::search::catalogue::TASKS;
    use crate::search::ground::Cave;
    use crate::search::pair_searcher;

    #[test]
    #[should_panic(expected = "guess (walls ignored) says")]
    fn a_wrong_answer_stops_the_race() {
        let guess = Contender::new("guess", "walls ignored", Job::PAIRS, |workload| {
            pair_searcher(|from, to| Some(workload.ways.moves_to(to)(from)))
        });
        let workload = TASKS[4].workload(Cave::Perfect, [16; 2], Scale::Small);
        let mut entrant = Entrant::new(guess, &workload);
        entrant.check(&mut Ours::new(&workload), Clock::Wall, Duration::MAX);
    }
}
