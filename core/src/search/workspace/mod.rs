//! The public jobs: each checks its arguments, asks the policy, and runs the kernels chosen.

pub(super) mod contest;
pub(super) mod jobs;
pub(super) mod lean;
pub(super) mod plan;
pub(super) mod roomy;
