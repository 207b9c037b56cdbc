use std::vec;
use std::vec::Vec;

use super::*;
use crate::samples::{random_cell, random_grid, seeded};
use crate::weighted::{Corners, Cost, Direction, JumpGrid, Moves, Roomy, Rules, Search};
use crate::wire::{self, Contradiction, List, Plane, Problem, Shelf, WireError};
use crate::{Cell, Col, NoRoom, Row, Size, SolveError, Word, grid};

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn solved<'a>(
    request: Request<'_>,
    needs: Needs,
    shelf: &mut Shelf<'a>,
) -> Result<Answer<'a>, SolveError> {
    solved_with(request, needs, &mut vec![Word::MAX; needs.index], shelf)
}

fn solved_with<'a>(
    request: Request<'_>,
    needs: Needs,
    index: &mut [Word],
    shelf: &mut Shelf<'a>,
) -> Result<Answer<'a>, SolveError> {
    let scratch = Scratch {
        words: &mut vec![Word::MAX; needs.words],
        cells: &mut vec![Cell::ORIGIN; needs.cells],
        moves: &mut vec![Direction::North; needs.moves],
        index,
    };
    let mut words = vec![0; Roomy::words(request.ground.size())];
    solve(request, &mut Roomy::new(&mut words), scratch, shelf)
}

fn over_costs<'a>(shelf: &mut Shelf<'a>) -> Request<'a> {
    Request {
        ground: Ground::Costs {
            size: Size::of::<2, 3>(),
            costs: &[1, 9, 1, 1, 2, 0],
        },
        rules: Rules::new(Moves::Octile, Corners::Cut),
        task: Task::Route {
            from: at(0, 0),
            goals: List::pack([at(0, 2)], shelf).unwrap(),
        },
        report: Report::PLAIN,
    }
}

/// A door opens between two queries.
fn changing<'a>(shelf: &mut Shelf<'a>) -> Request<'a> {
    let query = Step::Query([at(1, 0), at(0, 2)]);
    let door = Step::Patch(Patch {
        corner: at(0, 1),
        size: Size::of::<2, 1>(),
        offset: 0,
    });
    Request {
        ground: Ground::Passable(Plane::pack(grid!('.'; ".#.", ".#."), &mut *shelf).unwrap()),
        rules: Rules::OCTILE,
        task: Task::Scenario(Scenario {
            steps: List::pack([query, door, query], shelf).unwrap(),
            patches: &[1, 1],
        }),
        report: Report::PLAIN,
    }
}

const OVER_COSTS: &[u8] = &[
    1, 1, 2, 3, 6, 1, 9, 1, 1, 2, 0, 0, 1, 0, 0, 0, 1, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0,
];
const CHANGING: &[u8] = &[
    1, 0, 2, 3, 2, 5, 5, 0, 0, 1, 3, 16, 0, 1, 0, 0, 2, 1, 0, 1, 2, 1, 0, 0, 1, 0, 0, 2, 2, 1, 1,
    0, 0, 0, 0, 0, 0, 0,
];

#[test]
fn the_bytes_of_the_messages_are_pinned() {
    let mut bytes = [0; 512];
    let shelf = &mut Shelf::new(&mut bytes);
    let pinned: [(_, _, &[u8]); 2] = [
        (over_costs(shelf), OVER_COSTS, &[1, 0, 1, 2, 2, 3, 1]),
        (changing(shelf), CHANGING, &[1, 1, 2, 4, 0, 1, 1, 1]),
    ];
    for (request, asked, answered) in pinned {
        let answer = solved(request, Needs::of(&request), shelf).unwrap();
        assert_eq!(wire::encode(Routes::VERSION, &request, shelf), Ok(asked));
        assert_eq!(wire::encode(Routes::VERSION, &answer, shelf), Ok(answered));
        assert_eq!(wire::decode(Routes::VERSION, asked), Ok(request));
        assert_eq!(wire::decode(Routes::VERSION, answered), Ok(answer));
    }
}

#[test]
fn the_bytes_of_a_report_are_pinned() {
    let mut bytes = [0; 256];
    let shelf = &mut Shelf::new(&mut bytes);
    let published = Published {
        length: Some(2.0),
        tolerance: 0.5,
    };
    let report = Report {
        waypoints: true,
        frame: Some(Frame {
            resolution: 0.5,
            x: 2.0,
            y: -2.0,
            yaw: 0.0,
        }),
        margin: Some(Plane::pack(grid!('1'; "01"), &mut *shelf).unwrap()),
        order: List::pack([0], &mut *shelf).unwrap(),
        published: List::pack([published], &mut *shelf).unwrap(),
    };
    let [half, two, minus_two, zero] = [0.5, 2.0, -2.0, 0.0].map(f64::to_le_bytes);
    let between: &[u8] = &[1, 1, 2, 1, 2, 1, 1, 0, 1, 17, 1];
    let expected = [
        &[1, 1, 1],
        &half[..],
        &two,
        &minus_two,
        &zero,
        between,
        &two,
        &half,
    ];
    assert_eq!(wire::encode(1, &report, shelf), Ok(&expected.concat()[..]));
}

