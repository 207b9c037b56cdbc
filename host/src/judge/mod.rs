//! Which solvers are right, and which is fastest.
//!
//! In a [`race`] the [`entrants`] meet the [`inputs`], the [`referee`] judges, and each entrant's
//! [`standing`] goes on the [`leaderboard`]. The [`examination`] holds one library to the contract.

mod damage;
pub(crate) mod entrants;
pub(crate) mod examination;
pub(crate) mod inputs;
pub(crate) mod json;
pub(crate) mod leaderboard;
pub(crate) mod race;
pub(crate) mod referee;
pub(crate) mod replay;
pub(crate) mod standing;
pub(crate) mod verdict;
