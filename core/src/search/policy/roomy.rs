//! The choice in a roomy workspace, and the budgets after which a method is given up.
//!
//! Costs are in nanoseconds, roughly. Only their ratios matter.

use super::{Choice, Job, lean};
use crate::search::kernels::a_star::{AStar, glance};
use crate::search::kernels::cells::Cells;
use crate::search::kernels::hadlock::Prices;
use crate::search::kernels::hierarchy::Census;
use crate::search::kernels::planes::trim::Closed;
use crate::search::kernels::small::{Square, folded};
use crate::search::{Method, Terrain};
use crate::{Cell, Size};

/// The [openness](Terrain::openness) from which a front has enough cells in a tile to pay for it.
const WIDE_FRONTS: u32 = 70;
/// The openness from which routes seldom have to turn back, so that A* and Hadlock's sweeps pay.
const DIRECT_ROUTES: u32 = 44;
/// Up to this many cells, a search for each pair costs less than any preparation.
const FEW_CELLS: usize = 3;

/// What a pair costs at the least, and for each row that a glance at it covers.
pub(in crate::search) const GLANCE_COST: u64 = 30;
pub(in crate::search) const ROW_COST: u64 = 2;
/// What a pair costs in a maze of 16 by 16.
pub(in crate::search) const CLASSIC_COST: u64 = 300;
/// What A* spends on a visit to a block, and the search by cells on an arrival.
pub(in crate::search) const VISIT_COST: u64 = 18;
pub(in crate::search) const ARRIVAL_COST: u64 = 3;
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
/// The least that a hierarchy costs for each cell.
const HIERARCHY_CELL_COST: u64 = 15;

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

    /// Whether A* should leave a pair to the search by cells, after so many visits to ground of that
    /// [openness](Terrain::openness). It first spends a small share of what that search might.
    pub(in crate::search) fn hands_over(
        self,
        [rows, cols]: [u32; 2],
        visits: u64,
        openness: u32,
    ) -> bool {
        const CELLS_A_VISIT: u64 = 256;
        self.has(Method::Cells)
            && openness < DIRECT_ROUTES
            && visits * CELLS_A_VISIT > u64::from(rows + cols).pow(2)
    }
}

/// The visits that A* makes before the next look at how it is doing.
pub(in crate::search) fn stint(visits: u64) -> u64 {
    (visits / 2).clamp(24, 1024)
}

/// What the pairs of a matrix may cost before another method is considered: about the least that one
/// would, for a pass over the terrain and a sweep from each cell over the ground that they span.
pub(in crate::search) fn matrix_budget(terrain: &Terrain<'_>, cells: &[Cell]) -> u64 {
    if cells.len() <= 2 {
        return u64::MAX;
    }
    let gaps = cells
        .iter()
        .map(|&cell| glance::gaps(terrain, [cells[0], cell]));
    let [rows, cols] = gaps.fold([0; 2], |[rows, cols], gaps| {
        [gaps[0].max(rows), gaps[1].max(cols)]
    });
    let area = terrain.size().area() as u64;
    area / 2 + area.min(4 * u64::from(rows) * u64::from(cols)) * cells.len() as u64 / 16
}

/// What a wave of tiles from each cell of a matrix costs, but the last.
pub(in crate::search) fn waves_cost(terrain: &Terrain<'_>, side: usize) -> u64 {
    let each = if terrain.openness() >= WIDE_FRONTS {
        2
    } else {
        12
    } + u64::from(side.max(1).ilog2() / 3);
    terrain.size().area() as u64 * each * side.saturating_sub(1) as u64
}

/// The pairs whose share of a budget a list may spend before it has done them, since pairs differ.
pub(in crate::search) fn head_start(pairs: usize) -> usize {
    4 + pairs / 128
}

/// What a pair is taken to cost, when the one after those `done` has been given up. With none done,
/// it is a search of most of the terrain.
pub(in crate::search) fn pair_forecast(size: Size, spent: u64, done: usize) -> u64 {
    spent
        .checked_div(done as u64)
        .unwrap_or(size.area() as u64 * ARRIVAL_COST * 2 / 3)
}

/// What a list of pairs may cost before a hierarchy is considered: the least that one would.
pub(in crate::search) fn list_budget(size: Size) -> u64 {
    size.area() as u64 * HIERARCHY_CELL_COST / 2
}

/// What the rows of a matrix may cost, if the first made them look like `expected`.
pub(in crate::search) fn overrun(expected: u64) -> u64 {
    expected.saturating_mul(4)
}

/// The cells among which those of a matrix must be found to count as close together, unless they
/// are too few to be worth looking through.
pub(in crate::search) fn vicinity(size: Size) -> Option<usize> {
    Some(size.area() / 32).filter(|&cells| cells >= 1024)
}

/// Whether what a sweep `closed` saves more later than the sweep cost, and the sweeps so far
/// are a small share of `budget`.
pub(in crate::search) fn trimming_pays(
    size: Size,
    (sweep, closed): (u64, Closed),
    budget: u64,
) -> bool {
    const DEAD_END_GAIN: u64 = 6;
    const CORNER_GAIN: u64 = 200;
    const WORD_COST: u64 = 8;
    let cost = WORD_COST * size.words() as u64;
    DEAD_END_GAIN * closed.dead_ends + CORNER_GAIN * closed.corners > cost
        && sweep * cost < budget / 16
}

/// What it costs to build a hierarchy, and to read a matrix of `side` cells off it.
///
/// Each node costs little where loops are rare. The closer together the junctions lie, the
/// more edges are left among the last nodes, and that grows with the terrain's breadth.
pub(in crate::search) fn hierarchy_cost(census: Census, side: usize) -> u64 {
    const NODE_COST: u64 = 150;
    const CROWDING_COST: u64 = 12;
    const ENTRY_COST: u64 = 10;
    let across = census.junctions.isqrt().min(census.breadth);
    let crowding = census.junctions * across / census.cells.max(1);
    let building = census.cells * HIERARCHY_CELL_COST / 2
        + census.nodes * (NODE_COST + CROWDING_COST * crowding);
    building.saturating_add((side as u64).saturating_pow(2).saturating_mul(ENTRY_COST))
}
