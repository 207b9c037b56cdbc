//! A field by Dial's algorithm. No move is narrower than a bucket, so each cell is final when its
//! bucket comes up.

use super::buckets::{Kernel, Queue, Stop};
use super::places::{Place, Places};
use crate::weighted::direction::{passable, ways_where};
use crate::weighted::field::FieldMut;
use crate::weighted::map::inner_around;
use crate::weighted::{Direction, Entry, Map, Spread};

#[derive(Debug)]
pub(crate) struct Dial<'a, M, T> {
    map: &'a M,
    field: FieldMut<'a, T>,
    places: Places,
    spread: Spread,
    /// What each way adds to a place and to an index.
    steps: [(Place, usize); 8],
}

impl<'a, M: Map, T: Entry> Dial<'a, M, T> {
    #[inline(always)]
    pub(crate) fn new(map: &'a M, field: FieldMut<'a, T>) -> Self {
        let places = Places::new(map.size());
        Self {
            map,
            places,
            spread: field.extent.spread,
            steps: places.steps(),
            field,
        }
    }

    /// Expands up to `budget` cells, and says whether the limit may have left out one.
    #[inline(always)]
    pub(crate) fn run<const LISTS: usize>(
        mut self,
        queue: &mut Queue<'_, LISTS>,
        budget: u32,
    ) -> (Stop, bool) {
        /// The most buckets that one move spans.
        const LONGEST_MOVE: u32 = 2 * u8::MAX as u32;
        let stop = queue.run(&mut self, budget);
        (stop, queue.now() + LONGEST_MOVE > self.field.limit.bucket())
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
        if here.bucket() != queue.now() {
            return;
        }
        let Spread {
            rules, is_outward, ..
        } = self.spread;
        let mut costs = self.map.costs_around(cell);
        let mut ways = rules.ways(passable(costs));
        if !is_outward {
            costs = [self.map.cost(cell); 8];
        }
        if let Some(around) = inner_around(self.field.entries, self.map.size(), cell) {
            let least = here.after(rules, Direction::North, 1);
            ways &= ways_where(around, |entry| entry > least);
        }
        while let Some(way) = Direction::take_first(&mut ways) {
            let (to_place, to_index) = self.steps[way as usize];
            let offer = here.after(rules, way, costs[way as usize]);
            let entry = self.field.entries.get_mut(index.wrapping_add(to_index));
            let Some(entry) = entry.filter(|entry| offer < **entry) else {
                continue;
            };
            if offer < self.field.limit {
                *entry = offer;
                queue.push(place.wrapping_add(to_place), offer.bucket());
            } else if offer == self.field.limit {
                // No move is left from there.
                *entry = offer;
            }
        }
    }
}
