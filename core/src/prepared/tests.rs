//! An index against a plain Dijkstra, and its bytes.

use core::cmp::Reverse;
use std::collections::BinaryHeap;
use std::prelude::rust_2024::*;
use std::{thread, vec};

use rand_core::Rng;

use super::format::{self, Parts};
use super::{Index, IndexError};
use crate::samples::{blank_grid, random_cell, random_grid, random_maze, seeded};
use crate::search::Terrain;
use crate::weighted::{Corners, Cost, Direction, Moves, RouteError, Rules};
use crate::{Cell, Col, Grid, GridRef, Heading, Row, Size, Topology, Word, grid};

const ROOM: GridRef = grid!('.';
    "......",
    ".##.#.",
    "..#.##",
    "....#.",
);

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn built<'a>(
    terrain: impl Into<Terrain<'a>>,
    rules: Rules,
    room: usize,
) -> Result<Vec<u8>, IndexError> {
    let terrain = terrain.into();
    let mut scratch = vec![Word::MAX / 3; 8 * Index::build_words(terrain.size())];
    let mut bytes = vec![0xa5; room];
    Ok(Index::build(terrain, rules, &mut bytes, &mut scratch)?
        .as_bytes()
        .to_vec())
}

/// The index with room for every label, for most of them, and for none.
fn forms(terrain: Terrain<'_>, rules: Rules) -> [Vec<u8>; 3] {
    let full = built(terrain, rules, 8 * Index::bytes(terrain.size())).unwrap();
    let labels = Parts::of(&full).unwrap().labels;
    let label_bytes = size_of_val(labels.entries) + size_of_val(labels.ends);
    [0, label_bytes / 4, label_bytes].map(|less| built(terrain, rules, full.len() - less).unwrap())
}

fn dijkstra(
    size: Size,
    from: Cell,
    step: impl Fn(Cell, Direction) -> Option<(Cell, Cost)>,
) -> Vec<Option<Cost>> {
    let mut costs = vec![None; size.area()];
    let mut open = BinaryHeap::from([Reverse((Cost::ZERO, size.index(from).unwrap()))]);
    while let Some(Reverse((cost, index))) = open.pop() {
        if costs[index].is_none() {
            costs[index] = Some(cost);
            let steps = Direction::ALL.map(|way| step(size.cell(index).unwrap(), way));
            for (next, more) in steps.into_iter().flatten() {
                open.push(Reverse((
                    cost.plus(more).unwrap(),
                    size.index(next).unwrap(),
                )));
            }
        }
    }
    costs
}

/// Checks queries from a few cells, and says whether the three forms differed.
fn check(
    terrain: Terrain<'_>,
    rules: Rules,
    rng: &mut impl Rng,
    step: impl Fn(Cell, Direction) -> Option<(Cell, Cost)>,
) -> bool {
    let (size, forms) = (terrain.size(), forms(terrain, rules));
    let mut moves = vec![Direction::North; size.area()];
    for bytes in &forms {
        let index = Index::open(terrain, bytes).unwrap();
        let mut words = vec![Word::MAX / 5; index.query_words()];
        let mut queries = index.queries(&mut words).unwrap();
        for _ in 0..3 {
            let from = random_cell(size, rng);
            let costs = dijkstra(size, from, &step);
            for (to, cost) in size.cells().zip(costs).step_by(1 + size.area() / 200) {
                let cost = cost.filter(|_| terrain.is_passable(from));
                assert_eq!(
                    queries.cost(from, to),
                    Ok(cost),
                    "{rules:?} {from} {to} {terrain:?}"
                );
                assert_eq!(index.connects(from, to), Ok(cost.is_some()));
                let walked = queries.route(from, to, &mut moves).unwrap().map(|route| {
                    let end = route
                        .moves
                        .iter()
                        .fold((from, Cost::ZERO), |(cell, paid), &way| {
                            let (next, more) = step(cell, way).expect("an allowed move");
                            (next, paid.plus(more).unwrap())
                        });
                    assert_eq!(end, (route.goal, route.cost));
                    end
                });
                assert_eq!(walked, cost.map(|cost| (to, cost)));
            }
        }
    }
    forms[0] != forms[1] && forms[1] != forms[2]
}

