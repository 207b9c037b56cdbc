//! The turtle problem for grelha.
