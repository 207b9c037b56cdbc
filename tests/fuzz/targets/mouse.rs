//! The `mouse` problem: its mazes, its plans and its explorations.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Mouse), |input: &[u8]| {
    reader::fuzz(Stock::Mouse, input);
});
