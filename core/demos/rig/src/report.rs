//! The lines that the check prints, and its verdict.

use std::fmt::Display;
use std::process::ExitCode;

#[derive(Default)]
pub struct Report {
    passed: u32,
    failed: u32,
}

impl Report {
    pub fn pass(&mut self, what: &str, figure: impl Display) {
        self.line(true, what, figure);
    }

    pub fn fail(&mut self, what: &str, error: &anyhow::Error) {
        self.line(false, what, format_args!("{error:#}"));
    }

    /// Holds a number of bytes to `limit`, if there is one.
    pub fn bytes(&mut self, what: &str, bytes: u64, limit: Option<u64>) {
        match limit {
            Some(limit) => self.line(
                bytes <= limit,
                what,
                format_args!("{bytes} bytes (at most {limit})"),
            ),
            None => self.pass(what, format_args!("{bytes} bytes")),
        }
    }

    /// Holds `ours` to `limit` times `plain`.
    pub fn ratio(&mut self, what: &str, [ours, plain]: [u64; 2], limit: f64) {
        let ratio = ours as f64 / plain as f64;
        let figure = format_args!("{ours} / {plain} instructions = {ratio:.3} (at most {limit:?})");
        self.line(ratio <= limit, what, figure);
    }

    pub fn close(self) -> ExitCode {
        println!("{} passed, {} failed", self.passed, self.failed);
        ExitCode::from(u8::from(self.failed > 0))
    }

    fn line(&mut self, passed: bool, what: &str, figure: impl Display) {
        let (count, verdict) = match passed {
            true => (&mut self.passed, "ok"),
            false => (&mut self.failed, "FAILED"),
        };
        *count += 1;
        println!("  {verdict:6} {what:34} {figure}");
    }
}