/// Open ground with some rectangles on it.
fn town(size: Size, rng: &mut impl Rng) -> Grid<Vec<Word>> {
    let mut grid = blank_grid(size);
    grid.fill(true);
    for _ in 0..1 + size.area() / 150 {
        let (corner, extent) = (random_cell(size, rng), random_cell(Size::of::<9, 9>(), rng));
        for cell in Size::new(extent.row.0 + 1, extent.col.0 + 1)
            .unwrap()
            .cells()
        {
            _ = grid.set(
                at(corner.row.0 + cell.row.0, corner.col.0 + cell.col.0),
                false,
            );
        }
    }
    grid
}

fn sizes() -> impl Iterator<Item = Size> {
    let sides = [
        (1, 1),
        (1, 300),
        (300, 2),
        (2, 2),
        (7, 9),
        (12, 65),
        (31, 33),
    ];
    sides
        .into_iter()
        .map(|(rows, cols)| Size::new(rows, cols).unwrap())
}

#[test]
fn every_rule_matches_dijkstra_with_labels_and_without() {
    let rng = &mut seeded(1);
    let mut labelled = 0;
    for size in sizes() {
        let mut grids = [0.45, 0.7, 0.85, 0.98]
            .map(|open| random_grid(size, open, rng))
            .to_vec();
        grids.push(town(size, rng));
        for (grid, moves) in grids
            .iter()
            .flat_map(|grid| [Moves::Octile, Moves::King, Moves::Four].map(|moves| (grid, moves)))
        {
            for corners in [Corners::Strict, Corners::Cut, Corners::Squeeze] {
                let rules = Rules::new(moves, corners);
                labelled += u32::from(check(grid.into(), rules, rng, |cell, way| {
                    rules.step(grid, cell, way)
                }));
            }
        }
    }
    assert!(labelled > 50, "{labelled}");
}

#[test]
fn jumps_too_long_for_a_byte_go_on() {
    let rng = &mut seeded(2);
    let grid = random_grid(Size::of::<150, 280>(), 0.9995, rng);
    check((&grid).into(), Rules::OCTILE, rng, |cell, way| {
        Rules::OCTILE.step(&grid, cell, way)
    });
}

#[test]
fn thin_walls_match_dijkstra() {
    let rng = &mut seeded(3);
    for (size, open) in sizes().flat_map(|size| [0.5, 0.7, 0.9, 0.99].map(|open| (size, open))) {
        let maze = random_maze(size, Topology::Bounded, open, rng);
        check((&maze).into(), Rules::FOUR, rng, |cell, way| {
            let heading = Heading::ALL
                .into_iter()
                .find(|&heading| way == heading.into())?;
            Some((maze.step(cell, heading)?, Cost::from(1)))
        });
    }
}

#[test]
fn threads_share_an_index() {
    let bytes = built(&ROOM, Rules::OCTILE, 1000).unwrap();
    let index = &Index::open(&ROOM, &bytes).unwrap();
    thread::scope(|scope| {
        for (to, cost) in [(at(1, 5), Some(Cost::from(6))), (at(3, 5), None)] {
            scope.spawn(move || {
                let mut words = vec![0; index.query_words()];
                assert_eq!(
                    index.queries(&mut words).unwrap().cost(at(0, 0), to),
                    Ok(cost)
                );
            });
        }
    });
}

#[test]
fn saved_bytes_keep_opening() {
    let saved = include_bytes!("room-v1.index");
    let index = Index::open(&ROOM, saved).unwrap();
    let mut words = vec![0; index.query_words()];
    let mut queries = index.queries(&mut words).unwrap();
    for from in ROOM.ones() {
        let costs = dijkstra(ROOM.size(), from, |cell, way| {
            Rules::OCTILE.step(&ROOM, cell, way)
        });
        assert!(
            ROOM.size()
                .cells()
                .map(|to| queries.cost(from, to).unwrap())
                .eq(costs)
        );
    }
}

