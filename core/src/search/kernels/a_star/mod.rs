//! A*, a block of 8 by 8 cells at a time. It loads a block when it gets there, and clears nothing.
//!
//! The estimate is the distance with no walls. A move towards the goal leaves a route's estimated
//! length as it is, so one visit floods all that such moves reach in a block. Any other move adds 1
//! or 2, and a few stacks do for a priority queue. Taking the newest first sends the search
//! straight across open ground.
//!
//! Blocks are stored in the order met. A sparse set (Briggs and Torczon) finds them: an index whose
//! rubbish does no harm, since an entry counts only if its block points back at it.

mod estimate;
pub(in crate::search) mod glance;
pub(in crate::search) mod near;

use core::mem;

use bytemuck::{Pod, Zeroable};

use self::estimate::Estimate;
use crate::machine::room::{Room, words_for};
use crate::search::results::first_step;
use crate::search::terrain::{BLOCK_SIDE as SIDE, Block};
use crate::search::{Distance, Terrain};
use crate::{Cell, Heading, NoRoom, Size};

/// Estimated lengths are told apart modulo this.
const LANES: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// The cells whose distance is known.
    closed: u64,
    /// The cells entered, for each lane. It is on a lane's stack if there are any.
    open: [u64; LANES],
    /// The two bits of the lane in which each cell was closed, if the route is wanted.
    lanes: [u64; 2],
    /// Its first row and column.
    corner: [u32; 2],
    /// The rest is blank until its first visit.
    ways: Block,
    /// Of the ways west and north, those that lead towards the goal when taken east and south.
    descents: [u64; 2],
    /// For each heading: the next node, the turn that moves an exit to its place there, and what
    /// that move adds to the estimated length.
    next: [u32; 4],
    turns: [u8; 4],
    detours: [u8; 4],
}

impl Node {
    /// All the cells that `cells` reach in this block by moves towards the goal.
    #[inline(always)]
    fn flood(&self, mut cells: u64) -> u64 {
        let [east, south] = self.descents;
        let ways = [self.ways.north ^ south, east, south, self.ways.west ^ east];
        loop {
            // A few idle moves cost less than a branch that the CPU cannot foresee.
            for _ in 0..3 {
                cells |= Block::around(cells, ways);
            }
            let more = Block::around(cells, ways) & !(cells | self.closed);
            if more == 0 {
                return cells & !self.closed;
            }
            cells |= more;
        }
    }
}

/// A search that can be stopped and resumed.
pub(in crate::search) struct AStar<'a> {
    terrain: &'a Terrain<'a>,
    goal: Cell,
    estimates: [Estimate; 2],
    /// For each block of the terrain, its node or rubbish.
    index: &'a mut [u32],
    /// The first is the goal's.
    nodes: &'a mut [Node],
    count: u32,
    /// The stacks of nodes, interleaved.
    stacks: &'a mut [[u32; LANES]],
    heights: [usize; LANES],
    /// The estimated length of the routes that are being followed.
    length: u32,
    is_traced: bool,
    pub(in crate::search) visits: u64,
    /// Of the inner cells of the blocks loaded, those with both their ways open, and with either.
    open: [u64; 2],
}

const fn blocks(size: Size) -> usize {
    size.rows().div_ceil(SIDE) as usize * size.cols().div_ceil(SIDE) as usize
}

#[inline(always)]
fn bit(cell: Cell) -> u64 {
    1 << (cell.row.0 % SIDE * SIDE + cell.col.0 % SIDE)
}

impl<'a> AStar<'a> {
    pub(in crate::search) const fn words(size: Size) -> usize {
        let blocks = blocks(size);
        (words_for::<u32>(blocks) + words_for::<[u32; LANES]>(blocks + 1))
            .saturating_add(words_for::<Node>(blocks))
    }

    /// A search between two passable cells. Only one that `is_traced` can give its route.
    #[inline(always)]
    pub(in crate::search) fn new(
        terrain: &'a Terrain<'a>,
        [from, goal]: [Cell; 2],
        is_traced: bool,
        room: &mut Room<'a>,
    ) -> Result<Self, NoRoom> {
        let (size, topology) = (terrain.size(), terrain.topology());
        let mut search = Self {
            terrain,
            goal,
            estimates: [
                Estimate::new(size.rows(), goal.row.0, topology),
                Estimate::new(size.cols(), goal.col.0, topology),
            ],
            index: room.take(blocks(size))?,
            nodes: room.take(blocks(size))?,
            count: 0,
            // One place more is for the writes that do not count.
            stacks: room.take(blocks(size) + 1)?,
            heights: [0; LANES],
            length: 0,
            is_traced,
            visits: 0,
            open: [0; 2],
        };
        search.length = search.estimate(from);
        search.meet(goal.row.0, goal.col.0);
        let start = search.meet(from.row.0, from.col.0);
        search.enter(start, bit(from), search.length);
        Ok(search)
    }

