//! A textbook solver for grelha's turtle problem.
