//! What a list holds, and a short cut to the postcard bytes of the items that come by the million.
//!
//! Going through serde takes a branch for each byte, and few of those can be predicted. An item of
//! at most eight bytes is coded in a register instead. Postcard does all the others.

use core::num::NonZeroU32;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Sink, sink};
use crate::machine::word::WORD_BITS;
use crate::{Cell, Heading, NoRoom};

/// A 32-bit CPU has no such register, and no flash for two ways of doing one thing.
const HAS_SHORT_CUT: bool = WORD_BITS == 64;

/// What a [`List`](super::List) can hold. A type of your own has nothing to implement:
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Wall(u16, u16);
///
/// impl grelha_core::wire::Item for Wall {}
/// ```
pub trait Item: Serialize + DeserializeOwned {
    /// What postcard would read, or `None` to leave it to postcard.
    #[doc(hidden)]
    #[inline]
    fn read_short(_: &mut ShortReader) -> Option<Self> {
        None
    }

    /// Writes what postcard would, or gives `None` to leave it to postcard.
    #[doc(hidden)]
    #[inline]
    fn write_short(&self, _: &mut ShortWriter) -> Option<()> {
        None
    }
}

macro_rules! items {
    ($($item:ty),*) => {$(impl Item for $item {})*};
}

items!(bool, char, u8, u16, u64, i8, i16, i32, i64, Cell, Heading);

impl<T: Item> Item for Option<T> {}
impl<A: Item, B: Item> Item for (A, B) {}
impl<T: Item, const N: usize> Item for [T; N] where Self: Serialize + DeserializeOwned {}

/// Postcard reads these faster: the lengths in a row of distances can mostly be predicted.
impl Item for u32 {
    #[inline]
    fn write_short(&self, writer: &mut ShortWriter) -> Option<()> {
        writer.unsigned(*self)
    }
}

/// The item that `bytes` start with, and the bytes after it.
#[inline(always)]
pub(super) fn take<T: Item>(bytes: &[u8]) -> Option<(T, &[u8])> {
    if HAS_SHORT_CUT && let Some(&ahead) = bytes.first_chunk() {
        let unread = u64::from_le_bytes(ahead);
        let mut reader = ShortReader { unread, len: 0 };
        if let Some(item) = T::read_short(&mut reader)
            && reader.len <= ahead.len()
        {
            return Some((item, bytes.get(reader.len..)?));
        }
    }
    postcard::take_from_bytes(bytes).ok()
}

/// Adds the postcard form of `item` to the current run.
#[inline(always)]
pub(super) fn put<'a>(item: &impl Item, sink: &mut impl Sink<'a>) -> Result<(), NoRoom> {
    let mut writer = ShortWriter { written: 0, len: 0 };
    if HAS_SHORT_CUT && item.write_short(&mut writer).is_some() && writer.len <= 8 {
        return sink.append_first(writer.written.to_le_bytes(), writer.len);
    }
    sink::serialize(item, sink)
}

/// The bit of each byte that says that a varint goes on.
const GOES_ON: u32 = 0x8080_8080;

/// The next eight bytes of a list, with zeros after them. An item that reads those is dropped.
#[derive(Debug)]
pub struct ShortReader {
    unread: u64,
    /// The bytes read so far.
    len: usize,
}

impl ShortReader {
    #[inline]
    fn skip(&mut self, bytes: u32) {
        self.unread >>= 8 * bytes;
        self.len += bytes as usize;
    }

    /// A varint of one byte, such as an enum's tag.
    #[inline]
    pub(crate) fn small(&mut self) -> Option<u8> {
        let byte = self.unread as u8;
        self.skip(1);
        (byte < 0x80).then_some(byte)
    }

    /// A varint of up to four bytes.
    #[inline]
    pub(crate) fn unsigned(&mut self) -> Option<u32> {
        let bytes = self.unread as u32;
        let ends = NonZeroU32::new(!bytes & GOES_ON)?;
        self.skip(ends.trailing_zeros() / 8 + 1);
        let own = bytes & (ends.get() ^ (ends.get() - 1));
        let pairs = (own & 0x007f_007f) | (own & 0x7f00_7f00) >> 1;
        Some((pairs & 0x3fff) | pairs >> 16 << 14)
    }

    /// A zigzag varint of up to four bytes.
    #[inline]
    pub(crate) fn signed(&mut self) -> Option<i64> {
        let zigzag = i64::from(self.unsigned()?);
        Some((zigzag >> 1) ^ -(zigzag & 1))
    }
}

/// The bytes of one item. If they come to more than eight, they are dropped.
#[derive(Debug)]
pub struct ShortWriter {
    written: u64,
    len: usize,
}

impl ShortWriter {
    /// A varint of up to four bytes.
    #[inline]
    pub(crate) fn unsigned(&mut self, number: u32) -> Option<()> {
        if number >> 28 != 0 {
            return None;
        }
        let pairs = (number & 0x3fff) | number >> 14 << 16;
        let groups = (pairs & 0x007f_007f) | (pairs & 0x3f80_3f80) << 1;
        let before_last = (groups | 1).ilog2() / 8;
        let bytes = groups | (GOES_ON & ((1 << (8 * before_last)) - 1));
        self.written |= u64::from(bytes).wrapping_shl(8 * self.len as u32);
        self.len += before_last as usize + 1;
        Some(())
    }

    /// A zigzag varint of up to four bytes.
    #[inline]
    pub(crate) fn signed(&mut self, number: i64) -> Option<()> {
        let number = i32::try_from(number).ok()?;
        self.unsigned(((number << 1) ^ (number >> 31)).cast_unsigned())
    }
}
