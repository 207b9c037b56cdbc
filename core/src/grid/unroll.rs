//! Firmware is built for size, so the compiler unrolls none of its loops.

/// Calls `step` with 0 to 7, in straight code. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub(super) fn eight_times(mut step: impl FnMut(usize)) {
    step(0);
    step(1);
    step(2);
    step(3);
    step(4);
    step(5);
    step(6);
    step(7);
}
