//! The baseline: BFS on a `VecDeque<u32>`, an array of distances and a byte of wall bits a cell.
//!
//! It stops the moment that its last target is found, and never clears its array between
//! searches: each search counts on from where the last one stopped.

use std::collections::VecDeque;

use super::{Flood, Job, Searcher, UNREACHED, Ways, Workload};

/// Marks a target that has not been found yet.
const WANTED: u32 = 0;

pub(super) fn enter(workload: &Workload) -> Searcher<'_> {
    let ways = &workload.ways;
    let mut queue = VecDeque::new();
    if workload.job == Job::Field {
        return Box::new(move |from, _, distances| {
            field(ways, from, &mut queue, distances);
        });
    }
    let mut stamps = Stamps {
        distances: vec![1; ways.cells()],
        zero: 2,
    };
    Box::new(move |from, targets, distances| {
        stamps.search(ways, from, targets, &mut queue, distances);
    })
}

/// For a reachable set it keeps a byte a cell, and no distances.
pub(super) fn flood(workload: &Workload) -> Flood<'_> {
    let mut queue = VecDeque::new();
    Box::new(move |from, seen| {
        seen.fill(false);
        seen[from as usize] = true;
        queue.push_back(from);
        while let Some(cell) = queue.pop_front() {
            each_neighbour(&workload.ways, cell, |next| {
                if !seen[next as usize] {
                    seen[next as usize] = true;
                    queue.push_back(next);
                }
            });
        }
    })
}

/// The distance from `from` to every cell.
fn field(ways: &Ways, from: u32, queue: &mut VecDeque<u32>, distances: &mut [u32]) {
    distances.fill(UNREACHED);
    distances[from as usize] = 0;
    queue.push_back(from);
    while let Some(cell) = queue.pop_front() {
        let further = distances[cell as usize] + 1;
        each_neighbour(ways, cell, |next| {
            if distances[next as usize] == UNREACHED {
                distances[next as usize] = further;
                queue.push_back(next);
            }
        });
    }
}

struct Stamps {
    distances: Vec<u32>,
    /// Stands for distance 0 in this search. Anything lower is left from an earlier one.
    zero: u32,
}

impl Stamps {
    fn search(
        &mut self,
        ways: &Ways,
        from: u32,
        targets: &[u32],
        queue: &mut VecDeque<u32>,
        answers: &mut [u32],
    ) {
        if self.zero > u32::MAX / 2 {
            self.distances.fill(1);
            self.zero = 2;
        }
        let (distances, zero) = (&mut self.distances[..], self.zero);
        let mut missing = 0;
        for &target in targets.iter().filter(|&&target| target != from) {
            missing += usize::from(distances[target as usize] != WANTED);
            distances[target as usize] = WANTED;
        }
        distances[from as usize] = zero;
        queue.clear();
        queue.push_back(from);
        let mut further = zero;
        while missing > 0
            && let Some(cell) = queue.pop_front()
        {
            further = distances[cell as usize] + 1;
            each_neighbour(ways, cell, |next| {
                let old = distances[next as usize];
                if old < zero {
                    distances[next as usize] = further;
                    queue.push_back(next);
                    missing -= usize::from(old == WANTED);
                }
            });
        }
        for (answer, &target) in answers.iter_mut().zip(targets) {
            let distance = &mut distances[target as usize];
            *answer = distance.checked_sub(zero).unwrap_or(UNREACHED);
            *distance = (*distance).max(WANTED + 1);
        }
        self.zero = further + 1;
    }
}

#[inline(always)]
fn each_neighbour(ways: &Ways, cell: u32, mut visit: impl FnMut(u32)) {
    let bits = ways.bits[cell as usize];
    if bits > 0xf {
        return ways.neighbours(cell).for_each(visit);
    }
    for way in 0..4 {
        if bits & 1 << way != 0 {
            visit(cell.wrapping_add(ways.moves[way]));
        }
    }
}
