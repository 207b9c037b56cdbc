//! A `wumpus` solver by the book: one breadth-first search, a cell at a time, for every question.

use std::collections::VecDeque;

use grelha_core::wire::{List, ListWriter};
use grelha_core::wumpus::{
    Aim, Answer, Chart, ENTRANCE, Kill, Listing, Position, Request, Role, Task, Wumpus,
};
use grelha_core::{Cell, Heading, Topology};
use grelha_plugin::{Error, Job, Result, export_solver, zeroed};

export_solver!(Wumpus, solve);

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    match request.task {
        Task::Chart(listing) => chart(request, listing, job).map(Answer::Chart),
        Task::Picture => Ok(Answer::Picture),
        Task::Score { .. } => Err(Error::failed(
            "this solver does not find scores: leave out --score",
        )),
    }
}

fn chart<'a>(cave: Request<'a>, listing: Listing, job: &'a Job) -> Result<Chart<'a>> {
    let mut search = Search::new(cave)?;
    search.start_from(ENTRANCE, &[]);
    let is_reachable = |&cell: &Cell| search.moves_to(cell).is_some();
    let is_mandatory = |cell| cell == ENTRANCE || cave.coins.get(cell);
    let neighbours: Vec<Cell> = neighbours(&cave).filter(is_reachable).collect();
    let interesting: Vec<Cell> = (cave.size().cells().filter(is_reachable))
        .filter(|&cell| is_mandatory(cell) || neighbours.contains(&cell))
        .collect();

    let mut cuts_a_coin_off = |removed: &[Cell]| {
        search.start_from(ENTRANCE, removed);
        let mut others = interesting.iter().filter(|cell| !removed.contains(cell));
        others.any(|&cell| cave.coins.get(cell) && search.moves_to(cell).is_none())
    };
    let kill = if neighbours.is_empty() {
        Kill::Impossible
    } else if neighbours.iter().any(|&cell| is_mandatory(cell)) || cuts_a_coin_off(&neighbours) {
        Kill::Free
    } else {
        Kill::Detour
    };

    let (mut positions, mut left_out) = (Vec::new(), Vec::new());
    let prune = listing == Listing::Pruned;
    for &cell in &interesting {
        let (role, superfluous) = if is_mandatory(cell) {
            (
                Role::Mandatory,
                prune && cell != ENTRANCE && cuts_a_coin_off(&[cell]),
            )
        } else {
            (Role::Neighbour, prune && kill == Kill::Free)
        };
        let list = if superfluous {
            &mut left_out
        } else {
            &mut positions
        };
        list.push(Position { cell, role });
    }

    let mut distances = ListWriter::new(job.sink());
    for from in &positions {
        search.start_from(from.cell, &[]);
        for moves in positions.iter().filter_map(|to| search.moves_to(to.cell)) {
            distances.push(moves)?;
        }
    }
    Ok(Chart {
        positions: List::pack(positions, job.sink())?,
        left_out: List::pack(left_out, job.sink())?,
        kill,
        distances: distances.finish()?,
    })
}

/// The four cells beside `cell`, each with whether the way there is open.
fn around(cave: &Request<'_>, cell: Cell) -> impl Iterator<Item = (Cell, bool)> {
    Heading::ALL.into_iter().filter_map(move |heading| {
        let next = cave.size().neighbour(cell, heading, Topology::Torus)?;
        let open = match heading {
            Heading::North => cave.north.get(cell),
            Heading::East => cave.west.get(next),
            Heading::South => cave.north.get(next),
            Heading::West => cave.west.get(cell),
        };
        Some((next, open))
    })
}

/// The cells from which the Wumpus can be killed. In a narrow cave one may come twice.
fn neighbours(cave: &Request<'_>) -> impl Iterator<Item = Cell> {
    let beside = cave
        .wumpus
        .into_iter()
        .flat_map(|wumpus| around(cave, wumpus));
    beside
        .filter(|&(cell, open)| {
            Some(cell) != cave.wumpus && (open || cave.aim == Aim::ThroughWalls)
        })
        .map(|(cell, _)| cell)
}

/// A breadth-first search that reuses its memory.
struct Search<'a> {
    cave: Request<'a>,
    /// From the last start to each cell, row after row.
    moves: Vec<u32>,
    queue: VecDeque<Cell>,
}

impl<'a> Search<'a> {
    const UNREACHED: u32 = u32::MAX;

    fn new(cave: Request<'a>) -> Result<Self> {
        Ok(Self {
            cave,
            moves: zeroed(cave.size().area())?,
            queue: VecDeque::new(),
        })
    }

    /// Searches the cave as if the `removed` cells were not there.
    fn start_from(&mut self, start: Cell, removed: &[Cell]) {
        let cave = self.cave;
        self.moves.fill(Self::UNREACHED);
        self.reach(start, 0);
        while let Some(cell) = self.queue.pop_front() {
            let moves = self.moves[self.index(cell)] + 1;
            for (next, open) in around(&cave, cell) {
                if open && self.moves_to(next).is_none() && !removed.contains(&next) {
                    self.reach(next, moves);
                }
            }
        }
    }

    fn reach(&mut self, cell: Cell, moves: u32) {
        let index = self.index(cell);
        self.moves[index] = moves;
        self.queue.push_back(cell);
    }

    fn moves_to(&self, cell: Cell) -> Option<u32> {
        Some(self.moves[self.index(cell)]).filter(|&moves| moves != Self::UNREACHED)
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row.0 * self.cave.size().cols() + cell.col.0) as usize
    }
}

#[cfg(test)]
mod tests {
    use grelha_core::wire::Plane;
    use grelha_core::{Col, Row, Size};

    use super::*;

    /// `| . m m . w |`: the first coin is on the way to the second, and the kill needs a detour.
    #[test]
    fn a_coin_on_the_way_is_pruned() {
        let plane = |bytes| Plane::new(Size::of::<1, 5>(), bytes).unwrap();
        let request = Request {
            west: plane(&[0b11110]),
            north: plane(&[0]),
            coins: plane(&[0b00110]),
            wumpus: Some(Cell::new(Row(0), Col(4))),
            aim: Aim::OpenWays,
            task: Task::Chart(Listing::Pruned),
        };
        let job = Job::detached();
        let Ok(Answer::Chart(chart)) = solve(request, &job) else {
            panic!("a chart was asked for");
        };
        let cols = |list: List<'_, Position>| Vec::from_iter(list.iter().map(|at| at.cell.col.0));
        assert_eq!(cols(chart.positions), [0, 2, 3]);
        assert_eq!(cols(chart.left_out), [1]);
        assert_eq!(chart.kill, Kill::Detour);
        assert!(chart.distances.iter().eq([0, 2, 3, 2, 0, 1, 3, 1, 0]));
    }
}
