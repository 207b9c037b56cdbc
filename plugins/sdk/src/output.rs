//! Text on its way to the host, a block at a time, so that no answer is ever held whole.

use std::{fmt, io};

use grelha_core::NoRoom;
use grelha_core::wire::{self, Sink};
use serde::Serialize;

use crate::{Error, Result};

const BLOCK: usize = 1 << 16;
/// Room for the sign and digits of any [`Integer`].
const LONGEST_NUMBER: usize = 24;

/// Where a plugin writes. `write!` works on it too, but the methods are several times faster.
///
/// Each method fails if the host takes no more, as when its pipe has closed.
///
/// ```
/// # use grelha_plugin::Output;
/// let bytes = Output::collect(|out| {
///     out.text("distances: ")?;
///     out.row([0u32, 17, 4])
/// })?;
/// assert_eq!(bytes, b"distances: 0 17 4\n");
/// # Ok::<(), grelha_plugin::Error>(())
/// ```
pub struct Output<'a> {
    block: Box<[u8]>,
    /// The bytes of `block` that wait to be delivered.
    filled: usize,
    deliver: &'a mut dyn FnMut(&[u8]) -> Result<()>,
}

impl Output<'_> {
    /// All that `write` writes, as a test might want.
    ///
    /// # Errors
    /// If `write` fails, or memory cannot be had.
    pub fn collect(write: impl FnOnce(&mut Output<'_>) -> Result<()>) -> Result<Vec<u8>> {
        let mut all = Vec::new();
        let mut deliver = |bytes: &[u8]| {
            all.try_reserve(bytes.len())?;
            all.extend_from_slice(bytes);
            Ok(())
        };
        Self::stream(&mut deliver, write)?;
        Ok(all)
    }

    /// Hands all that `write` writes to `deliver`.
    pub(crate) fn stream(
        deliver: &mut dyn FnMut(&[u8]) -> Result<()>,
        write: impl FnOnce(&mut Output<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut out = Output {
            block: crate::zeroed(BLOCK)?.into(),
            filled: 0,
            deliver,
        };
        write(&mut out)?;
        out.drain()
    }

    #[cold]
    fn drain(&mut self) -> Result<()> {
        let filled = std::mem::take(&mut self.filled);
        (self.deliver)(&self.block[..filled])
    }

    /// The free part of the block, which is at least `len` bytes.
    #[inline]
    fn free(&mut self, len: usize) -> Result<&mut [u8]> {
        if self.filled + len > BLOCK {
            self.drain()?;
        }
        Ok(&mut self.block[self.filled..])
    }

    /// Writes one byte.
    #[inline]
    pub fn byte(&mut self, byte: u8) -> Result<()> {
        self.bytes(&[byte])
    }

    /// Writes `bytes`.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.len() > BLOCK {
            self.drain()?;
            return (self.deliver)(bytes);
        }
        self.free(bytes.len())?[..bytes.len()].copy_from_slice(bytes);
        self.filled += bytes.len();
        Ok(())
    }

    /// Writes `text`.
    #[inline]
    pub fn text(&mut self, text: &str) -> Result<()> {
        self.bytes(text.as_bytes())
    }

    /// Writes `number` in decimal.
    #[inline]
    pub fn number(&mut self, number: impl Integer) -> Result<()> {
        let (negative, magnitude) = number.sign_and_magnitude();
        let free = self.free(LONGEST_NUMBER)?;
        free[0] = b'-';
        let sign = usize::from(negative);
        self.filled += sign + put_digits(magnitude, &mut free[sign..]);
        Ok(())
    }

    /// Writes a line of numbers with one space between them.
    #[inline]
    pub fn row(&mut self, numbers: impl IntoIterator<Item = impl Integer>) -> Result<()> {
        let mut numbers = numbers.into_iter();
        if let Some(first) = numbers.next() {
            self.number(first)?;
        }
        for number in numbers {
            self.byte(b' ')?;
            self.number(number)?;
        }
        self.byte(b'\n')
    }

    /// Writes `value` as one line of JSON, with its newline.
    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut *self, value).map_err(io::Error::from)?;
        self.byte(b'\n')
    }

    /// Writes a message under a wire version.
    pub(crate) fn message(&mut self, version: u32, message: &impl Serialize) -> Result<()> {
        wire::encode(version, message, &mut PassedOn(self))?;
        Ok(())
    }
}

/// Puts the digits of `number` at the start of `free`, perhaps with litter after, and counts them.
#[inline]
fn put_digits(number: u64, free: &mut [u8]) -> usize {
    if number >= 100_000_000 {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        free[..digits.len()].copy_from_slice(digits.as_bytes());
        return digits.len();
    }
    // Splits eight digits into two fours, four twos and eight ones, dividing all lanes at once by
    // multiplying. No branch depends on the length, which in a matrix cannot be predicted.
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let ones = tens | ((twos - 10 * tens) << 8);
    let leading_zeros = (ones | 1 << 56).trailing_zeros() / 8;
    let digits = (ones | 0x3030_3030_3030_3030) >> (8 * leading_zeros);
    free[..8].copy_from_slice(&digits.to_le_bytes());
    8 - leading_zeros as usize
}

impl io::Write for Output<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes(bytes).map_err(to_io)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain().map_err(to_io)
    }
}

#[cold]
fn to_io(error: Error) -> io::Error {
    if error == Error::out_of_memory() {
        io::ErrorKind::OutOfMemory.into()
    } else {
        io::Error::other(error)
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").finish_non_exhaustive()
    }
}

/// A sink that keeps nothing, and so lends nothing.
struct PassedOn<'o, 'a>(&'o mut Output<'a>);

impl Sink<'static> for PassedOn<'_, '_> {
    #[inline]
    fn append(&mut self, bytes: &[u8]) -> Result<(), NoRoom> {
        self.0.bytes(bytes).map_err(|_| NoRoom)
    }

    fn seal(&mut self) -> &'static [u8] {
        &[]
    }
}

/// An integer of at most 64 bits.
pub trait Integer: Copy {
    /// Whether it is negative, and how far it is from zero.
    fn sign_and_magnitude(self) -> (bool, u64);
}

macro_rules! integers {
    ($($unsigned:ty, $signed:ty);*) => {$(
        impl Integer for $unsigned {
            #[inline]
            fn sign_and_magnitude(self) -> (bool, u64) {
                (false, self as u64)
            }
        }

        impl Integer for $signed {
            #[inline]
            fn sign_and_magnitude(self) -> (bool, u64) {
                (self < 0, self.unsigned_abs() as u64)
            }
        }
    )*};
}

integers!(u8, i8; u16, i16; u32, i32; u64, i64; usize, isize);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_display_writes_them() {
        let powers = (0..19).flat_map(|power| [-1, 0, 1].map(|near| 10i64.pow(power) + near));
        let numbers: Vec<i64> = (0..10_000)
            .map(|lane| lane * 10_001)
            .chain(-1000..20_000)
            .chain(powers)
            .chain([i64::MIN, i64::MAX])
            .collect();
        let words: Vec<_> = numbers.iter().map(i64::to_string).collect();
        let written = Output::collect(|out| out.row(numbers)).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), words.join(" ") + "\n");
    }

    #[test]
    fn a_long_write_keeps_its_place() {
        let long = "x".repeat(BLOCK + 1);
        let written = Output::collect(|out| {
            out.number(u64::MAX)?;
            out.text(&long)?;
            out.json(&["\u{1b}"])
        });
        let expected = format!("{}{long}[\"\\u001b\"]\n", u64::MAX);
        assert_eq!(written, Ok(expected.into_bytes()));
    }
}
