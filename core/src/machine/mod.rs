//! What the machine gives: its word, the caller's scratch memory, and vector instructions.

pub(crate) mod room;
pub(crate) mod vector;
pub(crate) mod word;
