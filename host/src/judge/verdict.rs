//! What is said of a solver.

use grelha_plugin::abi::Status;

use crate::isolate::{Cause, ChildError, Signal};

/// How a solver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Correct,
    /// Outcomes of ours left an answer unjudged, or left nothing to run.
    NotJudged,
    /// It gave an error where it may.
    Skipped,
    /// It is wrong, but earns a share of the mark.
    PartlyCorrect,
    WrongAnswer,
    Error,
    Panicked,
    Crashed(Signal),
    TimedOut,
    OutOfMemory,
    CannotBeLoaded,
    DoesNotBuild,
}

impl Verdict {
    /// That of a child that gave no answer.
    pub(super) fn of(cause: Cause) -> Self {
        match cause {
            Cause::Unloadable | Cause::Undescribed => Self::CannotBeLoaded,
            Cause::Returned(Status::PANICKED) => Self::Panicked,
            Cause::Returned(Status::OUT_OF_MEMORY) | Cause::OutOfMemory => Self::OutOfMemory,
            Cause::Returned(_) | Cause::Exited => Self::Error,
            Cause::Crashed(signal) => Self::Crashed(signal),
            Cause::TimedOut => Self::TimedOut,
            Cause::Flooded => Self::WrongAnswer,
        }
    }

    /// Scripts read these, so they stay as they are.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::NotJudged => "not judged",
            Self::Skipped => "skipped",
            Self::PartlyCorrect => "partly correct",
            Self::WrongAnswer => "wrong answer",
            Self::Error => "error",
            Self::Panicked => "panicked",
            Self::Crashed(_) => "crashed",
            Self::TimedOut => "timed out",
            Self::OutOfMemory => "out of memory",
            Self::CannotBeLoaded => "cannot be loaded",
            Self::DoesNotBuild => "does not build",
        }
    }

    /// Whether the solver is to blame.
    pub(super) fn is_a_fault(self) -> bool {
        !matches!(self, Self::Correct | Self::NotJudged | Self::Skipped)
    }

    /// Whether trying further inputs would cost much and tell little.
    pub(crate) fn is_final(self) -> bool {
        matches!(
            self,
            Self::TimedOut | Self::OutOfMemory | Self::CannotBeLoaded
        )
    }
}

/// A verdict, and what lies behind it. Its text is not yet harmless.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    /// Empty if it is correct.
    pub(crate) detail: String,
    /// What the solver printed meanwhile.
    pub(crate) log: String,
}

impl Outcome {
    pub(crate) fn of(error: ChildError, log: String) -> Self {
        let (verdict, detail) = (Verdict::of(error.cause), error.detail);
        Self {
            verdict,
            detail,
            log,
        }
    }

    pub(crate) fn cannot_be_loaded(why: impl Into<String>) -> Self {
        Self::of(
            ChildError::new(Cause::Unloadable, why.into()),
            String::new(),
        )
    }
}
