//! The jobs that every workspace does, and the checks that they share.

use super::field::FieldMut;
use super::kernels::buckets::Stop;
use super::query::{Query, Task};
use super::{
    Cost, Direction, Entry, Field, Map, NoRoute, Progress, Route, RouteError, Rules, Source, Spread,
};
use crate::{Cell, NoRoom};

/// The searches. [`Lean`](super::Lean) and [`Roomy`](super::Roomy) implement it, and nothing else
/// can.
///
/// An output may be longer than needed; the rest is left alone.
///
/// # Errors
/// Every search fails with a [`RouteError`] if a cell is outside the map, if the workspace or the
/// output is too small, or if a cost overflows. What a field holds is then unspecified.
#[allow(
    private_bounds,
    reason = "the unchecked searches must stay out of reach"
)]
pub trait Search: Kernels {
    /// The cost of a cheapest route, or `None` if there is no route or an end is blocked.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let mut words = [0; 64];
    /// # let mut search = Lean::new(&mut words);
    /// let map = Costs::new(Size::of::<2, 3>(), &[1, 9, 1, 1, 2, 1])?;
    /// assert_eq!(search.cost(&map, Rules::FOUR, at(0, 0), at(0, 2))?, Some(Cost::from(5)));
    /// assert_eq!(search.cost(&map, Rules::OCTILE, at(0, 0), at(0, 2))?, Some(Cost::new(0, 3)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn cost(
        &mut self,
        map: &impl Map,
        rules: Rules,
        from: Cell,
        to: Cell,
    ) -> Result<Option<Cost>, RouteError> {
        self.start(map, rules, from, &[to])?;
        finish_route(self, map)
    }

    /// A cheapest route, written at the start of `moves`, or `None` if there is no route or an end is
    /// blocked. One entry a cell is always enough.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::{*, Direction::*}};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let mut words = [0; 64];
    /// # let mut search = Lean::new(&mut words);
    /// let floor = grid!('.'; "..#", "...");
    /// let mut moves = [North; 6];
    /// let route = search.route(&floor, Rules::OCTILE, at(0, 0), at(1, 2), &mut moves)?;
    /// assert_eq!(route.unwrap().moves, [SouthEast, East]);
    /// # Ok::<(), RouteError>(())
    /// ```
    fn route<'a>(
        &mut self,
        map: &impl Map,
        rules: Rules,
        from: Cell,
        to: Cell,
        moves: &'a mut [Direction],
    ) -> Result<Option<Route<'a>>, RouteError> {
        self.nearest(map, rules, from, &[to], moves)
    }

    /// A cheapest route to any of `goals`, found in one search. Blocked goals are passed over.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut moves) = ([0; 64], [Direction::North; 8]);
    /// # let mut search = Lean::new(&mut words);
    /// let map = Costs::new(Size::of::<1, 4>(), &[9, 1, 1, 1])?;
    /// let route = search.nearest(&map, Rules::KING, at(0, 1), &[at(0, 0), at(0, 3)], &mut moves)?;
    /// assert_eq!(route.unwrap().goal, at(0, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn nearest<'a>(
        &mut self,
        map: &impl Map,
        rules: Rules,
        from: Cell,
        goals: &[Cell],
        moves: &'a mut [Direction],
    ) -> Result<Option<Route<'a>>, RouteError> {
        self.start(map, rules, from, goals)?;
        self.finish(map, moves)
    }

    /// Starts a search for the [nearest](Search::nearest) goal, to be run a slice at a time.
    ///
    /// The workspace holds it until its next search, and borrows nothing in between. Every slice must
    /// be given the same map. If that changes, start again: until then the answers may hold for neither.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut moves) = ([0; 64], [Direction::North; 8]);
    /// # let mut search = Lean::new(&mut words);
    /// let floor = grid!('.'; "......");
    /// search.start(&floor, Rules::KING, at(0, 0), &[at(0, 5)])?;
    /// assert_eq!(search.resume(&floor, 4)?, Progress::Unfinished);
    /// assert_eq!(search.resume(&floor, 4)?, Progress::Found(Cost::from(5)));
    /// assert_eq!(search.finish(&floor, &mut moves)?.unwrap().moves, [Direction::East; 5]);
    /// # Ok::<(), RouteError>(())
    /// ```
    fn start(
        &mut self,
        map: &impl Map,
        rules: Rules,
        from: Cell,
        goals: &[Cell],
    ) -> Result<(), RouteError> {
        *self.task() = Task::Idle;
        for &cell in goals.iter().chain([&from]) {
            map.size().index(cell)?;
        }
        let query = Query {
            size: map.size(),
            is_on_jump_grid: map.jump_grid().is_some(),
            rules,
            start: from,
        };
        let passable = goals.iter().copied().filter(|&goal| map.cost(goal) != 0);
        let progress = if map.cost(from) == 0 {
            Progress::NoRoute(NoRoute::StartBlocked)
        } else if passable.clone().next().is_none() {
            Progress::NoRoute(NoRoute::TargetsBlocked)
        } else {
            self.begin(map, query, passable)?;
            Progress::Unfinished
        };
        *self.task() = Task::Route(query, Ok(progress));
        Ok(())
    }

    /// Expands at most `budget` cells of the search that was [started](Search::start). One that is
    /// over gives its result again, which tells a blocked end from there being no way through.
    ///
    /// [`Roomy`](super::Roomy) may take a tile of 64 cells at once, and count a jump as one cell.
    fn resume(&mut self, map: &impl Map, budget: u32) -> Result<Progress, RouteError> {
        let (query, mut progress) = started(self, map)?;
        if progress == Ok(Progress::Unfinished) {
            progress = match self.advance(map, query, budget) {
                Err(NoRoom) => Err(RouteError::NoRoom),
                Ok((Stop::Paused, _)) => Ok(Progress::Unfinished),
                Ok((stop, best)) => match (Cost::try_from_key(best), stop) {
                    (Ok(cost), _) => Ok(Progress::Found(cost)),
                    (_, Stop::Empty) => Ok(Progress::NoRoute(NoRoute::Disconnected)),
                    _ => Err(RouteError::Overflow),
                },
            };
            *self.task() = Task::Route(query, progress);
        }
        progress
    }

    /// Runs the search that was [started](Search::start) to its end, and writes its route, if it has
    /// one. If `moves` is too short, it can be called again with more.
    fn finish<'a>(
        &mut self,
        map: &impl Map,
        moves: &'a mut [Direction],
    ) -> Result<Option<Route<'a>>, RouteError> {
        let Some(cost) = finish_route(self, map)? else {
            return Ok(None);
        };
        let (query, _) = started(self, map)?;
        let (mut goal, mut needed) = (query.start, 0);
        self.walk(map, query, |way, count| {
            let leg = needed..needed + count as usize;
            (goal, needed) = (way.after(goal, count), leg.end);
            moves.get_mut(leg).unwrap_or_default().fill(way);
        })?;
        let moves = (moves.get(..needed)).ok_or(RouteError::ShortOutput { needed })?;
        Ok(Some(Route { cost, goal, moves }))
    }

    /// Fills `field` from `sources`, forgetting what it held. Blocked sources are passed over.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let mut words = [0; 64];
    /// # let mut search = Lean::new(&mut words);
    /// let map = Costs::new(Size::of::<1, 4>(), &[1, 2, 3, 4])?;
    /// let mut range = Field::new(map.size(), [0u16; 4])?;
    /// let spread = Spread::from_sources(Rules::KING).limit(Cost::from(6));
    /// search.field(&map, spread, [at(0, 0)], &mut range)?;
    /// assert_eq!(range.get(at(0, 2)), Some(Cost::from(5)));
    /// assert_eq!(range.get(at(0, 3)), None);
    /// assert_eq!(range.way(&map, at(0, 2)), Some(Direction::West));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn field<T: Entry>(
        &mut self,
        map: &impl Map,
        spread: Spread,
        sources: impl IntoIterator<Item: Into<Source>>,
        field: &mut Field<T, impl AsRef<[T]> + AsMut<[T]>>,
    ) -> Result<(), RouteError> {
        self.start_field(map, spread, sources, field)?;
        while !self.resume_field(map, field, u32::MAX)? {}
        Ok(())
    }

    /// Starts a search for a [field](Search::field), to be run a slice at a time. Until it is
    /// complete, the field holds the costs of some routes, which may not be the cheapest.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// # let mut words = [0; 64];
    /// # let mut search = Lean::new(&mut words);
    /// let floor = grid!('.'; "......");
    /// let mut field = Field::new(floor.size(), [0u16; 6])?;
    /// let spread = Spread::to_sources(Rules::KING);
    /// search.start_field(&floor, spread, [Cell::ORIGIN], &mut field)?;
    /// assert!(!search.resume_field(&floor, &mut field, 4)?);
    /// assert!(search.resume_field(&floor, &mut field, 4)?);
    /// # Ok::<(), RouteError>(())
    /// ```
    fn start_field<T: Entry>(
        &mut self,
        map: &impl Map,
        spread: Spread,
        sources: impl IntoIterator<Item: Into<Source>>,
        field: &mut Field<T, impl AsRef<[T]> + AsMut<[T]>>,
    ) -> Result<(), RouteError> {
        *self.task() = Task::Idle;
        let mut field = field.open(map.size(), spread)?;
        {
            let mut queue = self.begin_field(map)?;
            field.clear();
            for source in sources {
                field.sow(map, source.into(), &mut queue)?;
            }
        }
        *self.task() = Task::Field(map.size());
        Ok(())
    }

    /// Expands at most `budget` cells of the field that was [started](Search::start_field), and says
    /// whether it is complete. Every slice must be given the same map and field.
    fn resume_field<T: Entry>(
        &mut self,
        map: &impl Map,
        field: &mut Field<T, impl AsRef<[T]> + AsMut<[T]>>,
        budget: u32,
    ) -> Result<bool, RouteError> {
        if !matches!(*self.task(), Task::Field(size) if size == map.size()) {
            return Err(RouteError::NotStarted);
        }
        let mut field = field.reopen(map.size())?;
        match self.advance_field(map, field.lend(), budget) {
            (Stop::Paused, _) => Ok(false),
            (_, true) if field.has_overflowed(map) => Err(RouteError::Overflow),
            _ => Ok(true),
        }
    }

    /// Fills `field` from the cells that it has reached. `start` gives each one's starting cost, or
    /// `None` if it is no source. This turns a chase map into a flee map, in place.
    ///
    /// ```
    /// # use grelha_core::{*, weighted::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let mut words = [0; 64];
    /// # let mut search = Lean::new(&mut words);
    /// let (floor, spread) = (grid!('.'; "........"), Spread::to_sources(Rules::KING));
    /// let mut field = Field::new(floor.size(), [0u16; 8])?;
    /// search.field(&floor, spread, [at(0, 1)], &mut field)?;
    /// let flee = |_, chase: Cost| Cost::new(100 - 2 * chase.floor(), 0).ok();
    /// search.refield(&floor, spread, flee, &mut field)?;
    /// // A cornered monster runs past the player, to the far end.
    /// assert_eq!(field.way(&floor, at(0, 0)), Some(Direction::East));
    /// # Ok::<(), RouteError>(())
    /// ```
    fn refield<T: Entry>(
        &mut self,
        map: &impl Map,
        spread: Spread,
        mut start: impl FnMut(Cell, Cost) -> Option<Cost>,
        field: &mut Field<T, impl AsRef<[T]> + AsMut<[T]>>,
    ) -> Result<(), RouteError> {
        *self.task() = Task::Idle;
        {
            let mut field = field.open(map.size(), spread)?;
            let mut queue = self.begin_field(map)?;
            for cell in field.extent.cells() {
                if let Some(start) = field.take(cell).and_then(|cost| start(cell, cost)) {
                    field.sow(map, Source { cell, start }, &mut queue)?;
                }
            }
        }
        *self.task() = Task::Field(map.size());
        while !self.resume_field(map, field, u32::MAX)? {}
        Ok(())
    }
}

