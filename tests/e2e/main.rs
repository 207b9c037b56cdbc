//! End-to-end tests of the built executable and real dynamic libraries.
//!
//! They are one binary, so that everything is built and linked once.

mod bad_input;
mod check;
mod device;
mod dialogue;
mod digits;
mod grade;
mod isolation;
mod limits;
mod loading;
mod manual;
mod maze;
mod misbehaving;
mod mouse;
mod new_problem;
mod output_file;
mod packages;
mod pictures;
mod planted;
mod race;
mod readings;
mod released;
mod route;
mod scaffold;
mod tour;
mod turtle;
mod wumpus;
mod wumpus_solvers;
