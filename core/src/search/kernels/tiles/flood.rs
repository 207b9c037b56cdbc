//! Reachability: with no distances to keep, a visit fills all that it can of a tile.

use core::{array, mem};

use super::{Crossing, FIRST_COL, FIRST_ROW, Tile, Tiles, Visit, transpose_bytes};
use crate::machine::word::WORD_BYTES;
use crate::search::Terrain;
use crate::{Cell, GridMut, Word};

/// The state plane of the cells whose neighbours have been tried.
const REACHED: usize = 0;
/// The state plane of the cells entered since the tile's last visit.
const PENDING: usize = 1;

impl Tiles<'_> {
    /// Sets in `reached` exactly the cells that `sources` can reach.
    #[inline(always)]
    pub(in crate::search) fn reachable(
        mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        mut reached: GridMut<'_>,
    ) {
        for &source in sources {
            if terrain.is_passable(source) {
                self.flood(source);
            }
        }
        let row_words = self.tiling.size.row_words().max(1);
        let bands = reached
            .words_mut()
            .chunks_mut((row_words * WORD_BYTES).max(1));
        for (band, tiles) in bands.zip(self.tiles.chunks(self.tiling.cols.max(1) as usize)) {
            for (word, tiles) in tiles.chunks(WORD_BYTES).enumerate() {
                let mut rows =
                    array::from_fn(|index| tiles.get(index).map_or(0, |tile| tile.state[REACHED]));
                transpose_bytes(&mut rows);
                for (row, cells) in rows.into_iter().enumerate() {
                    if let Some(place) = band.get_mut(row * row_words + word) {
                        *place = cells;
                    }
                }
            }
        }
    }

    /// Reaches all that `from` can.
    #[inline(always)]
    fn flood(&mut self, from: Cell) {
        let start = Crossing::onto(from);
        self.seep(start);
        self.schedule(start.to);
        while !self.is_idle() {
            self.round(
                #[inline(always)]
                |tiles, at| tiles.fill(at),
            );
        }
    }

    #[inline(always)]
    fn fill(&mut self, at: Visit) {
        let Some(tile) = self.tile(at) else { return };
        let entered = mem::take(&mut tile.state[PENDING]);
        if entered == 0 {
            return;
        }
        if tile.is_open() {
            tile.state[REACHED] = Word::MAX;
            let tile = *tile;
            // On open ground the CPU foresees which sides wake a tile.
            return self.tiling.crossings(
                at,
                &tile,
                Word::MAX,
                #[inline(always)]
                |crossing| {
                    let is_full = self
                        .tile(crossing.to)
                        .is_some_and(|next| next.state[REACHED] == Word::MAX);
                    if !is_full && self.seep(crossing) {
                        self.schedule(crossing.to);
                    }
                },
            );
        }
        let cells = tile.closure(entered);
        tile.state[REACHED] |= cells;
        let tile = *tile;
        // The tiles to wake are gathered with no branch, so that only their number is mispredicted.
        let (mut woken, mut count) = ([at; 4], 0);
        self.tiling.crossings(
            at,
            &tile,
            cells,
            #[inline(always)]
            |crossing| {
                woken[count % 4] = crossing.to;
                count += usize::from(self.seep(crossing));
            },
        );
        woken
            .into_iter()
            .take(count)
            .for_each(|visit| self.schedule(visit));
    }

    /// Enters the cells of `crossing`, and says whether that gives an idle tile work.
    #[inline(always)]
    fn seep(&mut self, crossing: Crossing) -> bool {
        let Some(tile) = self.tile(crossing.to) else {
            return false;
        };
        let gained = crossing.entering(tile) & !tile.state[REACHED];
        let was_idle = tile.state[PENDING] == 0;
        tile.state[PENDING] |= gained;
        was_idle & (gained != 0)
    }
}

impl Tile {
    /// Whether it has no inner wall.
    #[inline(always)]
    fn is_open(&self) -> bool {
        (self.west | FIRST_COL) & (self.north | FIRST_ROW) == Word::MAX
    }

    /// All the cells that `cells` reach without leaving the tile.
    #[inline(always)]
    fn closure(&self, mut cells: Word) -> Word {
        loop {
            // A few idle moves cost less than a branch that the CPU cannot foresee.
            for _ in 0..7 {
                cells |= self.around(cells);
            }
            let more = self.around(cells) & !cells;
            if more == 0 {
                return cells;
            }
            cells |= more;
        }
    }
}
