//! The choice in a lean workspace.

use super::{Choice, Job};
use crate::search::kernels::small::reach::Rows;
use crate::search::kernels::small::{Square, folded};
use crate::search::{Method, Terrain};

/// The methods for `job`, to be tried in the order rows, cells, tiles.
#[inline(always)]
pub(in crate::search) fn choose(
    job: Job<'_>,
    terrain: &Terrain<'_>,
    forced: Option<Method>,
) -> Choice {
    let choice = Choice::new(forced).offer(Method::Tiles, true, true);
    match (job, Square::<16>::of(terrain)) {
        (Job::Reachable, _) => choice.offer(Method::Rows, Rows::of(terrain).is_some(), true),
        (Job::Field(_), Some(maze)) => choice
            .offer(Method::Rows, true, folded::is_open(maze))
            .offer(Method::Cells, true, true),
        (Job::Field(_), None) => {
            choice.offer(Method::Cells, Square::<32>::of(terrain).is_some(), true)
        }
        _ => choice,
    }
}
