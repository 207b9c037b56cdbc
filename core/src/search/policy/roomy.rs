//! The choice in a roomy workspace, and the budgets after which a method is given up.
//!
//! Costs are in nanoseconds, roughly. Only their ratios matter.

use super::{Choice, Job, lean};
use crate::search::kernels::a_star::{AStar, glance};
use crate::search::kernels::cells::Cells;
use crate::search::kernels::hadlock::Prices;
use crate::search::kernels::hierarchy::Census;
use crate::search::kernels::small::{Square, folded};
use crate::search::{Method, Terrain};
use crate::{Cell, Size};

/// The [openness](Terrain::openness) from which a front has enough cells in a tile to pay for it.
const WIDE_FRONTS: u32 = 70;
/// The openness from which routes seldom have to turn back, so that A* and Hadlock's sweeps pay.
const DIRECT_ROUTES: u32 = 44;
/// Up to this many cells, a search for each pair costs less than any preparation.
const FEW_CELLS: usize = 2;

/// What a pair costs at the least, and for each row that a glance at it covers.
pub(in crate::search) const GLANCE_COST: u64 = 30;
pub(in crate::search) const ROW_COST: u64 = 2;
/// What a pair costs in a maze of 16 by 16.
pub(in crate::search) const CLASSIC_COST: u64 = 300;
/// What A* spends on a visit to a span or a block, and the search by cells on an arrival.
pub(in crate::search) const SPAN_COST: u64 = 20;
pub(in crate::search) const VISIT_COST: u64 = 50;
pub(in crate::search) const ARRIVAL_COST: u64 = 6;
/// Ends up to this far apart are worth a search of the square around them, which costs this much.
/// Others are worth a glance for a pocket, which cannot hold them both.
pub(in crate::search) const NEAR: u32 = 22;
pub(in crate::search) const NEAR_COST: u64 = 150;
/// A* makes one visit from the goal for so many from the start.
pub(in crate::search) const REVERSE_SHARE: u64 = 32;

/// What Hadlock's sweeps cost.
pub(in crate::search) const PRICES: Prices = Prices {
    load: 8,
    sweep: 3,
    start: 30,
    look: 2,
    cell: 5,
};
/// The sweeps of a field that are allowed before they must have paid for themselves.
pub(in crate::search) const TRIAL_SWEEPS: u64 = 8;
/// The work that is worth starting a thread for.
pub(in crate::search) const THREAD_COST: u64 = 2_000_000;
/// What it costs, for each word of a plane, to trim the terrain and see what is left.
const TRIM_COST: u64 = 40;

/// The methods for `job` in `room` words, to be tried in the order rows, guided, detours, hierarchy,
/// cells, tiles. For a matrix or a list, guided stands for a search for each pair.
#[inline(always)]
pub(in crate::search) fn choose(
    job: Job<'_>,
    terrain: &Terrain<'_>,
    room: usize,
    forced: Option<Method>,
) -> Choice {
    let (size, classic) = (terrain.size(), Square::<16>::of(terrain));
    let tiles = Choice::new(forced).offer(Method::Tiles, true, true);
    let planned = |choice: Choice, pays| {
        choice
            .offer(Method::Detours, true, pays)
            .offer(Method::Hierarchy, true, pays)
    };
    let guided = |choice: Choice| choice.offer(Method::Guided, AStar::words(size) <= room, true);
    let cells = |openness| {
        tiles.offer(
            Method::Cells,
            Cells::words(size) <= room,
            openness < WIDE_FRONTS,
        )
    };
    match job {
        Job::Field(sources) => {
            let is_single = matches!(sources, &[source] if terrain.is_passable(source));
            if classic.is_some() {
                return lean::choose(job, terrain, forced).offer(Method::Detours, is_single, false);
            }
            let openness = terrain.openness();
            cells(openness).offer(Method::Detours, is_single, openness >= DIRECT_ROUTES)
        }
        Job::Pair if classic.is_some() && forced.is_none() => tiles.offer(Method::Rows, true, true),
        Job::Pair => guided(tiles)
            .offer(Method::Rows, classic.is_some(), true)
            .offer(Method::Cells, Cells::words(size) <= room, true),
        Job::Matrix(side) => planned(guided(tiles), side > FEW_CELLS).offer(
            Method::Rows,
            classic.is_some(),
            classic.is_some_and(folded::is_open),
        ),
        Job::Plan => planned(Choice::new(forced), true),
        Job::Pairs => guided(Choice::new(forced)).offer(Method::Hierarchy, true, true),
        Job::Reachable | Job::Tiled => lean::choose(job, terrain, forced),
    }
}

