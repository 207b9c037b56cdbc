//! What may never change: the bytes of the messages, and what a seed generates.

use super::{at, corridor, drawn};
use crate::search::Lean;
use crate::wire::{self, Contradiction, List, Message, Plane, Problem, Shelf, WireError};
use crate::wumpus::*;
use crate::{Heading, Queue, Size, grid};

fn assert_bytes<'a, M: Message<'a> + PartialEq + core::fmt::Debug>(message: M, bytes: &'a [u8]) {
    let mut buffer = [0; 64];
    let encoded = wire::encode(Wumpus::VERSION, &message, &mut Shelf::new(&mut buffer));
    assert_eq!(encoded, Ok(bytes));
    assert_eq!(wire::decode(Wumpus::VERSION, bytes), Ok(message));
}

fn refusal<'a, M: Message<'a>>(message: &M, buffer: &'a mut [u8]) -> Option<&'static str> {
    let bytes = wire::encode(Wumpus::VERSION, message, &mut Shelf::new(buffer)).unwrap();
    match wire::decode::<M>(Wumpus::VERSION, bytes) {
        Err(WireError::Contradiction(Contradiction(why))) => Some(why),
        _ => None,
    }
}

const CAVE: [u8; 16] = [1, 1, 6, 1, 0x3e, 1, 6, 1, 0x00, 1, 6, 1, 0x06, 1, 0, 5];

#[test]
fn a_chart_is_asked_for_and_given_in_these_bytes() {
    let cave = corridor(".mm..w");
    let mut buffer = [0; 64];
    let mut shelf = Shelf::new(&mut buffer);
    let task = Task::Chart(Listing::Pruned);
    let request = Request::pack(cave.view(), Aim::OpenWays, task, &mut shelf).unwrap();
    assert_bytes(request, &[&CAVE[..], &[0, 0, 1]].concat());

    let mut words = [0; Lean::words(Size::of::<1, 6>())];
    let mut queue = Queue::<_, 4>::new();
    let answer = solve(
        request,
        &mut Lean::new(&mut words, &mut queue),
        &mut [0; 32],
        shelf,
    )
    .unwrap();
    let positions = [3, 9, 0, 0, 0, 0, 2, 0, 0, 4, 1];
    let left_out = [1, 3, 0, 1, 0];
    let distances = [9, 9, 0, 2, 4, 2, 0, 2, 4, 2, 0];
    assert_bytes(
        answer,
        &[&[1, 0], &positions[..], &left_out, &[1], &distances].concat(),
    );
}

#[test]
fn a_score_is_asked_for_and_given_in_these_bytes() {
    let cave = corridor(".mm..w");
    let mut buffer = [0; 64];
    let mut shelf = Shelf::new(&mut buffer);
    let task = Task::Score {
        time_limit_ms: 10_000,
    };
    let request = Request::pack(cave.view(), Aim::ThroughWalls, task, &mut shelf).unwrap();
    assert_bytes(request, &[&CAVE[..], &[1, 1, 0x90, 0x4e]].concat());

    let walk = [Heading::East, Heading::East, Heading::West, Heading::West];
    let score = Score {
        points: 12_996,
        bound: 12_996,
        walk: List::pack(walk, shelf).unwrap(),
    };
    assert_bytes(
        Answer::Score(score),
        &[1, 1, 0x88, 0xcb, 1, 0x88, 0xcb, 1, 4, 4, 1, 1, 3, 3],
    );
}

#[test]
fn a_picture_is_asked_for_and_granted_in_these_bytes() {
    let mut buffer = [0; 64];
    let shelf = Shelf::new(&mut buffer);
    let request = Request::pack(
        corridor(".mm..w").view(),
        Aim::OpenWays,
        Task::Picture,
        shelf,
    );
    assert_bytes(request.unwrap(), &[&CAVE[..], &[0, 2]].concat());
    assert_bytes(Answer::Picture, &[1, 2]);
}

#[test]
fn messages_that_contradict_themselves_are_refused() {
    let mut buffer = [0; 64];
    let mut shelf = Shelf::new(&mut buffer);
    let task = Task::Chart(Listing::Full);
    let sound = Request::pack(corridor(".w").view(), Aim::OpenWays, task, &mut shelf).unwrap();
    let other = Plane::new(Size::of::<2, 1>(), &[0, 0]).unwrap();
    let why = |request: Request<'_>| {
        assert_eq!(request.unpack([[0; 2]; 3]).is_ok(), request.check().is_ok());
        refusal(&{ request }, &mut [0; 64])
    };
    assert_eq!(why(sound), None);
    let uneven = Some("the cave's planes differ in size");
    assert_eq!(
        why(Request {
            north: other,
            ..sound
        }),
        uneven
    );
    assert_eq!(
        why(Request {
            coins: other,
            ..sound
        }),
        uneven
    );
    let outside = Request {
        wumpus: Some(at(0, 2)),
        ..sound
    };
    assert_eq!(why(outside), Some("the Wumpus is outside the cave"));

    let entrance = Position {
        cell: ENTRANCE,
        role: Role::Mandatory,
    };
    let empty = Chart {
        positions: List::EMPTY,
        left_out: List::EMPTY,
        kill: Kill::Impossible,
        distances: List::EMPTY,
    };
    let positions = List::pack([entrance], shelf).unwrap();
    let boast = Score {
        points: 2,
        bound: 1,
        walk: List::EMPTY,
    };
    for answer in [
        Answer::Chart(empty),
        Answer::Chart(Chart { positions, ..empty }),
        Answer::Score(boast),
    ] {
        assert!(refusal(&{ answer }, &mut [0; 64]).is_some(), "{answer:?}");
    }
}

#[test]
fn a_seed_draws_this_cave() {
    let [apart, joined] =
        [false, true].map(|connected| drawn(Size::of::<3, 9>(), 4, 0.4, connected, 7));
    assert_eq!(
        apart.maze().west(),
        grid!('*'; "*****.*..", "**.....**", "**...*.**")
    );
    assert_eq!(
        apart.maze().north(),
        grid!('*'; "..*..*...", "..**..***", "*..*...**")
    );
    assert_eq!(
        apart.coins(),
        grid!('*'; ".......*.", "*..*.*...", ".........")
    );
    assert_eq!(apart.wumpus(), Some(at(1, 4)));
    assert_eq!(
        joined.maze().west(),
        grid!('*'; "*****.*..", "**...*.**", "**...*.**")
    );
    assert_eq!(
        joined.maze().north(),
        grid!('*'; "..*..*...", "..***.***", "*..*...**")
    );
}

#[test]
fn a_seed_draws_this_large_cave() {
    let cave = drawn(Size::of::<70, 131>(), 900, 0.3, true, 8);
    let (maze, wumpus) = (cave.maze(), cave.wumpus());
    let planes = [maze.west(), maze.north(), cave.coins()];
    let cells = planes.iter().flat_map(|plane| plane.ones()).chain(wumpus);
    let digest = cells.fold(0u32, |digest, cell| {
        digest
            .wrapping_mul(31)
            .wrapping_add(cell.row.0 * 131 + cell.col.0)
    });
    assert_eq!(digest, 1_677_223_216);
}
