//! From a request to its answer, in the caller's memory.

use super::{Answer, Request, Task};
use crate::search::{Distance, Search};
use crate::wire::{List, Message, Sink};
use crate::{Cell, Heading, NoRoom, SolveError, Word};

/// The memory that [`solve`] works in, beside the search's own. [`Needs`] gives the lengths.
#[derive(Debug)]
pub struct Scratch<'s> {
    /// For the ground.
    pub words: &'s mut [Word],
    /// For the goals, or the ends of the pairs.
    pub cells: &'s mut [Cell],
    /// For the distances of the pairs, or from every cell to the nearest of several goals.
    pub distances: &'s mut [Option<Distance>],
    /// For the route to a lone goal.
    pub moves: &'s mut [Heading],
}

/// The length of each slice of a [`Scratch`] that is sure to be enough for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Needs {
    /// Of [`Scratch::words`].
    pub words: usize,
    /// Of [`Scratch::cells`].
    pub cells: usize,
    /// Of [`Scratch::distances`].
    pub distances: usize,
    /// Of [`Scratch::moves`].
    pub moves: usize,
}

impl Needs {
    /// What `request` needs.
    pub const fn of(request: &Request<'_>) -> Self {
        let area = request.ground.size().area();
        let (cells, distances, moves) = match &request.task {
            Task::Route { goals, .. } if goals.len() == 1 => (1, 0, area),
            Task::Route { goals, .. } => (goals.len(), area, 0),
            Task::Distances(pairs) => (pairs.len().saturating_mul(2), pairs.len(), 0),
        };
        Self {
            words: request.ground.words(),
            cells,
            distances,
            moves,
        }
    }
}

/// Answers `request`. The ground is prepared once, however many pairs there are.
///
/// # Errors
/// If `search`, `scratch` or `sink` is too small, or the request contradicts itself.
pub fn solve<'a>(
    request: Request<'_>,
    search: &mut impl Search,
    scratch: Scratch<'_>,
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, SolveError> {
    request.check()?;
    let layout = request.ground.unpack(scratch.words)?;
    let terrain = layout.terrain();
    let cells = scratch.cells.get_mut(..Needs::of(&request).cells);
    let cells = cells.ok_or(NoRoom)?;
    match request.task {
        Task::Route { from, goals } => {
            fill(cells, goals.iter());
            let route = if let [goal] = *cells {
                let moves = search.route(terrain, from, goal, scratch.moves)?;
                moves.map(|moves| List::pack(moves.iter().copied(), sink))
            } else {
                let field = search.field(terrain, cells, scratch.distances)?;
                field.route(from).map(|moves| List::pack(moves, sink))
            };
            Ok(Answer::Route(route.transpose()?))
        }
        Task::Distances(pairs) => {
            fill(cells, pairs.iter().flatten());
            search.distances(terrain, cells.as_chunks().0, scratch.distances)?;
            let found = scratch.distances.iter().take(pairs.len());
            let moves = found.map(|distance| distance.map(Distance::moves));
            Ok(Answer::Distances(List::pack(moves, sink)?))
        }
    }
}

