//! The baselines: A* and Dijkstra's algorithm as a careful person would write them.
//!
//! Both work on arrays over a padded byte a cell, with whole-number costs and strict corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use grelha_core::Cell;
use grelha_core::weighted::{Map, Moves};

/// What each way adds to the column and to the row. The straight ones come first.
const WAYS: [(i32, i32); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
];

/// A map's costs, inside a border of blocked cells.
#[derive(Clone, Debug)]
pub(super) struct Padded {
    stride: u32,
    costs: Vec<u8>,
}

impl Padded {
    /// Copies `map`.
    pub(super) fn new(map: &impl Map) -> Self {
        let size = map.size();
        let stride = size.cols() + 2;
        let costs = vec![0; stride as usize * (size.rows() as usize + 2)];
        let mut padded = Self { stride, costs };
        for cell in size.cells() {
            let at = padded.at(cell) as usize;
            padded.costs[at] = map.cost(cell);
        }
        padded
    }

    /// Where `cell` stands in the arrays.
    pub(super) fn at(&self, cell: Cell) -> u32 {
        (cell.row.0 + 1) * self.stride + cell.col.0 + 1
    }

    /// The column and row of a place in the arrays.
    #[inline(always)]
    pub(super) fn position(&self, at: u32) -> (i32, i32) {
        ((at % self.stride) as i32, (at / self.stride) as i32)
    }

    #[inline(always)]
    fn step(&self, at: u32, way: usize) -> u32 {
        at.wrapping_add_signed(WAYS[way].1 * self.stride as i32 + WAYS[way].0)
    }

    /// Gives `visit` each allowed way from `at`, where it leads, and that cell's cost.
    #[inline(always)]
    pub(super) fn successors(
        &self,
        at: u32,
        diagonals: bool,
        mut visit: impl FnMut(usize, u32, u8),
    ) {
        let cost = |way| self.costs[self.step(at, way) as usize];
        let [east, west, south, north] = [cost(0) != 0, cost(1) != 0, cost(2) != 0, cost(3) != 0];
        // Written out, so that each way's offsets are constants.
        macro_rules! go {
            ($($way:literal if $is_allowed:expr),*) => {$(
                if $is_allowed && cost($way) != 0 {
                    visit($way, self.step(at, $way), cost($way));
                }
            )*};
        }
        go!(0 if east, 1 if west, 2 if south, 3 if north);
        if diagonals {
            go!(4 if east & south, 5 if west & south, 6 if east & north, 7 if west & north);
        }
    }
}

/// Their ratio is √2 to within 2e-12.
pub(super) const STRAIGHT: u32 = 470_832;
pub(super) const DIAGONAL: u32 = 665_857;

/// The cheapest way across open ground, for sides of up to 6,000.
#[inline(always)]
pub(super) fn estimate(moves: Moves, across: i32, down: i32) -> u32 {
    let (across, down) = (across.unsigned_abs(), down.unsigned_abs());
    let diagonals = if moves == Moves::Four {
        0
    } else {
        across.min(down)
    };
    (across + down - 2 * diagonals) * STRAIGHT + diagonals * unit(moves, 4)
}

/// What `way` pays for a cell of cost 1.
#[inline(always)]
pub(super) fn unit(moves: Moves, way: usize) -> u32 {
    if way >= 4 && moves == Moves::Octile {
        DIAGONAL
    } else {
        STRAIGHT
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    g: u64,
    stamp: u32,
    /// In the heap, from 1.
    place: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    f: u64,
    /// h above the cell, so that one wide comparison orders entries.
    h_at: u64,
}

impl Entry {
    /// At equal f, the smaller h is the larger g.
    #[inline(always)]
    fn is_before(self, other: Self) -> bool {
        let key = |entry: Self| u128::from(entry.f) << 64 | u128::from(entry.h_at);
        key(self) < key(other)
    }
}

/// A binary heap with decrease-key, and the nodes that know their places in it.
#[derive(Debug)]
struct Open<'a> {
    nodes: &'a mut [Node],
    heap: &'a mut [Entry],
    count: usize,
}

impl Open<'_> {
    #[inline(always)]
    fn put(&mut self, place: usize, entry: Entry) {
        self.heap[place] = entry;
        self.nodes[entry.h_at as u32 as usize].place = place as u32;
    }

    #[inline(always)]
    fn rise(&mut self, mut place: usize, entry: Entry) {
        while place > 1 && entry.is_before(self.heap[place / 2]) {
            self.put(place, self.heap[place / 2]);
            place /= 2;
        }
        self.put(place, entry);
    }

    #[inline(always)]
    fn pop(&mut self) -> u32 {
        let (first, last, mut place) = (self.heap[1].h_at as u32, self.heap[self.count], 1);
        self.count -= 1;
        while 2 * place <= self.count {
            // The entry after the end is still `last`.
            let (left, right) = (self.heap[2 * place], self.heap[2 * place + 1]);
            let child = 2 * place + usize::from(right.is_before(left));
            let entry = self.heap[child];
            if !entry.is_before(last) {
                break;
            }
            self.put(place, entry);
            place = child;
        }
        self.put(place, last);
        first
    }
}

/// A* with a binary heap, decrease-key and generation stamps. Ties go to the larger g.
#[derive(Clone, Debug)]
pub struct PlainAStar {
    map: Padded,
    has_costs: bool,
    moves: Moves,
    nodes: Vec<Node>,
    came: Vec<u8>,
    heap: Vec<Entry>,
    stamp: u32,
}

