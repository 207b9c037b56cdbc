//! A* on buckets, for any map and rules. A cell's label is the key of its cost to a goal.

use super::batch::Batch;
use super::buckets::{Kernel, Queue};
use super::labels::{BLANK, Labels};
use super::places::{Place, Places};
use crate::Cell;
use crate::weighted::cost::STRAIGHT;
use crate::weighted::entry::Encoding;
use crate::weighted::field::{Extent, FieldRef};
use crate::weighted::{Cost, Direction, Map, Moves, Rules, Spread};

/// Buckets are about half a move wide. Wider ones expand more cells twice.
const BUCKET_SHIFT: u32 = STRAIGHT.ilog2() - 1;

#[derive(Debug)]
pub(crate) struct AStar<'a, 'w, M> {
    map: &'a M,
    rules: Rules,
    start: Cell,
    labels: &'a mut Labels<'w>,
    places: Places,
    batch: Batch,
}

impl<'a, 'w, M: Map> AStar<'a, 'w, M> {
    #[inline(always)]
    pub(crate) fn new(map: &'a M, rules: Rules, start: Cell, labels: &'a mut Labels<'w>) -> Self {
        let places = Places::new(map.size());
        Self {
            map,
            rules,
            start,
            labels,
            places,
            batch: Batch::new(places),
        }
    }

    pub(crate) fn add_goal<const LISTS: usize>(
        &mut self,
        goal: Cell,
        queue: &mut Queue<'_, LISTS>,
    ) {
        if self.labels.lower(self.places.index(goal), 0) {
            queue.push(self.places.of(goal), bucket(self.total(goal, 0)));
        }
    }

    /// The key of the cheapest route so far.
    #[inline(always)]
    pub(crate) fn best(&self) -> u64 {
        self.labels.get(self.places.index(self.start))
    }

    /// Gives each move of the route, once the search has ended.
    pub(crate) fn walk(&self, mut leg: impl FnMut(Direction, u32)) {
        let field = FieldRef {
            extent: &Extent::whole(self.map.size(), Spread::to_sources(self.rules)),
            entries: self.labels.values,
        };
        let mut cell = self.start;
        while let Some(way) = field.way(self.map, cell) {
            leg(way, 1);
            cell = way.after(cell, 1);
        }
    }

    /// The least that a route through `cell` can cost.
    #[inline(always)]
    fn total(&self, cell: Cell, label: u64) -> u64 {
        label.wrapping_add(self.rules.estimate(cell, self.start))
    }
}

#[inline(always)]
fn bucket(total: u64) -> u32 {
    (total >> BUCKET_SHIFT) as u32
}

impl<'a, 'w, M: Map> Kernel for AStar<'a, 'w, M> {
    fn places(&self) -> impl Iterator<Item = Place> + use<'a, 'w, M> {
        let places = self.places;
        self.map.size().cells().map(move |cell| places.of(cell))
    }

    fn bucket(&self, place: Place) -> Option<u32> {
        let cell = self.places.cell(place);
        let label = self.labels.get(self.places.index(cell));
        (label != BLANK).then(|| bucket(self.total(cell, label)))
    }

    #[inline(always)]
    fn expand<const LISTS: usize>(&mut self, place: Place, queue: &mut Queue<'_, LISTS>) {
        let (cell, rules) = (self.places.cell(place), self.rules);
        let index = self.places.index(cell);
        let here = self.labels.get(index);
        let total = self.total(cell, here);
        if bucket(total) != queue.now() || total >= self.best() {
            return;
        }
        let (ways, paid) = (
            rules.ways(self.map.passable_around(cell)),
            self.map.cost(cell),
        );
        let diagonals = rules.moves != Moves::Four;
        let offer = |way| here.after(rules, way, paid);
        (self.batch).relax(self.labels.values, (place, index), ways, diagonals, offer);
        // Only a cell of cost 1 can have a successor as promising as itself. Taking that one next
        // crosses open ground in a line.
        if paid == 1 || self.batch.is_full() {
            self.flush(queue);
        }
    }

    #[inline(always)]
    fn flush<const LISTS: usize>(&mut self, queue: &mut Queue<'_, LISTS>) {
        for &place in self.batch.take() {
            let cell = self.places.cell(place);
            let index = self.places.index(cell);
            self.labels.log.note_run::<1>(index);
            let total = self.labels.get(index) + self.rules.estimate(cell, self.start);
            queue.push(place, bucket(total));
        }
    }

    #[inline(always)]
    fn is_settled(&self, bucket: u32) -> bool {
        u64::from(bucket) << BUCKET_SHIFT >= self.best().min(Cost::MAX.key() + 1)
    }
}
