//! {{name}}: a solver of the `route` problem, by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use grelha_core::route::{Answer, Request, Routes, Step, Task};
use grelha_core::weighted::{Cost, CostFn, Direction, Map, Rules};
use grelha_core::wire::List;
use grelha_core::{Cell, Col, Row};
use grelha_plugin::{Job, Result, export_solver};

export_solver!(Routes, solve);

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let (ground, rules) = (request.ground, request.rules);
    let scenario = match request.task {
        Task::Route { from, goals } => {
            let route = cheapest(&ground.map(), rules, from, &Vec::from_iter(goals));
            let moves = route.map(|(_, moves)| List::pack(moves, job.sink()));
            return Ok(Answer::Route(moves.transpose()?));
        }
        Task::Scenario(scenario) => scenario,
    };
    let (mut costs, mut patched) = (Vec::new(), HashMap::new());
    for step in scenario.steps {
        match step {
            Step::Query([from, to]) => {
                let cost_of = |cell| patched.get(&cell).copied().unwrap_or(ground.cost(cell));
                let route = cheapest(&CostFn::new(ground.size(), cost_of), rules, from, &[to]);
                costs.push(route.map(|(cost, _)| cost));
            }
            Step::Patch(patch) => {
                let (passable, Cell { row, col }) = (scenario.cells(patch)?, patch.corner);
                for cell in patch.size.cells() {
                    let on_map = Cell::new(Row(row.0 + cell.row.0), Col(col.0 + cell.col.0));
                    patched.insert(on_map, u8::from(passable.get(cell)));
                }
            }
        }
    }
    Ok(Answer::Costs(List::pack(costs, job.sink())?))
}

/// The cost and the moves of a cheapest route from `from` to any of `goals`, if there is one.
fn cheapest(
    map: &impl Map,
    rules: Rules,
    from: Cell,
    goals: &[Cell],
) -> Option<(Cost, Vec<Direction>)> {
    if map.cost(from) == 0 {
        return None;
    }
    // For each cell, the least cost so far, and the cell and the move that led to it.
    let mut best = HashMap::from([(from, (Cost::ZERO, None))]);
    let mut open = BinaryHeap::from([Reverse((Cost::ZERO, from))]);
    let (cost, mut here) = loop {
        let Reverse((cost, cell)) = open.pop()?;
        if goals.contains(&cell) {
            break (cost, cell);
        }
        for way in Direction::ALL {
            if let Some((next, paid)) = rules.step(map, cell, way)
                && let Ok(total) = cost.plus(paid)
                && best.get(&next).is_none_or(|&(known, _)| total < known)
            {
                best.insert(next, (total, Some((cell, way))));
                open.push(Reverse((total, next)));
            }
        }
    };
    let mut moves = Vec::new();
    while let (_, Some((before, way))) = best[&here] {
        moves.push(way);
        here = before;
    }
    moves.reverse();
    Some((cost, moves))
}

#[cfg(test)]
mod tests {
    use grelha_core::grid;
    use grelha_core::weighted::Direction::{East, North, SouthEast};

    use super::*;

    #[test]
    fn a_route_cuts_no_corner() {
        let floor = grid!('.'; "..#.", "....");
        let to = |col| {
            cheapest(
                &floor,
                Rules::OCTILE,
                Cell::ORIGIN,
                &[Cell::new(Row(0), Col(col))],
            )
        };
        let (cost, moves) = to(3).unwrap();
        assert_eq!(cost.to_string(), "4.414214");
        assert_eq!(moves, [SouthEast, East, East, North]);
        assert_eq!(to(2), None);
    }
}
