//! A queue of cells in buckets, and the loop that empties it.
//!
//! It is a radix heap whose lowest level is Dial's: each bucket near the current one has a list to
//! itself, and each of the others shares a list with those that differ from the current one in the
//! same highest bit. Cells of one bucket come out in no order. Kernels stay exact because a cell
//! that gets cheaper is queued again.
//!
//! When the links run out, the furthest list is dropped and a *horizon* notes where it began. On
//! getting there, the queue is refilled from the cells' costs. So room decides speed, never the answer.

use core::mem;

use bytemuck::{Pod, Zeroable};

use super::places::Place;

/// The end of a list, and the horizon when nothing has been dropped.
const NONE: u32 = u32::MAX;
/// One list for each bit of a bucket's number.
pub(crate) const FAR_LISTS: usize = 32;

/// One queued cell.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Link {
    place: Place,
    bucket: u32,
    next: u32,
}

/// A search that takes its cells from a [`Queue`].
pub(crate) trait Kernel {
    /// The cells of a budget that one expansion takes.
    const CELLS: u32 = 1;

    /// The cells that may have a cost.
    fn places(&self) -> impl Iterator<Item = Place> + use<Self>;

    /// The bucket that a cell belongs in, if it has a cost.
    fn bucket(&self, place: Place) -> Option<u32>;

    /// Offers a cell's cost to its successors, unless it no longer belongs in the current bucket.
    fn expand<const LISTS: usize>(&mut self, place: Place, queue: &mut Queue<'_, LISTS>);

    /// Queues the cells that `expand` has held back.
    #[inline(always)]
    fn flush<const LISTS: usize>(&mut self, _: &mut Queue<'_, LISTS>) {}

    /// Whether the cells from `bucket` on cannot change the answer.
    #[inline(always)]
    fn is_settled(&self, _bucket: u32) -> bool {
        false
    }
}

/// Why a [`Queue`] stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The budget is spent.
    Paused,
    /// The kernel has no use for the cells that are left.
    Settled,
    /// No cell is left.
    Empty,
}

/// What a [`Queue`] keeps while its search is paused. `LISTS` is a power of two and [`FAR_LISTS`].
#[derive(Clone, Debug)]
pub(crate) struct Buckets<const LISTS: usize> {
    heads: [u32; LISTS],
    now: u32,
    /// Cells from this bucket on may be missing.
    horizon: u32,
    /// The list of links that were handed back.
    free: u32,
    /// How many links have ever been handed out.
    used: u32,
}

impl<const LISTS: usize> Buckets<LISTS> {
    /// Empty, and ready for buckets from `now` on.
    #[inline(always)]
    pub(crate) const fn starting_at(now: u32) -> Self {
        Self {
            heads: [NONE; LISTS],
            now,
            horizon: NONE,
            free: NONE,
            used: 0,
        }
    }
}

/// Buckets with their links.
#[derive(Debug)]
pub(crate) struct Queue<'a, const LISTS: usize> {
    buckets: &'a mut Buckets<LISTS>,
    links: &'a mut [Link],
}

impl<'a, const LISTS: usize> Queue<'a, LISTS> {
    const NEAR: u32 = (LISTS - FAR_LISTS) as u32;

    /// With as many links as fit in `room`.
    #[inline(always)]
    pub(crate) fn new(buckets: &'a mut Buckets<LISTS>, room: &'a mut [u32]) -> Self {
        let links = bytemuck::try_cast_slice_mut(room.as_chunks_mut::<3>().0).unwrap_or_default();
        Self { buckets, links }
    }

    /// The bucket that is being emptied, or the last one that was.
    #[inline(always)]
    pub(crate) fn now(&self) -> u32 {
        self.buckets.now
    }

    /// Queues `place`. Its bucket is not before the current one.
    #[inline(always)]
    pub(crate) fn push(&mut self, place: Place, bucket: u32) {
        if bucket >= self.buckets.horizon {
            return;
        }
        if self.buckets.free == NONE && !self.find_link(bucket) {
            return;
        }
        let at = self.buckets.free;
        let list = self.list(bucket);
        let (link, head) = (
            self.links.get_mut(at as usize),
            self.buckets.heads.get_mut(list),
        );
        if let (Some(link), Some(head)) = (link, head) {
            self.buckets.free = link.next;
            *link = Link {
                place,
                bucket,
                next: mem::replace(head, at),
            };
        }
    }

    /// Expands up to `budget` cells.
    #[inline(always)]
    pub(crate) fn run<K: Kernel>(&mut self, kernel: &mut K, mut budget: u32) -> Stop {
        loop {
            while budget > 0
                && let Some(place) = self.pop()
            {
                kernel.expand(place, self);
                budget = budget.saturating_sub(K::CELLS);
            }
            kernel.flush(self);
            if budget == 0 {
                return Stop::Paused;
            }
            let next = self.advance();
            if next == NONE {
                return Stop::Empty;
            } else if kernel.is_settled(next) {
                return Stop::Settled;
            } else if next == self.buckets.horizon {
                self.refill(kernel);
                budget -= 1;
            }
        }
    }

