//! Tries a library in a child process, where it can crash or hang without harm.

use std::path::PathBuf;
use std::time::Duration;

use grelha_plugin::abi::Operation;
use grelha_plugin::contract::{self, Description};

use crate::isolate::{self, Attempt, Limits, Memory, Origin};

/// What a library may take to load and describe itself.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(5),
    memory: Memory::kibibytes(512 << 10),
    ..Limits::USUAL
};

/// What each library says it is, or why it is no plugin.
pub(super) fn describe_all(libraries: &[PathBuf]) -> Vec<Result<Description, String>> {
    let origins: Vec<_> = libraries.iter().cloned().map(Origin::File).collect();
    let finding = |attempt: Attempt<Description>| attempt.reply.map_err(|error| error.detail);
    match isolate::describe(&origins, LIMITS) {
        Ok(attempts) => attempts.into_iter().map(finding).collect(),
        Err(failure) => vec![Err(failure.to_string()); libraries.len()],
    }
}

/// Whether a problem takes `start` for the start of one of its files.
pub(super) fn recognises(problem: &Origin, start: &[u8]) -> bool {
    let reply = || {
        isolate::call(problem, Operation::RECOGNISE, &[start], LIMITS)
            .ok()?
            .reply
            .ok()
    };
    !start.is_empty() && reply().is_some_and(|reply| contract::decode(&reply) == Ok(true))
}
