//! Jump point search (Harabor and Grastien), for octile moves and strict corners at cost 1.
//!
//! Of all the cheapest routes it follows only those that move diagonally as early as they can. Such
//! a route turns away from a straight line only where a wall ends, so only those cells are queued.
//! A cell's label is the key of its cost to a goal, above the direction that it was entered in.

use core::hint::select_unpredictable;

use super::buckets::{Kernel, Queue};
use super::labels::{BLANK, Labels};
use super::places::{Place, Places};
use super::scan::{self, Landing};
use crate::machine::word::ones_of;
use crate::weighted::cost::{DIAGONAL, STRAIGHT};
use crate::weighted::direction::{STRAIGHT_WAYS, Ways};
use crate::weighted::jump_grid::AROUND;
use crate::weighted::{Cost, Direction, JumpGrid, Rules};
use crate::{Cell, Word};

const BUCKET_SHIFT: u32 = STRAIGHT.ilog2();
const TAG_BITS: u32 = 4;
const TAG: u64 = (1 << TAG_BITS) - 1;
/// The tag of a goal, which is entered in no direction.
const GOAL: u64 = 8;
/// The most bends of a corridor that are followed at one go.
const BENDS: u32 = 16;
/// The moves that a diagonal makes at one go, once it has drawn level with the start: if it still
/// nears the start along the other axis, and if it leads away along both.
const ASIDE: u32 = 12;
const AWAY: u32 = 4;

/// Along a column and along a row, backwards and forwards.
const STRAIGHTS: [[Direction; 2]; 2] = [
    [Direction::North, Direction::South],
    [Direction::West, Direction::East],
];

/// The ways on from a cell, by its tag and by the 3 by 3 cells around it.
static SUCCESSORS: [[Ways; 512]; 9] = {
    let mut table = [[0; 512]; 9];
    let mut at = 0;
    while at < 9 * 512 {
        table[at / 512][at % 512] = successors(at as u32 / 512, AROUND[at % 512]);
        at += 1;
    }
    table
};

