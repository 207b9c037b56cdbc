//! Jump point search (Harabor and Grastien), for octile moves and strict corners at cost 1.
//!
//! Of all the cheapest routes it follows only those that move diagonally as early as they can. Such
//! a route turns away from a straight line only where a wall ends, so only those cells are queued.
//! A cell's label is the key of its cost to a goal, above the direction that it was entered in.

use super::buckets::{Kernel, Queue};
use super::labels::{BLANK, Labels};
use super::places::{Place, Places};
use super::scan::{self, Landing};
use crate::weighted::cost::{DIAGONAL, STRAIGHT};
use crate::weighted::direction::Ways;
use crate::weighted::{Cost, Direction, JumpGrid, Rules};
use crate::{Cell, Word};

const BUCKET_SHIFT: u32 = STRAIGHT.ilog2();
const TAG_BITS: u32 = 4;
const TAG: u64 = (1 << TAG_BITS) - 1;
/// The tag of a goal, which is entered in no direction.
const GOAL: u64 = 8;

/// The ways on from a cell, by its tag and by the 3 by 3 cells around it.
static SUCCESSORS: [[Ways; 512]; 9] = {
    let mut table = [[0; 512]; 9];
    let mut at = 0;
    while at < 9 * 512 {
        table[at / 512][at % 512] = successors(at as u32 / 512, at % 512);
        at += 1;
    }
    table
};

const fn successors(tag: u32, square: usize) -> Ways {
    let (mut passable, mut way) = (0u8, 0);
    while way < 8 {
        let (down, right) = Direction::ALL[way].offset();
        passable |= (square >> (4 + 3 * down + right) & 1) as u8 * (1 << way);
        way += 1;
    }
    // These are seen from a traveller who faces north.
    let blocked = !passable.rotate_right(tag);
    let (behind_right, behind_left) = (blocked >> 3 & 1, blocked >> 5 & 1);
    let canonical: Ways = match tag {
        0 | 2 | 4 | 6 => 1 | (behind_right * 0b0000_0110) | (behind_left * 0b1100_0000),
        1 | 3 | 5 | 7 => 0b1000_0011,
        _ => Ways::MAX,
    };
    canonical.rotate_left(tag) & Rules::OCTILE.ways(passable)
}

#[derive(Debug)]
pub(crate) struct Jumps<'a, 'w> {
    grid: JumpGrid<&'a [Word]>,
    start: Cell,
    start_bits: [usize; 2],
    labels: &'a mut Labels<'w>,
    /// The place that each labelled cell was reached from: some diagonal moves, then straight ones.
    parents: &'a mut [Place],
    places: Places,
}

/// A cell on the way out from the one that is being expanded.
#[derive(Clone, Copy, Debug)]
struct Probe {
    parent: Place,
    cell: Cell,
    bits: [usize; 2],
    key: u64,
}

impl<'a, 'w> Jumps<'a, 'w> {
    #[inline(always)]
    pub(crate) fn new(
        grid: JumpGrid<&'a [Word]>,
        start: Cell,
        labels: &'a mut Labels<'w>,
        parents: &'a mut [Place],
    ) -> Self {
        Self {
            grid,
            start,
            start_bits: grid.bits(start),
            labels,
            parents,
            places: Places::new(grid.size()),
        }
    }

    pub(crate) fn add_goal<const LISTS: usize>(
        &mut self,
        goal: Cell,
        queue: &mut Queue<'_, LISTS>,
    ) {
        self.reach(goal, 0, GOAL, self.places.of(goal), queue);
    }

    /// The key of the cheapest route so far.
    #[inline(always)]
    pub(crate) fn best(&self) -> u64 {
        self.labels.get(self.places.index(self.start)) >> TAG_BITS
    }

    /// Gives each straight or diagonal leg of the route, once the search has ended.
    pub(crate) fn walk(&self, mut leg: impl FnMut(Direction, u32)) {
        let mut cell = self.start;
        while let tag @ ..GOAL = self.labels.get(self.places.index(cell)) & TAG
            && let Some(&parent) = self.parents.get(self.places.index(cell))
        {
            let parent = self.places.cell(parent);
            let rows = parent.row.0.abs_diff(cell.row.0);
            let cols = parent.col.0.abs_diff(cell.col.0);
            leg(
                Direction::from_eighths(tag as u8).reverse(),
                rows.abs_diff(cols),
            );
            let diagonal = match (parent.row < cell.row, parent.col < cell.col) {
                (true, true) => Direction::NorthWest,
                (true, false) => Direction::NorthEast,
                (false, true) => Direction::SouthWest,
                (false, false) => Direction::SouthEast,
            };
            leg(diagonal, rows.min(cols));
            cell = parent;
        }
    }

    #[inline(always)]
    fn total(&self, cell: Cell, key: u64) -> u64 {
        key + Rules::OCTILE.estimate(cell, self.start)
    }

