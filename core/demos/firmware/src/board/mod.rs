//! The one layer that knows the hardware.
//!
//! To port the demos, copy a board's file, name it below, and give `Cargo.toml` a feature of the
//! same name. The linker's memory map is the `ld` block in that file's first comment.

#[cfg_attr(feature = "microbit", path = "microbit.rs")]
#[cfg_attr(feature = "lm3s6965evb", path = "lm3s6965evb.rs")]
#[cfg_attr(feature = "sifive_e", path = "sifive_e.rs")]
mod chosen;
#[cfg(feature = "lm3s6965evb")]
pub mod oled;
#[cfg(target_arch = "arm")]
mod systick;

pub use chosen::{RAM_BYTES, instructions, read, start, write};

/// The board's name.
pub const NAME: &str = env!("BOARD");

/// Whether this is a build for the Cortex-M0, which a larger board may be running.
pub const IS_CORTEX_M0: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// A 32-bit device register. Only this module and those below it can make one.
#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn get(self) -> u32 {
        // SAFETY: the address is that of a register of this board, outside all Rust objects.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn set(self, value: u32) {
        // SAFETY: as in `get`; and no register named here starts a write to memory.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}
