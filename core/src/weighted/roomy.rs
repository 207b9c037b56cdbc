//! The workspace for speed: 16 bytes a cell.

use super::entry::Encoding;
use super::field::FieldMut;
use super::jobs::Kernels;
use super::kernels::astar::AStar;
use super::kernels::buckets::{Buckets, FAR_LISTS, Queue, Stop};
use super::kernels::dial::Dial;
use super::kernels::jump::Jumps;
use super::kernels::labels::Labels;
use super::kernels::places::Places;
use super::kernels::tiles::{self, Agenda, Purpose, Tiles};
use super::lane::Lane;
use super::policy::Method;
use super::query::{Query, Task};
use super::{Direction, Entry, Map, Search, Spread};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BYTES;
use crate::{Cell, NoRoom, Size, Word};

const WORDS_A_CELL: usize = 16 / WORD_BYTES;
const LISTS: usize = 256 + FAR_LISTS;

/// A workspace of 16 bytes a cell, which is enough for every search on every map of that many cells.
///
/// It finds routes on a [`JumpGrid`](super::JumpGrid) under
/// [`Rules::OCTILE`](super::Rules::OCTILE) by jump point search,
/// and all others by A*. Where a search floods an area, it settles a tile of cells at a time with
/// vector instructions.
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
    /// The bucket that each tile is due in.
    dues: Labels<'w, u32>,
    /// The queue's links, after the parents if the search is by jumps.
    rest: &'w mut [u32],
    buckets: Buckets<LISTS>,
    task: Task,
    method: Method,
    /// Whether the limit of a field by tiles has left out a cell.
    is_cut: bool,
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
        Self {
            labels: Labels::new(cells, &mut room),
            dues: Labels::new(tiles::most_tiles(cells), &mut room),
            rest: bytemuck::try_cast_slice_mut(room.rest()).unwrap_or_default(),
            buckets: Buckets::starting_at(0),
            task: Task::Idle,
            method: Method::Cells,
            is_cut: false,
        }
    }

    /// Jump point search and its queue, if that is the method.
    #[inline(always)]
    fn jumps<'a>(
        &'a mut self,
        map: &'a impl Map,
        start: Cell,
    ) -> Option<(Jumps<'a, 'w>, Queue<'a, LISTS>)> {
        let grid = map.jump_grid().filter(|_| self.method == Method::Jumps)?;
        let (parents, links) = self.rest.split_at_mut_checked(grid.size().area())?;
        let jumps = Jumps::new(grid, start, &mut self.labels, parents);
        Some((jumps, Queue::new(&mut self.buckets, links)))
    }

    /// Goes on with a route by tiles. Its frame is large, so it is kept apart.
    #[inline(never)]
    fn advance_tiles(&mut self, map: &impl Map, query: Query, budget: u32) -> Stop {
        let Query { rules, start, .. } = query;
        let purpose = Purpose::Route {
            start,
            log: &mut self.labels.log,
        };
        // A route that is too dear must still be found, to be refused as such.
        let labels = (&mut *self.labels.values, u64::from_lane(i64::FAR - 1));
        let mut tiles = Tiles::new(
            map,
            Spread::to_sources(rules),
            labels,
            purpose,
            &mut self.dues,
        );
        let mut queue = Queue::new(&mut self.buckets, self.rest);
        vector::run(
            #[inline(always)]
            || queue.run(&mut tiles, budget),
        )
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
        goals: impl Iterator<Item = Cell> + Clone,
    ) -> Result<(), NoRoom> {
        let Query {
            size, rules, start, ..
        } = query;
        let first = goals.clone().next().unwrap_or(start);
        self.labels.wipe(size.area())?;
        self.buckets = Buckets::starting_at(0);
        self.method = Method::for_route(map, query, first);
        if let Some((mut jumps, mut queue)) = self.jumps(map, start) {
            goals.for_each(|goal| jumps.add_goal(goal, &mut queue));
            jumps.try_directly(first);
            return Ok(());
        }
        let mut queue = Queue::new(&mut self.buckets, self.rest);
        if self.method == Method::Tiles {
            let mut agenda = Agenda::new(size, &mut self.dues);
            agenda.wipe()?;
            for goal in goals {
                self.labels.lower(Places::new(size).index(goal), 0);
                agenda.add(goal, rules.estimate(goal, start).bucket(), &mut queue);
            }
        } else {
            let mut astar = AStar::new(map, rules, start, &mut self.labels);
            goals.for_each(|goal| astar.add_goal(goal, &mut queue));
        }
        Ok(())
    }

    fn advance(
        &mut self,
        map: &impl Map,
        query: Query,
        budget: u32,
    ) -> Result<(Stop, u64), NoRoom> {
        let Query {
            size, rules, start, ..
        } = query;
        if let Some((jumps, queue)) = self.jumps(map, start) {
            return Ok(vector::run(
                #[inline(always)]
                move || {
                    let (mut jumps, mut queue) = (jumps, queue);
                    (queue.run(&mut jumps, budget), jumps.best())
                },
            ));
        }
        let stop = match self.method {
            Method::Tiles => self.advance_tiles(map, query, budget),
            _ => vector::run(
                #[inline(always)]
                || {
                    let mut astar = AStar::new(map, rules, start, &mut self.labels);
                    Queue::new(&mut self.buckets, self.rest).run(&mut astar, budget)
                },
            ),
        };
        Ok((stop, self.labels.get(Places::new(size).index(start))))
    }

    fn walk(
        &mut self,
        map: &impl Map,
        query: Query,
        leg: impl FnMut(Direction, u32),
    ) -> Result<(), NoRoom> {
        match self.jumps(map, query.start) {
            Some((jumps, _)) => jumps.walk(leg),
            None => AStar::new(map, query.rules, query.start, &mut self.labels).walk(leg),
        }
        Ok(())
    }

    fn begin_field(&mut self, map: &impl Map) -> Result<impl FnMut(Cell, u32), NoRoom> {
        let size = map.size();
        if size.area() > self.labels.values.len() {
            return Err(NoRoom);
        }
        self.buckets = Buckets::starting_at(0);
        (self.method, self.is_cut) = (Method::for_field(map), false);
        let mut queue = Queue::new(&mut self.buckets, self.rest);
        let mut agenda = (self.method == Method::Tiles).then(|| Agenda::new(size, &mut self.dues));
        agenda.as_mut().map(Agenda::wipe).transpose()?;
        Ok(move |cell, bucket| match &mut agenda {
            Some(agenda) => agenda.add(cell, bucket, &mut queue),
            None => queue.push(Places::new(size).of(cell), bucket),
        })
    }

    fn advance_field<T: Entry>(
        &mut self,
        map: &impl Map,
        field: FieldMut<'_, T>,
        budget: u32,
    ) -> (Stop, bool) {
        let mut queue = Queue::new(&mut self.buckets, self.rest);
        if self.method == Method::Cells {
            return Dial::new(map, field).run(&mut queue, budget);
        }
        let purpose = Purpose::Field {
            is_cut: &mut self.is_cut,
        };
        let (spread, entries) = (field.extent.spread, (field.entries, field.limit));
        let mut tiles = Tiles::new(map, spread, entries, purpose, &mut self.dues);
        let stop = vector::run(
            #[inline(always)]
            || queue.run(&mut tiles, budget),
        );
        (stop, self.is_cut)
    }
}