/// The search for a route that `search` has started on `map`, and how it stands.
#[inline]
fn started(
    search: &mut (impl Search + ?Sized),
    map: &impl Map,
) -> Result<(Query, Result<Progress, RouteError>), RouteError> {
    let kind = (map.size(), map.jump_grid().is_some());
    match *search.task() {
        Task::Route(query, progress) if (query.size, query.is_on_jump_grid) == kind => {
            Ok((query, progress))
        }
        _ => Err(RouteError::NotStarted),
    }
}

#[inline]
fn finish_route(
    search: &mut (impl Search + ?Sized),
    map: &impl Map,
) -> Result<Option<Cost>, RouteError> {
    loop {
        match search.resume(map, u32::MAX)? {
            Progress::Unfinished => {}
            Progress::Found(cost) => return Ok(Some(cost)),
            Progress::NoRoute(_) => return Ok(None),
        }
    }
}

/// What a workspace does once the arguments are checked. It is private, which seals [`Search`].
pub(super) trait Kernels {
    fn task(&mut self) -> &mut Task;

    /// Forgets the last search and starts from `goals`. They and the start are passable.
    fn begin(
        &mut self,
        map: &impl Map,
        query: Query,
        goals: impl Iterator<Item = Cell> + Clone,
    ) -> Result<(), NoRoom>;

    /// Goes on, and gives the key of the cheapest route so far.
    fn advance(&mut self, map: &impl Map, query: Query, budget: u32)
    -> Result<(Stop, u64), NoRoom>;

    /// Gives each leg of the route that was found: a direction, and how many moves.
    fn walk(
        &mut self,
        map: &impl Map,
        query: Query,
        leg: impl FnMut(Direction, u32),
    ) -> Result<(), NoRoom>;

    /// Forgets the last search. The result queues a source, given its bucket.
    fn begin_field(&mut self, map: &impl Map) -> Result<impl FnMut(Cell, u32), NoRoom>;

    /// Goes on, and says whether the field's limit may have left out a cell.
    fn advance_field<T: Entry>(
        &mut self,
        map: &impl Map,
        field: FieldMut<'_, T>,
        budget: u32,
    ) -> (Stop, bool);
}
