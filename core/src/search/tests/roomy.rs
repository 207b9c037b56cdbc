//! Pairs and fields on terrains large enough for the roomy kernels to load them in parts.

use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use super::walk;
use crate::samples::{grid_where, random_cell, random_grid, random_maze, seeded};
use crate::search::{Distance, Method, Roomy, Search, Terrain, plain};
use crate::{Cell, Col, Heading, Queue, Row, Size, Topology, Word};

fn for_each_terrain(mut test: impl FnMut(Terrain<'_>, &mut Roomy<'_>)) {
    let rng = &mut seeded(11);
    for (rows, cols) in [(70, 200), (131, 129), (150, 66), (9, 333)] {
        let size = Size::new(rows, cols).unwrap();
        let (mut words, mut queue) = (
            vec![Word::MAX / 3; Roomy::words(size)],
            Queue::<_, 64>::new(),
        );
        let search = &mut Roomy::new(&mut words, &mut queue);
        for topology in [Topology::Bounded, Topology::Torus] {
            for open in [0.53, 0.65, 0.97] {
                test((&random_maze(size, topology, open, rng)).into(), search);
                test(
                    Terrain::passable(random_grid(size, open.sqrt(), rng).view(), topology),
                    search,
                );
            }
        }
    }
}

/// The route is as long as `expected`, and can be walked to its end.
#[track_caller]
fn check_route(
    search: &mut Roomy<'_>,
    terrain: Terrain<'_>,
    [from, to]: [Cell; 2],
    expected: Option<Distance>,
) {
    let mut moves = vec![Heading::North; terrain.size().area()];
    let route = search.route(terrain, from, to, &mut moves).unwrap();
    let walked = route.map(|moves| {
        (
            moves.len() as u32,
            walk(terrain, from, moves.iter().copied()),
        )
    });
    assert_eq!(
        walked,
        expected.map(|distance| (distance.moves(), Some(to)))
    );
}

#[test]
fn near_and_far_pairs_match() {
    let rng = &mut seeded(12);
    for_each_terrain(|terrain, search| {
        let (size, from) = (terrain.size(), random_cell(terrain.size(), rng));
        let field = plain::field(terrain, &[from]);
        for turn in 0..60 {
            let mut near = |at: u32, side: u32| (at + 16 * side - 16 + rng.next_u32() % 33) % side;
            let near = Cell::new(
                Row(near(from.row.0, size.rows())),
                Col(near(from.col.0, size.cols())),
            );
            let to = if turn < 6 {
                random_cell(size, rng)
            } else {
                near
            };
            let expected = field[size.index(to).unwrap()];
            search.force([None, None, Some(Method::Guided), Some(Method::Cells)][turn % 4]);
            assert_eq!(
                search.distance(terrain, to, from),
                Ok(expected),
                "{from} {to} {terrain:?}"
            );
            if turn < 12 {
                check_route(search, terrain, [from, to], expected);
            }
        }
    });
}

#[test]
fn large_fields_match() {
    let rng = &mut seeded(13);
    for_each_terrain(|terrain, search| {
        let mut cells = core::iter::repeat_with(|| random_cell(terrain.size(), rng));
        let source = cells.find(|&cell| terrain.is_passable(cell)).unwrap();
        let (expected, mut distances) = (
            plain::field(terrain, &[source]),
            vec![None; terrain.size().area()],
        );
        for method in [None, Some(Method::Cells), Some(Method::Detours)] {
            search.force(method);
            let field = search.field(terrain, &[source], &mut distances).unwrap();
            assert!(
                field.distances() == expected,
                "{method:?} {source} {terrain:?}"
            );
        }
    });
}

#[test]
fn an_end_in_a_pocket_has_no_route_until_a_door_opens() {
    let (size, rng) = (Size::of::<70, 90>(), &mut seeded(14));
    let (mut words, mut queue) = (vec![0; Roomy::words(size)], Queue::<_, 64>::new());
    let mut search = Roomy::new(&mut words, &mut queue);
    for turn in 0..300 {
        let (middle, radius) = (random_cell(size, rng), 1 + rng.next_u32() % 20);
        let ring =
            |cell: Cell| (cell.row.0.abs_diff(middle.row.0)).max(cell.col.0.abs_diff(middle.col.0));
        let mut floor = grid_where(size, |cell| ring(cell) != radius);
        if turn % 2 == 0 {
            let door = size.cells().filter(|&cell| ring(cell) == radius);
            let door = Vec::from_iter(door);
            floor
                .set(door[rng.next_u32() as usize % door.len()], true)
                .unwrap();
        }
        let terrain = Terrain::passable(
            floor.view(),
            [Topology::Bounded, Topology::Torus][turn / 2 % 2],
        );
        let field = plain::field(terrain, &[middle]);
        for _ in 0..12 {
            let to = random_cell(size, rng);
            let expected = Ok(field[size.index(to).unwrap()]);
            assert_eq!(
                search.distance(terrain, middle, to),
                expected,
                "{middle} {radius} {to}"
            );
            assert_eq!(
                search.distance(terrain, to, middle),
                expected,
                "{middle} {radius} {to}"
            );
        }
    }
}

#[test]
fn routes_along_a_long_thin_terrain_match() {
    let (size, rng) = (Size::of::<7, 900>(), &mut seeded(15));
    let (mut words, mut queue) = (vec![0; Roomy::words(size)], Queue::<_, 64>::new());
    let mut search = Roomy::new(&mut words, &mut queue);
    for open in [0.8, 0.9, 0.99] {
        let floor = random_grid(size, open, rng);
        for topology in [Topology::Bounded, Topology::Torus] {
            let terrain = Terrain::passable(floor.view(), topology);
            for _ in 0..20 {
                let [from, to] = [(); 2].map(|()| random_cell(size, rng));
                let expected = plain::distance(terrain, from, to);
                check_route(&mut search, terrain, [from, to], expected);
            }
        }
    }
}
