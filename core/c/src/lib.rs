//! grelha's engine as a static library for C. The header is generated from this source, so the
//! public items have their C names and their comments speak of C.
//!
//! # Safety
//! Every export has one contract, that of [`arguments::call`], and is one call of it.

#![no_std]
#![allow(non_camel_case_types, reason = "the names are those of the header")]
#![allow(
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "the one contract is stated above"
)]

mod arguments;
mod explorer;
mod field;
mod grid;
mod maze;
mod operations;
mod pattern;
mod result;
mod run;
mod search;
mod sight;
mod turtle;
mod values;
mod weighted;

/// Nothing leads here: `make firmware` fails if this is linked.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