impl PlainAStar {
    /// Ready to search `map`.
    pub fn new(map: &impl Map, moves: Moves) -> Self {
        let map = Padded::new(map);
        let cells = map.costs.len();
        Self {
            has_costs: map.costs.iter().any(|&cost| cost > 1),
            map,
            moves,
            nodes: vec![Node::default(); cells],
            came: vec![0; cells],
            heap: vec![Entry::default(); cells + 2],
            stamp: 0,
        }
    }

    /// The cost of a cheapest route, which it walks back.
    pub fn route(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let (start, goal) = (self.map.at(from), self.map.at(to));
        if self.map.costs[start as usize] == 0 || self.map.costs[goal as usize] == 0 {
            return None;
        }
        // Each arm is compiled for its own rules.
        let is_found = match (self.moves, self.has_costs) {
            (Moves::Octile, false) => self.search(start, goal, Moves::Octile, false),
            (Moves::Octile, true) => self.search(start, goal, Moves::Octile, true),
            (Moves::King, _) => self.search(start, goal, Moves::King, true),
            (Moves::Four, _) => self.search(start, goal, Moves::Four, true),
        };
        is_found.then(|| self.walk_back(start, goal))
    }

    #[inline(always)]
    fn search(&mut self, start: u32, goal: u32, moves: Moves, has_costs: bool) -> bool {
        self.stamp += 1;
        let (map, stamp, cells) = (&self.map, self.stamp, self.map.costs.len());
        let came = &mut self.came[..cells];
        let mut open = Open {
            nodes: &mut self.nodes[..cells],
            heap: &mut self.heap,
            count: 1,
        };
        open.nodes[start as usize] = Node {
            g: 0,
            stamp,
            place: 1,
        };
        open.heap[1] = Entry {
            f: 0,
            h_at: start.into(),
        };
        let (goal_col, goal_row) = map.position(goal);
        while open.count > 0 {
            let at = open.pop();
            if at == goal {
                return true;
            }
            let ((col, row), here) = (map.position(at), open.nodes[at as usize].g);
            map.successors(
                at,
                moves != Moves::Four,
                #[inline(always)]
                |way, next, cost| {
                    let g = here
                        + u64::from(unit(moves, way) * if has_costs { cost.into() } else { 1 });
                    let node = &mut open.nodes[next as usize];
                    let is_seen = node.stamp == stamp;
                    // The heuristic is consistent, so closed cells stop here.
                    if is_seen && node.g <= g {
                        return;
                    }
                    (node.g, node.stamp, came[next as usize]) = (g, stamp, way as u8);
                    open.count += usize::from(!is_seen);
                    let place = if is_seen {
                        node.place as usize
                    } else {
                        open.count
                    };
                    let h = u64::from(estimate(
                        moves,
                        col + WAYS[way].0 - goal_col,
                        row + WAYS[way].1 - goal_row,
                    ));
                    open.rise(
                        place,
                        Entry {
                            f: g + h,
                            h_at: h << 32 | u64::from(next),
                        },
                    );
                },
            );
        }
        false
    }

    fn walk_back(&self, start: u32, mut at: u32) -> f64 {
        let mut paid = [0; 2];
        while at != start {
            let way = usize::from(self.came[at as usize]);
            paid[way / 4] += u32::from(self.map.costs[at as usize]);
            at = at.wrapping_add(at.wrapping_sub(self.map.step(at, way)));
        }
        let diagonal = if self.moves == Moves::Octile {
            SQRT_2
        } else {
            1.0
        };
        f64::from(paid[0]) + f64::from(paid[1]) * diagonal
    }
}

/// Dijkstra's algorithm on a binary heap of single words, with 32-bit costs.
#[derive(Clone, Debug)]
pub(super) struct PlainDijkstra {
    map: Padded,
    moves: Moves,
    costs: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl PlainDijkstra {
    /// A straight move and an octile diagonal one. Their ratio is √2 to within 2e-8.
    const UNITS: [u32; 2] = [5741, 8119];

    pub(super) fn new(map: &impl Map, moves: Moves) -> Self {
        let map = Padded::new(map);
        Self {
            costs: vec![0; map.costs.len()],
            map,
            moves,
            heap: BinaryHeap::new(),
        }
    }

    /// Finds the cost of going from `source`, which is passable, to every cell.
    pub(super) fn fill(&mut self, source: Cell) {
        let Self {
            map,
            costs,
            heap,
            moves,
        } = self;
        let units = [
            Self::UNITS[0],
            Self::UNITS[usize::from(*moves == Moves::Octile)],
        ];
        costs.fill(u32::MAX);
        costs[map.at(source) as usize] = 0;
        heap.push(Reverse(map.at(source).into()));
        while let Some(Reverse(entry)) = heap.pop() {
            let (here, at) = ((entry >> 32) as u32, entry as u32);
            if here > costs[at as usize] {
                continue;
            }
            map.successors(
                at,
                *moves != Moves::Four,
                #[inline(always)]
                |way, next, cost| {
                    let there = here + units[way / 4] * u32::from(cost);
                    if there < costs[next as usize] {
                        costs[next as usize] = there;
                        heap.push(Reverse(u64::from(there) << 32 | u64::from(next)));
                    }
                },
            );
        }
    }

    pub(super) fn get(&self, cell: Cell) -> Option<f64> {
        let cost = self.costs[self.map.at(cell) as usize];
        (cost != u32::MAX).then(|| f64::from(cost) / f64::from(Self::UNITS[0]))
    }
}
