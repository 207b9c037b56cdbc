//! Pairs in a roomy workspace: a glance, then A*, and the search by cells where the ground proves
//! narrow.

use super::jobs::Kernels;
use super::lean::Lean;
use crate::machine::room::Room;
use crate::machine::vector;
use crate::search::error::output;
use crate::search::kernels::a_star::near::Near;
use crate::search::kernels::a_star::{AStar, glance};
use crate::search::kernels::cells::Cells;
use crate::search::kernels::small::classic::Classic;
use crate::search::kernels::spans;
use crate::search::policy::{Choice, Job, roomy as policy};
use crate::search::{Distance, Method, SearchError, Terrain};
use crate::{Cell, Heading, Word};

/// The answer for a pair, or `None` if the method gave up.
type Attempt = Result<Option<Option<Distance>>, SearchError>;

/// How a list of pairs went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    /// It fell behind its budget, and the rest look like costing this much.
    Costs(u64),
}

/// Searches for one pair after another on a terrain, with an account of what they cost.
pub(super) struct Pairs<'t> {
    terrain: &'t Terrain<'t>,
    choice: Choice,
    /// The method that finished the hardest pair.
    pub(super) method: Option<Method>,
    /// The pairs of a list that have been answered, and what it has cost.
    done: usize,
    spent: u64,
    /// What `spent` may come to before a search gives up.
    limit: u64,
}

impl<'t> Pairs<'t> {
    #[inline(always)]
    pub(super) fn new(lean: &Lean<'_>, terrain: &'t Terrain<'t>) -> Self {
        let choice = policy::choose(Job::Pair, terrain, lean.words.len(), lean.forced);
        let order = [Method::Rows, Method::Guided, Method::Cells, Method::Tiles];
        let method = order.into_iter().find(|&method| choice.has(method));
        Self {
            terrain,
            choice,
            method,
            done: 0,
            spent: 0,
            limit: u64::MAX,
        }
    }

    /// Writes the matrix of `cells`, if its pairs keep pace with `budget`. A later call goes on.
    pub(super) fn matrix(
        &mut self,
        lean: &mut Lean<'_>,
        cells: &[Cell],
        budget: u64,
        distances: &mut [Option<Distance>],
    ) -> Result<Outcome, SearchError> {
        let side = cells.len();
        for (entry, &cell) in distances.iter_mut().step_by(side + 1).zip(cells) {
            *entry = self.terrain.is_passable(cell).then_some(Distance::ZERO);
        }
        // By diagonals, so that the first few pairs are of different cells.
        let list = (1..side).flat_map(|gap| (gap..side).map(move |to| (to - gap, to)));
        let list = list.map(|(from, to)| {
            (
                [cells[from], cells[to]],
                [from * side + to, to * side + from],
            )
        });
        self.each(
            lean,
            (list, side * side.saturating_sub(1) / 2),
            budget,
            distances,
        )
    }

    /// Likewise for a list.
    pub(super) fn list(
        &mut self,
        lean: &mut Lean<'_>,
        pairs: &[[Cell; 2]],
        budget: u64,
        distances: &mut [Option<Distance>],
    ) -> Result<Outcome, SearchError> {
        // In strides, so that the first few pairs are from all over it.
        let stride = pairs.len().div_ceil(policy::sample(pairs.len()));
        let list = (0..stride).flat_map(|first| (first..pairs.len()).step_by(stride));
        self.each(
            lean,
            (list.map(|place| (pairs[place], [place; 2])), pairs.len()),
            budget,
            distances,
        )
    }

    /// Each of the `count` pairs comes with two places for its distance.
    #[inline(always)]
    fn each(
        &mut self,
        lean: &mut Lean<'_>,
        (list, count): (impl Iterator<Item = ([Cell; 2], [usize; 2])>, usize),
        budget: u64,
        distances: &mut [Option<Distance>],
    ) -> Result<Outcome, SearchError> {
        let pace = policy::pace(self.terrain.size(), budget, count);
        for (ends, places) in list.skip(self.done) {
            self.limit = pace(self.done);
            let before = self.spent;
            let Some(distance) = self.find(lean, ends, None)? else {
                let each = policy::pair_forecast(self.terrain, self.spent, self.done);
                let rest = each.saturating_mul((count - self.done) as u64);
                self.spent = before;
                return Ok(Outcome::Costs(rest.max(budget)));
            };
            self.done += 1;
            places
                .into_iter()
                .for_each(|place| distances[place] = distance);
        }
        lean.used = self.method.or(lean.used);
        Ok(Outcome::Done)
    }

