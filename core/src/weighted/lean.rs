//! The workspace for firmware: 4 bits a cell, and only the small kernels.

use super::field::FieldMut;
use super::jobs::Kernels;
use super::kernels::buckets::{Buckets, FAR_LISTS, Link, Queue, Stop};
use super::kernels::dial::Dial;
use super::kernels::heap_astar::{self, HeapAStar, State};
use super::kernels::places::Places;
use super::query::{Query, Task};
use super::{Direction, Entry, Map, Search};
use crate::machine::room::words_for;
use crate::{Cell, NoRoom, Size, Word};

const LISTS: usize = 16 + FAR_LISTS;

/// A workspace of 4 bits a cell, and 12 bytes for each cell of the *frontier*: those that a search
/// has touched but not settled.
///
/// ```
/// use grelha_core::Size;
/// use grelha_core::weighted::Lean;
///
/// let mut words = [0; Lean::words(Size::of::<50, 80>(), 259)];
/// assert_eq!(size_of_val(&words), 5120);
/// let search = Lean::new(&mut words);
/// ```
#[derive(Debug)]
pub struct Lean<'w> {
    memory: &'w mut [u32],
    route: State,
    buckets: Buckets<LISTS>,
    task: Task,
}

impl<'w> Lean<'w> {
    /// The words for every search on a map of `size`, with room for a frontier of so many cells.
    ///
    /// A search for a route fails with [`NoRoom`](super::RouteError::NoRoom) if its frontier, which
    /// begins as its goals, outgrows that. Twice the rows and columns together is enough on most
    /// maps, and the map's area on all.
    pub const fn words(size: Size, frontier: usize) -> usize {
        words_for::<u32>(heap_astar::room(size, frontier.saturating_add(1)))
    }

    /// The words for fields alone, on any map. A larger frontier is slower, but still right.
    pub const fn field_words(frontier: usize) -> usize {
        words_for::<Link>(frontier)
    }

    /// A workspace over `words`, whatever they hold. Keep it from one search to the next.
    #[inline]
    pub fn new(words: &'w mut [Word]) -> Self {
        Self {
            memory: bytemuck::try_cast_slice_mut(words).unwrap_or_default(),
            route: State::NEW,
            buckets: Buckets::starting_at(0),
            task: Task::Idle,
        }
    }

    fn astar<'a, M: Map>(
        &'a mut self,
        map: &'a M,
        query: Query,
    ) -> Result<HeapAStar<'a, M>, NoRoom> {
        HeapAStar::new(map, query.rules, query.start, &mut self.route, self.memory)
    }

    fn queue(&mut self) -> Queue<'_, LISTS> {
        Queue::new(&mut self.buckets, self.memory)
    }
}

impl Search for Lean<'_> {}

impl Kernels for Lean<'_> {
    #[inline]
    fn task(&mut self) -> &mut Task {
        &mut self.task
    }

    fn begin(
        &mut self,
        map: &impl Map,
        query: Query,
        mut goals: impl Iterator<Item = Cell> + Clone,
    ) -> Result<(), NoRoom> {
        let mut astar = self.astar(map, query)?;
        astar.wipe();
        goals.try_for_each(|goal| astar.add_goal(goal))
    }

    fn advance(
        &mut self,
        map: &impl Map,
        query: Query,
        budget: u32,
    ) -> Result<(Stop, u64), NoRoom> {
        Ok((self.astar(map, query)?.run(budget)?, self.route.best()))
    }

    fn walk(
        &mut self,
        map: &impl Map,
        query: Query,
        leg: impl FnMut(Direction, u32),
    ) -> Result<(), NoRoom> {
        self.astar(map, query).map(|astar| astar.walk(leg))
    }

    fn begin_field(&mut self, map: &impl Map) -> Result<impl FnMut(Cell, u32), NoRoom> {
        // The links lie over the marks.
        self.route = State::NEW;
        self.buckets = Buckets::starting_at(0);
        let (mut queue, places) = (self.queue(), Places::new(map.size()));
        Ok(move |cell, bucket| queue.push(places.of(cell), bucket))
    }

    fn advance_field<T: Entry>(
        &mut self,
        map: &impl Map,
        field: FieldMut<'_, T>,
        budget: u32,
    ) -> (Stop, bool) {
        Dial::new(map, field).run(&mut self.queue(), budget)
    }
}
