//! Breadth-first search a cell at a time, straight from the terrain, in no memory but its marks.
//!
//! The marks are the answer: distances of any width, or [labels](super::labels). The rest of its
//! state is plain data, so it can stop after any cell. A cell that finds the queue full is marked
//! all the same, and is found again by its mark, in a scan of the rectangle around all such cells.

pub(in crate::search) mod marks;
pub(in crate::search) mod nearest;

use core::mem;

use super::visit::Visit;
use crate::grid::QueueView;
use crate::search::Terrain;
use crate::{Cell, Col, Heading, Row, Topology};

/// What all the cells at one distance get.
pub(in crate::search) trait Mark: Copy {
    /// That of a source.
    const FIRST: Self;

    /// That of the cells which are one move further.
    fn next(self) -> Self;
}

/// Where a search writes on each cell that it finds.
pub(in crate::search) trait Marks {
    type Mark: Mark;

    /// Gives `cell` the `mark`, if it has none and its way in `is_open`. Says whether it did.
    fn enter(&mut self, cell: Cell, mark: Self::Mark, is_open: impl FnOnce() -> bool) -> bool;

    /// Whether `cell` has `mark`. Cells that the front has left may have it too.
    fn has(&self, cell: Cell, mark: Self::Mark) -> bool;
}

/// The rectangle around some places, and a walk through it.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Scan {
    /// The next place. Until the walk starts it is the corner.
    row: u32,
    col: u32,
    left: u32,
    /// The row and the column that are just beyond it.
    bottom: u32,
    right: u32,
}

impl Scan {
    pub(in crate::search) const EMPTY: Self = Self {
        row: u32::MAX,
        col: u32::MAX,
        left: u32::MAX,
        bottom: 0,
        right: 0,
    };

    /// Widens the rectangle to hold a place, before the walk starts.
    #[inline(never)]
    pub(in crate::search) fn include(&mut self, row: u32, col: u32) {
        (self.row, self.bottom) = (self.row.min(row), self.bottom.max(row + 1));
        (self.left, self.right) = (self.left.min(col), self.right.max(col + 1));
        self.col = self.left;
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.row >= self.bottom
    }

    /// The row and the column of the next place.
    #[inline(always)]
    pub(in crate::search) fn next(&mut self) -> Option<(u32, u32)> {
        if self.is_empty() {
            return None;
        }
        let place = (self.row, self.col);
        self.col += 1;
        if self.col == self.right {
            (self.row, self.col) = (self.row + 1, self.left);
        }
        Some(place)
    }
}

/// Where a search stands: which cells are on its front, and which on the next.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Front<M> {
    mark: M,
    next_mark: M,
    /// How many at the head of the queue are on the front. The others are on the next.
    queued: usize,
    /// Where the cells of the front may be that are not on the queue.
    scan: Scan,
    /// The same for the next front.
    spilled: Scan,
}

impl<M: Mark> Front<M> {
    /// An empty front, with the sources to come on the next.
    pub(in crate::search) const START: Self = Self {
        mark: M::FIRST,
        next_mark: M::FIRST,
        queued: 0,
        scan: Scan::EMPTY,
        spilled: Scan::EMPTY,
    };
}

/// One step through a front.
pub(in crate::search) enum Step {
    /// A cell to [expand](Bfs::expand).
    Cell(Cell),
    /// A place that a scan has looked at in vain.
    Idle,
    /// The front has no more cells.
    End,
}

/// A search, with all that it works on.
pub(in crate::search) struct Bfs<'a, M: Marks> {
    pub(in crate::search) terrain: &'a Terrain<'a>,
    pub(in crate::search) marks: M,
    pub(in crate::search) queue: &'a mut QueueView<Visit>,
    pub(in crate::search) front: Front<M::Mark>,
}

impl<'a, M: Marks> Bfs<'a, M> {
    /// A search with no sources yet, over `marks` that are blank.
    #[inline(always)]
    pub(in crate::search) fn new(
        terrain: &'a Terrain<'a>,
        marks: M,
        queue: &'a mut QueueView<Visit>,
    ) -> Self {
        queue.clear();
        Self {
            terrain,
            marks,
            queue,
            front: Front::START,
        }
    }

    /// Adds a source, which is inside, unless it is blocked.
    #[inline(always)]
    pub(in crate::search) fn seed(&mut self, cell: Cell) {
        let terrain = self.terrain;
        self.enter(cell, || terrain.is_passable(cell));
    }

    /// Moves on to the next front, and says whether it has any cell.
    #[inline(always)]
    pub(in crate::search) fn advance(&mut self) -> bool {
        let front = &mut self.front;
        (front.mark, front.next_mark) = (front.next_mark, front.next_mark.next());
        front.queued = self.queue.storage_len();
        if !front.spilled.is_empty() {
            front.scan = mem::replace(&mut front.spilled, Scan::EMPTY);
        }
        front.queued > 0 || !front.scan.is_empty()
    }

    /// Takes a cell off the front. A scan may give one again, which does no harm.
    #[inline(always)]
    pub(in crate::search) fn step(&mut self) -> Step {
        if self.front.queued > 0
            && let Some(Visit { row, col }) = self.queue.pop_front()
        {
            self.front.queued -= 1;
            return Step::Cell(at(row, col));
        }
        match self.front.scan.next() {
            Some((row, col)) if self.marks.has(at(row, col), self.front.mark) => {
                Step::Cell(at(row, col))
            }
            Some(_) => Step::Idle,
            None => Step::End,
        }
    }

    /// Puts the new neighbours of `cell` on the next front.
    #[inline(always)]
    pub(in crate::search) fn expand(&mut self, cell: Cell) {
        let (terrain, size) = (self.terrain, self.terrain.size());
        let (row, col) = (cell.row.0, cell.col.0);
        let wraps = || terrain.topology() == Topology::Torus;
        // A macro, because a build for size would not unroll a loop.
        macro_rules! go {
            ($heading:ident, $is_inside:expr, $next:expr, $wrapped:expr) => {
                if $is_inside || wraps() {
                    let next = if $is_inside { $next } else { $wrapped };
                    self.enter(
                        next,
                        #[inline(always)]
                        || terrain.joins(cell, Heading::$heading, next),
                    );
                }
            };
        }
        let (last_row, last_col) = (size.rows() - 1, size.cols() - 1);
        go!(North, row > 0, at(row - 1, col), at(last_row, col));
        go!(South, row < last_row, at(row + 1, col), at(0, col));
        go!(West, col > 0, at(row, col - 1), at(row, last_col));
        go!(East, col < last_col, at(row, col + 1), at(row, 0));
    }

    /// Expands the fronts that are less than `limit` moves from a source. Says whether there are
    /// cells at `limit` moves, which are then marked.
    #[inline(always)]
    pub(in crate::search) fn run(&mut self, limit: u32) -> bool {
        let mut left = limit;
        while self.advance() {
            if left == 0 {
                return true;
            }
            left -= 1;
            loop {
                match self.step() {
                    Step::Cell(cell) => self.expand(cell),
                    Step::Idle => {}
                    Step::End => break,
                }
            }
        }
        false
    }

    #[inline(always)]
    fn enter(&mut self, cell: Cell, is_open: impl FnOnce() -> bool) {
        let (row, col) = (cell.row.0, cell.col.0);
        if self.marks.enter(cell, self.front.next_mark, is_open)
            && self.queue.push_back(Visit { row, col }).is_err()
        {
            self.front.spilled.include(row, col);
        }
    }
}

#[inline(always)]
fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}