    /// The distance between `ends` and, given `moves`, a route, unless that costs over the limit.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        lean: &mut Lean<'_>,
        ends: [Cell; 2],
        moves: Option<&mut [Heading]>,
    ) -> Attempt {
        if self.spent > self.limit {
            return Ok(None);
        }
        if self.choice.has(Method::Guided)
            && let Some(distance) = vector::run(
                #[inline(always)]
                || self.glance(ends, moves.is_some()),
            )
        {
            return Ok(Some(distance));
        }
        self.search(lean, ends, moves)
    }

    /// The answer, if it can be had with no workspace.
    #[inline(always)]
    fn glance(&mut self, ends: [Cell; 2], is_traced: bool) -> Option<Option<Distance>> {
        let [rows, cols] = glance::gaps(self.terrain, ends);
        self.spent += policy::GLANCE_COST + u64::from(rows) * policy::ROW_COST;
        let answer = glance::answer(self.terrain, ends, policy::NEAR, is_traced);
        if answer.is_some() || is_traced || rows + cols > policy::NEAR {
            return answer;
        }
        self.spent += policy::NEAR_COST;
        Near::around(self.terrain, ends)?.distance(ends)
    }

    fn search(
        &mut self,
        lean: &mut Lean<'_>,
        ends @ [from, to]: [Cell; 2],
        mut moves: Option<&mut [Heading]>,
    ) -> Attempt {
        if let Some(maze) = Classic::of(self.terrain).filter(|_| self.choice.has(Method::Rows)) {
            self.spent += policy::CLASSIC_COST;
            return maze.pair(from, to, moves).map(Some);
        }
        if self.choice.has(Method::Guided) {
            if let Some(distance) = self.by_spans(lean.words, ends, moves.as_deref_mut())? {
                return Ok(Some(distance));
            }
            let found = vector::run(
                #[inline(always)]
                || self.by_a_star(lean.words, ends, moves.as_deref_mut()),
            )?;
            if found.is_some() || self.spent > self.limit {
                return Ok(found);
            }
        }
        if self.choice.has(Method::Cells) {
            self.method = Some(Method::Cells);
            let mut search = Cells::new(self.terrain, lean.words)?;
            let allowed = self.limit.saturating_sub(self.spent) / policy::ARRIVAL_COST;
            let found = vector::run(
                #[inline(always)]
                || search.pair(ends, allowed),
            )
            .ok();
            self.spent += search.taken * policy::ARRIVAL_COST;
            if let Some((moves, distance)) = moves.as_deref_mut().zip(found.flatten()) {
                search.trace(output(moves, distance.moves() as usize)?);
            }
            if found.is_some() || self.spent > self.limit {
                return Ok(found);
            }
        }
        let found = lean.find_pair(self.terrain, from, to, moves)?;
        self.method = lean.used;
        Ok(Some(found))
    }

    /// The lean A*, briefly, if it suits the ends.
    #[inline(always)]
    fn by_spans(
        &mut self,
        words: &mut [Word],
        ends: [Cell; 2],
        mut moves: Option<&mut [Heading]>,
    ) -> Attempt {
        let Some(allowed) = policy::span_patience(glance::gaps(self.terrain, ends)) else {
            return Ok(None);
        };
        let (mut patience, room) = (allowed, moves.as_deref_mut().unwrap_or_default());
        let found = spans::pair(self.terrain, ends, (words, &mut patience), room).ok();
        self.spent += (allowed - patience) as u64 * policy::SPAN_COST;
        if let Some((moves, distance)) = moves.zip(found.flatten()) {
            output(moves, distance.moves() as usize)?;
        }
        Ok(found)
    }

    /// An end in a sealed pocket is soon found out: the start by a look at the square around it, and
    /// the goal by a lesser search from there.
    #[inline(always)]
    fn by_a_star(
        &mut self,
        words: &mut [Word],
        ends @ [from, to]: [Cell; 2],
        moves: Option<&mut [Heading]>,
    ) -> Attempt {
        let mut room = Room::new(words);
        let mut search = AStar::new(self.terrain, ends, moves.is_some(), &mut room)?;
        let (mut reverse, before) = (None, self.spent);
        let distance = loop {
            let found = search.run(policy::stint(search.visits));
            self.spent = before + search.visits * policy::VISIT_COST;
            if let Some(distance) = found {
                break distance;
            }
            if reverse.is_none()
                && Near::around(self.terrain, [from; 2]).is_some_and(
                    #[inline(always)]
                    |near| near.seals(from, to),
                )
            {
                break None;
            }
            let gaps = glance::gaps(self.terrain, ends);
            if self.spent > self.limit
                || self
                    .choice
                    .hands_over(gaps, search.visits, search.openness())
            {
                return Ok(None);
            }
            let reverse = reverse
                .get_or_insert_with(|| AStar::new(self.terrain, [to, from], false, &mut room));
            if let Ok(reverse) = reverse
                && reverse.run(search.visits / policy::REVERSE_SHARE - reverse.visits) == Some(None)
            {
                break None;
            }
        };
        if let Some((moves, distance)) = moves.zip(distance) {
            search.trace(output(moves, distance.moves() as usize)?);
        }
        Ok(Some(distance))
    }
}