    #[inline(always)]
    fn list(&self, bucket: u32) -> usize {
        match bucket ^ self.buckets.now {
            apart if apart < Self::NEAR => (bucket % Self::NEAR) as usize,
            apart => (Self::NEAR + (apart | 1).ilog2()) as usize,
        }
    }

    /// The first bucket that `list` stands for.
    #[inline(always)]
    fn first_bucket(&self, list: usize) -> u32 {
        match (list as u32).checked_sub(Self::NEAR) {
            None => self.buckets.now / Self::NEAR * Self::NEAR + list as u32,
            Some(bit) => (self.buckets.now >> bit | 1) << bit,
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Place> {
        let buckets = &mut *self.buckets;
        let head = buckets.heads.get_mut((buckets.now % Self::NEAR) as usize)?;
        let link = self.links.get_mut(*head as usize)?;
        let at = mem::replace(head, link.next);
        link.next = mem::replace(&mut buckets.free, at);
        Some(link.place)
    }

    /// Moves on to the first bucket that holds a cell, and gives it, or the horizon if that is first.
    #[inline(always)]
    fn advance(&mut self) -> u32 {
        loop {
            let mut list = (self.buckets.now % Self::NEAR) as usize;
            while self.buckets.heads.get(list) == Some(&NONE) {
                list += 1;
                if Self::NEAR > 16 && list.is_multiple_of(16) {
                    // Many lists are worth skipping a vector at a time.
                    let rest = self
                        .buckets
                        .heads
                        .get(list..)
                        .unwrap_or_default()
                        .as_chunks::<16>()
                        .0;
                    let is_empty = |heads: &&[u32; 16]| {
                        heads.iter().fold(NONE, |all, head| all & head) == NONE
                    };
                    list += 16 * rest.iter().take_while(is_empty).count();
                }
            }
            if list >= LISTS || self.first_bucket(list) >= self.buckets.horizon {
                return self.buckets.horizon;
            }
            self.buckets.now = self.first_bucket(list);
            if list < Self::NEAR as usize {
                return self.buckets.now;
            }
            self.share_out(list);
        }
    }

    /// Moves the cells of a far list, whose first bucket is now the current one, to nearer lists.
    fn share_out(&mut self, list: usize) {
        let head = self.buckets.heads.get_mut(list);
        let mut at = head.map_or(NONE, |head| mem::replace(head, NONE));
        while let Some(&Link { bucket, next, .. }) = self.links.get(at as usize) {
            let list = self.list(bucket);
            let (link, head) = (
                self.links.get_mut(at as usize),
                self.buckets.heads.get_mut(list),
            );
            if let (Some(link), Some(head)) = (link, head) {
                link.next = mem::replace(head, at);
            }
            at = next;
        }
    }

    /// Puts a link on the empty free list, and says whether a cell of `bucket` is to have it.
    #[inline(always)]
    fn find_link(&mut self, bucket: u32) -> bool {
        let Some(link) = self.links.get_mut(self.buckets.used as usize) else {
            self.drop_furthest(bucket);
            return bucket < self.buckets.horizon;
        };
        link.next = NONE;
        self.buckets.free = self.buckets.used;
        self.buckets.used += 1;
        true
    }

    /// Frees the furthest list, or gives up `bucket` if that is further still.
    #[cold]
    fn drop_furthest(&mut self, bucket: u32) {
        let lists = self.list(bucket).max(self.list(self.buckets.now) + 1)..LISTS;
        let furthest = lists
            .rev()
            .find(|&list| self.buckets.heads.get(list) != Some(&NONE));
        let first = furthest.map_or(bucket, |list| self.first_bucket(list));
        self.buckets.horizon = self.buckets.horizon.min(first);
        if let Some(head) = furthest.and_then(|list| self.buckets.heads.get_mut(list)) {
            self.buckets.free = mem::replace(head, NONE);
        }
    }

    /// Starts afresh at the horizon. The cells of that bucket are expanded on the spot, so that the
    /// search moves on however few links there are.
    #[cold]
    #[inline(never)]
    fn refill(&mut self, kernel: &mut impl Kernel) {
        let now = self.buckets.horizon;
        *self.buckets = Buckets::starting_at(now);
        for place in kernel.places() {
            match kernel.bucket(place) {
                Some(bucket) if bucket == now => kernel.expand(place, self),
                Some(bucket) if bucket > now => self.push(place, bucket),
                _ => {}
            }
        }
    }
}
