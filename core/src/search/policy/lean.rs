//! The choice in a lean workspace, and the budgets after which A* is given up for tiles.

use super::{Choice, Job};
use crate::Size;
use crate::search::kernels::small::reach::Rows;
use crate::search::kernels::small::tiny::Tiny;
use crate::search::kernels::small::{Square, folded};
use crate::search::kernels::{labels, linked};
use crate::search::{Distance, Method, Terrain};

/// Whether a pair is glanced at before A* starts. A chip would sooner keep the flash.
pub(in crate::search) const GLANCES: bool = crate::Word::BITS == 64;

/// What it costs A* to start, counted in visits to a span.
pub(in crate::search) const START_VISITS: usize = 4;

/// The methods for `job`, to be tried in the order rows, guided, cells, tiles.
#[inline(always)]
pub(in crate::search) fn choose(
    job: Job<'_>,
    terrain: &Terrain<'_>,
    forced: Option<Method>,
) -> Choice {
    let choice = Choice::new(forced).offer(Method::Tiles, true, true);
    let classic = Square::<16>::of(terrain);
    match job {
        Job::Reachable => choice.offer(Method::Rows, Rows::of(terrain).is_some(), true),
        Job::Field(_) => choice
            .offer(
                Method::Rows,
                classic.is_some() || Tiny::of(terrain).is_some(),
                classic.is_none_or(folded::is_open),
            )
            .offer(
                Method::Cells,
                terrain.size().area() <= linked::MOST_CELLS,
                true,
            ),
        Job::Pair => {
            choice
                .offer(Method::Rows, classic.is_some(), true)
                .offer(Method::Guided, true, true)
        }
        _ => choice,
    }
}

/// The visits that A* may make for one pair. By then it has cost a good part of what tiles do on
/// the whole terrain, and has not been much guided. On a chip's small maps, tiles are no better.
#[inline]
pub(in crate::search) fn pair_patience(size: Size, forced: Option<Method>) -> usize {
    const SMALL_MAP: usize = 4096;
    forced.map_or((2 * labels::spans(size)).max(SMALL_MAP), |_| usize::MAX)
}

/// The visits that A* starts with for the pairs of a matrix of `side` cells.
///
/// For a few cells, it is a share of what a wave from each costs on the whole terrain. With many,
/// the waves win unless they are so short that clearing the tiles is most of their cost.
#[inline]
pub(in crate::search) fn matrix_patience(size: Size, side: usize, forced: Option<Method>) -> usize {
    const FEW_CELLS: usize = 8;
    let share = labels::spans(size) / if side <= FEW_CELLS { 1 } else { 32 };
    forced.map_or(share.saturating_mul(side), |_| usize::MAX)
}

/// The visits that a pair of such a matrix earns by being that far apart: about half its share of a
/// wave that goes as far.
#[inline]
pub(in crate::search) fn earned(size: Size, side: usize, distance: Option<Distance>) -> usize {
    /// With no route, the wave may well be in a small part.
    const SMALL_PART: u32 = 64;
    let moves = distance
        .map_or(SMALL_PART, Distance::moves)
        .min(u16::MAX.into());
    let spans = labels::spans(size).min((moves * moves / 8) as usize);
    (4 * spans).checked_div(side).unwrap_or(0)
}
