//! The stock solver's answer, and the judging of others against it.
//!
//! Both run in child processes too, so that a fault of theirs is reported, and as theirs.

use std::fmt;

use grelha_plugin::abi::Operation;
use grelha_plugin::contract;

use crate::isolate::{self, ChildError, Limits, Memory, Origin};
use crate::report::failure::Failure;

/// A problem plugin, as the judge of a race or a check.
pub(crate) struct Referee<'a> {
    problem: &'a Origin,
    limits: Limits,
}

/// A request, with the stock solver's answer to it.
pub(crate) struct Reference {
    pub(crate) request: Vec<u8>,
    pub(crate) answer: Vec<u8>,
}

/// Why the referee cannot say.
pub(crate) enum Doubt {
    /// The problem plugin failed at this.
    Plugin(&'static str, ChildError),
    /// No child could be run, so there is no going on.
    Fatal(Failure),
}

impl From<Failure> for Doubt {
    fn from(failure: Failure) -> Self {
        Self::Fatal(failure)
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plugin(part, error) => write!(f, "{part} failed: {error}"),
            Self::Fatal(failure) => failure.fmt(f),
        }
    }
}

/// What is wrong with an answer, in the problem's words, if anything is.
pub(crate) type Difference = Option<String>;

impl<'a> Referee<'a> {
    /// A referee for solvers that have `limits`. Tight ones are for them, not for it.
    pub(crate) fn new(problem: &'a Origin, limits: Limits) -> Self {
        let one_solver = limits.memory.max(Limits::USUAL.memory);
        let limits = Limits {
            time: limits.time.max(Limits::USUAL.time),
            // A judge holds a request and two answers, and perhaps their texts.
            memory: Memory::kibibytes(one_solver.in_bytes() / 1024 * 4),
            ..limits
        };
        Self { problem, limits }
    }

    /// Does an operation on behalf of `part` of the problem plugin.
    pub(crate) fn call(
        &self,
        part: &'static str,
        operation: Operation,
        parts: &[&[u8]],
    ) -> Result<Vec<u8>, Doubt> {
        let attempt = isolate::call(self.problem, operation, parts, self.limits)?;
        attempt.reply.map_err(|error| Doubt::Plugin(part, error))
    }

    /// Solves `request`, and makes sure that the judge accepts the answer.
    pub(crate) fn solve(&self, request: Vec<u8>) -> Result<Reference, Doubt> {
        const PART: &str = "the stock solver";
        let answer = self.call(PART, Operation::SOLVE, &[&request])?;
        let reference = Reference { request, answer };
        match self.judge(Operation::JUDGE, &reference, &reference.answer)? {
            None => Ok(reference),
            Some(why) => Err(bad_reply(
                PART,
                format!("the checker refuses its answer: {why}"),
            )),
        }
    }

    /// The stock solver's answer as `run` prints it.
    pub(crate) fn text(&self, reference: &Reference) -> Result<Vec<u8>, Doubt> {
        let parts = [&reference.request[..], &reference.answer];
        self.call("writing the stock answer", Operation::WRITE_TEXT, &parts)
    }

    /// Judges a library's answer.
    pub(crate) fn judge_answer(
        &self,
        reference: &Reference,
        answer: &[u8],
    ) -> Result<Difference, Doubt> {
        if answer == reference.answer {
            return Ok(None);
        }
        self.judge(Operation::JUDGE, reference, answer)
    }

    /// Judges what a program printed, or a file of expected output.
    pub(crate) fn judge_text(
        &self,
        reference: &Reference,
        text: &[u8],
    ) -> Result<Difference, Doubt> {
        self.judge(Operation::JUDGE_TEXT, reference, text)
    }

    fn judge(
        &self,
        operation: Operation,
        reference: &Reference,
        answer: &[u8],
    ) -> Result<Difference, Doubt> {
        const PART: &str = "the checker";
        let reply = self.call(
            PART,
            operation,
            &[&reference.request, &reference.answer, answer],
        )?;
        match contract::decode(&reply).map_err(|why| bad_reply(PART, why))? {
            grelha_plugin::Verdict::Correct => Ok(None),
            grelha_plugin::Verdict::Wrong(difference) => Ok(Some(difference)),
        }
    }
}

fn bad_reply(part: &'static str, why: impl fmt::Display) -> Doubt {
    let cause = isolate::Cause::Returned(grelha_plugin::abi::Status::DONE);
    Doubt::Plugin(part, ChildError::new(cause, why))
}
