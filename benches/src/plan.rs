//! What one run of the benchmarks covers.

use std::env;
use std::io::{self, IsTerminal};
use std::time::Duration;

use crate::Clock;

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

    /// The time of the fastest run of `work` in about a third of a second.
    pub fn best<R>(&self, work: impl FnMut() -> R) -> Duration {
        let budget = self.scale.pick(Duration::from_millis(300), Duration::ZERO);
        self.clock.best(budget, work)
    }
}
