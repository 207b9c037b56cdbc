use std::vec;
use std::vec::Vec;

use rand_core::Rng;

use super::automaton::Automaton;
use super::*;
use crate::machine::room::Room;
use crate::samples::{blank_grid, random_cell, random_grid, seeded, sizes};
use crate::{Col, Grid, Heading, NoRoom, Row, Size, SizeMismatch, grid};

fn offset(corner: Cell, cell: Cell) -> Cell {
    Cell::new(
        Row(corner.row.0 + cell.row.0),
        Col(corner.col.0 + cell.col.0),
    )
}

fn plain_matches(grid: GridRef<'_>, pattern: GridRef<'_>, ignored: GridRef<'_>) -> Vec<Cell> {
    let last = Cell::new(
        Row(pattern.size().rows() - 1),
        Col(pattern.size().cols() - 1),
    );
    let agrees = |corner| {
        let mut cells = pattern.size().cells().filter(|&cell| !ignored.get(cell));
        cells.all(|cell| grid.get(offset(corner, cell)) == pattern.get(cell))
    };
    let fits = |corner| grid.size().contains(offset(corner, last));
    let corners = grid.size().cells();
    corners
        .filter(|&corner| fits(corner) && agrees(corner))
        .collect()
}

fn painted(size: Size, paint: impl Fn(Cell) -> bool) -> Grid<Vec<Word>> {
    Grid::from_fn(size, vec![0; size.words()], paint).unwrap()
}

/// A piece of `grid`, so that it matches at least once.
fn cutting(grid: GridRef<'_>, rng: &mut impl Rng) -> Grid<Vec<Word>> {
    let corner = random_cell(grid.size(), rng);
    let rows = 1 + rng.next_u32() % (grid.size().rows() - corner.row.0);
    let cols = 1 + rng.next_u32() % (grid.size().cols() - corner.col.0);
    painted(Size::new(rows, cols).unwrap(), |cell| {
        grid.get(offset(corner, cell))
    })
}

fn flip_one(grid: &mut Grid<Vec<Word>>, rng: &mut impl Rng) {
    let cell = random_cell(grid.size(), rng);
    grid.set(cell, !grid.get(cell)).unwrap();
}

/// The automaton on its own, asked about every strip with a match and about some of the others.
fn automaton_matches(grid: GridRef<'_>, pattern: GridRef<'_>, rng: &mut impl Rng) -> Vec<Cell> {
    let places = Places::new(grid, pattern);
    let mut words = vec![Word::MAX; Automaton::words(grid.size(), pattern.size())];
    let mut automaton = Automaton::reserve(places, Room::new(&mut words)).unwrap();
    automaton.build().unwrap();
    let one_in = 1 + rng.next_u32() % 20;
    matching_strips(grid, pattern)
        .filter(|&(_, found)| found != 0 || rng.next_u32().is_multiple_of(one_in))
        .flat_map(|(strip, _)| strip.cells(automaton.matches(strip).unwrap()))
        .collect()
}

#[track_caller]
fn assert_every_method_agrees(grid: GridRef<'_>, pattern: GridRef<'_>, rng: &mut impl Rng) {
    let expected = plain_matches(grid, pattern, blank_grid(pattern.size()).view());
    let mut words = vec![Word::MAX; Roomy::words(grid.size(), pattern.size())];
    let mut roomy = Roomy::new(&mut words);
    let lists = [
        ("lean", all(grid, pattern).collect()),
        ("roomy", roomy.all(grid, pattern).unwrap().collect()),
        ("masked", Masked::from(pattern).all(grid).collect()),
        ("automaton", automaton_matches(grid, pattern, rng)),
    ];
    for (method, found) in lists {
        assert_eq!(found, expected, "{method}\n{grid:?}\n{pattern:?}");
    }
    assert_eq!(first(grid, pattern), expected.first().copied());
    assert_eq!(count(grid, pattern), expected.len());
    assert_eq!(roomy.first(grid, pattern), Ok(expected.first().copied()));
    assert_eq!(roomy.count(grid, pattern), Ok(expected.len()));
}

