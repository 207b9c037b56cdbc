//! The short cut for instructions as programs write them: one a line, in capitals.
//!
//! Which instruction comes next, and how long its number is, cannot be predicted. Here the one branch
//! is on whether a number follows. Whatever this declines is left to the full reader.

use grelha_core::turtle::Instruction;

/// By letter, the instructions that take no number.
static BARE: [Option<Instruction>; 256] = {
    let mut table = [None; 256];
    table[b'U' as usize] = Some(Instruction::PenUp);
    table[b'D' as usize] = Some(Instruction::PenDown);
    table[b'L' as usize] = Some(Instruction::Left);
    table[b'R' as usize] = Some(Instruction::Right);
    table
};

/// If `bytes` start with a line end and then a line such as `U` or `F 9999`, its instruction and the
/// bytes from that line's own end on.
#[inline(always)]
pub(crate) fn usual_line(bytes: &[u8]) -> Option<(Instruction, &[u8])> {
    let (instruction, len) = match *bytes {
        [b'\n', b'F', b' ', ref number @ ..] => {
            let (cells, digits) = leading_digits(*number.first_chunk()?)?;
            (Instruction::Forward(cells), 3 + digits)
        }
        [b'\n', letter, ..] => (BARE[usize::from(letter)]?, 2),
        _ => return None,
    };
    let rest = bytes.get(len..)?;
    rest.starts_with(b"\n").then_some((instruction, rest))
}

/// The number that `bytes` start with, and how many digits it has.
#[inline(always)]
fn leading_digits(bytes: [u8; 4]) -> Option<(u32, usize)> {
    let values = u32::from_le_bytes(bytes) ^ 0x3030_3030;
    let over_nine = (values | values.wrapping_add(0x7676_7676)) & 0x8080_8080;
    let len = over_nine.trailing_zeros() / 8;
    // With zeros before them to make four, the digits join in pairs, and then the pairs.
    let digits = values.checked_shl(32 - 8 * len)?;
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff;
    Some(((pairs & 0xff) * 100 + (pairs >> 16), len as usize))
}
