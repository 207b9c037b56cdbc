//! The turtle problem.
