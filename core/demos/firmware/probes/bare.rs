//! A program that does nothing: the flash that the other programs start from.

#![no_std]
#![no_main]

firmware::start!(run);

fn run() -> Result<(), firmware::Fault> {
    core::hint::black_box(Ok(()))
}