    /// The answer, unless it takes more than so many further `visits`.
    #[inline(always)]
    pub(in crate::search) fn run(&mut self, visits: u64) -> Option<Option<Distance>> {
        let goal = bit(self.goal);
        for _ in 0..visits {
            while self.heights[self.length as usize % LANES] == 0 {
                if self.heights.iter().fold(0, |any, height| any | height) == 0 {
                    return Some(None);
                }
                self.length += 1;
            }
            let (length, lane) = (self.length, self.length as usize % LANES);
            self.heights[lane] -= 1;
            self.visits += 1;
            let at = self.stacks[self.heights[lane]][lane];
            if self.nodes[at as usize].closed == 0 {
                self.load(at);
            }
            let node = &mut self.nodes[at as usize];
            let entered = mem::take(&mut node.open[lane]);
            let cells = node.flood(entered);
            node.closed |= cells;
            if self.is_traced {
                node.lanes[0] |= cells * (lane as u64 & 1);
                node.lanes[1] |= cells * (lane as u64 >> 1);
            }
            if (at == 0) & (cells & goal != 0) {
                return Some(Some(Distance::new(length)));
            }
            let Node {
                ways,
                next,
                turns,
                detours,
                ..
            } = *node;
            let further = Block::around(cells, [ways.north, ways.west, ways.north, ways.west]);
            self.enter(at, further, length + 2);
            // East and west go last, and so come off first: they stay in the same rows of the terrain.
            for side in [0, 2, 1, 3] {
                let entered = (cells & ways.exits[side]).rotate_left(turns[side].into());
                self.enter(next[side], entered, length + u32::from(detours[side]));
            }
        }
        None
    }

    /// Fills `moves` with the route found, which is just that long.
    pub(in crate::search) fn trace(&self, moves: &mut [Heading]) {
        let mut cell = self.goal;
        for (left, place) in (0..moves.len() as u32).zip(moves).rev() {
            // Adjacent cells are at most one move apart, so their lanes show the way.
            let is_nearer = |next: Cell| {
                self.find(next.row.0, next.col.0).is_ok_and(|at| {
                    let node = &self.nodes[at as usize];
                    let [low, high] = node.lanes.map(|plane| u32::from(plane & bit(next) != 0));
                    node.closed & bit(next) != 0
                        && low + 2 * high == (left + self.estimate(next)) % LANES as u32
                })
            };
            if let Some((back, next)) = first_step(self.terrain, cell, is_nearer) {
                (*place, cell) = (back.reverse(), next);
            }
        }
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u32 {
        self.estimates[0].at(cell.row.0) + self.estimates[1].at(cell.col.0)
    }

    /// The [openness](Terrain::openness) of the ground that it has been over.
    pub(in crate::search) fn openness(&self) -> u32 {
        (100 * self.open[0]).checked_div(self.open[1]).unwrap_or(0) as u32
    }

    /// Opens those of `cells` that are not closed, as being on routes of that estimated `length`.
    #[inline(always)]
    fn enter(&mut self, at: u32, cells: u64, length: u32) {
        let (node, lane) = (&mut self.nodes[at as usize], length as usize % LANES);
        let (cells, before) = (cells & !node.closed, node.open[lane]);
        node.open[lane] = before | cells;
        self.stacks[self.heights[lane]][lane] = at;
        self.heights[lane] += usize::from((before == 0) & (cells != 0));
    }

    /// The node of the block that holds a cell, or else the block's place in the index.
    #[inline(always)]
    fn find(&self, row: u32, col: u32) -> Result<u32, usize> {
        let place = (row / SIDE * self.terrain.size().cols().div_ceil(SIDE) + col / SIDE) as usize;
        let at = self.index[place];
        match self.nodes[..self.count as usize].get(at as usize) {
            Some(node) if node.corner == [row, col].map(|at| at - at % SIDE) => Ok(at),
            _ => Err(place),
        }
    }

    /// The node of the block that holds a cell, which is added if need be.
    #[inline(always)]
    fn meet(&mut self, row: u32, col: u32) -> u32 {
        self.find(row, col).unwrap_or_else(
            #[inline(always)]
            |place| {
                let node = &mut self.nodes[self.count as usize];
                (node.closed, node.open, node.lanes) = (0, [0; LANES], [0; 2]);
                node.corner = [row, col].map(|at| at - at % SIDE);
                self.index[place] = self.count;
                self.count += 1;
                self.count - 1
            },
        )
    }

    #[inline(always)]
    fn load(&mut self, at: u32) {
        let ([top, left], size) = (self.nodes[at as usize].corner, self.terrain.size());
        let [above, bottom, below] = Block::span(top, size.rows());
        let [before, right, after] = Block::span(left, size.cols());
        let ways = self.terrain.block(top, left);
        let next = [
            self.meet(above, left),
            self.meet(top, after),
            self.meet(below, left),
            self.meet(top, before),
        ];
        self.open[0] += u64::from((ways.west & ways.north & !Block::RIM).count_ones());
        self.open[1] += u64::from(((ways.west | ways.north) & !Block::RIM).count_ones());
        let ([rows, cols], node) = (self.estimates, &mut self.nodes[at as usize]);
        let east = (cols.descents(left, 1) & 0xff) * Block::FIRST_COL;
        node.descents = [ways.west & east, ways.north & rows.descents(top, SIDE)];
        node.turns = [
            (above % SIDE * SIDE) as u8,
            (64 - right % SIDE) as u8,
            (64 - bottom % SIDE * SIDE) as u8,
            (before % SIDE) as u8,
        ];
        node.detours = [
            rows.detour(top, above),
            cols.detour(right, after),
            rows.detour(bottom, below),
            cols.detour(left, before),
        ];
        (node.ways, node.next) = (ways, next);
    }
}
