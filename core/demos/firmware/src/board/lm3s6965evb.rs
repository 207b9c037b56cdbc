//! The Stellaris LM3S6965 evaluation board, with a Cortex-M3.
//!
//! ```ld
//! MEMORY {
//!     FLASH : ORIGIN = 0x00000000, LENGTH = 256K
//!     RAM   : ORIGIN = 0x20000000, LENGTH = 64K
//! }
//! ```

use super::{Register, systick};

/// The size of its RAM.
pub const RAM_BYTES: usize = 64 << 10;

const UART: usize = 0x4000_c000;
const DATA: Register = Register(UART);
const FLAGS: Register = Register(UART + 0x18);
const LINE: Register = Register(UART + 0x2c);
const CONTROL: Register = Register(UART + 0x30);

const RX_EMPTY: u32 = 1 << 4;
const TX_FULL: u32 = 1 << 5;
const EIGHT_BITS_WITH_FIFO: u32 = 0x70;
const ENABLE_BOTH_WAYS: u32 = 0x301;

/// Starts the UART and the counter. Silicon would also need its clocks, pins and baud rate set.
pub fn start() {
    LINE.set(EIGHT_BITS_WITH_FIFO);
    CONTROL.set(ENABLE_BOTH_WAYS);
    systick::start();
}

/// Waits for a byte from the UART.
pub fn read() -> u8 {
    while FLAGS.get() & RX_EMPTY != 0 {}
    DATA.get() as u8
}

/// Sends a byte on the UART.
pub fn write(byte: u8) {
    while FLAGS.get() & TX_FULL != 0 {}
    DATA.set(byte.into());
}

/// The instructions that `job` takes in QEMU, to within 80.
pub fn instructions(job: &mut dyn FnMut()) -> u32 {
    systick::nanoseconds(12_500, job)
}
