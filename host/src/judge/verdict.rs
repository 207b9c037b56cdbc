//! What is said of a solver, and of a fault that is not a solver's.

use grelha_plugin::abi::Status;

use crate::isolate::{Cause, ChildError, Signal};

/// How a solver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Correct,
    /// Faults of ours left an answer unjudged, or left nothing to run.
    NotJudged,
    WrongAnswer,
    Error,
    Panicked,
    Crashed(Signal),
    TimedOut,
    OutOfMemory,
    CannotBeLoaded,
}

impl Verdict {
    /// Scripts read these, so they stay as they are.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::NotJudged => "not judged",
            Self::WrongAnswer => "wrong answer",
            Self::Error => "error",
            Self::Panicked => "panicked",
            Self::Crashed(_) => "crashed",
            Self::TimedOut => "timed out",
            Self::OutOfMemory => "out of memory",
            Self::CannotBeLoaded => "cannot be loaded",
        }
    }

    /// Whether trying further inputs would cost much and tell little.
    pub(crate) fn is_final(self) -> bool {
        matches!(
            self,
            Self::TimedOut | Self::OutOfMemory | Self::CannotBeLoaded
        )
    }
}

/// What a solver did wrong. Its text is not yet harmless.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) verdict: Verdict,
    pub(crate) detail: String,
    /// What the solver printed meanwhile.
    pub(crate) log: String,
}

impl Fault {
    pub(crate) fn of(error: ChildError, log: String) -> Self {
        let verdict = match error.cause {
            Cause::Unloadable | Cause::Undescribed => Verdict::CannotBeLoaded,
            Cause::Returned(Status::PANICKED) => Verdict::Panicked,
            Cause::Returned(Status::OUT_OF_MEMORY) | Cause::OutOfMemory => Verdict::OutOfMemory,
            Cause::Returned(_) | Cause::Exited => Verdict::Error,
            Cause::Crashed(signal) => Verdict::Crashed(signal),
            Cause::TimedOut => Verdict::TimedOut,
            Cause::Flooded => Verdict::WrongAnswer,
        };
        let detail = error.detail;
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
