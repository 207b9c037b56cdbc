//! A map whose cells are blocked or cost 1: the kind that can be patched, jumped over and indexed.

use super::payoff::{self, Pace};
use crate::machine::room::{Room, words_for};
use crate::prepared::{Index, Queries};
use crate::weighted::{Cost, JumpGrid, Map, Progress, RouteError, Rules, Search};
use crate::wire::Plane;
use crate::{Cell, GridMut, NoRoom, Size, SolveError, Word};

/// The map, in each form that is searched.
#[derive(Debug)]
pub(super) struct Floor<'s> {
    pub(super) cells: GridMut<'s>,
    /// The same cells, if the rules and the size allow jumps.
    pub(super) jumps: Option<JumpGrid<&'s mut [Word]>>,
    rules: Rules,
    /// For a patch, on its way from the message.
    spare: &'s mut [Word],
}

fn jump_words(size: Size, rules: Rules) -> Option<usize> {
    Some(JumpGrid::words(size)).filter(|&words| rules == Rules::OCTILE && words != usize::MAX)
}

impl<'s> Floor<'s> {
    pub(super) fn words(size: Size, rules: Rules) -> usize {
        2 * size.words() + jump_words(size, rules).unwrap_or(0)
    }

    /// The words in which [`Floor::answer`] can index a map of `size`, or 0 if it is too large.
    pub(super) fn index_words(size: Size) -> usize {
        match size.area() {
            ..=Index::MAX_CELLS => words_for::<u8>(Index::bytes(size)) + Index::build_words(size),
            _ => 0,
        }
    }

    pub(super) fn new(
        plane: Plane<'_>,
        rules: Rules,
        words: &'s mut [Word],
    ) -> Result<Self, NoRoom> {
        let (size, mut room) = (plane.size(), Room::new(words));
        let cells = plane.unpack(room.take(size.words())?)?;
        let spare = room.take(size.words())?;
        let jumps = jump_words(size, rules).map(|words| JumpGrid::new(&cells, room.take(words)?));
        Ok(Self {
            jumps: jumps.transpose()?,
            cells,
            rules,
            spare,
        })
    }

    /// Lays `patch` with its top left cell at `corner`.
    pub(super) fn lay(&mut self, corner: Cell, patch: Plane<'_>) -> Result<(), SolveError> {
        let patch = patch.unpack(&mut *self.spare)?;
        (self.cells).copy_rect(&patch, patch.size().into(), corner.into());
        if let Some(jumps) = &mut self.jumps {
            jumps.patch(corner, &patch).map_err(RouteError::from)?;
        }
        Ok(())
    }

    /// Gives `push` the cost of each of `queries`. It searches until an index in `index_words` would
    /// pay for the rest. That ends with this call, so it never answers for a map that has changed.
    pub(super) fn answer(
        &self,
        mut queries: impl Iterator<Item = [Cell; 2]> + Clone,
        search: &mut impl Search,
        index_words: &mut [Word],
        mut push: impl FnMut(Option<Cost>) -> Result<(), NoRoom>,
    ) -> Result<(), SolveError> {
        let (mut pace, mut left) = (Pace::default(), queries.clone().count());
        let (mut index_words, mut bends) = (Some(index_words), None);
        while let Some(ends) = queries.next() {
            push(self.search(ends, search, &mut pace)?)?;
            left -= 1;
            let bends = || *bends.get_or_insert_with(|| payoff::bends(self.cells.view()));
            let pays = |_: &mut _| pace.favours_index(left, self.cells.size(), bends);
            if let Some(words) = index_words.take_if(pays)
                && let Some(mut index) = self.index(words)
            {
                return queries.try_for_each(|[from, to]| Ok(push(index.cost(from, to)?)?));
            }
        }
        Ok(())
    }

    fn search(
        &self,
        ends: [Cell; 2],
        search: &mut impl Search,
        pace: &mut Pace,
    ) -> Result<Option<Cost>, RouteError> {
        let (cost, expanded);
        if let Some(jumps) = &self.jumps {
            (cost, expanded) = counted(search, jumps, self.rules, ends)?;
            pace.note_jumps(expanded, cost);
        } else {
            (cost, expanded) = counted(search, &self.cells, self.rules, ends)?;
            pace.note(expanded);
        }
        Ok(cost)
    }

    /// `None` if this map's index does not fit in `words`.
    fn index<'i>(&'i self, words: &'i mut [Word]) -> Option<Queries<'i>> {
        let mut room = Room::new(words);
        let bytes = room.take(Index::bytes(self.cells.size())).ok()?;
        let scratch = room.rest();
        let index = Index::build(&self.cells, self.rules, bytes, scratch).ok()?;
        index.queries(scratch).ok()
    }
}

/// The cost between two ends, and about how many cells were expanded to find it.
fn counted(
    search: &mut impl Search,
    map: &impl Map,
    rules: Rules,
    [from, to]: [Cell; 2],
) -> Result<(Option<Cost>, u64), RouteError> {
    search.start(map, rules, from, &[to])?;
    let mut expanded = 0;
    loop {
        // Slices that grow keep the pauses few, and the count within a quarter.
        let slice = 16 + expanded / 4;
        match search.resume(map, slice.try_into().unwrap_or(u32::MAX))? {
            Progress::Unfinished => expanded += slice,
            Progress::Found(cost) => return Ok((Some(cost), expanded)),
            Progress::NoRoute(_) => return Ok((None, expanded)),
        }
    }
}
