//! What is particular to a lean workspace: the limits of its kernels, and what they touch.

use std::prelude::rust_2024::*;
use std::vec;

use super::walk;
use crate::samples::{blank_grid, random_cell, random_grid, random_maze, seeded};
use crate::search::*;
use crate::{Cell, Col, Heading, Queue, Row, Size, Topology, Word};

const RUBBISH: Word = Word::MAX / 3;

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

#[test]
fn fields_match_on_both_sides_of_each_limit() {
    use Method::{Cells, Rows, Tiles};
    let mut rng = seeded(1);
    for (rows, cols, on_a_grid, in_a_maze) in [
        (128, 1, Rows, Cells),
        (129, 1, Cells, Cells),
        (4, 31, Rows, Cells),
        (4, 32, Cells, Cells),
        (8, 16, Rows, Cells),
        (11, 11, Rows, Cells),
        (1, 32_767, Cells, Cells),
        (32_767, 1, Cells, Cells),
        (151, 217, Cells, Cells),
        (128, 256, Tiles, Tiles),
    ] {
        let size = Size::new(rows, cols).unwrap();
        let open = if rows.min(cols) == 1 { 1.0 } else { 0.8 };
        let grid = random_grid(size, open, &mut rng);
        let maze = random_maze(size, Topology::Torus, open, &mut rng);
        let (mut words, mut queue) = (vec![RUBBISH; Lean::words(size)], Queue::<_, 64>::new());
        let mut search = Lean::new(&mut words, &mut queue);
        let sources = [at(rows - 1, cols - 1), random_cell(size, &mut rng)];
        for (terrain, method) in [
            (Terrain::from(&grid), on_a_grid),
            ((&maze).into(), in_a_maze),
        ] {
            let expected = plain::field(terrain, &sources);
            let mut distances = vec![Some(Distance::ZERO); size.area()];
            search.field(terrain, &sources, &mut distances).unwrap();
            assert!(distances == expected, "{size} by {method}");
            assert_eq!(search.method(), Some(method), "{size}");
            distances.fill(Some(Distance::ZERO));
            search
                .compact_field(terrain, &sources, &mut distances)
                .unwrap();
            assert!(distances == expected, "{size}, compact");
        }
    }
}

/// With each length of workspace, a front outgrows its list at another move.
#[test]
fn any_room_gives_the_same_narrow_field_and_the_same_nearest() {
    let (size, mut rng) = (Size::of::<40, 64>(), seeded(2));
    let mut floor = random_grid(size, 0.85, &mut rng);
    let (from, targets) = (at(20, 31), [at(0, 0), at(39, 63)]);
    for cell in [from, targets[0], targets[1]] {
        floor.set(cell, true).unwrap();
    }
    let terrain = Terrain::from(&floor);
    let expected = plain::field(terrain, &[from]);
    let nearest = targets
        .iter()
        .filter_map(|&to| expected[size.index(to).unwrap()])
        .min();
    assert!(nearest.is_some());
    for room in (0..2 * Lean::words(size)).step_by(7) {
        let (mut words, mut queue) = (vec![RUBBISH; room], Queue::<_, 64>::new());
        let mut search = Lean::new(&mut words, &mut queue);
        let mut entries = vec![0u8; size.area()];
        let field = search
            .compact_field(terrain, &[from], &mut entries)
            .unwrap();
        assert!(
            size.cells()
                .map(|cell| field.get(cell))
                .eq(expected.iter().copied())
        );
        if room >= Lean::words(size) {
            let mut moves = [Heading::North; 200];
            let route = search
                .nearest(terrain, from, &targets, &mut moves)
                .unwrap()
                .unwrap();
            assert_eq!(Some(route.distance()), nearest);
            assert_eq!(
                walk(terrain, from, route.moves().iter().copied()),
                Some(route.to())
            );
        }
    }
}

#[test]
fn a_short_search_leaves_most_of_a_large_workspace_alone() {
    let mut floor = blank_grid(Size::of::<1024, 1024>());
    floor.fill(true);
    floor.set(at(500, 501), false).unwrap();
    let (from, to) = (at(500, 500), at(500, 503));
    let (mut words, mut queue) = (
        vec![RUBBISH; Lean::words(floor.size())],
        Queue::<_, 64>::new(),
    );
    let mut search = Lean::new(&mut words, &mut queue);
    let (mut moves, mut distances) = ([Heading::North; 8], [None; 9]);
    let five = Some(Distance::new(5));

    assert_eq!(search.distance(&floor, from, to), Ok(five));
    assert_eq!(
        search
            .route(&floor, from, to, &mut moves)
            .unwrap()
            .unwrap()
            .len(),
        5
    );
    let matrix = search
        .matrix(&floor, &[from, to, at(495, 500)], &mut distances)
        .unwrap();
    assert_eq!([matrix.get(0, 1), matrix.get(2, 0)], [five; 2]);
    let route = search.nearest(&floor, from, &[Cell::ORIGIN, to], &mut moves);
    assert_eq!(route.unwrap().unwrap().to(), to);
    let mut entries = [0u8; entries_within(6)];
    assert_eq!(
        search
            .field_within(&floor, &[from], 6, &mut entries)
            .unwrap()
            .get(to),
        five
    );

    let touched = words.iter().filter(|&&word| word != RUBBISH).count();
    assert!(touched < words.len() / 100, "{touched} words");
}

#[test]
fn a_star_that_runs_out_of_patience_leaves_the_pair_to_tiles() {
    let size = Size::of::<300, 300>();
    let mut comb = blank_grid(size);
    for cell in size.cells() {
        // Corridors run north and south in turn, so that a span holds one cell of the route.
        let gap = if cell.col.0 % 4 == 1 { 299 } else { 0 };
        comb.set(cell, cell.col.0 % 2 == 0 || cell.row.0 == gap)
            .unwrap();
    }
    let (from, to) = (Cell::ORIGIN, at(0, 298));
    let (mut words, mut queue) = (vec![RUBBISH; Lean::words(size)], Queue::<_, 64>::new());
    let mut search = Lean::new(&mut words, &mut queue);
    let expected = Ok(plain::distance((&comb).into(), from, to));
    assert_eq!(search.distance(&comb, from, to), expected);
    assert_eq!(search.method(), Some(Method::Tiles));
    search.force(Some(Method::Guided));
    assert_eq!(search.distance(&comb, from, to), expected);
}
