//! A*, straight from the wall planes: with nothing to prepare, it costs only what it visits.
//!
//! The estimate is the distance with no walls. A move changes it by at most 1, so a cell's moves
//! plus estimate is that of the cell before it, or 1 or 2 more, and three stacks do for a priority
//! queue. Taking the newest first sends the search straight across open ground.

use crate::machine::room::{Room, words_for};
use crate::search::{Distance, Terrain};
use crate::{Cell, Col, Heading, NoRoom, Row, Size, Topology, Word};

/// The search visited as many cells as it was allowed to.
pub(in crate::search) struct OutOfPatience;

/// A cell to visit, and the move that led to it: the row, and the column times 4 plus the heading.
type Arrival = [u32; 2];

/// One coordinate of the way to the goal.
#[derive(Clone, Copy)]
struct Axis {
    side: u32,
    goal: u32,
    /// The length of a lap; on a bounded terrain, too long for the way round ever to be shorter.
    lap: u32,
}

impl Axis {
    fn new(side: u32, goal: u32, topology: Topology) -> Self {
        Self {
            side,
            goal,
            lap: if topology == Topology::Torus {
                side
            } else {
                u32::MAX
            },
        }
    }

    #[inline(always)]
    fn gap(self, at: u32) -> u32 {
        let direct = at.abs_diff(self.goal);
        direct.min(self.lap - direct)
    }

    /// The places before and after `at`. Beyond a bounded edge it gives `at`, which is visited.
    #[inline(always)]
    fn around(self, at: u32) -> [u32; 2] {
        let round = |far_end| if self.lap == self.side { far_end } else { at };
        [
            if at > 0 { at - 1 } else { round(self.side - 1) },
            if at + 1 < self.side { at + 1 } else { round(0) },
        ]
    }
}

pub(in crate::search) struct AStar<'a> {
    terrain: Terrain<'a>,
    goal: Cell,
    patience: usize,
    /// A bit plane of the cells visited.
    closed: &'a mut [Word],
    /// For each of those, the heading of the move that led to it.
    arrivals: &'a mut [u8],
    /// The three stacks, interleaved.
    stacks: &'a mut [[Arrival; 3]],
}

impl<'a> AStar<'a> {
    /// The words for a search that visits at most `patience` cells.
    pub(in crate::search) const fn words(size: Size, patience: usize) -> usize {
        (size.words() + words_for::<u8>(size.area()))
            .saturating_add(words_for::<[Arrival; 3]>(Self::depth(size, patience)))
    }

    /// A visit pushes at most four cells, and no way is taken twice. One place more is for the
    /// start, and one for the writes that do not count.
    const fn depth(size: Size, patience: usize) -> usize {
        2 + if patience < size.area() / 2 {
            4 * patience
        } else {
            2 * size.area()
        }
    }

    pub(in crate::search) fn new(
        terrain: &Terrain<'a>,
        goal: Cell,
        patience: usize,
        words: &'a mut [Word],
    ) -> Result<Self, NoRoom> {
        let size = terrain.size();
        let mut room = Room::new(words);
        Ok(Self {
            terrain: *terrain,
            goal,
            patience,
            closed: room.filled(size.words(), 0)?,
            arrivals: room.take(size.area())?,
            stacks: room.take(Self::depth(size, patience))?,
        })
    }

    /// The distance from `from` to the goal.
    #[inline(always)]
    pub(in crate::search) fn search(
        &mut self,
        from: Cell,
    ) -> Result<Option<Distance>, OutOfPatience> {
        let (terrain, size) = (self.terrain, self.terrain.size());
        if !terrain.is_passable(from) || !terrain.is_passable(self.goal) {
            return Ok(None);
        }
        let rows = Axis::new(size.rows(), self.goal.row.0, terrain.topology());
        let cols = Axis::new(size.cols(), self.goal.col.0, terrain.topology());
        let mut length = rows.gap(from.row.0) + cols.gap(from.col.0);
        // The stack and its height for `length`, and for one and two moves more.
        let (mut lanes, mut heights) = ([0, 1, 2], [1, 0, 0]);
        self.stacks[0][0] = [from.row.0, from.col.0 * 4];
        loop {
            while heights[0] == 0 {
                if heights == [0; 3] {
                    return Ok(None);
                }
                (lanes, heights) = ([lanes[1], lanes[2], lanes[0]], [heights[1], heights[2], 0]);
                length += 1;
            }
            heights[0] -= 1;
            let [row, col_and_heading] = self.stacks[heights[0]][lanes[0]];
            let col = col_and_heading / 4;
            let cell = Cell::new(Row(row), Col(col));
            let (word, mask) = size.locate(cell);
            if self.closed[word] & mask != 0 {
                continue;
            }
            self.closed[word] |= mask;
            self.arrivals[(row * size.cols() + col) as usize] = col_and_heading as u8;
            if cell == self.goal {
                return Ok(Some(Distance::new(length)));
            }
            self.patience = self.patience.checked_sub(1).ok_or(OutOfPatience)?;

            let (row_gap, col_gap) = (rows.gap(row), cols.gap(col));
            let mut try_axis = |vertical: bool| {
                let (axis, at, gap) = if vertical {
                    (rows, row, row_gap)
                } else {
                    (cols, col, col_gap)
                };
                let headings = if vertical {
                    [Heading::North, Heading::South]
                } else {
                    [Heading::West, Heading::East]
                };
                for (heading, place) in headings.into_iter().zip(axis.around(at)) {
                    let next = if vertical {
                        Cell::new(Row(place), Col(col))
                    } else {
                        Cell::new(Row(row), Col(place))
                    };
                    let (word, mask) = size.locate(next);
                    let is_new =
                        terrain.joins(cell, heading, next) & (self.closed[word] & mask == 0);
                    let detour = (axis.gap(place) + 1 - gap) as usize;
                    self.stacks[heights[detour]][lanes[detour]] =
                        [next.row.0, next.col.0 * 4 + heading as u32];
                    heights[detour] += usize::from(is_new);
                }
            };
            // The longer gap goes last and so comes off first: a route that keeps to the diagonal
            // has two ways forward for longest.
            if row_gap > col_gap {
                try_axis(false);
                try_axis(true);
            } else {
                try_axis(true);
                try_axis(false);
            }
        }
    }

    /// Fills `moves` with the route that [`search`](Self::search) found, which is just that long.
    pub(in crate::search) fn trace(&self, moves: &mut [Heading]) {
        let size = self.terrain.size();
        let mut cell = self.goal;
        for place in moves.iter_mut().rev() {
            *place = Heading::from_quarters(
                self.arrivals[(cell.row.0 * size.cols() + cell.col.0) as usize],
            );
            cell = size
                .neighbour(cell, place.reverse(), Topology::Torus)
                .unwrap_or(cell);
        }
    }
}
