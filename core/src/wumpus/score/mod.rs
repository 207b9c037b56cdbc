//! The best possible score.
