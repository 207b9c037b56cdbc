//! Reads a [`JumpGrid`](crate::weighted::JumpGrid)'s planes 56 cells at a time.
//!
//! A jump along a line ends at a blocked cell, or at a *jump point*: a cell beside which a wall has
//! just ended, so that a cheapest route may turn there.
//!
//! ```text
//!     # # # . .
//!     → → → J .
//!     . . . . .
//! ```

use core::hint::select_unpredictable;

/// Where a jump ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    /// The moves to the jump point or the blocked cell: at least 1.
    pub(super) moves: usize,
    pub(super) is_open: bool,
}

/// Eight bytes of a line from `at` on, between those of the lines on either side.
#[inline(always)]
fn lines(bytes: &[u8], at: usize, stride: usize) -> (u64, u64, u64) {
    // Sums of 32-bit numbers cannot wrap on a desktop, where one check then covers all three.
    let side = (stride / 8) as u32 as usize;
    let first = at.wrapping_sub(side) as u32 as usize;
    let load = |at: usize| Some(u64::from_le_bytes(bytes.get(at..at + 8)?.try_into().ok()?));
    let lines = || Some((load(first + 2 * side)?, load(first + side)?, load(first)?));
    lines().unwrap_or_default()
}

#[inline(always)]
pub(super) fn is_open(bytes: &[u8], bit: usize) -> bool {
    bytes
        .get(bit / 8)
        .is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
}

/// Whether `count` cells from `bit` on are all passable.
#[inline(always)]
pub(super) fn are_open(bytes: &[u8], mut bit: usize, count: usize) -> bool {
    let end = bit + count;
    while bit < end {
        let (_, line, _) = lines(bytes, bit / 8, 0);
        match (line >> (bit % 8)).trailing_ones() {
            0 => return false,
            open => bit += open as usize,
        }
    }
    true
}

/// Jumps from `bit` towards higher bits if `forwards`, in a plane whose lines are `stride` apart.
#[inline(always)]
pub(super) fn jump(bytes: &[u8], bit: usize, stride: usize, forwards: bool) -> Landing {
    // With no branch on the sense, a caller need not branch on the direction.
    let pick = |ahead: u64, back: u64| select_unpredictable(forwards, ahead, back);
    let mut at = bit / 8 - select_unpredictable(forwards, 0, 7);
    let mut wanted = pick(!1 << (bit % 8), u64::MAX >> (8 - bit % 8));
    loop {
        let (left, line, right) = lines(bytes, at, stride);
        let wall_ends = |side: u64| side & !pick(side << 1, side >> 1);
        let stops = (wall_ends(left) | wall_ends(right) | !line) & wanted;
        if stops != 0 {
            let stop = select_unpredictable(forwards, stops.trailing_zeros(), stops.ilog2());
            let moves = (8 * at + stop as usize).wrapping_sub(bit);
            return Landing {
                moves: select_unpredictable(forwards, moves, moves.wrapping_neg()),
                is_open: line >> stop & 1 == 1,
            };
        }
        at = select_unpredictable(forwards, at + 7, at.wrapping_sub(7));
        wanted = pick(u64::MAX << 8, u64::MAX >> 8);
    }
}