#[test]
fn random_grids_agree_with_the_plain_search() {
    let mut rng = seeded(1);
    for size in sizes() {
        for density in [0.03, 0.5, 0.97] {
            let grid = random_grid(size, density, &mut rng);
            let mut pattern = cutting(grid.view(), &mut rng);
            assert_every_method_agrees(grid.view(), pattern.view(), &mut rng);
            flip_one(&mut pattern, &mut rng);
            assert_every_method_agrees(grid.view(), pattern.view(), &mut rng);
        }
    }
}

#[test]
fn flawed_periodic_grids_agree_with_the_plain_search() {
    let mut rng = seeded(2);
    for _ in 0..150 {
        let size = Size::new(1 + rng.next_u32() % 48, 1 + rng.next_u32() % 200).unwrap();
        let period = Size::new(1 + rng.next_u32() % 3, 1 + rng.next_u32() % 5).unwrap();
        let motif = random_grid(period, 0.4, &mut rng);
        let mut grid = painted(size, |Cell { row, col }| {
            motif.get(Cell::new(
                Row(row.0 % period.rows()),
                Col(col.0 % period.cols()),
            ))
        });
        for _ in 0..rng.next_u32() % 6 {
            flip_one(&mut grid, &mut rng);
        }
        let pattern = cutting(grid.view(), &mut rng);
        assert_every_method_agrees(grid.view(), pattern.view(), &mut rng);
    }
}

#[test]
fn padding_and_oversized_patterns_never_match() {
    let mut rng = seeded(3);
    for size in sizes() {
        let grid = blank_grid(size);
        for (rows, cols) in [(1, 1), (2, 33), (1, 65), (9, 8), (18, 1), (1, 131)] {
            let pattern = blank_grid(Size::new(rows, cols).unwrap());
            assert_every_method_agrees(grid.view(), pattern.view(), &mut rng);
        }
    }
}

fn turned(grid: &Grid<Vec<Word>>, heading: Heading) -> Grid<Vec<Word>> {
    let mut turned = blank_grid(Masked::from(grid.view()).facing(heading).size());
    grid.turn_into(heading, &mut turned).unwrap();
    turned
}

#[test]
fn masked_patterns_agree_with_the_plain_search_in_every_turn() {
    let mut rng = seeded(5);
    for size in sizes().chain([Size::of::<90, 70>(); 4]) {
        for (density, heading) in [0.03, 0.5, 0.5, 0.97].into_iter().zip(Heading::ALL) {
            let grid = random_grid(size, density, &mut rng);
            let mut cells = turned(&cutting(grid.view(), &mut rng), heading);
            let share = [0.0, 0.5, 0.95, 1.0][rng.next_u32() as usize % 4];
            let ignored = random_grid(cells.size(), share, &mut rng);
            cells.xor(&ignored).unwrap();
            let pattern = Masked::new(cells.view(), ignored.view()).unwrap();
            let mut expected = Vec::new();
            for heading in Heading::ALL {
                let [cells, ignored] = [&cells, &ignored].map(|plane| turned(plane, heading));
                let matches = plain_matches(grid.view(), cells.view(), ignored.view());
                let pattern = pattern.facing(heading);
                assert_eq!(pattern.first(grid.view()), matches.first().copied());
                assert_eq!(pattern.count(grid.view()), matches.len());
                expected.extend(matches.into_iter().map(|cell| (cell, heading)));
            }
            assert!(!expected.is_empty());
            assert_eq!(pattern.all_turns(grid.view()).collect::<Vec<_>>(), expected);
        }
    }
    assert_eq!(
        Masked::new(grid!('*'; "**"), grid!('*'; "*")),
        Err(SizeMismatch)
    );
}

#[test]
fn a_short_workspace_is_refused_whatever_the_grid_holds() {
    let grid = random_grid(Size::of::<40, 40>(), 0.5, &mut seeded(4));
    let pattern = blank_grid(Size::of::<9, 9>());
    let mut words = vec![0; Roomy::words(grid.size(), pattern.size()) - 1];
    assert_eq!(
        Roomy::new(&mut words).count(grid.view(), pattern.view()),
        Err(NoRoom)
    );
}

#[test]
fn a_long_thin_grid_needs_no_state_for_each_column() {
    assert!(Roomy::words(Size::of::<1, { 1 << 30 }>(), Size::of::<1, 100>()) < 1000);
}
