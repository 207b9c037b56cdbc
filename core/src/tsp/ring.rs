//! A round trip that can be walked either way from any stop, and rewired by reversing stretches.

use super::distances::Stop;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// Which way round to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Backward,
}

impl Way {
    pub(super) const fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// An order of the stops `0..len`, with at least three of them.
pub(super) struct Ring<'w> {
    order: &'w mut [Stop],
    /// The inverse of `order`.
    place: &'w mut [u16],
}

impl<'w> Ring<'w> {
    pub(super) const fn words(stops: usize) -> usize {
        2 * words_for::<Stop>(stops)
    }

    /// The stops in the order of their numbers.
    pub(super) fn new(stops: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let mut ring = Self {
            order: room.take(stops)?,
            place: room.take(stops)?,
        };
        (0..stops).for_each(|index| ring.put(index, index as Stop));
        Ok(ring)
    }

    pub(super) fn order(&self) -> &[Stop] {
        self.order
    }

    pub(super) fn copy_from(&mut self, other: &Ring<'_>) {
        self.order.copy_from_slice(other.order);
        self.place.copy_from_slice(other.place);
    }

    #[inline]
    pub(super) fn put(&mut self, index: usize, stop: Stop) {
        self.order[index] = stop;
        self.place[usize::from(stop)] = index as u16;
    }

    /// The stop at `index`, which may be up to one lap too large.
    #[inline]
    pub(super) fn at(&self, index: usize) -> Stop {
        self.order[self.wrap(index)]
    }

    #[inline]
    pub(super) fn after(&self, stop: Stop, way: Way) -> Stop {
        match way {
            Way::Forward => self.at(self.index(stop) + 1),
            Way::Backward => self.at(self.index(stop) + self.order.len() - 1),
        }
    }

    /// Whether going that `way` from `first` to `last` meets `stop`, ends included.
    #[inline]
    pub(super) fn passes(&self, first: Stop, stop: Stop, last: Stop, way: Way) -> bool {
        match way {
            Way::Forward => self.steps(first, stop) <= self.steps(first, last),
            Way::Backward => self.steps(stop, first) <= self.steps(last, first),
        }
    }

    /// Turns `before first..last` into `before last..first`, whichever way round they lie.
    pub(super) fn flip(&mut self, before: Stop, first: Stop, last: Stop) {
        let (first, last) = if self.after(before, Way::Forward) == first {
            (first, last)
        } else {
            (last, first)
        };
        let count = self.steps(first, last) + 1;
        let others = self.order.len() - count;
        // Reversing all the others instead gives the same ring, seen from the other side.
        if count <= others {
            self.reverse(self.index(first), count);
        } else {
            self.reverse(self.index(last) + 1, others);
        }
    }

    /// Reverses `count` stops from index `start`. They may run up to one lap past the end.
    pub(super) fn reverse(&mut self, start: usize, count: usize) {
        for offset in 0..count / 2 {
            let low = self.wrap(start + offset);
            let high = self.wrap(start + count - 1 - offset);
            let (early, late) = (self.order[low], self.order[high]);
            self.put(low, late);
            self.put(high, early);
        }
    }

    #[inline]
    fn index(&self, stop: Stop) -> usize {
        self.place[usize::from(stop)].into()
    }

    /// The steps forward from one stop to another.
    #[inline]
    fn steps(&self, from: Stop, to: Stop) -> usize {
        self.wrap(self.index(to) + self.order.len() - self.index(from))
    }

    #[inline]
    fn wrap(&self, index: usize) -> usize {
        index.checked_sub(self.order.len()).unwrap_or(index)
    }
}