#[test]
fn either_size_of_word_writes_the_same_bytes() {
    let bytes = built(&ROOM, Rules::OCTILE, 1000).unwrap();
    assert_eq!(bytes, include_bytes!("room-v1.index"));
}

#[test]
fn damaged_bytes_and_other_maps_are_refused() {
    let bytes = built(&ROOM, Rules::OCTILE, 1000).unwrap();
    let refusal = |bytes: &[u8]| Index::open(&ROOM, bytes).err();
    for place in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..place]), Some(IndexError::Damaged));
        let mut damaged = bytes.clone();
        damaged[place] ^= 2;
        let expected = match place {
            4..8 => IndexError::Version(1 ^ 2 << (8 * (place - 4))),
            _ => IndexError::Damaged,
        };
        assert_eq!(refusal(&damaged), Some(expected));
    }
    // A page of flash may go on after it, and nothing needs aligning.
    assert_eq!(refusal(&[&[0], &bytes[..], &[0xff; 9]].concat()[1..]), None);

    for changed in ROOM.size().cells() {
        let mut other = blank_grid(ROOM.size());
        ROOM.size()
            .cells()
            .for_each(|cell| other.set(cell, ROOM.get(cell) ^ (cell == changed)).unwrap());
        assert_eq!(
            Index::open(&other, &bytes).err(),
            Some(IndexError::OtherMap)
        );
    }
}

#[test]
fn nonsense_under_a_true_checksum_neither_panics_nor_hangs() {
    let rng = &mut seeded(4);
    let grid = town(Size::of::<20, 20>(), rng);
    let mut opened = 0;
    for whole in forms((&grid).into(), Rules::OCTILE) {
        let header = Parts::of(&whole).unwrap().header;
        for _ in 0..300 {
            let mut bytes = whole.clone();
            for _ in 0..40 {
                bytes[rng.next_u32() as usize % whole.len()] = rng.next_u32() as u8;
            }
            format::seal(header, &mut bytes).unwrap();
            let Ok(index) = Index::open(&grid, &bytes) else {
                continue;
            };
            let mut words = vec![0; index.query_words()];
            let mut queries = index.queries(&mut words).unwrap();
            for _ in 0..20 {
                let [from, to] = [(); 2].map(|()| random_cell(grid.size(), rng));
                assert!(index.connects(from, to).is_ok());
                _ = queries.route(from, to, &mut [Direction::North; 400]);
            }
            opened += 1;
        }
    }
    assert!(opened > 0);
}

#[test]
fn what_cannot_be_done_is_an_error_of_its_own() {
    assert_eq!(built(&ROOM, Rules::OCTILE, 260), Err(IndexError::NoRoom));
    let refusal = Index::build(&ROOM, Rules::OCTILE, &mut [0; 1000], &mut [0; 8]).err();
    assert_eq!(refusal, Some(IndexError::NoRoom));
    assert_eq!(
        built(Terrain::passable(ROOM, Topology::Torus), Rules::FOUR, 1000),
        Err(IndexError::Torus)
    );
    let maze = random_maze(ROOM.size(), Topology::Bounded, 0.5, &mut seeded(5));
    assert_eq!(built(&maze, Rules::KING, 1000), Err(IndexError::ThinWalls));
    let vast = blank_grid(Size::of::<4097, 4096>());
    assert_eq!(
        Index::build(&vast, Rules::FOUR, &mut [], &mut []).err(),
        Some(IndexError::TooLarge)
    );

    let bytes = built(&ROOM, Rules::OCTILE, 1000).unwrap();
    let index = Index::open(&ROOM, &bytes).unwrap();
    let mut words = vec![0; index.query_words()];
    assert!(index.queries(&mut words[1..]).is_err());
    let mut queries = index.queries(&mut words).unwrap();
    assert!(matches!(
        queries.cost(at(0, 0), at(4, 0)),
        Err(RouteError::Outside(_))
    ));
    let route = queries
        .route(at(0, 0), at(1, 5), &mut [Direction::North; 5])
        .err();
    assert_eq!(route, Some(RouteError::ShortOutput { needed: 6 }));
}
