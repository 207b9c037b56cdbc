//! The short lists that a query keeps: each end's links, and the corners of a route.

use bytemuck::{Pod, Zeroable};

use super::key::Key;

/// A corner, and the key of a way between it and one end of the route.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Link {
    pub(super) key: Key,
    pub(super) rank: u32,
}

/// A stack in the caller's scratch.
pub(super) struct Stack<'w, T> {
    items: &'w mut [T],
    len: usize,
}

impl<'w, T: Copy> Stack<'w, T> {
    pub(super) const fn new(items: &'w mut [T]) -> Self {
        Self { items, len: 0 }
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[T] {
        self.items.get(..self.len).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) const fn clear(&mut self) {
        self.len = 0;
    }

    /// Only the bytes of no true index can fill it.
    #[inline(always)]
    pub(super) fn push(&mut self, item: T) -> Option<()> {
        *self.items.get_mut(self.len)? = item;
        self.len += 1;
        Some(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        self.items.get(self.len).copied()
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        items.into_iter().try_for_each(|item| self.push(item));
    }

    #[inline(always)]
    pub(super) fn extend_backwards(&mut self, items: impl IntoIterator<Item = T>) {
        let start = self.len;
        self.extend(items);
        self.items
            .get_mut(start..self.len)
            .unwrap_or_default()
            .reverse();
    }
}
