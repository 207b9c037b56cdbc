//! The tour problem.
