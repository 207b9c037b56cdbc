use std::vec;

use super::*;
use crate::weighted::{Corners, Cost, Direction, Moves, Roomy, Rules};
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
    let scratch = Scratch {
        words: &mut vec![Word::MAX; needs.words],
        cells: &mut vec![Cell::ORIGIN; needs.cells],
        moves: &mut vec![Direction::North; needs.moves],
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
