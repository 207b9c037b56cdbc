//! {{name}}: a solver of the `maze` problem, by a plain breadth-first search.

use std::collections::VecDeque;

use grelha_core::mazes::{Answer, Ground, Mazes, Request, Task};
use grelha_core::wire::List;
use grelha_core::{Cell, Heading};
use grelha_plugin::{Job, Result, export_solver};

export_solver!(Mazes, solve);

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let ground = &request.ground;
    Ok(match request.task {
        Task::Route { from, goals } => {
            let moves = route(ground, from, goals).map(|moves| List::pack(moves, job.sink()));
            Answer::Route(moves.transpose()?)
        }
        Task::Distances(pairs) => {
            let length = |[from, to]: [Cell; 2]| Some(route(ground, from, [to])?.len() as u32);
            Answer::Distances(List::pack(pairs.iter().map(length), job.sink())?)
        }
    })
}

/// The moves of a shortest route from `from` to the nearest of `goals`, if there is one.
///
/// The search spreads from the goals, and notes in each cell which way leads back to one.
fn route(
    ground: &Ground<'_>,
    from: Cell,
    goals: impl IntoIterator<Item = Cell>,
) -> Option<Vec<Heading>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Note {
        Unseen,
        Goal,
        Go(Heading),
    }

    let size = ground.size();
    let index = |cell| size.index(cell).expect("a request's cells are inside");
    let mut notes = vec![Note::Unseen; size.area()];
    let mut queue = VecDeque::new();
    for goal in goals.into_iter().filter(|&goal| ground.is_passable(goal)) {
        notes[index(goal)] = Note::Goal;
        queue.push_back(goal);
    }
    while notes[index(from)] == Note::Unseen {
        let cell = queue.pop_front()?;
        for heading in Heading::ALL {
            if let Some(next) = ground.step(cell, heading)
                && notes[index(next)] == Note::Unseen
            {
                notes[index(next)] = Note::Go(heading.reverse());
                queue.push_back(next);
            }
        }
    }

    let (mut moves, mut here) = (Vec::new(), from);
    while let Note::Go(heading) = notes[index(here)] {
        moves.push(heading);
        here = ground.step(here, heading)?;
    }
    Some(moves)
}

#[cfg(test)]
mod tests {
    use grelha_core::Heading::{East, North, South};
    use grelha_core::wire::Plane;
    use grelha_core::{Col, Row, grid};

    use super::*;

    #[test]
    fn a_route_goes_round_a_wall() {
        let job = Job::detached();
        let map = Plane::pack(grid!('.'; ".#.", "..."), job.sink()).unwrap();
        let to = |col| {
            route(
                &Ground::Passable(map),
                Cell::ORIGIN,
                [Cell::new(Row(0), Col(col))],
            )
        };
        assert_eq!(to(2), Some(vec![South, East, East, North]));
        assert_eq!(to(1), None);
    }
}
