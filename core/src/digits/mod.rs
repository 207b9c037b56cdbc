//! The digits problem.
