//! The `route` problem as a first course would solve it: A* on a binary heap, over an array of
//! costs. It states the rules for itself, so a race against it also checks the stock solver's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grelha_core::route::{Answer, Request, Routes, Step, Task};
use grelha_core::weighted::{Corners, Cost, Direction, Moves, Rules};
use grelha_core::wire::List;
use grelha_core::{Cell, Size};
use grelha_plugin::{Error, Job, Result, export_solver, filled, reserved};

export_solver!(Routes, solve);

/// A row and a column, which may be outside the map.
type Place = [i32; 2];

fn place(cell: Cell) -> Place {
    [cell.row.0 as i32, cell.col.0 as i32]
}

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let mut search = AStar::new(&request)?;
    match request.task {
        Task::Route { from, goals } => {
            let goals = Vec::from_iter(goals.iter().map(place));
            let found = search.run(place(from), &goals)?;
            let moves = found.map(|(goal, _)| List::pack(search.moves_to(goal), job.sink()));
            Ok(Answer::Route(moves.transpose()?))
        }
        Task::Scenario(scenario) => {
            let mut costs = reserved(scenario.steps.len())?;
            for step in scenario.steps {
                match step {
                    Step::Query([from, to]) => {
                        costs.push(search.run(place(from), &[place(to)])?.map(|(_, cost)| cost));
                    }
                    Step::Patch(patch) => {
                        let (passable, [top, left]) = (scenario.cells(patch)?, place(patch.corner));
                        for (cell, [row, col]) in patch.size.cells().map(|it| (it, place(it))) {
                            let index = search.index([top + row, left + col]);
                            search.costs[index] = passable.get(cell).into();
                        }
                    }
                }
            }
            Ok(Answer::Costs(List::pack(costs, job.sink())?))
        }
    }
}

/// What a search knows of a cell. It is stale unless `search` is the current one's number.
#[derive(Clone, Copy, Default)]
struct Node {
    search: u32,
    cost: Cost,
    entered_by: Option<Direction>,
    is_closed: bool,
}

struct AStar {
    size: Size,
    rules: Rules,
    costs: Vec<u8>,
    nodes: Vec<Node>,
    searches: u32,
}

impl AStar {
    fn new(request: &Request<'_>) -> Result<Self> {
        let size = request.ground.size();
        let mut costs = reserved(size.area())?;
        costs.extend(size.cells().map(|cell| request.ground.cost(cell)));
        Ok(Self {
            size,
            rules: request.rules,
            costs,
            nodes: filled(size.area(), Node::default())?,
            searches: 0,
        })
    }

    fn index(&self, [row, col]: Place) -> usize {
        row as usize * self.size.cols() as usize + col as usize
    }

    /// 0 if it is blocked or outside.
    fn cost(&self, place @ [row, col]: Place) -> u32 {
        let is_inside = (row as u32) < self.size.rows() && (col as u32) < self.size.cols();
        if is_inside {
            self.costs[self.index(place)].into()
        } else {
            0
        }
    }

    /// What so many straight and diagonal moves into cells of cost 1 pay.
    fn price(&self, straight: u32, diagonal: u32) -> Result<Cost> {
        let price = match self.rules.moves {
            Moves::Octile => Cost::new(straight, diagonal),
            Moves::King => Cost::new(straight + diagonal, 0),
            Moves::Four => Cost::new(straight + 2 * diagonal, 0),
        };
        price.map_err(Error::failed)
    }

    /// The cost to the nearest goal on open ground.
    fn estimate(&self, [row, col]: Place, goals: &[Place]) -> Result<Cost> {
        goals.iter().try_fold(Cost::MAX, |least, goal| {
            let (rows, cols) = (row.abs_diff(goal[0]), col.abs_diff(goal[1]));
            Ok(least.min(self.price(rows.abs_diff(cols), rows.min(cols))?))
        })
    }

    fn may_go_diagonally(&self, [row, col]: Place, [next_row, next_col]: Place) -> bool {
        let beside = [[row, next_col], [next_row, col]].map(|side| self.cost(side) > 0);
        match (self.rules.moves, self.rules.corners) {
            (Moves::Four, _) => false,
            (_, Corners::Strict) => beside == [true; 2],
            (_, Corners::Cut) => beside != [false; 2],
            (_, Corners::Squeeze) => true,
        }
    }

    /// The cheapest goal to reach, and its cost.
    fn run(&mut self, from: Place, goals: &[Place]) -> Result<Option<(Place, Cost)>> {
        self.searches += 1;
        let (search, start) = (self.searches, self.index(from));
        self.nodes[start] = Node {
            search,
            ..Node::default()
        };
        // Of two equal estimates, the one that has come further goes first.
        let mut open = BinaryHeap::new();
        open.extend((self.cost(from) > 0).then_some((Reverse(Cost::ZERO), Cost::ZERO, from)));
        while let Some((_, cost, here)) = open.pop() {
            let index = self.index(here);
            if goals.contains(&here) {
                return Ok(Some((here, cost)));
            } else if std::mem::replace(&mut self.nodes[index].is_closed, true) {
                continue;
            }
            for way in Direction::ALL {
                let next = [here[0] + way.offset().0, here[1] + way.offset().1];
                let paid = match (self.cost(next), way.is_diagonal()) {
                    (0, _) => continue,
                    (cost, false) => self.price(cost, 0)?,
                    (cost, true) if self.may_go_diagonally(here, next) => self.price(0, cost)?,
                    (_, true) => continue,
                };
                let (cost, index) = (cost.plus(paid).map_err(Error::failed)?, self.index(next));
                if self.nodes[index].search != search || cost < self.nodes[index].cost {
                    self.nodes[index] = Node {
                        search,
                        cost,
                        entered_by: Some(way),
                        is_closed: false,
                    };
                    let total = cost.plus(self.estimate(next, goals)?);
                    open.try_reserve(1)?;
                    open.push((Reverse(total.map_err(Error::failed)?), cost, next));
                }
            }
        }
        Ok(None)
    }

    /// The moves by which the last search came to `here`.
    fn moves_to(&self, mut here: Place) -> Vec<Direction> {
        let mut moves = Vec::new();
        while let Some(way) = self.nodes[self.index(here)].entered_by {
            moves.push(way);
            here = [here[0] - way.offset().0, here[1] - way.offset().1];
        }
        moves.reverse();
        moves
    }
}
