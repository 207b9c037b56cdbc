//! A sequence that stays in its postcard form, so that reading it needs no memory.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Bytes, Item, Sink, item, sink};
use crate::NoRoom;

/// A borrowed list. It travels as the number of items, the number of bytes, and the items.
///
/// ```
/// use grelha_core::wire::{List, Shelf};
///
/// let mut buffer = [0; 16];
/// let list = List::pack([1u32, 300], Shelf::new(&mut buffer))?;
/// assert_eq!(list.iter().sum::<u32>(), 301);
/// # Ok::<(), grelha_core::NoRoom>(())
/// ```
pub struct List<'a, T> {
    len: u32,
    /// Exactly `len` items, each of which decodes.
    bytes: &'a [u8],
    item: PhantomData<fn() -> T>,
}

impl<'a, T> List<'a, T> {
    /// The list of nothing.
    pub const EMPTY: Self = Self::new(0, &[]);

    const fn new(len: u32, bytes: &'a [u8]) -> Self {
        Self {
            len,
            bytes,
            item: PhantomData,
        }
    }

    /// The number of items.
    pub const fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The items, decoded one by one.
    pub fn iter(&self) -> Items<'a, T> {
        Items { unread: *self }
    }
}

impl<'a, T: Item> List<'a, T> {
    /// The list of `items`, kept in `sink`.
    ///
    /// # Errors
    /// If the sink runs out of room.
    pub fn pack(items: impl IntoIterator<Item = T>, sink: impl Sink<'a>) -> Result<Self, NoRoom> {
        let mut writer = ListWriter::new(sink);
        for item in items {
            if writer.push(item).is_err() {
                break;
            }
        }
        writer.finish()
    }
}

/// Builds a [`List`] an item at a time.
#[derive(Debug)]
pub struct ListWriter<T, S> {
    sink: S,
    /// The number of items, or the error that may have left half of one in the sink.
    len: Result<u32, NoRoom>,
    item: PhantomData<fn(T)>,
}

impl<'a, T: Item, S: Sink<'a>> ListWriter<T, S> {
    /// Starts an empty list in `sink`.
    pub fn new(mut sink: S) -> Self {
        sink::start_run(&mut sink);
        Self {
            sink,
            len: Ok(0),
            item: PhantomData,
        }
    }

    /// Adds `item` at the end.
    ///
    /// # Errors
    /// If the sink has run out of room, now or before.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), NoRoom> {
        let len = self.len?;
        self.len = item::put(&item, &mut self.sink).and(len.checked_add(1).ok_or(NoRoom));
        self.len.map(drop)
    }

    /// The finished list.
    ///
    /// # Errors
    /// If any [`push`](Self::push) failed.
    pub fn finish(mut self) -> Result<List<'a, T>, NoRoom> {
        let bytes = self.sink.seal();
        Ok(List::new(self.len?, bytes))
    }
}

/// The items of a [`List`].
pub struct Items<'a, T> {
    unread: List<'a, T>,
}

impl<T: Item> Iterator for Items<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let len = self.unread.len.checked_sub(1)?;
        let (item, rest) = item::take(self.unread.bytes)?;
        self.unread = List::new(len, rest);
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.unread.len(), Some(self.unread.len()))
    }
}

impl<T: Item> ExactSizeIterator for Items<'_, T> {}

impl<T> Clone for Items<'_, T> {
    fn clone(&self) -> Self {
        self.unread.iter()
    }
}

impl<T: Item + fmt::Debug> fmt::Debug for Items<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unread.fmt(f)
    }
}

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<'_, T> {}

impl<'a, T: Item> IntoIterator for List<'a, T> {
    type Item = T;
    type IntoIter = Items<'a, T>;

    fn into_iter(self) -> Items<'a, T> {
        self.iter()
    }
}

impl<T: Item + PartialEq> PartialEq for List<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Item + Eq> Eq for List<'_, T> {}

impl<T: Item + Hash> Hash for List<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len.hash(state);
        self.iter().for_each(|item| item.hash(state));
    }
}

impl<T: Item + fmt::Debug> fmt::Debug for List<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.len, Bytes(self.bytes)).serialize(serializer)
    }
}

impl<'de: 'a, 'a, T: Item> Deserialize<'de> for List<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (len, bytes) = <(u32, &[u8])>::deserialize(deserializer)?;
        let list = Self::new(len, bytes);
        let mut items = list.iter();
        items.by_ref().for_each(drop);
        if items.unread.is_empty() && items.unread.bytes.is_empty() {
            Ok(list)
        } else {
            Err(D::Error::custom("a list's bytes do not hold its items"))
        }
    }
}
