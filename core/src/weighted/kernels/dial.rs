//! A field by Dial's algorithm. No move is narrower than a bucket, so each cell is final when its
//! bucket comes up.

use core::hint::select_unpredictable;

use super::batch::Batch;
use super::buckets::{Kernel, Queue};
use super::places::{Place, Places};
use crate::weighted::field::FieldMut;
use crate::weighted::map::passable;
use crate::weighted::{Direction, Entry, Map, Moves, Spread};

/// The plain form, which does the least work and suits a CPU that does one thing at a time.
#[derive(Debug)]
pub(crate) struct Dial<'a, M, T> {
    map: &'a M,
    field: FieldMut<'a, T>,
    places: Places,
    spread: Spread,
    limit: T,
}

impl<'a, M: Map, T: Entry> Dial<'a, M, T> {
    #[inline(always)]
    pub(crate) fn new(map: &'a M, field: FieldMut<'a, T>) -> Self {
        Self {
            map,
            places: Places::new(map.size()),
            spread: field.extent.spread,
            limit: field.limit,
            field,
        }
    }

    /// The form for a CPU that guesses at branches.
    #[inline(always)]
    pub(crate) fn batched(self) -> BatchedDial<'a, M, T> {
        BatchedDial {
            batch: Batch::new(self.places),
            dial: self,
        }
    }
}

impl<'a, M: Map, T: Entry> Kernel for Dial<'a, M, T> {
    fn places(&self) -> impl Iterator<Item = Place> + use<'a, M, T> {
        let places = self.places;
        self.field.extent.cells().map(move |cell| places.of(cell))
    }

    #[inline(always)]
    fn bucket(&self, place: Place) -> Option<u32> {
        let entry = *(self.field.entries).get(self.places.index(self.places.cell(place)))?;
        (entry != T::UNREACHED).then(|| entry.bucket())
    }

    #[inline(always)]
    fn expand<const LISTS: usize>(&mut self, place: Place, queue: &mut Queue<'_, LISTS>) {
        let cell = self.places.cell(place);
        let index = self.places.index(cell);
        let Some(&here) = self.field.entries.get(index) else {
            return;
        };
        if here.bucket() != queue.now() || here >= self.limit {
            return;
        }
        let (costs, own) = (self.map.costs_around(cell), self.map.cost(cell));
        let ways = self.spread.rules.ways(passable(costs));
        for (way, cost) in Direction::ALL.into_iter().zip(costs) {
            let (to_place, to_index) = self.places.step(way);
            let paid = if self.spread.is_outward { cost } else { own };
            let offer = here.after(self.spread.rules, way, paid);
            if ways >> way as u8 & 1 == 1
                && let Some(entry) = self.field.entries.get_mut(index.wrapping_add(to_index))
                && offer < *entry
                && offer <= self.limit
            {
                *entry = offer;
                queue.push(place.wrapping_add(to_place), offer.bucket());
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct BatchedDial<'a, M, T> {
    dial: Dial<'a, M, T>,
    batch: Batch,
}

impl<'a, M: Map, T: Entry> Kernel for BatchedDial<'a, M, T> {
    fn places(&self) -> impl Iterator<Item = Place> + use<'a, M, T> {
        self.dial.places()
    }

    fn bucket(&self, place: Place) -> Option<u32> {
        self.dial.bucket(place)
    }

    #[inline(always)]
    fn expand<const LISTS: usize>(&mut self, place: Place, queue: &mut Queue<'_, LISTS>) {
        let Dial {
            map,
            places,
            spread,
            limit,
            ..
        } = self.dial;
        let (cell, entries) = (places.cell(place), &mut *self.dial.field.entries);
        let index = places.index(cell);
        let Some(&here) = entries.get(index) else {
            return;
        };
        if here.bucket() != queue.now() {
            return;
        }
        let costs = map.costs_around(cell);
        let ways = spread.rules.ways(passable(costs));
        let paid = match spread.is_outward {
            true => costs,
            false => [map.cost(cell); 8],
        };
        let diagonals = spread.rules.moves != Moves::Four;
        self.batch
            .relax(entries, (place, index), ways, diagonals, |way| {
                let offer = here.after(spread.rules, way, paid[way as usize]);
                select_unpredictable(offer <= limit, offer, T::UNREACHED)
            });
        if self.batch.is_full() {
            self.flush(queue);
        }
    }

    #[inline(always)]
    fn flush<const LISTS: usize>(&mut self, queue: &mut Queue<'_, LISTS>) {
        for &place in self.batch.take() {
            if let Some(bucket) = self.dial.bucket(place) {
                queue.push(place, bucket);
            }
        }
    }
}
