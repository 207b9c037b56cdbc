//! Pairs in a roomy workspace: a glance, then A*, and the search by cells where the ground proves
//! narrow.

use super::jobs::Kernels;
use super::lean::Lean;
use crate::machine::room::Room;
use crate::machine::vector;
use crate::search::error::output;
use crate::search::kernels::a_star::{AStar, glance, near};
use crate::search::kernels::cells::Cells;
use crate::search::kernels::small::classic::Classic;
use crate::search::policy::{Choice, Job, roomy as policy};
use crate::search::{Distance, Method, SearchError, Terrain};
use crate::{Cell, Heading, Word};

/// The answer for a pair, or `None` if the method gave up.
type Attempt = Result<Option<Option<Distance>>, SearchError>;

/// How a list of pairs went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    /// It fell behind its budget, and looks like costing this much.
    Costs(u64),
}

/// Searches for one pair after another on a terrain, with an account of what they cost.
pub(super) struct Pairs<'t> {
    terrain: &'t Terrain<'t>,
    choice: Choice,
    /// The method that finished the hardest pair.
    pub(super) method: Option<Method>,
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
            spent: 0,
            limit: u64::MAX,
        }
    }

    /// Writes the matrix of `cells`, if its pairs keep pace with `budget`.
    pub(super) fn matrix(
        self,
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
        self,
        lean: &mut Lean<'_>,
        pairs: &[[Cell; 2]],
        budget: u64,
        distances: &mut [Option<Distance>],
    ) -> Result<Outcome, SearchError> {
        // In strides, so that the first few pairs are from all over it.
        let stride = pairs.len().div_ceil(policy::head_start(pairs.len()));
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
        mut self,
        lean: &mut Lean<'_>,
        (list, count): (impl Iterator<Item = ([Cell; 2], [usize; 2])>, usize),
        budget: u64,
        distances: &mut [Option<Distance>],
    ) -> Result<Outcome, SearchError> {
        let share = budget / count.max(1) as u64;
        for (done, (ends, places)) in list.enumerate() {
            self.limit = share.saturating_mul((done + policy::head_start(count)) as u64);
            let Some(distance) = self.find(lean, ends, None)? else {
                let each = policy::pair_forecast(self.terrain.size(), self.spent, done);
                return Ok(Outcome::Costs(
                    each.saturating_mul(count as u64).max(budget),
                ));
            };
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
        near::distance(self.terrain, ends).map(Some)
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

    /// A lesser search runs from the goal too, so that one in a sealed pocket is soon found out.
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
