//! Timing.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// The shortest time that is trusted to a clock.
const SHORTEST: Duration = Duration::from_millis(2);

/// What time is measured by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The time that passes.
    Wall,
    /// The time that this thread spends on a CPU, which other programs disturb less.
    Cpu,
}

impl Clock {
    /// Starts timing. The result gives the time since then.
    pub fn start(self) -> impl Fn() -> Duration {
        let (wall, cpu) = (Instant::now(), ThreadTime::now());
        move || match self {
            Self::Wall => wall.elapsed(),
            Self::Cpu => cpu.elapsed(),
        }
    }

    /// The time of one run of `work`.
    pub fn once<R>(self, work: impl FnOnce() -> R) -> Duration {
        let elapsed = self.start();
        black_box(work());
        elapsed()
    }

    /// The time of the fastest run of `work`, which is repeated until `budget` is spent.
    ///
    /// Runs that are too short for the clock are timed in batches.
    pub fn best<R>(self, budget: Duration, mut work: impl FnMut() -> R) -> Duration {
        let spent = self.start();
        let (mut runs, mut best) = (1, Duration::MAX);
        while best == Duration::MAX || spent() < budget {
            let time = self.once(|| (0..runs).for_each(|_| _ = black_box(work())));
            if time < SHORTEST.min(budget) && best == Duration::MAX {
                runs *= 2;
            } else {
                best = best.min(time / runs);
            }
        }
        best
    }
}
