//! A cell at a time.
