//! The first BBC micro:bit: an nRF51822, with a Cortex-M0.
//!
//! ```ld
//! MEMORY {
//!     FLASH : ORIGIN = 0x00000000, LENGTH = 256K
//!     RAM   : ORIGIN = 0x20000000, LENGTH = 16K
//! }
//! ```

use super::{Register, systick};

/// The size of its RAM.
pub const RAM_BYTES: usize = 16 << 10;

const UART: usize = 0x4000_2000;
const START_RX: Register = Register(UART);
const START_TX: Register = Register(UART + 0x008);
const RX_READY: Register = Register(UART + 0x108);
const TX_DONE: Register = Register(UART + 0x11c);
const ENABLE: Register = Register(UART + 0x500);
const TX_PIN: Register = Register(UART + 0x50c);
const RX_PIN: Register = Register(UART + 0x514);
const RX_DATA: Register = Register(UART + 0x518);
const TX_DATA: Register = Register(UART + 0x51c);
const BAUD_RATE: Register = Register(UART + 0x524);

const ENABLED: u32 = 4;
const BAUD_115200: u32 = 0x01d7_e000;

/// Starts the UART and the counter.
pub fn start() {
    // QEMU ignores the other registers until this one is set.
    ENABLE.set(ENABLED);
    TX_PIN.set(24);
    RX_PIN.set(25);
    BAUD_RATE.set(BAUD_115200);
    START_TX.set(1);
    START_RX.set(1);
    // QEMU's UART receives nothing unless some timer is running.
    systick::start();
}

/// Waits for a byte from the UART.
pub fn read() -> u8 {
    while RX_READY.get() == 0 {}
    RX_READY.set(0);
    RX_DATA.get() as u8
}

/// Sends a byte on the UART.
pub fn write(byte: u8) {
    TX_DONE.set(0);
    TX_DATA.set(byte.into());
    while TX_DONE.get() == 0 {}
}

/// The instructions that `job` takes in QEMU, to within 63.
pub fn instructions(job: &mut dyn FnMut()) -> u32 {
    systick::nanoseconds(16_000, job)
}
