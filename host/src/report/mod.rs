//! What the user is told on stderr: warnings, progress and failures.

pub(crate) mod console;
pub(crate) mod excerpt;
pub(crate) mod failure;