fn fill(slots: &mut [Cell], cells: impl Iterator<Item = Cell>) {
    for (slot, cell) in slots.iter_mut().zip(cells) {
        *slot = cell;
    }
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::mazes::{Ground, Mazes};
    use crate::samples::{random_cell, random_grid, seeded, sizes};
    use crate::search::Lean;
    use crate::wire::{self, Contradiction, Plane, Problem, Shelf, WireError};
    use crate::{Col, Queue, Row, grid};

    fn solved<'a>(request: Request<'_>, shelf: &mut Shelf<'a>) -> Answer<'a> {
        let needs = Needs::of(&request);
        let scratch = Scratch {
            words: &mut vec![Word::MAX; needs.words],
            cells: &mut vec![Cell::ORIGIN; needs.cells],
            distances: &mut vec![None; needs.distances],
            moves: &mut vec![Heading::North; needs.moves],
        };
        let mut words = vec![0; Lean::words(request.ground.size())];
        let mut queue = Queue::<_, 8>::new();
        solve(
            request,
            &mut Lean::new(&mut words, &mut queue),
            scratch,
            shelf,
        )
        .unwrap()
    }

    /// The plain twin: rings of cells, one move at a time.
    fn plain_distance(ground: &Ground, from: Cell, goals: &[Cell]) -> Option<u32> {
        let mut seen = std::collections::HashSet::from([from]);
        let mut ring = Vec::from_iter(ground.is_passable(from).then_some(from));
        let mut moves = 0;
        while !ring.iter().any(|cell| goals.contains(cell)) {
            ring.first()?;
            let around = ring
                .iter()
                .flat_map(|&cell| Heading::ALL.map(|way| ground.step(cell, way)));
            ring = around.flatten().filter(|&next| seen.insert(next)).collect();
            moves += 1;
        }
        Some(moves)
    }

    #[test]
    fn answers_agree_with_a_plain_search() {
        let rng = &mut seeded(1);
        for (round, size) in sizes().enumerate() {
            let mut bytes = vec![0; 1 << 13];
            let shelf = &mut Shelf::new(&mut bytes);
            let [west, north] = [(); 2]
                .map(|()| Plane::pack(random_grid(size, 0.72, rng).view(), &mut *shelf).unwrap());
            for ground in [Ground::Passable(west), Ground::Walls { west, north }] {
                let from = random_cell(size, rng);
                let ends = Vec::from_iter((0..=round % 3).map(|_| random_cell(size, rng)));

                let goals = List::pack(ends.iter().copied(), &mut *shelf).unwrap();
                let task = Task::Route { from, goals };
                let Answer::Route(route) = solved(Request { ground, task }, shelf) else {
                    panic!("not a route");
                };
                assert_eq!(
                    route.map(|moves| moves.len() as u32),
                    plain_distance(&ground, from, &ends)
                );
                if let Some(moves) = route {
                    let end = moves
                        .iter()
                        .try_fold(from, |cell, way| ground.step(cell, way));
                    assert!(ends.contains(&end.unwrap()));
                }

                let task = Task::Distances(
                    List::pack(ends.iter().map(|&end| [from, end]), &mut *shelf).unwrap(),
                );
                let expected = ends
                    .iter()
                    .map(|&end| plain_distance(&ground, from, &[end]));
                let expected = Answer::Distances(List::pack(expected, &mut *shelf).unwrap());
                assert_eq!(solved(Request { ground, task }, shelf), expected);
            }
        }
    }

    #[test]
    fn the_bytes_of_the_messages_are_pinned() {
        let mut bytes = [0; 256];
        let shelf = &mut Shelf::new(&mut bytes);
        let plane = Plane::pack(grid!('1'; "011", "110"), &mut *shelf).unwrap();
        let (from, to) = (Cell::new(Row(1), Col(0)), Cell::new(Row(0), Col(2)));
        let route = Request {
            ground: Ground::Passable(plane),
            task: Task::Route {
                from,
                goals: List::pack([to], &mut *shelf).unwrap(),
            },
        };
        let distances = Request {
            ground: Ground::Walls {
                west: plane,
                north: plane,
            },
            task: Task::Distances(
                List::pack([[from, to], [from, Cell::new(Row(1), Col(2))]], &mut *shelf).unwrap(),
            ),
        };
        let pinned: [(_, &[u8], &[u8]); 2] = [
            (
                route,
                &[1, 0, 2, 3, 2, 6, 3, 0, 1, 0, 1, 2, 0, 2],
                &[1, 0, 1, 3, 3, 1, 0, 1],
            ),
            (
                distances,
                &[
                    1, 1, 2, 3, 2, 6, 3, 2, 3, 2, 6, 3, 1, 2, 8, 1, 0, 0, 2, 1, 0, 1, 2,
                ],
                &[1, 1, 2, 3, 1, 3, 0],
            ),
        ];
        for (request, asked, answered) in pinned {
            let answer = solved(request, shelf);
            assert_eq!(wire::encode(Mazes::VERSION, &request, shelf), Ok(asked));
            assert_eq!(wire::encode(Mazes::VERSION, &answer, shelf), Ok(answered));
            assert_eq!(wire::decode(Mazes::VERSION, asked), Ok(request));
            assert_eq!(wire::decode(Mazes::VERSION, answered), Ok(answer));
        }
    }

    #[test]
    fn a_request_that_contradicts_itself_is_refused() {
        let outside = "an end is outside the maze";
        let refused: [(&[u8], _); 5] = [
            (&[1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0], "there is no goal"),
            (&[1, 0, 1, 1, 1, 1, 0, 0, 1, 1, 2, 0, 0], outside),
            (&[1, 0, 1, 1, 1, 1, 0, 0, 0, 1, 2, 1, 0], outside),
            (&[1, 0, 1, 1, 1, 1, 1, 1, 4, 0, 0, 0, 1], outside),
            (
                &[1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 0, 0],
                "the maze's planes differ in size",
            ),
        ];
        for (bytes, why) in refused {
            let decoded = wire::decode::<Request>(Mazes::VERSION, bytes);
            assert_eq!(decoded, Err(WireError::Contradiction(Contradiction(why))));
        }
    }
}
