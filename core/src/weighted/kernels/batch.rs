//! Relaxes a cell's neighbours with no branch, and keeps those that got cheaper to be queued later.
//!
//! Whether a neighbour gets cheaper is a coin toss. With no branch on it, the CPU works on several
//! cells at once, and their cache misses overlap.

use core::hint::select_unpredictable;

use super::places::{Place, Places};
use crate::weighted::direction::Ways;
use crate::weighted::{Direction, Entry};

const CAPACITY: usize = 128;

#[derive(Debug)]
pub(super) struct Batch {
    places: [Place; CAPACITY],
    len: usize,
    steps: [(Place, usize); 8],
}

impl Batch {
    #[inline(always)]
    pub(super) fn new(places: Places) -> Self {
        Self {
            places: [0; CAPACITY],
            len: 0,
            steps: places.steps(),
        }
    }

    /// Lowers each neighbour of a cell, among `ways`, to what `offer` gives for it.
    #[inline(always)]
    pub(super) fn relax<T: Entry>(
        &mut self,
        entries: &mut [T],
        (place, index): (Place, usize),
        ways: Ways,
        diagonals: bool,
        offer: impl Fn(Direction) -> T,
    ) {
        let mut len = self.len;
        let mut relax = |way: Direction| {
            let (to_place, to_index) = self.steps[way as usize];
            if let Some(entry) = entries.get_mut(index.wrapping_add(to_index)) {
                let offer =
                    select_unpredictable(ways >> way as u8 & 1 == 1, offer(way), T::UNREACHED);
                self.places[len % CAPACITY] = place.wrapping_add(to_place);
                len += usize::from(offer < *entry);
                *entry = select_unpredictable(offer < *entry, offer, *entry);
            }
        };
        relax(Direction::North);
        relax(Direction::West);
        relax(Direction::East);
        relax(Direction::South);
        if diagonals {
            relax(Direction::NorthWest);
            relax(Direction::NorthEast);
            relax(Direction::SouthWest);
            relax(Direction::SouthEast);
        }
        self.len = len;
    }

    /// Whether another cell's neighbours might not fit.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len + 8 > CAPACITY
    }

    /// Empties it, and gives what it held.
    #[inline(always)]
    pub(super) fn take(&mut self) -> &[Place] {
        (self.places.get(..core::mem::take(&mut self.len))).unwrap_or_default()
    }
}
