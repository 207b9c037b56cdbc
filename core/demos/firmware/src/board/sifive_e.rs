//! SiFive's E series, as on the HiFive1: an RV32IMAC core.
//!
//! ```ld
//! MEMORY {
//!     FLASH : ORIGIN = 0x20400000, LENGTH = 4M
//!     RAM   : ORIGIN = 0x80000000, LENGTH = 16K
//! }
//! REGION_ALIAS("REGION_TEXT", FLASH);
//! REGION_ALIAS("REGION_RODATA", FLASH);
//! REGION_ALIAS("REGION_DATA", RAM);
//! REGION_ALIAS("REGION_BSS", RAM);
//! REGION_ALIAS("REGION_HEAP", RAM);
//! REGION_ALIAS("REGION_STACK", RAM);
//! ```

use core::arch::asm;

use super::Register;

/// The size of its RAM.
pub const RAM_BYTES: usize = 16 << 10;

const UART: usize = 0x1001_3000;
const TX_DATA: Register = Register(UART);
const RX_DATA: Register = Register(UART + 0x4);
const TX_CONTROL: Register = Register(UART + 0x8);
const RX_CONTROL: Register = Register(UART + 0xc);

/// In `TX_DATA`, the queue is full; in `RX_DATA`, it is empty.
const NOT_NOW: u32 = 1 << 31;

/// Starts the UART. Silicon would also need its clock, pins and baud rate set.
pub fn start() {
    TX_CONTROL.set(1);
    RX_CONTROL.set(1);
}

/// Waits for a byte from the UART.
pub fn read() -> u8 {
    loop {
        let data = RX_DATA.get();
        if data & NOT_NOW == 0 {
            return data as u8;
        }
    }
}

/// Sends a byte on the UART.
pub fn write(byte: u8) {
    while TX_DATA.get() & NOT_NOW != 0 {}
    TX_DATA.set(byte.into());
}

/// The instructions that `job` takes.
pub fn instructions(job: &mut dyn FnMut()) -> u32 {
    let before = retired();
    job();
    retired().wrapping_sub(before)
}

fn retired() -> u32 {
    let count;
    // SAFETY: reading the counter has no side effect, and the firmware runs in machine mode.
    unsafe { asm!("csrr {}, minstret", out(reg) count) };
    count
}