#[test]
fn a_patch_changes_only_the_queries_after_it() {
    let mut bytes = [0; 256];
    let shelf = &mut Shelf::new(&mut bytes);
    let request = changing(shelf);
    let costs = List::pack([None, Cost::new(1, 1).ok()], &mut *shelf).unwrap();
    let answer = solved(request, Needs::of(&request), shelf);
    assert_eq!(answer, Ok(Answer::Costs(costs)));
}

/// A scenario on a random map, with a patch before each run of queries, and their plain costs.
fn random_scenario<'a>(
    rules: Rules,
    runs: &[usize],
    shelf: &mut Shelf<'a>,
) -> (Request<'a>, Answer<'a>) {
    let (size, rng) = (Size::of::<21, 70>(), &mut seeded(runs.len() as u64));
    let mut map = random_grid(size, 0.8, rng);
    let ground = Ground::Passable(Plane::pack(map.view(), &mut *shelf).unwrap());
    let cells = random_grid(Size::of::<17, 9>(), 0.6, rng);
    let (mut steps, mut costs) = (Vec::new(), Vec::new());
    let mut words = vec![0; Roomy::words(size)];
    let mut search = Roomy::new(&mut words);
    for &queries in runs {
        let (corner, size) = (random_cell(Size::of::<5, 62>(), rng), cells.size());
        map.copy_rect(&cells, size.into(), corner.into());
        steps.push(Step::Patch(Patch {
            corner,
            size,
            offset: 0,
        }));
        for _ in 0..queries {
            let [from, to] = [(); 2].map(|()| random_cell(map.size(), rng));
            steps.push(Step::Query([from, to]));
            costs.push(search.cost(&map, rules, from, to).unwrap());
        }
    }
    let task = Task::Scenario(Scenario {
        steps: List::pack(steps, &mut *shelf).unwrap(),
        patches: Plane::pack(cells.view(), &mut *shelf).unwrap().bytes(),
    });
    let report = Report::PLAIN;
    (
        Request {
            ground,
            rules,
            task,
            report,
        },
        Answer::Costs(List::pack(costs, shelf).unwrap()),
    )
}

#[test]
fn long_runs_are_indexed_and_no_index_outlives_its_map() {
    for rules in [
        Rules::OCTILE,
        Rules::FOUR,
        Rules::new(Moves::Octile, Corners::Cut),
    ] {
        for (runs, is_indexed) in [(&[5, 0, 9][..], false), (&[900, 3, 0, 900, 40], true)] {
            let mut bytes = vec![0; 1 << 16];
            let shelf = &mut Shelf::new(&mut bytes);
            let (request, plain) = random_scenario(rules, runs, shelf);
            let needs = Needs::of(&request);
            for index in [0, needs.index / 4] {
                assert_eq!(solved(request, Needs { index, ..needs }, shelf), Ok(plain));
            }
            let index = &mut vec![0; needs.index];
            assert_eq!(solved_with(request, needs, index, shelf), Ok(plain));
            assert_eq!(index.iter().any(|&word| word != 0), is_indexed, "{rules:?}");
        }
    }
}

#[test]
fn a_map_too_long_to_jump_over_is_searched_as_it_is() {
    let size = Size::of::<1, 5_000_000>();
    assert_eq!(JumpGrid::words(size), usize::MAX);
    let mut bytes = [0; 64];
    let shelf = &mut Shelf::new(&mut bytes);
    let open = vec![u8::MAX; size.area() / 8];
    let request = Request {
        ground: Ground::Passable(Plane::new(size, &open).unwrap()),
        rules: Rules::OCTILE,
        ..over_costs(shelf)
    };
    let moves = List::pack([Direction::East; 2], &mut *shelf).unwrap();
    assert_eq!(
        solved(request, Needs::of(&request), shelf),
        Ok(Answer::Route(Some(moves)))
    );
}

#[test]
fn too_little_scratch_is_no_room() {
    let mut bytes = [0; 256];
    let shelf = &mut Shelf::new(&mut bytes);
    let (route, scenario) = (over_costs(shelf), changing(shelf));
    let (enough, words) = (Needs::of(&route), Needs::of(&scenario).words - 1);
    for (request, needs) in [
        (route, Needs { cells: 0, ..enough }),
        (route, Needs { moves: 1, ..enough }),
        (scenario, Needs { words, ..enough }),
    ] {
        assert_eq!(solved(request, needs, shelf), Err(NoRoom.into()));
    }
}

#[test]
fn a_request_that_contradicts_itself_is_refused() {
    for (request, index, byte, why) in [
        (OVER_COSTS, 2, 3, "there is not one cost for each cell"),
        (OVER_COSTS, 14, 2, "an end is outside the map"),
        (OVER_COSTS, 19, 3, "an end is outside the map"),
        (
            OVER_COSTS,
            20,
            1,
            "waypoints need octile moves, strict corners and no costs",
        ),
        (CHANGING, 16, 3, "an end is outside the map"),
        (CHANGING, 18, 1, "a patch sticks out of the map"),
        (CHANGING, 22, 1, "a patch's cells are missing"),
        (CHANGING, 29, 2, "a plane has bits beyond its last column"),
    ] {
        let mut bytes = request.to_vec();
        bytes[index] = byte;
        let decoded = wire::decode::<Request>(Routes::VERSION, &bytes);
        assert_eq!(decoded, Err(WireError::Contradiction(Contradiction(why))));
    }
}
