//! Best plain: BFS that stops early and A* on two stacks, over a padded byte a cell.
//!
//! Both keep generation stamps, so that nothing is cleared between searches.

use std::mem;

use grelha_core::{Cell, Col, GridRef, Row};

use crate::search::UNREACHED;

pub(super) struct Plain {
    /// The length of a row, with a blocked cell at each end.
    pitch: u32,
    is_open: Vec<bool>,
    stamps: Vec<u32>,
    /// The stamp of this search. BFS marks its targets with the one before.
    now: u32,
    queue: Vec<u32>,
    /// Rows and columns, counting the padding.
    stacks: [Vec<[u32; 2]>; 2],
}

impl Plain {
    pub(super) fn new(grid: GridRef<'_>) -> Self {
        let (rows, pitch) = (grid.size().rows() + 2, grid.size().cols() + 2);
        let cells = (rows * pitch) as usize;
        let mut plain = Self {
            pitch,
            is_open: vec![false; cells],
            stamps: vec![0; cells],
            now: 0,
            queue: Vec::new(),
            stacks: Default::default(),
        };
        for cell in grid.ones() {
            let index = plain.index(cell);
            plain.is_open[index as usize] = true;
        }
        plain
    }

    fn index(&self, cell: Cell) -> u32 {
        (cell.row.0 + 1) * self.pitch + cell.col.0 + 1
    }

    fn next_stamp(&mut self) -> u32 {
        if self.now > u32::MAX - 2 {
            self.stamps.fill(0);
            self.now = 0;
        }
        self.now += 2;
        self.now
    }

    /// The cells within `radius` moves of `from`, nearest first.
    pub(super) fn around(&mut self, from: Cell, radius: u32) -> Vec<Cell> {
        self.next_stamp();
        self.spread(from, radius, |_, _| false);
        let cell = |&at: &u32| Cell::new(Row(at / self.pitch - 1), Col(at % self.pitch - 1));
        self.queue.iter().map(cell).collect()
    }

    /// Adds to `answers` the distance from `from` to each of `targets`, by BFS.
    pub(super) fn bfs(&mut self, from: Cell, targets: &[Cell], answers: &mut Vec<u32>) {
        let (wanted, first, pitch) = (self.next_stamp() - 1, answers.len(), self.pitch);
        let mut missing = 0;
        for &target in targets {
            answers.push(if target == from { 0 } else { UNREACHED });
            missing += usize::from(target != from);
            let index = self.index(target);
            self.stamps[index as usize] = wanted;
        }
        if missing == 0 {
            return;
        }
        self.spread(from, u32::MAX, |at, moves| {
            for (answer, target) in answers[first..].iter_mut().zip(targets) {
                if (target.row.0 + 1) * pitch + target.col.0 + 1 == at {
                    *answer = moves;
                    missing -= 1;
                }
            }
            missing == 0
        });
    }

    /// Hands `is_last` each target that it finds, with its distance.
    #[inline(always)]
    fn spread(&mut self, from: Cell, radius: u32, mut is_last: impl FnMut(u32, u32) -> bool) {
        let (start, now, pitch) = (self.index(from), self.now, self.pitch);
        let (is_open, queue) = (&self.is_open[..], &mut self.queue);
        let stamps = &mut self.stamps[..is_open.len()];
        stamps[start as usize] = now;
        queue.clear();
        queue.push(start);
        let (mut head, mut moves) = (0, 0);
        while head < queue.len() && moves < radius {
            moves += 1;
            for place in mem::replace(&mut head, queue.len())..head {
                let at = queue[place];
                for next in [at - pitch, at + 1, at + pitch, at - 1] {
                    if is_open[next as usize] && stamps[next as usize] != now {
                        queue.push(next);
                        let old = mem::replace(&mut stamps[next as usize], now);
                        if old == now - 1 && is_last(next, moves) {
                            return;
                        }
                    }
                }
            }
        }
    }

    /// The distance between two cells, by A*: a move keeps the estimated length, or adds 2.
    pub(super) fn a_star(&mut self, from: Cell, to: Cell) -> u32 {
        let (now, pitch) = (self.next_stamp(), self.pitch);
        let [start, goal] = [from, to].map(|cell| [cell.row.0 + 1, cell.col.0 + 1]);
        let (is_open, [same, longer]) = (&self.is_open[..], &mut self.stacks);
        let stamps = &mut self.stamps[..is_open.len()];
        same.clear();
        longer.clear();
        same.push(start);
        let mut length = start[0].abs_diff(goal[0]) + start[1].abs_diff(goal[1]);
        while !same.is_empty() {
            while let Some([row, col]) = same.pop() {
                if [row, col] == goal {
                    return length;
                }
                if mem::replace(&mut stamps[(row * pitch + col) as usize], now) == now {
                    continue;
                }
                let mut step = |[row, col]: [u32; 2], is_nearer: bool| {
                    let at = (row * pitch + col) as usize;
                    if is_open[at] && stamps[at] != now {
                        if is_nearer {
                            same.push([row, col]);
                        } else {
                            longer.push([row, col]);
                        }
                    }
                };
                step([row - 1, col], row > goal[0]);
                step([row + 1, col], row < goal[0]);
                step([row, col - 1], col > goal[1]);
                step([row, col + 1], col < goal[1]);
            }
            mem::swap(same, longer);
            length += 2;
        }
        UNREACHED
    }
}
