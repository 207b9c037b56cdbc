//! How one entrant is doing: its verdict, its times and its memory.

use std::path::PathBuf;
use std::time::Duration;

use super::entrants::Entrant;
use super::verdict::{Fault, Verdict};
use crate::isolate::Memory;

/// An input that something went wrong on.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub(crate) input: String,
    /// A file that holds it, and the command that goes wrong on that.
    pub(crate) replay: Option<(PathBuf, String)>,
}

/// What came of one input.
#[derive(Clone, Debug)]
pub(crate) struct Lap {
    pub(crate) input: String,
    pub(crate) verdict: Verdict,
    /// The time of each run that gave a right answer.
    pub(crate) times: Vec<Duration>,
}

#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) entrant: Entrant,
    pub(crate) laps: Vec<Lap>,
    /// Its first fault. One that kept it from starting has no evidence.
    pub(crate) fault: Option<(Fault, Option<Evidence>)>,
    pub(crate) peak_memory: Option<Memory>,
}

/// A median time, and the median distance of the runs from it if there were several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub(crate) median: Duration,
    pub(crate) spread: Option<Duration>,
}

impl Standing {
    pub(crate) fn new(mut entrant: Entrant) -> Self {
        Self {
            fault: entrant.barred.take().map(|fault| (fault, None)),
            entrant,
            laps: Vec::new(),
            peak_memory: None,
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match &self.fault {
            Some((fault, _)) => fault.verdict,
            None if self.laps.is_empty() || self.passed() < self.laps.len() => Verdict::NotJudged,
            None => Verdict::Correct,
        }
    }

    /// Whether it is given no more inputs.
    pub(crate) fn has_retired(&self) -> bool {
        let could_not_start = matches!(self.fault, Some((_, None)));
        could_not_start || self.laps.last().is_some_and(|lap| lap.verdict.is_final())
    }

    pub(crate) fn passed(&self) -> usize {
        self.laps
            .iter()
            .filter(|lap| lap.verdict == Verdict::Correct)
            .count()
    }

    /// Its time over all the inputs. Only a correct solver has one, so that all times compare.
    pub(crate) fn timing(&self) -> Option<Timing> {
        let laps: Option<Vec<_>> = self.laps.iter().map(|lap| Timing::of(&lap.times)).collect();
        laps.filter(|_| self.verdict() == Verdict::Correct)
            .map(|laps| Timing {
                median: laps.iter().map(|lap| lap.median).sum(),
                spread: laps.iter().map(|lap| lap.spread).sum(),
            })
    }
}

impl Timing {
    pub(crate) fn of(times: &[Duration]) -> Option<Self> {
        let middle = median(times.to_vec())?;
        let distances = times.iter().map(|time| time.abs_diff(middle));
        Some(Self {
            median: middle,
            spread: median(distances.collect()).filter(|_| times.len() > 1),
        })
    }

    /// How many times slower it is than `best`.
    pub(crate) fn ratio_to(self, best: Self) -> f64 {
        let tick = Duration::from_nanos(1);
        self.median
            .max(tick)
            .div_duration_f64(best.median.max(tick))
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
        let times: Vec<_> = milliseconds
            .iter()
            .copied()
            .map(Duration::from_millis)
            .collect();
        let Timing { median, spread } = Timing::of(&times)?;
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
