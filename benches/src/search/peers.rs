//! The `pathfinding` and `petgraph` crates, in every form that may be their best for a job.

use super::{Job, UNREACHED};

/// The targets of one search, so that it can stop once it has met them all.
struct Targets {
    wanted: Vec<bool>,
    distances: Vec<u32>,
}

impl Targets {
    fn new(cells: usize) -> Self {
        Self {
            wanted: vec![false; cells],
            distances: vec![UNREACHED; cells],
        }
    }

    /// Answers a search from the cells that it meets, nearest first, with their distances.
    fn answer(
        &mut self,
        job: Job,
        mut met: impl Iterator<Item = (u32, u32)>,
        targets: &[u32],
        answers: &mut [u32],
    ) {
        if job == Job::Field {
            answers.fill(UNREACHED);
            return met.for_each(|(cell, distance)| answers[cell as usize] = distance);
        }
        let mut missing = 0;
        for &target in targets {
            missing += usize::from(!self.wanted[target as usize]);
            self.wanted[target as usize] = true;
            self.distances[target as usize] = UNREACHED;
        }
        while missing > 0
            && let Some((cell, distance)) = met.next()
        {
            if self.wanted[cell as usize] {
                self.distances[cell as usize] = distance;
                missing -= 1;
            }
        }
        for (answer, &target) in answers.iter_mut().zip(targets) {
            *answer = self.distances[target as usize];
            self.wanted[target as usize] = false;
        }
    }
}

pub(super) mod pathfinding {
    use std::cell::{Cell, RefCell};

    use pathfinding::prelude as peer;

    use super::Targets;
    use crate::search::{Flood, Searcher, UNREACHED, Workload, pair_searcher};

    /// `bfs_reach` gives no distances, so its successor function writes them in an array.
    pub(crate) fn bfs_reach(workload: &Workload) -> Searcher<'_> {
        let ways = &workload.ways;
        let mut wanted = Targets::new(ways.cells());
        // The number of the last search to meet each cell, and its distance then.
        let marks = RefCell::new(vec![(0u32, UNREACHED); ways.cells()]);
        let mut search = 0;
        Box::new(move |from, targets, answers| {
            search += 1;
            marks.borrow_mut()[from as usize] = (search, 0);
            let successors = |&cell: &u32| {
                let further = marks.borrow()[cell as usize].1 + 1;
                let marks = &marks;
                ways.neighbours(cell).filter(move |&next| {
                    let mark = &mut marks.borrow_mut()[next as usize];
                    let new = mark.0 != search;
                    if new {
                        *mark = (search, further);
                    }
                    new
                })
            };
            let met = peer::bfs_reach(from, successors)
                .map(|cell| (cell, marks.borrow()[cell as usize].1));
            wanted.answer(workload.job, met, targets, answers);
        })
    }

    /// Its successor function leaves out what has been seen, which spares most of the hashing.
    pub(crate) fn flood(workload: &Workload) -> Flood<'_> {
        Box::new(|from, seen| {
            seen.fill(false);
            seen[from as usize] = true;
            let seen = Cell::from_mut(seen).as_slice_of_cells();
            let is_new = |&next: &u32| !seen[next as usize].replace(true);
            peer::bfs_reach(from, |&cell| workload.ways.neighbours(cell).filter(is_new))
                .for_each(drop);
        })
    }

    pub(crate) fn bfs_bidirectional(workload: &Workload) -> Searcher<'_> {
        let neighbours = |&cell: &u32| workload.ways.neighbours(cell);
        pair_searcher(move |from, to| {
            Some(peer::bfs_bidirectional(&from, &to, neighbours, neighbours)?.len() as u32 - 1)
        })
    }

    pub(crate) fn astar(workload: &Workload) -> Searcher<'_> {
        let ways = &workload.ways;
        pair_searcher(|from, to| {
            let estimate = ways.moves_to(to);
            let moves = |&cell: &u32| ways.neighbours(cell).map(|next| (next, 1));
            Some(peer::astar(&from, moves, |&cell| estimate(cell), |&cell| cell == to)?.1)
        })
    }

    pub(crate) fn fringe(workload: &Workload) -> Searcher<'_> {
        let ways = &workload.ways;
        pair_searcher(|from, to| {
            let estimate = ways.moves_to(to);
            let moves = |&cell: &u32| ways.neighbours(cell).map(|next| (next, 1));
            Some(peer::fringe(&from, moves, |&cell| estimate(cell), |&cell| cell == to)?.1)
        })
    }
}

pub(super) mod petgraph {
    use std::iter;

    use petgraph::algo;
    use petgraph::csr::Csr;
    use petgraph::graph::UnGraph;
    use petgraph::visit::{Bfs, VisitMap, Visitable};

    use super::Targets;
    use crate::search::{Flood, Searcher, Ways, Workload, pair_searcher};

    /// Every move, in order.
    fn edges(ways: &Ways) -> Vec<(u32, u32)> {
        let mut edges: Vec<_> = (0..ways.cells() as u32)
            .flat_map(|cell| ways.neighbours(cell).map(move |next| (cell, next)))
            .collect();
        // A loop on the last cell makes the graph hold every cell.
        edges.push((ways.cells() as u32 - 1, ways.cells() as u32 - 1));
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    fn compressed(ways: &Ways) -> Csr {
        Csr::from_sorted_edges(&edges(ways)).expect("the edges are sorted")
    }

    /// `Bfs` gives no distances, so they are counted from the length of its queue.
    pub(crate) fn bfs(workload: &Workload) -> Searcher<'_> {
        let graph = compressed(&workload.ways);
        let mut wanted = Targets::new(workload.ways.cells());
        let mut walk = Bfs::new(&graph, 0);
        Box::new(move |from, targets, answers| {
            graph.reset_map(&mut walk.discovered);
            walk.discovered.visit(from);
            walk.stack.clear();
            walk.stack.push_back(from);
            let (mut distance, mut left_at_distance) = (0, 1);
            let met = iter::from_fn(|| {
                if left_at_distance == 0 {
                    (distance, left_at_distance) = (distance + 1, walk.stack.len());
                }
                let cell = walk.next(&graph)?;
                left_at_distance -= 1;
                Some((cell, distance))
            });
            wanted.answer(workload.job, met, targets, answers);
        })
    }

    pub(crate) fn flood(workload: &Workload) -> Flood<'_> {
        let graph = compressed(&workload.ways);
        let mut walk = Bfs::new(&graph, 0);
        Box::new(move |from, seen| {
            graph.reset_map(&mut walk.discovered);
            walk.discovered.visit(from);
            walk.stack.clear();
            walk.stack.push_back(from);
            seen.fill(false);
            while let Some(cell) = walk.next(&graph) {
                seen[cell as usize] = true;
            }
        })
    }

    pub(crate) fn astar(workload: &Workload) -> Searcher<'_> {
        let graph = compressed(&workload.ways);
        pair_searcher(move |from, to| {
            let estimate = workload.ways.moves_to(to);
            Some(algo::astar(&graph, from, |cell| cell == to, |_| 1, estimate)?.0)
        })
    }

    pub(crate) fn bidirectional_dijkstra(workload: &Workload) -> Searcher<'_> {
        let edges = edges(&workload.ways);
        let graph = UnGraph::<(), ()>::from_edges(edges.into_iter().filter(|(a, b)| a <= b));
        pair_searcher(move |from, to| {
            if from == to {
                return Some(0);
            }
            algo::bidirectional_dijkstra(&graph, from.into(), to.into(), |_| 1)
        })
    }
}
