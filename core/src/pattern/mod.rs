//! Two-dimensional pattern search.
