//! How one entrant has done over all the inputs.

use std::time::Duration;

use super::entrants::Entrant;
use super::lap::{Lap, Timing};
use super::verdict::Verdict;
use crate::isolate::Memory;

#[derive(Debug)]
pub(super) struct Standing {
    pub(super) entrant: Entrant,
    /// One for each input, in order, for as long as it took part.
    pub(super) laps: Vec<Lap>,
}

/// A correct solver's figures, summed over the inputs that all such answered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    pub(super) timing: Timing,
    pub(super) cpu_time: Duration,
    /// How much better than the stock solver's its answers are.
    pub(super) lead: f64,
    pub(super) quality: Option<f64>,
}

impl Standing {
    /// Its verdict, by the first input on which it failed.
    pub(super) fn verdict(&self) -> Verdict {
        let barred = self.entrant.barred.as_ref().map(|outcome| outcome.verdict);
        match barred.or_else(|| self.faults().next().map(Lap::verdict)) {
            Some(verdict) => verdict,
            None if self.laps.is_empty() || self.count(Verdict::NotJudged) > 0 => {
                Verdict::NotJudged
            }
            None if self.count(Verdict::Correct) == 0 => Verdict::Skipped,
            None => Verdict::Correct,
        }
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = &Lap> {
        self.laps.iter().filter(|lap| lap.verdict().is_a_fault())
    }

    pub(super) fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Lap> {
        self.laps.iter().filter(move |lap| lap.verdict() == verdict)
    }

    pub(super) fn count(&self, verdict: Verdict) -> usize {
        self.with(verdict).count()
    }

    /// The sum of its marks, rounded so that the order of the inputs cannot tell.
    pub(super) fn mark(&self) -> f64 {
        let sum = self.laps.iter().fold(0.0, |sum, lap| sum + lap.mark);
        (sum * 1e9).round() / 1e9
    }

    pub(super) fn peak_memory(&self) -> Option<Memory> {
        self.laps.iter().filter_map(Lap::peak_memory).max()
    }

    /// The most in any run.
    pub(super) fn allocations(&self) -> Option<u64> {
        self.laps.iter().filter_map(Lap::allocations).max()
    }

    /// Only a correct solver has any, so that all compare. `is_shared` has an entry for each input.
    pub(super) fn totals(&self, is_shared: &[bool]) -> Option<Totals> {
        let laps = self.laps.iter().zip(is_shared);
        let laps = laps.filter_map(|(lap, &is_shared)| is_shared.then_some(lap));
        let timings = laps.clone().filter_map(Lap::timing);
        let merits = laps.clone().filter_map(|lap| lap.merit.as_ref());
        (self.verdict() == Verdict::Correct).then(|| Totals {
            timing: Timing {
                median: timings.clone().map(|timing| timing.median).sum(),
                spread: timings.map(|timing| timing.spread).sum(),
            },
            cpu_time: laps.clone().filter_map(Lap::cpu_time).sum(),
            lead: laps.fold(0.0, |sum, lap| sum + lap.lead()),
            quality: merits.map(|it| it.quality.figure).reduce(|a, b| a + b),
        })
    }
}