    #[inline(always)]
    fn reach<const LISTS: usize>(
        &mut self,
        cell: Cell,
        key: u64,
        tag: u64,
        parent: Place,
        queue: &mut Queue<'_, LISTS>,
    ) {
        let index = self.places.index(cell);
        if key << TAG_BITS | TAG < self.labels.get(index) {
            self.labels.lower(index, key << TAG_BITS | tag);
            if let Some(entry) = self.parents.get_mut(index) {
                *entry = parent;
            }
            queue.push(self.places.of(cell), bucket(self.total(cell, key)));
        }
    }

    /// Jumps straight from `probe`, and says whether the first move was allowed.
    #[inline(always)]
    fn straight<const LISTS: usize>(
        &mut self,
        probe: Probe,
        way: Direction,
        queue: &mut Queue<'_, LISTS>,
    ) -> bool {
        let (down, right) = way.offset();
        let (plane, forwards) = (usize::from(down != 0), down + right > 0);
        let (bit, start) = (probe.bits[plane], self.start_bits[plane]);
        let stride = self.grid.planes()[plane].stride;
        let Landing { moves, is_open } = scan::jump(self.grid.bytes(), bit, stride, forwards);
        let to_start = if forwards {
            start.wrapping_sub(bit)
        } else {
            bit.wrapping_sub(start)
        };
        if is_open || to_start < moves {
            let moves = moves.min(to_start) as u32;
            let key = probe.key + u64::from(moves) * STRAIGHT;
            self.reach(
                way.after(probe.cell, moves),
                key,
                way as u64,
                probe.parent,
                queue,
            );
        }
        is_open || moves > 1
    }

    /// Moves diagonally from `probe`, as it may once at least, and jumps straight from each cell.
    #[inline(always)]
    fn diagonal<const LISTS: usize>(
        &mut self,
        mut probe: Probe,
        way: Direction,
        queue: &mut Queue<'_, LISTS>,
    ) {
        let (down, right) = way.offset();
        let [rows, cols] = self.grid.planes().map(|plane| plane.stride as isize);
        let steps = [
            down as isize * rows + right as isize,
            right as isize * cols + down as isize,
        ];
        loop {
            probe.cell = way.after(probe.cell, 1);
            probe.bits = [0, 1].map(|plane| probe.bits[plane].wrapping_add_signed(steps[plane]));
            probe.key += DIAGONAL;
            let left = self.straight(probe, Direction::from_eighths(way as u8 + 7), queue);
            let right = self.straight(probe, Direction::from_eighths(way as u8 + 1), queue);
            let next = probe.bits[0].wrapping_add_signed(steps[0]);
            if !(left & right & scan::is_open(self.grid.bytes(), next)) {
                return;
            }
        }
    }
}

#[inline(always)]
fn bucket(total: u64) -> u32 {
    (total >> BUCKET_SHIFT) as u32
}

impl<'a, 'w> Kernel for Jumps<'a, 'w> {
    fn places(&self) -> impl Iterator<Item = Place> + use<'a, 'w> {
        let places = self.places;
        self.grid.size().cells().map(move |cell| places.of(cell))
    }

    fn bucket(&self, place: Place) -> Option<u32> {
        let cell = self.places.cell(place);
        let label = self.labels.get(self.places.index(cell));
        (label != BLANK).then(|| bucket(self.total(cell, label >> TAG_BITS)))
    }

    #[inline(always)]
    fn expand<const LISTS: usize>(&mut self, place: Place, queue: &mut Queue<'_, LISTS>) {
        let cell = self.places.cell(place);
        let label = self.labels.get(self.places.index(cell));
        let total = self.total(cell, label >> TAG_BITS);
        if bucket(total) != queue.now() || total >= self.best() {
            return;
        }
        let probe = Probe {
            parent: place,
            cell,
            bits: self.grid.bits(cell),
            key: label >> TAG_BITS,
        };
        let square = scan::square(
            self.grid.bytes(),
            probe.bits[0],
            self.grid.planes()[0].stride,
        );
        let mut ways = SUCCESSORS[(label & TAG).min(GOAL) as usize][square];
        while ways != 0 {
            use Direction::*;
            match Direction::from_eighths(ways.trailing_zeros() as u8) {
                North => _ = self.straight(probe, North, queue),
                East => _ = self.straight(probe, East, queue),
                South => _ = self.straight(probe, South, queue),
                West => _ = self.straight(probe, West, queue),
                NorthEast => self.diagonal(probe, NorthEast, queue),
                SouthEast => self.diagonal(probe, SouthEast, queue),
                SouthWest => self.diagonal(probe, SouthWest, queue),
                NorthWest => self.diagonal(probe, NorthWest, queue),
            }
            ways &= ways - 1;
        }
    }

    #[inline(always)]
    fn is_settled(&self, bucket: u32) -> bool {
        u64::from(bucket) << BUCKET_SHIFT >= self.best().min(Cost::MAX.key() + 1)
    }
}
