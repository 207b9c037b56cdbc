//! Inputs, read whole, and outputs, replaced whole or not at all.

pub(crate) mod destination;
pub(crate) mod reading;
pub(crate) mod source;
