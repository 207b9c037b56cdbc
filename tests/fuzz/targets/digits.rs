//! The `digits` problem's reader.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Digits), |input: &[u8]| {
    reader::fuzz(Stock::Digits, input);
});
