//! The searches that grelha is raced against.

use super::peers::{pathfinding, petgraph};
use super::{Job, Workload, plain};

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
    Contender::new("plain", "bfs", Job::ALL, plain::enter),
    Contender::new("pathfinding", "bfs_reach", Job::ALL, pathfinding::bfs_reach),
    Contender::new(
        "pathfinding",
        "bfs_bidirectional",
        Job::PAIRS,
        pathfinding::bfs_bidirectional,
    ),
    Contender::new("pathfinding", "astar", Job::PAIRS, pathfinding::astar),
    Contender::new("pathfinding", "fringe", Job::PAIRS, pathfinding::fringe),
    Contender::new("petgraph", "Bfs", Job::ALL, petgraph::bfs),
    Contender::new("petgraph", "astar", Job::PAIRS, petgraph::astar),
    Contender::new(
        "petgraph",
        "bidirectional_dijkstra",
        Job::PAIRS,
        petgraph::bidirectional_dijkstra,
    ),
];

/// The answer for a cell that no route leads to.
pub const UNREACHED: u32 = u32::MAX;

/// One search: from a cell, to some targets, into an array of answers.
///
/// It writes the distance to each target, or [`UNREACHED`]. For a field or a reachable set there
/// are no targets, and it writes an answer for every cell; for the set, any number but
/// [`UNREACHED`] will do.
pub type Searcher<'a> = Box<dyn FnMut(u32, &[u32], &mut [u32]) + 'a>;

/// One form of a search. The tables show the fastest form of each name.
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    /// Its column in the tables.
    pub name: &'static str,
    /// What tells it from the other forms of that name.
    pub form: &'static str,
    /// The jobs that it can do.
    pub jobs: &'static [Job],
    /// Prepares for a workload, untimed.
    pub enter: fn(&Workload) -> Searcher<'_>,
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
            enter,
        }
    }
}

/// Makes a [`Searcher`] for [`Job::PAIRS`] from the distance between two cells.
pub fn pair_searcher<'a>(mut distance: impl FnMut(u32, u32) -> Option<u32> + 'a) -> Searcher<'a> {
    Box::new(move |from, targets, answers| {
        answers[0] = distance(from, targets[0]).unwrap_or(UNREACHED);
    })
}
