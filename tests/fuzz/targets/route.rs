//! The `route` problem's readers: grids, tables, pictures, ROS maps, and scenarios that change.

#![no_main]

use grelha_fuzz::{Stock, reader};

libfuzzer_sys::fuzz_target!(init: reader::seed(Stock::Route), |input: &[u8]| {
    reader::fuzz(Stock::Route, input);
});
