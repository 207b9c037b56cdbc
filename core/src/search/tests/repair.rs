//! A mended field against a new one, after every change.

use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use crate::samples::{random_cell, random_grid, random_maze, seeded, sizes};
use crate::search::kernels::repair::Repair;
use crate::search::*;
use crate::{Cell, Col, Grid, Heading, Maze, Queue, Row, Size, Topology, Word};

/// Makes random changes to walls or cells and to the sources, and calls `check` after each few.
fn wander(mut check: impl FnMut(Terrain<'_>, &[Cell], Option<&[Cell]>)) {
    let rng = &mut seeded(7);
    for (round, size) in sizes().filter(|size| size.area() < 600).enumerate() {
        let topology = [Topology::Bounded, Topology::Torus][round % 2];
        let open = [0.55, 0.7, 0.95][round % 3];
        let (mut maze, mut grid) = (
            random_maze(size, topology, open, rng),
            random_grid(size, open, rng),
        );
        let mut sources = vec![random_cell(size, rng)];
        for step in 0..30 {
            let mut changed = vec![];
            for _ in 0..=rng.next_u32() % 3 {
                let (cell, heading) = (
                    random_cell(size, rng),
                    Heading::ALL[rng.next_u32() as usize % 4],
                );
                changed.push(cell);
                match rng.next_u32() % 8 {
                    0 => sources.push(cell),
                    1 => changed.extend(sources.pop()),
                    _ => {
                        _ = maze.set_open(cell, heading, !maze.is_open(cell, heading));
                        grid.set(cell, !grid.get(cell)).unwrap();
                    }
                }
            }
            let terrain = [(&maze).into(), Terrain::passable(grid.view(), topology)][round / 2 % 2];
            check(terrain, &sources, (step > 0).then_some(&changed));
        }
    }
}

#[test]
fn the_kernel_alone_matches_a_new_field() {
    let (mut distances, mut list) = (vec![], vec![0; 4000]);
    wander(|terrain, sources, changed| {
        let expected = plain::field(terrain, sources);
        if let Some(changed) = changed {
            let repair = Repair::new(&terrain, &mut distances, &mut list, usize::MAX);
            assert!(repair.run(sources, changed).is_ok());
            assert_eq!(distances, expected, "{terrain:?} {sources:?} {changed:?}");
        }
        distances = expected;
    });
}

#[test]
fn both_workspaces_match_a_new_field_when_they_give_up_too() {
    let (mut distances, mut entries) = ([None; 600], [0u16; 600]);
    wander(|terrain, sources, changed| {
        let size = terrain.size();
        let (mut words, mut queue) = (vec![Word::MAX; Lean::words(size)], Queue::<_, 8>::new());
        let mut lean = Lean::new(&mut words, &mut queue);
        let compact = match changed {
            Some(changed) => lean.repair(terrain, sources, changed, &mut entries),
            None => lean.compact_field(terrain, sources, &mut entries),
        };
        let mut roomy = Roomy::new(&mut words, &mut queue);
        let field = match changed {
            Some(changed) => roomy.repair(terrain, sources, changed, &mut distances),
            None => roomy.field(terrain, sources, &mut distances),
        };
        let (compact, expected) = (compact.unwrap(), plain::field(terrain, sources));
        assert_eq!(field.unwrap().distances(), expected);
        assert!(size.cells().map(|cell| compact.get(cell)).eq(expected));
    });
}

#[test]
fn the_work_follows_the_cells_that_change() {
    const SIZE: Size = Size::of::<200, 200>();
    let mut maze = Maze::open(
        SIZE,
        Topology::Bounded,
        [(); 2].map(|()| vec![0; SIZE.words()]),
    )
    .unwrap();
    let mut distances = plain::field((&maze).into(), &[Cell::ORIGIN]);
    // The last ten cells of the first row come two moves farther.
    let door = Cell::new(Row(0), Col(189));
    maze.set_open(door, Heading::East, false).unwrap();
    let terrain = (&maze).into();
    assert!(
        Repair::new(&terrain, &mut distances, &mut [0; 30], 30)
            .run(&[Cell::ORIGIN], &[door])
            .is_ok()
    );
    assert_eq!(distances, plain::field(terrain, &[Cell::ORIGIN]));
}

#[test]
fn a_distance_that_outgrows_its_entry_is_an_error() {
    const SIZE: Size = Size::of::<1, 256>();
    let last = Cell::new(Row(0), Col(255));
    let mut floor = Grid::new(SIZE, [0; SIZE.words()]).unwrap();
    floor.fill(true);
    floor.set(last, false).unwrap();
    let (mut words, mut queue) = ([0; Lean::words(SIZE)], Queue::<_, 8>::new());
    let (mut search, mut entries) = (Lean::new(&mut words, &mut queue), [0u8; 256]);
    search
        .compact_field(&floor, &[Cell::ORIGIN], &mut entries)
        .unwrap();
    floor.set(last, true).unwrap();
    let refusal = search
        .repair(&floor, &[Cell::ORIGIN], &[last], &mut entries)
        .err();
    assert_eq!(refusal, Some(SearchError::TooFar { limit: 254 }));
}
