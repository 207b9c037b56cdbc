//! End-to-end tests of the built executable and real dynamic libraries.
//!
//! They are one binary, so that everything is built and linked once.
mod device;

mod wumpus;
mod wumpus_solvers;
