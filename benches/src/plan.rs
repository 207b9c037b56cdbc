//! What one run of the benchmarks covers.

use std::env;
use std::io::{self, IsTerminal};
use std::time::Duration;

use crate::Clock;

/// A shared machine has slow spells of a second or more. Those that are compared take this many
/// turns, so that such a spell does not fall on one of them alone.
pub(crate) const TURNS: usize = 3;
/// How long a quick workload is run again and again for, in one turn.
const TURN: Duration = Duration::from_millis(50);

/// The same where there are many rows.
const BRIEF_TURN: Duration = Duration::from_millis(5);

/// A ratio is the median over the workloads of these seeds.
pub(crate) const SEEDS: [u64; 3] = [1, 2, 3];

pub(crate) fn median<T: Copy + PartialOrd>(mut values: [T; SEEDS.len()]) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).expect("a measurement is a number"));
    values[SEEDS.len() / 2]
}

/// How large the workloads are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// As published.
    Full,
    /// Just large enough to check the answers.
    Small,
}

impl Scale {
    /// `Full` under `cargo bench`, and `Small` under `cargo test`.
    pub fn of_this_run() -> Self {
        let given = |flag| env::args().any(|argument| argument == flag);
        if given("--bench") && !given("--test") {
            Self::Full
        } else {
            Self::Small
        }
    }

    /// One of two values.
    pub fn pick<T>(self, full: T, small: T) -> T {
        match self {
            Self::Full => full,
            Self::Small => small,
        }
    }
}

/// The rows to measure, and how.
#[derive(Clone, Debug)]
pub struct Plan {
    /// A row is measured if its name holds all these words.
    pub filter: Vec<String>,
    /// What time is measured by.
    pub clock: Clock,
    /// How large the workloads are.
    pub scale: Scale,
    /// Whether to run every contender, or only the baseline.
    pub peers: bool,
}

impl Plan {
    /// Whether to measure the row called `name`. If so, a terminal is told, as progress.
    pub fn wants(&self, name: &str) -> bool {
        let wanted = self.filter.iter().all(|word| name.contains(word));
        if wanted && self.scale == Scale::Full && io::stderr().is_terminal() {
            eprintln!("measuring {name}");
        }
        wanted
    }

    /// Likewise for a row that is left out unless the filter names its section.
    pub fn asks_for(&self, name: &str) -> bool {
        let starts = |word: &String| word.contains('/') && name.starts_with(word);
        self.filter.iter().any(starts) && self.wants(name)
    }

    /// The time of the fastest run of `work` in a brief turn.
    pub(crate) fn brief(&self, work: impl FnMut()) -> Duration {
        self.clock
            .best(self.scale.pick(BRIEF_TURN, Duration::ZERO), work)
    }

    /// The time of the fastest run of `work` in one turn.
    pub(crate) fn best(&self, work: impl FnMut()) -> Duration {
        self.clock.best(self.scale.pick(TURN, Duration::ZERO), work)
    }

    /// The time of the fastest run of each of `works`, over [`TURNS`] turns each.
    pub(crate) fn best_in_turns(&self, works: &mut [impl FnMut()]) -> Vec<Duration> {
        let mut times = vec![Duration::MAX; works.len()];
        for _ in 0..TURNS {
            for (time, work) in times.iter_mut().zip(&mut *works) {
                *time = self.best(work).min(*time);
            }
        }
        times
    }
}
