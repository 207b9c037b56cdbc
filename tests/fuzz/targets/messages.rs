//! Every problem's requests and answers.

#![no_main]

use grelha_fuzz::messages;

libfuzzer_sys::fuzz_target!(init: messages::seed(), |input: &[u8]| messages::fuzz(input));
