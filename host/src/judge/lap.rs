//! What came of one entrant on one input.

use std::path::PathBuf;
use std::time::Duration;

use grelha_plugin::Quality;

use super::verdict::{Outcome, Verdict};
use crate::isolate::Memory;

/// What one run took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    pub(super) elapsed: Duration,
    pub(super) cpu_time: Duration,
    pub(super) peak_memory: Memory,
    /// Only a library has any to count, and only on some systems.
    pub(super) allocations: Option<u64>,
}

/// How good a right answer is, beside the stock solver's.
#[derive(Clone, Debug)]
pub(super) struct Merit {
    pub(super) quality: Quality,
    pub(super) stock_figure: f64,
}

impl Merit {
    /// By how much it is the better.
    pub(super) fn lead(&self) -> f64 {
        let excess = self.quality.figure - self.stock_figure;
        if self.quality.is_gain {
            excess
        } else {
            -excess
        }
    }
}

/// Where an input that something went wrong on can be had.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub(super) file: PathBuf,
    /// What goes wrong on it again.
    pub(super) command: Option<String>,
}

/// One or more runs on an input. All but the last were right.
#[derive(Clone, Debug)]
pub(super) struct Lap {
    pub(super) input: String,
    /// The input's size in bytes.
    pub(super) size: usize,
    pub(super) outcome: Outcome,
    /// From 0 to 1.
    pub(super) mark: f64,
    /// That of its worst run.
    pub(super) merit: Option<Merit>,
    /// Empty if the entrant could not start.
    pub(super) costs: Vec<Cost>,
    pub(super) evidence: Option<Evidence>,
}

impl Lap {
    pub(super) fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }

    pub(super) fn lead(&self) -> f64 {
        self.merit.as_ref().map_or(0.0, Merit::lead)
    }

    /// Takes in a later run on the same input.
    pub(super) fn extend(&mut self, mut later: Self) {
        self.costs.append(&mut later.costs);
        if later.verdict() != Verdict::Correct || later.lead() < self.lead() {
            let costs = std::mem::take(&mut self.costs);
            *self = Self { costs, ..later };
        }
    }

    /// The runs that gave a right answer.
    pub(super) fn right_runs(&self) -> &[Cost] {
        let failed = usize::from(self.verdict() != Verdict::Correct);
        &self.costs[..self.costs.len().saturating_sub(failed)]
    }

    pub(super) fn timing(&self) -> Option<Timing> {
        Timing::of(self.costs.iter().map(|cost| cost.elapsed).collect())
    }

    pub(super) fn cpu_time(&self) -> Option<Duration> {
        median(self.costs.iter().map(|cost| cost.cpu_time).collect())
    }

    pub(super) fn peak_memory(&self) -> Option<Memory> {
        self.costs.iter().map(|cost| cost.peak_memory).max()
    }

    /// The most in any run.
    pub(super) fn allocations(&self) -> Option<u64> {
        self.costs.iter().filter_map(|cost| cost.allocations).max()
    }
}

/// A median time, and the median distance of the runs from it if there were several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timing {
    pub(super) median: Duration,
    pub(super) spread: Option<Duration>,
}

impl Timing {
    fn of(times: Vec<Duration>) -> Option<Self> {
        let middle = median(times.clone())?;
        let distances = times.iter().map(|time| time.abs_diff(middle));
        Some(Self {
            median: middle,
            spread: median(distances.collect()).filter(|_| times.len() > 1),
        })
    }
}

fn median(mut times: Vec<Duration>) -> Option<Duration> {
    times.sort();
    let upper = *times.get(times.len() / 2)?;
    Some((times[(times.len() - 1) / 2] + upper) / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(milliseconds: &[u64]) -> Option<(u128, Option<u128>)> {
        let times = milliseconds.iter().copied().map(Duration::from_millis);
        let Timing { median, spread } = Timing::of(times.collect())?;
        Some((median.as_millis(), spread.map(|spread| spread.as_millis())))
    }

    #[test]
    fn one_stray_run_moves_neither_the_median_nor_the_spread() {
        assert_eq!(timing(&[12, 900, 10, 11, 13]), Some((12, Some(1))));
        assert_eq!(timing(&[10, 14]), Some((12, Some(2))));
        assert_eq!(timing(&[7]), Some((7, None)));
        assert_eq!(timing(&[]), None);
    }
}
