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
        self.budget(what, format_args!("{bytes} bytes"), bytes, limit);
    }

    /// Holds a count of instructions to `limit`, if there is one.
    pub fn instructions(&mut self, what: &str, count: u64, limit: Option<u64>) {
        self.budget(what, format_args!("{count} instructions"), count, limit);
    }

    /// Holds `ours` to `limit` times `plain`, if there is a limit.
    pub fn ratio(&mut self, what: &str, [ours, plain]: [u64; 2], limit: Option<f64>) {
        let ratio = ours as f64 / plain as f64;
        let figure = format_args!("{ours} / {plain} instructions = {ratio:.3}");
        self.budget(what, figure, ratio, limit);
    }

    pub fn close(self) -> ExitCode {
        println!("{} passed, {} failed", self.passed, self.failed);
        ExitCode::from(u8::from(self.failed > 0))
    }

    fn budget<T: PartialOrd + Display>(
        &mut self,
        what: &str,
        figure: impl Display,
        value: T,
        limit: Option<T>,
    ) {
        match limit {
            Some(limit) => self.line(
                value <= limit,
                what,
                format_args!("{figure} (at most {limit})"),
            ),
            None => println!("  {:6} {what:36} {figure}", ""),
        }
    }

    fn line(&mut self, passed: bool, what: &str, figure: impl Display) {
        let (count, verdict) = match passed {
            true => (&mut self.passed, "ok"),
            false => (&mut self.failed, "FAILED"),
        };
        *count += 1;
        println!("  {verdict:6} {what:36} {figure}");
    }
}
