//! The choice in a roomy workspace, and the budgets after which a method is given up.
//!
//! Costs are in nanoseconds, roughly. Only their ratios matter.

use super::{Choice, Job, lean};
use crate::search::kernels::a_star::AStar;
use crate::search::kernels::cells::Cells;
use crate::search::kernels::hadlock::Prices;
use crate::search::kernels::hierarchy::Census;
use crate::search::kernels::planes::trim::Closed;
use crate::search::kernels::small::{Square, folded};
use crate::search::{Distance, Method, Terrain};
use crate::{Cell, Size, Topology};

/// The [openness](Terrain::openness) from which a front has enough cells in a tile to pay for it.
const WIDE_FRONTS: u32 = 70;
/// The openness from which routes seldom have to turn back, so that A* and Hadlock's sweeps pay.
const DIRECT_ROUTES: u32 = 44;
/// Up to this many cells, a search for each pair costs less than any preparation.
const FEW_CELLS: usize = 3;

/// What Hadlock's sweeps cost.
pub(in crate::search) const PRICES: Prices = Prices {
    load: 30,
    sweep: 4,
    start: 30,
    look: 2,
    cell: 5,
};
/// The sweeps of a field that are allowed before they must have paid for themselves.
pub(in crate::search) const TRIAL_SWEEPS: u64 = 8;
/// The work that is worth starting a thread for.
pub(in crate::search) const THREAD_COST: u64 = 2_000_000;
/// The least that a hierarchy costs for each cell.
pub(in crate::search) const HIERARCHY_CELL_COST: u64 = 15;

/// The methods for `job` in `room` words, to be tried in the order rows, guided, detours, hierarchy,
/// cells, tiles. For a matrix, guided stands for a search for each pair.
#[inline(always)]
pub(in crate::search) fn choose(
    job: Job<'_>,
    terrain: &Terrain<'_>,
    room: usize,
    forced: Option<Method>,
) -> Choice {
    let (size, classic) = (terrain.size(), Square::<16>::of(terrain));
    let tiles = Choice::new(forced).offer(Method::Tiles, true, true);
    let planned = |choice: Choice| {
        choice
            .offer(Method::Detours, true, true)
            .offer(Method::Hierarchy, true, true)
    };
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
        Job::Pair => cells(terrain.openness())
            .offer(Method::Rows, classic.is_some(), true)
            .offer(
                Method::Guided,
                AStar::words(size, tiles.patience(terrain)) <= room,
                true,
            ),
        Job::Matrix(cells) => planned(tiles)
            .offer(
                Method::Rows,
                classic.is_some(),
                classic.is_some_and(folded::is_open),
            )
            .offer(Method::Guided, forced.is_none(), cells.len() <= FEW_CELLS),
        Job::Plan => planned(Choice::new(forced)),
        Job::Pairs => Choice::new(forced).offer(Method::Hierarchy, true, true),
        Job::Reachable | Job::Tiled => lean::choose(job, terrain, forced),
    }
}

impl Choice {
    /// The `budget` of a method: a forced one has no limit.
    pub(in crate::search) fn limit(self, budget: u64) -> u64 {
        self.forced.map_or(budget, |_| u64::MAX)
    }

    /// The cells that A* may visit.
    pub(in crate::search) fn patience(self, terrain: &Terrain<'_>) -> usize {
        match self.forced {
            Some(_) => usize::MAX,
            None if terrain.openness() < DIRECT_ROUTES => terrain.size().area() / 1024,
            None => terrain.size().area() / 8,
        }
    }

    /// How many pairs, spread over a list, are searched to judge the rest by.
    pub(in crate::search) fn samples(self) -> usize {
        self.forced.map_or(8, |_| 0)
    }
}

/// The cells among which those of a matrix must be found to count as close together, unless they
/// are too few to be worth looking through.
pub(in crate::search) fn vicinity(size: Size) -> Option<usize> {
    Some(size.area() / 32).filter(|&cells| cells >= 1024)
}

/// Whether what a sweep `closed` saves more later than the sweep cost.
pub(in crate::search) fn trimming_pays(size: Size, closed: Closed) -> bool {
    const DEAD_END_GAIN: u64 = 6;
    const CORNER_GAIN: u64 = 200;
    const WORD_COST: u64 = 8;
    DEAD_END_GAIN * closed.dead_ends + CORNER_GAIN * closed.corners
        > WORD_COST * size.words() as u64
}

/// What it costs to build a hierarchy, and to read a matrix of `side` cells off it.
///
/// Each node costs little where loops are rare. The closer together the junctions lie, the
/// more edges are left among the last nodes, and that grows with the side of the terrain.
pub(in crate::search) fn hierarchy_cost(census: Census, side: usize) -> u64 {
    const NODE_COST: u64 = 150;
    const CROWDING_COST: u64 = 12;
    const ENTRY_COST: u64 = 10;
    let crowding = census.junctions * census.junctions.isqrt() / census.cells.max(1);
    let building = census.cells * HIERARCHY_CELL_COST / 2
        + census.nodes * (NODE_COST + CROWDING_COST * crowding);
    building.saturating_add((side as u64).saturating_pow(2).saturating_mul(ENTRY_COST))
}

/// About what the search for a pair cost. Once its route has to turn back, it fills the rectangle
/// between the ends, and spreads further with each such move.
pub(in crate::search) fn pair_cost(
    terrain: &Terrain<'_>,
    [from, to]: [Cell; 2],
    distance: Option<Distance>,
) -> u64 {
    const VISIT_COST: u64 = 8;
    let size = terrain.size();
    let gap = |from: u32, to: u32, side: u32| match terrain.topology() {
        Topology::Bounded => from.abs_diff(to),
        Topology::Torus => from.abs_diff(to).min(side - from.abs_diff(to)),
    };
    let rows = u64::from(gap(from.row.0, to.row.0, size.rows()));
    let cols = u64::from(gap(from.col.0, to.col.0, size.cols()));
    let spread = match distance.map(|distance| u64::from(distance.moves())) {
        None => u64::MAX,
        Some(moves) if moves == rows + cols => 2 * moves,
        Some(moves) => rows * cols + 2 * moves * (moves - rows - cols),
    };
    spread.min(size.area() as u64 / 2) * VISIT_COST
}
