//! A textbook solver for grelha's wumpus problem.