const fn successors(tag: u32, passable: Ways) -> Ways {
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
    bytes: &'a [u8],
    strides: [usize; 2],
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
            bytes: grid.into_bytes(),
            strides: [grid.planes()[0].stride, grid.planes()[1].stride],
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

    /// Labels the start if a route with one bend and no detour joins it to `goal`, which has been
    /// added. On open ground that leaves nothing to search.
    pub(crate) fn try_directly(&mut self, goal: Cell) {
        let (start, legs) = (self.start, legs(goal, self.start));
        for [(first, moves), (second, more)] in [legs, [legs[1], legs[0]]] {
            let bend = first.after(goal, moves);
            if self.is_clear(goal, first, moves) && self.is_clear(bend, second, more) {
                let key = |cell| Rules::OCTILE.estimate(goal, cell);
                self.label(bend, key(bend), first as u64, self.places.of(goal));
                self.label(start, key(start), second as u64, self.places.of(bend));
                return;
            }
        }
    }

    /// Whether so many moves from `cell` are allowed. They stay inside.
    #[inline(always)]
    fn is_clear(&self, cell: Cell, way: Direction, moves: u32) -> bool {
        let (down, right) = way.offset();
        if !way.is_diagonal() {
            let (plane, moves) = (usize::from(down != 0), moves as usize);
            let bit = self.grid.bits(cell)[plane];
            let first = if down + right > 0 {
                bit + 1
            } else {
                bit - moves
            };
            return scan::are_open(self.bytes, first, moves);
        }
        // Each row holds three cells that the moves need, and each end row two.
        let step = down as isize * self.strides[0] as isize + right as isize;
        let mut bit = self.grid.bits(cell)[0];
        let (ahead, behind) = if right > 0 {
            (0b110, 0b011)
        } else {
            (0b011, 0b110)
        };
        let mut needed = ahead;
        for _ in 0..moves {
            if !self.grid.bits_from(bit - 1) & needed != 0 {
                return false;
            }
            (bit, needed) = (bit.wrapping_add_signed(step), 0b111);
        }
        moves == 0 || !self.grid.bits_from(bit - 1) & behind == 0
    }

    /// The key of the cheapest route so far.
    #[inline(always)]
    pub(crate) fn best(&self) -> u64 {
        self.labels.get(self.places.index(self.start)) >> TAG_BITS
    }

    /// Gives each straight or diagonal leg of the route, once the search has ended.
    pub(crate) fn walk(&self, mut leg: impl FnMut(Direction, u32)) {
        let mut cell = self.start;
        while self.labels.get(self.places.index(cell)) & TAG < GOAL
            && let Some(&parent) = self.parents.get(self.places.index(cell))
        {
            let parent = self.places.cell(parent);
            let [diagonal, straight] = legs(cell, parent);
            leg(straight.0, straight.1);
            leg(diagonal.0, diagonal.1);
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
        if self.label(cell, key, tag, parent) {
            queue.push(self.places.of(cell), bucket(self.total(cell, key)));
        }
    }

    /// Labels `cell` if that makes it cheaper, and says whether it does.
    #[inline(always)]
    fn label(&mut self, cell: Cell, key: u64, tag: u64, parent: Place) -> bool {
        let index = self.places.index(cell);
        let is_cheaper = key << TAG_BITS | TAG < self.labels.get(index);
        if is_cheaper && let Some(entry) = self.parents.get_mut(index) {
            *entry = parent;
            self.labels.set(index, key << TAG_BITS | tag);
        }
        is_cheaper
    }

    #[inline(always)]
    fn probe(&self, cell: Cell, key: u64) -> Probe {
        Probe {
            parent: self.places.of(cell),
            cell,
            bits: self.grid.bits(cell),
            key,
        }
    }

    #[inline(always)]
    fn successors(&self, probe: Probe, tag: u64) -> Ways {
        SUCCESSORS[tag.min(GOAL) as usize][self.grid.square(probe.bits[0])]
    }

    /// Jumps straight from `probe`. The start ends a jump as a jump point does.
    #[inline(always)]
    fn jump(&self, probe: Probe, way: Direction) -> Landing {
        let (down, right) = way.offset();
        let forwards = down + right > 0;
        let on_plane = |[rows, cols]: [usize; 2]| select_unpredictable(down == 0, rows, cols);
        let (bit, start) = (on_plane(probe.bits), on_plane(self.start_bits));
        self.scan(bit, on_plane(self.strides), start, forwards)
    }

    /// Likewise from a `bit` of the plane in which the start is at `start`.
    #[inline(always)]
    fn scan(&self, bit: usize, stride: usize, start: usize, forwards: bool) -> Landing {
        let Landing { moves, is_open } = scan::jump(self.bytes, bit, stride, forwards);
        let to_start =
            select_unpredictable(forwards, start.wrapping_sub(bit), bit.wrapping_sub(start));
        Landing {
            moves: moves.min(to_start),
            is_open: is_open || to_start < moves,
        }
    }

    /// Queues what a straight jump from `probe` lands on, and says whether its first move was allowed.
    #[inline(always)]
    fn straight<const LISTS: usize>(
        &mut self,
        probe: Probe,
        way: Direction,
        queue: &mut Queue<'_, LISTS>,
    ) -> bool {
        let Landing { moves, is_open } = self.jump(probe, way);
        if is_open {
            let (cell, key) = (
                way.after(probe.cell, moves as u32),
                probe.key + moves as u64 * STRAIGHT,
            );
            self.reach(cell, key, way as u64, probe.parent, queue);
        }
        is_open || moves > 1
    }

    /// Jumps by `way` and then from bend to bend, and queues only the last cell.
    ///
    /// Each jump waits for the one before, so between them it looks up nothing: a bend has a wall
    /// ahead and one open side, and it swaps the two planes.
    #[inline(always)]
    fn follow_corridor<const LISTS: usize>(
        &mut self,
        mut probe: Probe,
        mut way: Direction,
        queue: &mut Queue<'_, LISTS>,
    ) {
        let (mut is_level, mut forwards) = (way as u8 & 2 != 0, (way as u8 + 2) & 4 != 0);
        let [mut bits, mut strides, mut starts] = [probe.bits, self.strides, self.start_bits]
            .map(|[rows, cols]| select_unpredictable(is_level, [rows, cols], [cols, rows]));
        for _ in 0..BENDS {
            let Landing { moves, is_open } = self.scan(bits[0], strides[0], starts[0], forwards);
            probe.cell = way.after(probe.cell, moves as u32);
            probe.key += moves as u64 * STRAIGHT;
            if !is_open || !self.label(probe.cell, probe.key, way as u64, probe.parent) {
                return;
            }
            probe.parent = self.places.of(probe.cell);
            let signed = |moves: usize| select_unpredictable(forwards, moves, moves.wrapping_neg());
            let here = bits[0].wrapping_add(signed(moves));
            let is_open = |bit| scan::is_open(self.bytes, bit);
            let (before, after) = (is_open(here - strides[0]), is_open(here + strides[0]));
            if is_open(here.wrapping_add(signed(1))) | (before == after) {
                break;
            }
            bits = [
                bits[1].wrapping_add(signed(moves).wrapping_mul(strides[1])),
                here,
            ];
            (strides, starts) = ([strides[1], strides[0]], [starts[1], starts[0]]);
            (forwards, is_level) = (after, !is_level);
            way = STRAIGHTS[usize::from(is_level)][usize::from(forwards)];
        }
        queue.push(probe.parent, bucket(self.total(probe.cell, probe.key)));
    }

    /// How many diagonal moves are scanned from before the rest is left to the queue: those that
    /// head for the start, and a few more.
    #[inline(always)]
    fn patience(&self, probe: Probe, way: Direction) -> u32 {
        let (down, right) = way.offset();
        let rows = (self.start.row.0 as i32 - probe.cell.row.0 as i32) * down;
        let cols = (self.start.col.0 as i32 - probe.cell.col.0 as i32) * right;
        rows.min(cols).max(0) as u32 + if rows.max(cols) > 0 { ASIDE } else { AWAY }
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
        let [rows, cols] = [self.strides[0] as isize, self.strides[1] as isize];
        let steps = [
            down as isize * rows + right as isize,
            right as isize * cols + down as isize,
        ];
        let mut patience = self.patience(probe, way);
        loop {
            probe.cell = way.after(probe.cell, 1);
            probe.bits = [0, 1].map(|plane| probe.bits[plane].wrapping_add_signed(steps[plane]));
            probe.key += DIAGONAL;
            if patience == 0 {
                return self.reach(probe.cell, probe.key, way as u64, probe.parent, queue);
            }
            patience -= 1;
            let left = self.straight(probe, Direction::from_eighths(way as u8 + 7), queue);
            let right = self.straight(probe, Direction::from_eighths(way as u8 + 1), queue);
            let next = probe.bits[0].wrapping_add_signed(steps[0]);
            if !(left & right & scan::is_open(self.bytes, next)) {
                return;
            }
        }
    }
}

/// The diagonal moves and the straight ones that lead across open ground from one cell to another.
#[inline(always)]
fn legs(from: Cell, to: Cell) -> [(Direction, u32); 2] {
    use Direction::*;
    let (rows, cols) = (from.row.0.abs_diff(to.row.0), from.col.0.abs_diff(to.col.0));
    let (is_down, is_right) = (
        usize::from(to.row > from.row),
        usize::from(to.col > from.col),
    );
    let diagonal = [[NorthWest, NorthEast], [SouthWest, SouthEast]][is_down][is_right];
    let straight = [STRAIGHTS[0][is_down], STRAIGHTS[1][is_right]][usize::from(cols > rows)];
    [(diagonal, rows.min(cols)), (straight, rows.abs_diff(cols))]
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
        let probe = self.probe(cell, label >> TAG_BITS);
        let ways = self.successors(probe, label & TAG);
        if ways & !STRAIGHT_WAYS == 0 {
            for way in ones_of(ways.into()) {
                self.follow_corridor(probe, Direction::from_eighths(way as u8), queue);
            }
            return;
        }
        // Written out, so that each jump is compiled for its own direction.
        macro_rules! go {
            ($jump:ident: $($way:ident),*) => {$(
                if ways >> Direction::$way as u8 & 1 == 1 {
                    self.$jump(probe, Direction::$way, queue);
                }
            )*};
        }
        go!(straight: North, East, South, West);
        go!(diagonal: NorthEast, SouthEast, SouthWest, NorthWest);
    }

    #[inline(always)]
    fn is_settled(&self, bucket: u32) -> bool {
        u64::from(bucket) << BUCKET_SHIFT >= self.best().min(Cost::MAX.key() + 1)
    }
}
