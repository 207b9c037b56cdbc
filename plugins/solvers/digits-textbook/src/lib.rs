//! A textbook solver for grelha's digits problem.