impl Choice {
    /// The `budget` of a method: a forced one has no limit.
    pub(in crate::search) fn limit(self, budget: u64) -> u64 {
        self.forced.map_or(budget, |_| u64::MAX)
    }

    pub(in crate::search) fn has_plan(self) -> bool {
        self.has(Method::Detours) || self.has(Method::Hierarchy)
    }

    /// Whether to try Hadlock's sweeps on what is left after trimming. Where that is mostly
    /// corridors, a hierarchy is cheap and routes wind.
    pub(in crate::search) fn sweeps(self, census: Census) -> bool {
        self.has(Method::Detours) && census.junctions * 4 >= census.cells
    }

    /// Whether A* should leave a pair to the search by cells, after so many visits to ground of that
    /// [openness](Terrain::openness). It first spends a small share of what that search might, and
    /// the more open the ground, the more of what it costs to start.
    pub(in crate::search) fn hands_over(
        self,
        [rows, cols]: [u32; 2],
        visits: u64,
        openness: u32,
    ) -> bool {
        const CELLS_A_VISIT: u64 = 256;
        self.has(Method::Cells)
            && openness < DIRECT_ROUTES
            && visits >= u64::from(openness)
            && visits * CELLS_A_VISIT > u64::from(rows + cols).pow(2)
    }
}

/// The visits that the lean A* may make first, if the ends lie so nearly in one row that its spans
/// are better than blocks.
pub(in crate::search) fn span_patience([rows, cols]: [u32; 2]) -> Option<usize> {
    (cols / 16 > rows.max(16)).then_some(cols as usize / 4)
}

/// The visits that A* makes before the next look at how it is doing.
pub(in crate::search) fn stint(visits: u64) -> u64 {
    (visits / 2).clamp(12, 1024)
}

/// What the pairs of a matrix may cost before another method is considered: about the least that one
/// would, for a pass over the terrain and a sweep from each cell over the ground that they span.
pub(in crate::search) fn matrix_budget(terrain: &Terrain<'_>, cells: &[Cell]) -> u64 {
    if cells.len() <= FEW_CELLS {
        return u64::MAX;
    }
    let [rows, cols] = reach(terrain, cells);
    let area = terrain.size().area() as u64;
    trim_cost(terrain.size()) + area.min(4 * rows * cols) * cells.len() as u64 / 16
}

/// The least that any plan costs.
fn trim_cost(size: Size) -> u64 {
    size.words() as u64 * TRIM_COST
}

/// The most rows, and the most columns, between the first of `cells` and another.
fn reach(terrain: &Terrain<'_>, cells: &[Cell]) -> [u64; 2] {
    let gaps = (cells.iter()).map(|&cell| glance::gaps(terrain, [cells[0], cell]));
    gaps.fold([0; 2], |[rows, cols], gaps| {
        [rows.max(gaps[0].into()), cols.max(gaps[1].into())]
    })
}

/// What a wave of tiles from each cell of a matrix costs, but the last.
pub(in crate::search) fn waves_cost(terrain: &Terrain<'_>, side: usize) -> u64 {
    let each = if terrain.openness() >= WIDE_FRONTS {
        5
    } else {
        9
    };
    let each = each + u64::from(side.max(1).ilog2() / 3);
    terrain.size().area() as u64 * each * side.saturating_sub(1) as u64
}

/// The pairs that are a fair sample of a list.
pub(in crate::search) fn sample(pairs: usize) -> usize {
    4 + pairs / 128
}

/// What a list of `count` pairs may have spent by the end of the pair after those done, before the
/// rest look like costing over `budget`. Pairs differ, so it has a head start.
#[inline(always)]
pub(in crate::search) fn pace(size: Size, budget: u64, count: usize) -> impl Fn(usize) -> u64 {
    let head_start = (sample(count) + count.isqrt()).min(count / 2 + 1);
    move |done| {
        let share = budget / (count - done) as u64;
        let allowed = share.saturating_mul((done + head_start) as u64);
        (allowed.min(budget.saturating_mul(2))).max(trim_cost(size) / 8)
    }
}

