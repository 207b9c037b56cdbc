//! {{name}}: a solver of the `mouse` problem, by Dijkstra's algorithm a step at a time.
//!
//! It declines `--explore`. For that, see `grelha_core::mouse::Explorer`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use grelha_core::mouse::{Answer, Mouse, Request};
use grelha_core::wire::List;
use grelha_core::{Cell, Heading};
use grelha_plugin::{Error, Job, Result, export_solver};

export_solver!(Mouse, solve);

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    if request.explore {
        return Err(Error::failed("this solver does not explore"));
    }
    let run = fastest(&request).map(|moves| List::pack(moves, job.sink()));
    Ok(Answer {
        run: run.transpose()?,
        walk: None,
    })
}

/// The mouse, as it enters a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct State {
    cell: Cell,
    /// Its last two moves, which give its heading, as places in `Heading::ALL`.
    moves: [usize; 2],
    /// The steps that its leg has had, or as many as make a difference.
    steps: usize,
}

/// The moves of a fastest run, if there is one.
fn fastest(request: &Request<'_>) -> Option<Vec<Heading>> {
    let is_goal = |cell| request.goals.iter().any(|goal| goal == cell);
    if is_goal(request.start) {
        return Some(Vec::new());
    }
    let (ground, times) = (request.ground(), request.times);
    let ways =
        |cell| (0..4).filter_map(move |way| Some((way, ground.step(cell, Heading::ALL[way])?)));
    let [straight, diagonal] = [times.straight, times.diagonal].map(Vec::from_iter);

    // The clock starts after the first move, with the mouse heading that way.
    let mut queue = BinaryHeap::new();
    for (way, cell) in ways(request.start) {
        let (moves, steps) = ([way, way], 0);
        queue.push(Reverse((0, State { cell, moves, steps }, None)));
    }
    let mut before: HashMap<State, Option<State>> = HashMap::new();
    let end = loop {
        let Reverse((time, state, previous)) = queue.pop()?;
        if before.contains_key(&state) {
            continue;
        }
        before.insert(state, previous);
        if is_goal(state.cell) {
            break state;
        }
        let [first, second] = state.moves;
        for (third, cell) in ways(state.cell).filter(|&(way, _)| way != (second + 2) % 4) {
            let (turn, steps) = if third == first {
                (0, state.steps)
            } else if first == second || second == third {
                (times.turn45, 0)
            } else {
                (times.turn90, 0)
            };
            let list = if second == third {
                &straight
            } else {
                &diagonal
            };
            let time = time + u64::from(turn) + u64::from(list[steps]);
            let (moves, steps) = ([second, third], (steps + 1).min(list.len() - 1));
            queue.push(Reverse((time, State { cell, moves, steps }, Some(state))));
        }
    };

    let states = std::iter::successors(Some(end), |state| before[state]);
    let mut moves = Vec::from_iter(states.map(|state| Heading::ALL[state.moves[1]]));
    moves.reverse();
    Some(moves)
}

#[cfg(test)]
mod tests {
    use grelha_core::mouse::{TimeLists, Times};
    use grelha_core::wire::Plane;
    use grelha_core::{Col, Row, grid};

    use super::*;

    #[test]
    fn open_ground_is_crossed_on_the_diagonal() {
        let job = Job::detached();
        let open = Plane::pack(grid!('.'; "...", "...", "..."), job.sink()).unwrap();
        let request = Request {
            west: open,
            north: open,
            start: Cell::ORIGIN,
            goals: List::pack([Cell::new(Row(2), Col(2))], job.sink()).unwrap(),
            times: TimeLists::pack(&Times::DEFAULT, job.sink()).unwrap(),
            explore: false,
        };
        let moves = fastest(&request).unwrap();
        assert_eq!(Times::DEFAULT.of(moves), Some(60 + 140 + 100 + 80));
    }
}
