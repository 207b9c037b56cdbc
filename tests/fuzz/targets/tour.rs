//! The `tour` problem's reader.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Tour), |input: &[u8]| {
    reader::fuzz(Stock::Tour, input);
});