/// What a pair is taken to cost, when the one after those `done` has been given up. With none done,
/// and routes that wind, it is a search of much of the terrain.
pub(in crate::search) fn pair_forecast(terrain: &Terrain<'_>, spent: u64, done: usize) -> u64 {
    match done {
        0 if terrain.openness() < DIRECT_ROUTES => terrain.size().area() as u64 * ARRIVAL_COST / 4,
        _ => spent / (done as u64 + 1),
    }
}

/// What a list of pairs may cost before a hierarchy is considered: the least that one would.
pub(in crate::search) fn list_budget(size: Size) -> u64 {
    const CELL_COST: u64 = 6;
    trim_cost(size) + size.area() as u64 * CELL_COST
}

/// What a plan may come to, if it looked like costing what was `expected` and its `rival` more.
pub(in crate::search) fn overrun(expected: u64, rival: u64) -> u64 {
    expected.saturating_mul(4).max(rival)
}

/// The budget of the next round, when no method has finished within `budget`. The rounds before the
/// last then add a third to it.
pub(in crate::search) fn raised(budget: u64) -> u64 {
    budget.saturating_mul(4)
}

/// The cells among which those of a matrix must be found to count as close together, unless they
/// are too few to be worth looking through, or the cells plainly lie further apart.
pub(in crate::search) fn vicinity(terrain: &Terrain<'_>, cells: &[Cell]) -> Option<usize> {
    let ([rows, cols], allowed) = (reach(terrain, cells), terrain.size().area() / 32);
    Some(allowed).filter(|_| allowed >= 1024 && rows * cols <= 2 * allowed as u64)
}

/// Whether a hierarchy would cost so much more than a flood that it is worth leaving out the parts
/// which no cell can reach. On open ground there are seldom any.
pub(in crate::search) fn flood_pays(census: Census) -> bool {
    census.nodes * 8 > census.cells && census.junctions * 4 < census.area
}

/// Whether the cells that a sweep `took` save more later than the sweep cost, and the sweeps so far
/// are a small share of `budget`.
pub(in crate::search) fn trimming_pays(size: Size, (sweep, took): (u64, u64), budget: u64) -> bool {
    // The next sweep will take fewer.
    const CELL_GAIN: u64 = 2;
    const WORD_COST: u64 = 8;
    let cost = WORD_COST * size.words() as u64;
    CELL_GAIN * took > cost && sweep * cost < budget / 16
}

/// What it costs to build a hierarchy, and to read a matrix of `side` cells off it.
///
/// Each node costs little where loops are rare. The closer together the junctions lie, in the
/// terrain or in what is left of it, the more edges are left among the last nodes, and that grows
/// with its breadth.
pub(in crate::search) fn hierarchy_cost(size: Size, census: Census, side: usize) -> u64 {
    const WORD_COST: u64 = 8;
    const CELL_COST: u64 = 3;
    const NODE_COST: u64 = 150;
    const CROWDING_COST: u64 = 8;
    const ENTRY_COST: u64 = 10;
    let breadth = (census.junctions.isqrt()).min(size.rows().min(size.cols()).into()) + 32;
    let thinned = |by: u64, breadth: u64| breadth * census.junctions / by.max(1);
    let among_cells = (0..4).fold(breadth, |breadth, _| thinned(census.cells, breadth));
    let crowding = thinned(census.area, breadth).max(among_cells);
    let building = size.words() as u64 * WORD_COST
        + census.cells * CELL_COST
        + census.nodes * (NODE_COST + CROWDING_COST * crowding);
    building.saturating_add((side as u64).saturating_pow(2).saturating_mul(ENTRY_COST))
}

/// What it costs a hierarchy to remove so many `nodes` with so many `edges` each.
pub(in crate::search) fn contraction_cost(nodes: usize, edges: usize) -> u64 {
    const SHORTCUT_COST: u64 = 30;
    (nodes as u64 * SHORTCUT_COST).saturating_mul((edges as u64).pow(2))
}
