//! The `maze` problem's readers: maps, scenarios, and the three forms of micromouse maze.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Maze), |input: &[u8]| {
    reader::fuzz(Stock::Maze, input);
});
