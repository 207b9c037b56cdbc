//! The wumpus problem.
