//! The `turtle` problem's reader.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Turtle), |input: &[u8]| {
    reader::fuzz(Stock::Turtle, input);
});
