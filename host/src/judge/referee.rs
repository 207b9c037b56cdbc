//! The stock solver's answer, and the judging of others against it.
//!
//! Both run in child processes too, so that a fault of theirs is reported, and as theirs.

use std::fmt;

use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::{Quality, Verdict, contract};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::source::Source;
use crate::isolate::{self, Cause, ChildError, Limits, Memory, Origin};
use crate::problem::encode;
use crate::report::failure::Failure;

const CHECKER: &str = "the checker";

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

/// An answer as it was handed in.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Reply<'a> {
    /// By a library.
    Message(&'a [u8]),
    /// By a program, or in a file of expected output.
    Text(&'a [u8]),
}

/// Why the referee cannot say.
pub(crate) enum Doubt {
    /// The problem plugin failed at this.
    Plugin(&'static str, ChildError),
    /// Something that should agree with it does not, in these words.
    Disputed(String),
    /// No child could be run, so there is no going on.
    Fatal(Failure),
}

impl Doubt {
    /// Whether the problem merely does not do what it was asked.
    pub(crate) fn is_unsupported(&self) -> bool {
        matches!(self, Self::Plugin(_, error) if error.cause == Cause::Returned(Status::UNSUPPORTED))
    }

    /// Its words, unless there is no going on.
    pub(crate) fn into_words(self) -> Result<String, Failure> {
        match self {
            Self::Fatal(failure) => Err(failure),
            doubt => Ok(doubt.to_string()),
        }
    }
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
            Self::Disputed(words) => f.write_str(words),
            Self::Fatal(failure) => failure.fmt(f),
        }
    }
}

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

    fn ask<M: Serialize + DeserializeOwned>(
        &self,
        part: &'static str,
        operation: Operation,
        parts: &[&[u8]],
    ) -> Result<M, Doubt> {
        contract::decode(&self.call(part, operation, parts)?).map_err(|why| bad_reply(part, why))
    }

    /// The reply to an operation that a problem need not do.
    pub(crate) fn ask_if_able<M: Serialize + DeserializeOwned>(
        &self,
        part: &'static str,
        operation: Operation,
        parts: &[&[u8]],
    ) -> Result<Option<M>, Doubt> {
        match self.ask(part, operation, parts) {
            Err(doubt) if doubt.is_unsupported() => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// The request of a generated input, which may name the files that are `named`.
    pub(crate) fn parse(&self, parts: &[&[u8]], named: &[(&str, &[u8])]) -> Result<Vec<u8>, Doubt> {
        let attempt = isolate::parse(self.problem, parts, named, self.limits)?;
        (attempt.reply).map_err(|error| Doubt::Plugin("the reader", error))
    }

    /// Solves `request`, and makes sure that the judge accepts the answer.
    pub(crate) fn solve(&self, request: Vec<u8>) -> Result<Reference, Doubt> {
        const PART: &str = "the stock solver";
        let answer = self.call(PART, Operation::SOLVE, &[&request])?;
        let reference = Reference { request, answer };
        match self.judge(&reference, Reply::Message(&reference.answer))? {
            Verdict::Correct => Ok(reference),
            Verdict::Wrong(why) => Err(bad_reply(
                PART,
                format!("the checker refuses its answer: {why}"),
            )),
        }
    }

    /// Makes sure that a file of `expected` output is a right answer too.
    pub(crate) fn confirm(&self, reference: &Reference, expected: &Source) -> Result<(), Doubt> {
        match self.judge(reference, Reply::Text(&expected.bytes))? {
            Verdict::Correct => Ok(()),
            Verdict::Wrong(why) => Err(Doubt::Disputed(format!(
                "{} disagrees with the stock solver (is it for other options?): {why}",
                expected.name
            ))),
        }
    }

    /// The stock solver's answer as `run` prints it.
    pub(crate) fn text(&self, reference: &Reference) -> Result<Vec<u8>, Doubt> {
        let parts = [&reference.request[..], &reference.answer];
        self.call("writing the stock answer", Operation::WRITE_TEXT, &parts)
    }

    pub(crate) fn judge(&self, reference: &Reference, reply: Reply<'_>) -> Result<Verdict, Doubt> {
        let (operation, given) = match reply {
            Reply::Message(answer) => (Operation::JUDGE, answer),
            Reply::Text(text) => (Operation::JUDGE_TEXT, text),
        };
        let parts = [&reference.request[..], &reference.answer, given];
        self.ask(CHECKER, operation, &parts)
    }

    /// The share of the mark that a `wrong` answer earns.
    pub(crate) fn mark(&self, reference: &Reference, wrong: Reply<'_>) -> Result<f64, Doubt> {
        let known = [&reference.request[..], &reference.answer];
        match self.assess(Operation::MARK, &known, wrong)?.unwrap_or(0.0) {
            share @ 0.0..=1.0 => Ok(share),
            share => Err(bad_reply(CHECKER, format!("it gave a mark of {share}"))),
        }
    }

    /// How good a `right` answer is, if one can be better than another.
    pub(crate) fn quality(
        &self,
        reference: &Reference,
        right: Reply<'_>,
    ) -> Result<Option<Quality>, Doubt> {
        let quality = self.assess(Operation::QUALITY, &[&reference.request], right)?;
        Ok(quality.flatten())
    }

    fn assess<M: Serialize + DeserializeOwned>(
        &self,
        operation: Operation,
        known: &[&[u8]],
        reply: Reply<'_>,
    ) -> Result<Option<M>, Doubt> {
        let (Reply::Message(given) | Reply::Text(given)) = reply;
        let is_text = encode(&matches!(reply, Reply::Text(_)))?;
        self.ask_if_able(CHECKER, operation, &[known, &[given, &is_text]].concat())
    }
}

fn bad_reply(part: &'static str, why: impl fmt::Display) -> Doubt {
    Doubt::Plugin(part, ChildError::new(Cause::Returned(Status::DONE), why))
}
