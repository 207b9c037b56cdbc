//! The best possible score.

use std::time::Duration;

use grelha_core::wumpus::{Aim, CaveRef, Score};
use grelha_plugin::{Error, Job, Result};

pub(crate) fn solve<'a>(_: CaveRef<'_>, _: Aim, _: Duration, _: &'a Job) -> Result<Score<'a>> {
    Err(Error::unsupported())
}
