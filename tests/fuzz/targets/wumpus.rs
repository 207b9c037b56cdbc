//! The `wumpus` problem's reader.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Wumpus), |input: &[u8]| {
    reader::fuzz(Stock::Wumpus, input);
});
