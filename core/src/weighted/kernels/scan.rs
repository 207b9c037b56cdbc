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

/// Where a jump ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    /// The moves to the jump point or the blocked cell: at least 1.
    pub(super) moves: usize,
    pub(super) is_open: bool,
}

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> u64 {
    let bytes = bytes.get(at..at.wrapping_add(8));
    bytes
        .and_then(|bytes| bytes.try_into().ok())
        .map_or(0, u64::from_le_bytes)
}

#[inline(always)]
pub(super) fn is_open(bytes: &[u8], bit: usize) -> bool {
    bytes
        .get(bit / 8)
        .is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
}

/// The 3 by 3 cells around `bit`, row after row from the lowest bit.
#[inline(always)]
pub(super) fn square(bytes: &[u8], bit: usize, stride: usize) -> usize {
    let (at, shift, stride) = ((bit - 1) / 8, (bit - 1) % 8, stride / 8);
    let three = |at| (load(bytes, at) >> shift & 7) as usize;
    three(at - stride) | three(at) << 3 | three(at + stride) << 6
}

/// Jumps from `bit` towards higher bits if `forwards`, in a plane whose lines are `stride` apart.
#[inline(always)]
pub(super) fn jump(bytes: &[u8], bit: usize, stride: usize, forwards: bool) -> Landing {
    let lines = |at: usize| {
        let side = stride / 8;
        (
            load(bytes, at - side),
            load(bytes, at),
            load(bytes, at + side),
        )
    };
    if forwards {
        let (mut at, mut wanted) = (bit / 8, !1 << (bit % 8));
        loop {
            let (left, line, right) = lines(at);
            let stops = (left & !(left << 1) | right & !(right << 1) | !line) & wanted;
            if stops != 0 {
                let stop = stops.trailing_zeros() as usize;
                return Landing {
                    moves: 8 * at + stop - bit,
                    is_open: line >> stop & 1 == 1,
                };
            }
            (at, wanted) = (at + 7, u64::MAX << 8);
        }
    } else {
        let (mut at, mut wanted) = (bit / 8 - 7, u64::MAX >> (8 - bit % 8));
        loop {
            let (left, line, right) = lines(at);
            let stops = (left & !(left >> 1) | right & !(right >> 1) | !line) & wanted;
            if stops != 0 {
                let stop = stops.ilog2() as usize;
                return Landing {
                    moves: bit - (8 * at + stop),
                    is_open: line >> stop & 1 == 1,
                };
            }
            (at, wanted) = (at - 7, u64::MAX >> 8);
        }
    }
}
