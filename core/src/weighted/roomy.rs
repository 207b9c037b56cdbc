//! The workspace for speed: 16 bytes a cell, and the choice between A* and jump point search.

use super::field::FieldMut;
use super::jobs::Kernels;
use super::kernels::astar::AStar;
use super::kernels::buckets::{Buckets, FAR_LISTS, Link, Queue, Stop};
use super::kernels::dial::Dial;
use super::kernels::jump::Jumps;
use super::kernels::labels::Labels;
use super::kernels::places::Places;
use super::query::{Query, Task};
use super::{Direction, Entry, Map, Rules, Search};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BYTES;
use crate::{Cell, NoRoom, Size, Word};

const WORDS_A_CELL: usize = 16 / WORD_BYTES;
/// Wiping a label that was logged costs about as much as wiping this many in a row.
const CELLS_A_LOG_ENTRY: usize = 8;
const LISTS: usize = 256 + FAR_LISTS;

/// A workspace of 16 bytes a cell, which is enough for every search on every map of that many cells.
///
/// It finds routes on a [`JumpGrid`](super::JumpGrid) under [`Rules::OCTILE`] by jump point search,
/// and all others by A*.
///
/// ```
/// use grelha_core::Size;
/// use grelha_core::weighted::Roomy;
///
/// let mut words = vec![0; Roomy::words(Size::of::<512, 512>())];
/// assert_eq!(size_of_val(&words[..]), 4 << 20);
/// let search = Roomy::new(&mut words);
/// ```
#[derive(Debug)]
pub struct Roomy<'w> {
    labels: Labels<'w>,
    /// The queue's links, after the parents if the search is by jumps.
    rest: &'w mut [u32],
    buckets: Buckets<LISTS>,
    task: Task,
}

/// The kernel that suits a query.
#[allow(clippy::large_enum_variant, reason = "it is matched where it is made")]
enum Method<'a, 'w, M> {
    Jumps(Jumps<'a, 'w>),
    AStar(AStar<'a, 'w, M>),
}

impl<'w> Roomy<'w> {
    /// The words that every search needs on a map of `size`.
    pub const fn words(size: Size) -> usize {
        size.area().saturating_mul(WORDS_A_CELL)
    }

    /// A workspace over `words`, whatever they hold.
    ///
    /// Keep it from one search to the next. Its first route writes half of it, and later ones only
    /// what they touch.
    pub fn new(words: &'w mut [Word]) -> Self {
        let cells = words.len() / WORDS_A_CELL;
        let mut room = Room::new(words);
        let values = room.take(cells).unwrap_or_default();
        let log = room.take(cells / CELLS_A_LOG_ENTRY).unwrap_or_default();
        Self {
            labels: Labels::new(values, log),
            rest: bytemuck::try_cast_slice_mut(room.rest()).unwrap_or_default(),
            buckets: Buckets::starting_at(0),
            task: Task::Idle,
        }
    }

    #[inline(always)]
    fn method<'a, M: Map>(
        &'a mut self,
        map: &'a M,
        Query { rules, start, .. }: Query,
    ) -> Result<(Method<'a, 'w, M>, Queue<'a, LISTS>), NoRoom> {
        let (method, links) = match map.jump_grid() {
            Some(grid) if rules == Rules::OCTILE => {
                let area = grid.size().area();
                let (parents, links) = self.rest.split_at_mut_checked(area).ok_or(NoRoom)?;
                let jumps = Jumps::new(grid, start, &mut self.labels, parents);
                (Method::Jumps(jumps), links)
            }
            _ => {
                let astar = AStar::new(map, rules, start, &mut self.labels);
                (Method::AStar(astar), &mut *self.rest)
            }
        };
        let queue = Queue {
            buckets: &mut self.buckets,
            links: Link::carve(links),
        };
        Ok((method, queue))
    }

    #[inline(always)]
    fn queue(&mut self) -> Queue<'_, LISTS> {
        Queue {
            buckets: &mut self.buckets,
            links: Link::carve(self.rest),
        }
    }
}

impl Search for Roomy<'_> {}

impl Kernels for Roomy<'_> {
    #[inline]
    fn task(&mut self) -> &mut Task {
        &mut self.task
    }

    fn begin(
        &mut self,
        map: &impl Map,
        query: Query,
        goals: impl Iterator<Item = Cell>,
    ) -> Result<(), NoRoom> {
        self.labels.wipe(map.size().area())?;
        self.buckets = Buckets::starting_at(0);
        let (mut method, mut queue) = self.method(map, query)?;
        goals.for_each(|goal| match &mut method {
            Method::Jumps(jumps) => jumps.add_goal(goal, &mut queue),
            Method::AStar(astar) => astar.add_goal(goal, &mut queue),
        });
        Ok(())
    }

    fn advance(
        &mut self,
        map: &impl Map,
        query: Query,
        budget: u32,
    ) -> Result<(Stop, u64), NoRoom> {
        vector::run(
            #[inline(always)]
            || match self.method(map, query)? {
                (Method::Jumps(mut jumps), mut queue) => {
                    Ok((queue.run(&mut jumps, budget), jumps.best()))
                }
                (Method::AStar(mut astar), mut queue) => {
                    Ok((queue.run(&mut astar, budget), astar.best()))
                }
            },
        )
    }

    fn walk(
        &mut self,
        map: &impl Map,
        query: Query,
        leg: impl FnMut(Direction, u32),
    ) -> Result<(), NoRoom> {
        match self.method(map, query)?.0 {
            Method::Jumps(jumps) => jumps.walk(leg),
            Method::AStar(astar) => astar.walk(leg),
        }
        Ok(())
    }

    fn begin_field(&mut self, size: Size) -> Result<impl FnMut(Cell, u32), NoRoom> {
        if size.area() > self.labels.values.len() {
            return Err(NoRoom);
        }
        self.buckets = Buckets::starting_at(0);
        let (mut queue, places) = (self.queue(), Places::new(size));
        Ok(move |cell, bucket| queue.push(places.of(cell), bucket))
    }

    fn advance_field<T: Entry>(
        &mut self,
        map: &impl Map,
        field: FieldMut<'_, T>,
        budget: u32,
    ) -> (Stop, u32) {
        vector::run(
            #[inline(always)]
            || {
                let (mut dial, mut queue) = (Dial::new(map, field).batched(), self.queue());
                (queue.run(&mut dial, budget), queue.now())
            },
        )
    }
}
