//! The tour problem for grelha.
