//! What a job costs: instructions, and stack.

use core::arch::asm;
use core::hint::black_box;

use crate::{Fault, board, ensure};

/// What unused stack is filled with.
const PAINT: u32 = 0xc5a3_7e19;

unsafe extern "C" {
    /// The end of the statics, from the linker script. The stack grows down towards it.
    static mut __sheap: u32;
}

/// The instructions that `job` takes.
pub fn instructions(mut job: impl FnMut()) -> u32 {
    // Hiding the job keeps the compiler from moving any of it out of the count.
    board::instructions(black_box(&mut job))
}

/// The most bytes of stack that `job` uses, found by painting all that is free beforehand.
#[inline(never)]
pub fn stack(mut job: impl FnMut()) -> usize {
    let job: &mut dyn FnMut() = black_box(&mut job);
    let (bottom, top) = (&raw mut __sheap, stack_pointer());
    let mut word = bottom;
    while word.addr() < top {
        // SAFETY: nothing lives between the statics and the stack pointer. There is no heap, no
        // interrupt is enabled, and this loop calls nothing.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
    job();
    let mut word = bottom;
    // SAFETY: as above, and every word there was written by the paint or by the job.
    while word.addr() < top && unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    top - word.addr()
}

/// Tries both meters on jobs of known cost.
pub fn calibrate() -> Result<(), Fault> {
    let counted = instructions(|| spin(50_000));
    ensure(
        counted.abs_diff(100_000) < 200,
        "the counter does not count instructions: QEMU needs `-icount shift=0`",
    )?;
    let painted = stack(|| {
        black_box(&mut [0u8; 1000]);
    });
    ensure(
        (1000..1100).contains(&painted),
        "the paint does not measure the stack",
    )
}

/// Runs two instructions `rounds` times, which must be at least once.
pub fn spin(rounds: u32) {
    // SAFETY: it changes one scratch register and the flags.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("2: subs {0}, #1", "bne 2b", inout(reg) rounds => _);
        #[cfg(target_arch = "riscv32")]
        asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) rounds => _);
    }
}

#[inline(always)]
fn stack_pointer() -> usize {
    let address;
    // SAFETY: it copies a register.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) address);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) address);
    }
    address
}
