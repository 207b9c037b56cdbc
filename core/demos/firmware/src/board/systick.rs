//! The Cortex-M's 24-bit timer, as an instruction counter.
//!
//! Under `-icount shift=0`, QEMU's clock advances by one nanosecond an instruction.

use super::Register;

const CONTROL: Register = Register(0xe000_e010);
const RELOAD: Register = Register(0xe000_e014);
const CURRENT: Register = Register(0xe000_e018);

const RUN_ON_CPU_CLOCK: u32 = 0b101;
const TOP: u32 = 0xff_ffff;

pub fn start() {
    RELOAD.set(TOP);
    CURRENT.set(0);
    CONTROL.set(RUN_ON_CPU_CLOCK);
}

/// The nanoseconds that `job` takes on a clock of `kilohertz`, up to 2^24 ticks.
pub fn nanoseconds(kilohertz: u32, job: &mut dyn FnMut()) -> u32 {
    // Restarting it makes the rounding independent of what ran before.
    CURRENT.set(0);
    job();
    let ticks = CURRENT.get().wrapping_neg() & TOP;
    (u64::from(ticks) * 1_000_000 / u64::from(kilohertz)) as u32
}
