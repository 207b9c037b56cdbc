//! Which solvers are right, which is fastest, and what each has earned.
//!
//! The [`entrants`] meet each of the [`inputs`] in a [`heat`], where the [`referee`] judges them. A
//! [`race`] or a [`grade`] decides who runs when, and gathers the [`results`], which the [`views`]
//! show. A [`check`] holds one library to the contract.

pub(crate) mod check;
pub(crate) mod entrants;
pub(crate) mod grade;
pub(crate) mod heat;
pub(crate) mod inputs;
mod lap;
pub(crate) mod race;
pub(crate) mod referee;
pub(crate) mod replay;
pub(crate) mod results;
mod standing;
pub(crate) mod verdict;
pub(crate) mod views;
