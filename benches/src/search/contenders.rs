//! The searches that grelha is raced against.

use super::peers::{pathfinding, petgraph};
use super::{Flood, Job, Searcher, Workload, plain};

/// Everything that grelha is raced against, the baseline first.
///
/// To add your own search, write one function and give it a line here:
///
/// ```
/// use std::collections::VecDeque;
///
/// use grelha_benches::search::{Contender, Job, Searcher, UNREACHED, Workload};
///
/// fn mine(workload: &Workload) -> Searcher<'_> {
///     // Nothing is timed out here.
///     let ways = &workload.ways;
///     let mut queue = VecDeque::new();
///     Box::new(move |from, _targets, distances| {
///         distances.fill(UNREACHED);
///         queue.push_back((from, 0));
///         while let Some((cell, distance)) = queue.pop_front() {
///             if distances[cell as usize] == UNREACHED {
///                 distances[cell as usize] = distance;
///                 queue.extend(ways.neighbours(cell).map(|next| (next, distance + 1)));
///             }
///         }
///     })
/// }
///
/// let line = Contender::new("mine", "bfs", &[Job::Field], mine);
/// ```
pub const CONTENDERS: &[Contender] = &[
    Contender::new("plain", "bfs", Job::DISTANCES, plain::enter),
    Contender::of_sets("plain", "bfs", plain::flood),
    Contender::new(
        "pathfinding",
        "bfs_reach",
        Job::DISTANCES,
        pathfinding::bfs_reach,
    ),
    Contender::of_sets("pathfinding", "bfs_reach", pathfinding::flood),
    Contender::new(
        "pathfinding",
        "bfs_bidirectional",
        Job::PAIRS,
        pathfinding::bfs_bidirectional,
    ),
    Contender::new("pathfinding", "astar", Job::PAIRS, pathfinding::astar),
    Contender::new("pathfinding", "fringe", Job::PAIRS, pathfinding::fringe),
    Contender::new("petgraph", "Bfs", Job::DISTANCES, petgraph::bfs),
    Contender::of_sets("petgraph", "Bfs", petgraph::flood),
    Contender::new("petgraph", "astar", Job::PAIRS, petgraph::astar),
    Contender::new(
        "petgraph",
        "bidirectional_dijkstra",
        Job::PAIRS,
        petgraph::bidirectional_dijkstra,
    ),
];

/// Prepares for a workload, untimed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Enter {
    Distances(fn(&Workload) -> Searcher<'_>),
    Sets(fn(&Workload) -> Flood<'_>),
}

/// One form of a search. The tables show the fastest form of each name.
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    /// Its column in the tables.
    pub name: &'static str,
    /// What tells it from the other forms of that name.
    pub form: &'static str,
    /// The jobs that it can do.
    pub jobs: &'static [Job],
    pub(super) enter: Enter,
}

impl Contender {
    /// A line of [`CONTENDERS`].
    pub const fn new(
        name: &'static str,
        form: &'static str,
        jobs: &'static [Job],
        enter: fn(&Workload) -> Searcher<'_>,
    ) -> Self {
        Self {
            name,
            form,
            jobs,
            enter: Enter::Distances(enter),
        }
    }

    /// A line for [`Job::Reachable`], in which it need write no distances.
    pub const fn of_sets(
        name: &'static str,
        form: &'static str,
        enter: fn(&Workload) -> Flood<'_>,
    ) -> Self {
        Self {
            name,
            form,
            jobs: &[Job::Reachable],
            enter: Enter::Sets(enter),
        }
    }
}

/// The contenders for `job`, the baseline first.
pub fn contenders(job: Job) -> impl Iterator<Item = Contender> {
    CONTENDERS
        .iter()
        .copied()
        .filter(move |contender| contender.jobs.contains(&job))
}
