//! Breadth-first search, one distance at a time.
//!
//! The two state planes take turns. With `near` the plane of the current distance's parity and
//! `far` the other, a cell is:
//!
//! | `near` | `far` | |
//! | --- | --- | --- |
//! | 0 | 0 | not found yet |
//! | 1 | 0 | on the front |
//! | 0 | 1 | on the next front |
//! | 1 | 1 | behind the front |
//!
//! So an advance only ever sets bits of `far`.

use super::{Crossing, Tile, Tiles, Visit};
use crate::search::{Distance, Terrain};
use crate::{Cell, Word};

/// A search in progress. [`Search::wave`](crate::search::Search::wave) starts one.
///
/// It works on its own copy of the walls, as they were at the start.
#[derive(Debug)]
pub struct Wave<'w> {
    pub(super) tiles: Tiles<'w>,
    /// The distance of the front.
    pub(super) moves: u32,
}

impl<'w> Wave<'w> {
    pub(in crate::search) fn new(
        mut tiles: Tiles<'w>,
        terrain: &Terrain<'_>,
        sources: &[Cell],
    ) -> Self {
        for &source in sources {
            if terrain.is_passable(source) {
                tiles.enter(Crossing::onto(source), 0);
            }
        }
        Self { tiles, moves: 0 }
    }

    /// Calls `reach` on each cell at the next distance, in no set order, and returns that
    /// distance. The first call gives the sources. Once no cell is left, it returns `None`.
    pub fn advance(&mut self, mut reach: impl FnMut(Cell)) -> Option<Distance> {
        self.advance_tiles(|at, _, front| at.cells(front).for_each(&mut reach))
    }

    /// Whether [`advance`](Self::advance) has given `cell` yet.
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.tile_of(cell)
            .is_some_and(|(tile, bit)| tile.state[0] & tile.state[1] & bit != 0)
    }

    #[inline]
    pub(super) fn tile_of(&self, cell: Cell) -> Option<(&Tile, Word)> {
        let (at, bit) = Visit::of(cell);
        self.tiles.tiling.size.index(cell).ok()?;
        Some((self.tiles.tiles.get(self.tiles.tiling.index(at))?, bit))
    }

    /// Advances the front, and hands `leave` each tile that it was in, with its cells there.
    #[inline(always)]
    pub(super) fn advance_tiles(
        &mut self,
        mut leave: impl FnMut(Visit, &mut Tile, Word),
    ) -> Option<Distance> {
        if self.tiles.is_idle() {
            return None;
        }
        let distance = Distance::new(self.moves);
        self.moves += 1;
        let far = self.moves as usize % 2;
        self.tiles.round(
            #[inline(always)]
            |tiles, at| {
                let Some(tile) = tiles.tile(at) else { return };
                let front = tile.state[far ^ 1] & !tile.state[far];
                if front == 0 {
                    return;
                }
                tile.state[far] |= front;
                let walls = *tile;
                leave(at, tile, front);
                tiles.enter(Crossing::within(at, walls.around(front)), far);
                tiles.tiling.crossings(
                    at,
                    &walls,
                    front,
                    #[inline(always)]
                    |crossing| {
                        if crossing.cells != 0 {
                            tiles.enter(crossing, far);
                        }
                    },
                );
            },
        );
        Some(distance)
    }

    /// Runs to the end, writing every cell's distance.
    #[inline(always)]
    pub(in crate::search) fn field(mut self, distances: &mut [Option<Distance>]) {
        distances.fill(None);
        let size = self.tiles.tiling.size;
        loop {
            let distance = Some(Distance::new(self.moves));
            if self
                .advance_tiles(
                    #[inline(always)]
                    |at, _, front| at.write(front, size, distances, distance),
                )
                .is_none()
            {
                return;
            }
        }
    }
}

impl Tiles<'_> {
    /// Puts on the next front the cells of `crossing` that were not found before.
    #[inline(always)]
    fn enter(&mut self, crossing: Crossing, far: usize) {
        let Some(tile) = self.tile(crossing.to) else {
            return;
        };
        let (near_cells, far_cells) = (tile.state[far ^ 1], tile.state[far]);
        let found = crossing.entering(tile) & !(near_cells | far_cells);
        tile.state[far] |= found;
        let is_waiting = far_cells & !near_cells != 0;
        if !is_waiting & (found != 0) {
            self.schedule(crossing.to);
        }
    }
}
