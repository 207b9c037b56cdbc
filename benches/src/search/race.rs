//! Checks a contender's answers against grelha's, then times it.

use std::hint::black_box;
use std::time::Duration;

use super::{Contender, Job, Ours, Searcher, UNREACHED, Workload};
use crate::Clock;

/// How long a quick contender is run again and again for.
const REPEATS: Duration = Duration::from_millis(300);

/// `0..count` in an order whose every beginning is spread evenly over the whole.
fn spread_order(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|index| index.reverse_bits());
    order
}

/// The time that a whole workload takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) time: Duration,
    /// Whether it was scaled up from some of the searches.
    pub(super) sampled: bool,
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
    pub(super) fn race(&mut self, ours: &mut Ours<'_>, clock: Clock, budget: Duration) -> Timing {
        let (checked, mut time) = self.check(ours, clock, budget);
        // A short run is disturbed by cold caches and by the checks, so it is made again.
        if time < budget / 2 {
            time = time.min(clock.best(REPEATS.min(budget / 4), || self.run(&checked)));
        }
        let searches = self.workload.searches();
        Timing {
            time: time.mul_f64(searches as f64 / checked.len() as f64),
            sampled: checked.len() < searches,
        }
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
