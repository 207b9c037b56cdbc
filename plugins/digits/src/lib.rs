//! The digits problem for grelha.
