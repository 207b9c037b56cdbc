//! Which method does a job: a pure function of the job, the terrain and the room.
//!
//! There is one for each workspace, so that firmware links only the first.

pub(super) mod lean;
pub(super) mod repair;
pub(super) mod roomy;
#[cfg(test)]
mod tests;

use super::{Method, SearchError};
use crate::Cell;

/// What is asked, as far as the choice depends on it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Job<'a> {
    Reachable,
    /// From these sources.
    Field(&'a [Cell]),
    Pair,
    /// Of so many cells.
    Matrix(usize),
    /// The part of a matrix that threads cannot share.
    Plan,
    Pairs,
    /// Components, or a wave: what only tiles do.
    Tiled,
}

/// The methods to try. One that runs out of room or of budget leaves the job to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// A bit for each.
    methods: u8,
    forced: Option<Method>,
}

impl Choice {
    #[inline(always)]
    const fn new(forced: Option<Method>) -> Self {
        Self { methods: 0, forced }
    }

    /// Adds `method` if it is able, and either forced or, with none forced, preferred.
    #[inline(always)]
    fn offer(mut self, method: Method, is_able: bool, is_preferred: bool) -> Self {
        let is_wanted = self.forced.map_or(is_preferred, |forced| forced == method);
        self.methods |= u8::from(is_able && is_wanted) << method as u8;
        self
    }

    #[inline(always)]
    pub(super) fn has(self, method: Method) -> bool {
        self.methods >> method as u8 & 1 == 1
    }

    /// Why the job cannot be done, once no method is left.
    #[inline(always)]
    pub(super) fn refusal(self) -> SearchError {
        self.forced
            .map_or(SearchError::NoRoom, SearchError::Unsuited)
    }
}
