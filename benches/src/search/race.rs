//! Checks a contender's answers against grelha's, then times it.

use std::hint::black_box;
use std::time::Duration;

use super::contenders::Enter;
use super::{Contender, Flood, Job, Ours, Searcher, UNREACHED, Workload};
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
    search: Ready<'a>,
}

/// A search, and its last answers.
enum Ready<'a> {
    Distances(Searcher<'a>, Vec<u32>),
    Sets(Flood<'a>, Vec<bool>),
}

impl std::fmt::Debug for Entrant<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.contender.fmt(f)
    }
}

impl<'a> Entrant<'a> {
    /// Lets the contender prepare. The workload's job must be one of its own.
    pub fn new(contender: Contender, workload: &'a Workload) -> Self {
        let answers = workload.answers(0);
        let search = match contender.enter {
            Enter::Distances(enter) => Ready::Distances(enter(workload), vec![0; answers]),
            Enter::Sets(enter) => Ready::Sets(enter(workload), vec![false; answers]),
        };
        Self {
            contender,
            workload,
            search,
        }
    }

    /// The baseline, ready for `workload`.
    pub fn baseline(workload: &'a Workload) -> Self {
        let plain = super::contenders(workload.job).next();
        Self::new(plain.expect("plain BFS does every job"), workload)
    }

    /// Makes some of the workload's searches.
    pub fn run(&mut self, searches: &[usize]) {
        for &index in searches {
            let ((from, targets), count) =
                (self.workload.search(index), self.workload.answers(index));
            match &mut self.search {
                Ready::Distances(search, answers) => {
                    search(from, targets, black_box(&mut answers[..count]))
                }
                Ready::Sets(flood, seen) => flood(from, black_box(seen)),
            }
        }
    }

    /// One answer of the last search. Every cell of a reachable set counts as 0.
    fn answer(&self, at: usize) -> u32 {
        let is_reached = match &self.search {
            Ready::Distances(_, answers) if self.workload.job != Job::Reachable => {
                return answers[at];
            }
            Ready::Distances(_, answers) => answers[at] != UNREACHED,
            Ready::Sets(_, seen) => seen[at],
        };
        if is_reached { 0 } else { UNREACHED }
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
            if let Some(at) = (0..expected.len()).find(|&at| self.answer(at) != expected[at]) {
                let Contender { name, form, .. } = self.contender;
                panic!(
                    "search {index}, answer {at}: {name} ({form}) says {}, and grelha says {}",
                    self.answer(at),
                    expected[at]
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
        Rival {
            entrant: self,
            checked,
            best,
        }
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
    /// Times it once more, since cold caches and the checks disturbed its first run.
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
        let workload = TASKS[4].workload(Cave::Perfect, [16; 2], Scale::Small, 1);
        let mut entrant = Entrant::new(guess, &workload);
        entrant.check(&mut Ours::new(&workload), Clock::Wall, Duration::MAX);
    }
}
