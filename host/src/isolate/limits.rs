//! What a child may take.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What one child process may take, with all that it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// By the clock, from its start to its end.
    pub(crate) time: Duration,
    /// Resident, not merely mapped: runtimes map far more than they use.
    pub(crate) memory: Memory,
    pub(crate) threads: NonZeroU32,
}

impl Limits {
    /// The time is well over what a solver that works to a deadline takes unless told otherwise.
    pub(crate) const USUAL: Self = Self {
        time: Duration::from_secs(20),
        memory: Memory(1 << 30),
        threads: NonZeroU32::MIN,
    };

    /// No limit but on threads.
    pub(super) const fn none(threads: NonZeroU32) -> Self {
        Self {
            time: Duration::MAX,
            memory: Memory(u64::MAX),
            threads,
        }
    }
}

/// An amount of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Memory(u64);

const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];

impl Memory {
    pub(crate) const fn kibibytes(count: u64) -> Self {
        Self(count.saturating_mul(1024))
    }

    pub(crate) const fn in_bytes(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let amount = self.0 as f64 / (1u64 << (10 * power)) as f64;
        let decimals = usize::from(amount < 100.0 && amount.fract() != 0.0);
        write!(f, "{amount:.decimals$} {}", UNITS[power])
    }
}

/// As judges mean it: `256M`, `256MB` and `256MiB` are all the same.
impl FromStr for Memory {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a size such as 512M or 2G";
        let number = text.trim_end_matches(char::is_alphabetic);
        let power = match text[number.len()..].to_ascii_uppercase().as_str() {
            "" | "B" => 0,
            "K" | "KB" | "KIB" => 1,
            "M" | "MB" | "MIB" => 2,
            "G" | "GB" | "GIB" => 3,
            "T" | "TB" | "TIB" => 4,
            _ => return Err(EXPECTED),
        };
        let amount: f64 = number.trim().parse().map_err(|_| EXPECTED)?;
        match (amount * 1024f64.powi(power)) as u64 {
            // Most likely a number of mebibytes without its unit.
            ..0x10_0000 => Err("no process fits in less than 1M; give a unit, as in 512M or 2G"),
            bytes => Ok(Self(bytes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_judges_write_them() {
        for text in ["256M", "256mb", "256 MiB", "0.25G", "262144k", "268435456"] {
            assert_eq!(text.parse(), Ok(Memory(256 << 20)), "{text}");
        }
        for text in ["", "M", "256", "-1G", "0G", "1X", "nanG", "1 2M", "5é"] {
            assert!(text.parse::<Memory>().is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_shown_to_three_figures() {
        let shown = [0, 1536, 64 << 20, (300 << 20) + 5, u64::MAX].map(|n| Memory(n).to_string());
        assert_eq!(
            shown,
            ["0 B", "1.5 KiB", "64 MiB", "300 MiB", "16777216 TiB"]
        );
    }
}
