//! The public jobs: each checks its arguments, asks the policy, and runs the kernels chosen.

pub(super) mod contest;
pub(super) mod jobs;
pub(super) mod lean;
mod local;
mod pairs;
pub(super) mod plan;
mod repair;
pub(super) mod resumable;
pub(super) mod roomy;
