//! Whether an index of the map would pay for its preparation.
//!
//! Work is counted, never timed, so that a run can be repeated. Its unit is a cell that A* expands.
//! The weights were fitted to rooms, streets, mazes and clutter, and are right to within a few times.

use core::iter;

use crate::weighted::Cost;
use crate::{GridRef, Size};

/// The work of expanding a jump point, beside a unit for each cell that the route crosses.
const JUMP_POINT: u64 = 3;
/// The work of asking an index.
const LOOK_UP: u64 = 32;
/// The work of preparing an index, for each cell,
const CELL_PREPARED: u64 = 4;
/// and for each bend in the outline of the obstacles.
const BEND_PREPARED: u64 = 40;
/// The queries to come are taken to be like the last so many. Scenarios are often sorted by
/// length, so the mean of all would lag.
const MEMORY: u64 = 16;

/// The work that the latest searches took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    /// [`MEMORY`] times its exponential moving average.
    recent: u64,
}

impl Pace {
    /// Notes a search by A* that `expanded` so many cells.
    pub(super) fn note(&mut self, expanded: u64) {
        self.recent = self.recent - self.recent / MEMORY + expanded;
    }

    /// Notes a search by jumps that `expanded` so many cells, and found `cost`.
    pub(super) fn note_jumps(&mut self, expanded: u64, cost: Option<Cost>) {
        self.note(expanded * JUMP_POINT + u64::from(cost.map_or(0, Cost::floor)));
    }

    /// Whether an index of a map of `size` would save more on so many `queries` than it takes to
    /// prepare. The map's `bends` are asked for only if they could matter.
    pub(super) fn favours_index(
        self,
        queries: usize,
        size: Size,
        bends: impl FnOnce() -> u64,
    ) -> bool {
        let saving = (self.recent / MEMORY).saturating_sub(LOOK_UP);
        let saved = saving.saturating_mul(queries as u64);
        let spare = saved.checked_sub(size.area() as u64 * CELL_PREPARED);
        spare.is_some_and(|spare| spare > bends() * BEND_PREPARED)
    }
}

/// About how many squares of four cells have an odd number of them blocked.
pub(super) fn bends(passable: GridRef<'_>) -> u64 {
    let words = passable.words();
    let below = words.iter().skip(passable.size().row_words());
    let edges = iter::zip(words, below).map(|(above, below)| above ^ below);
    // A square that spans two words is passed over.
    let bends = edges.map(|edges| ((edges ^ (edges >> 1)) << 1).count_ones());
    bends.map(u64::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid;

    #[test]
    fn an_index_is_for_many_dear_queries() {
        let favours = |searches: &[(usize, u64)], queries, bends| {
            let mut pace = Pace::default();
            for &(count, expanded) in searches {
                (0..count).for_each(|_| pace.note(expanded));
            }
            pace.favours_index(queries, Size::of::<512, 512>(), || bends)
        };
        assert!(favours(&[(50, 10_000)], 1000, 50_000));
        assert!(!favours(&[(50, 10_000)], 100, 50_000), "too few are left");
        assert!(
            !favours(&[(50, 2000)], 1000, 50_000),
            "the map is cluttered"
        );
        assert!(favours(&[(50, 2000)], 1000, 0));
        assert!(!favours(&[(50, 16)], usize::MAX, 0), "asking is no quicker");
        assert!(
            favours(&[(5000, 16), (50, 10_000)], 1000, 50_000),
            "they are sorted"
        );
    }

    #[test]
    fn a_block_has_four_bends_whatever_its_size() {
        assert_eq!(
            bends(grid!('.'; ".......", ".#.###.", "...###.", ".......")),
            8
        );
    }
}
