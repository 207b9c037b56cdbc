//! The wumpus problem for grelha.
