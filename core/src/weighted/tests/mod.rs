//! Each workspace, on each kind of map and under each rule, against [`plain`](super::plain).

mod fields;
mod routes;
mod sight;

use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use super::*;
use crate::samples::{blank_grid, random_cell, seeded};
use crate::{Cell, Col, Grid, Row, Size, Word};

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn all_rules() -> impl Iterator<Item = Rules> {
    [Moves::Octile, Moves::King, Moves::Four]
        .into_iter()
        .flat_map(|moves| {
            [Corners::Strict, Corners::Cut, Corners::Squeeze]
                .map(|corners| Rules::new(moves, corners))
        })
}

/// Memory as a caller may lend it.
fn dirty(words: usize) -> Vec<Word> {
    (0..words as Word).map(|at| at % 3 * 0x1234_5677).collect()
}

/// Costs up to `dearest`, with scattered blocked cells and some straight walls.
fn random_costs(size: Size, dearest: u32, rng: &mut impl Rng) -> Vec<u8> {
    let percent = [0, 3, 15, 35][rng.next_u32() as usize % 4];
    let mut costs: Vec<_> = (size.cells())
        .map(|_| (1 + rng.next_u32() % dearest) as u8 * u8::from(rng.next_u32() % 100 >= percent))
        .collect();
    for _ in 0..size.area() / 150 {
        let (end, way) = (
            random_cell(size, rng),
            Direction::from_eighths(rng.next_u32() as u8),
        );
        for moves in 0..rng.next_u32() % 12 {
            if let Ok(index) = size.index(way.after(end, moves)) {
                costs[index] = 0;
            }
        }
    }
    costs
}

fn passable(map: &impl Map) -> Grid<Vec<Word>> {
    let mut grid = blank_grid(map.size());
    (map.size().cells()).for_each(|cell| grid.set(cell, map.cost(cell) != 0).unwrap());
    grid
}

fn jump_grid(grid: &Grid<Vec<Word>>) -> JumpGrid<Vec<Word>> {
    JumpGrid::new(grid, dirty(JumpGrid::words(grid.size()))).unwrap()
}

/// Where `moves` lead from `cell`, and what they pay. They must be allowed.
fn follow(map: &impl Map, rules: Rules, cell: Cell, moves: &[Direction]) -> (Cell, Cost) {
    moves.iter().fold((cell, Cost::ZERO), |(cell, sum), &way| {
        let (next, cost) = rules.step(map, cell, way).expect("an allowed move");
        (next, sum.plus(cost).unwrap())
    })
}

#[test]
fn directions_have_names_and_offsets() {
    let offsets = [
        (-1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
    ];
    assert_eq!(Direction::ALL.map(Direction::offset), offsets);
    for way in Direction::ALL {
        assert_eq!(Direction::from_letters(&way.to_string()), Some(way));
    }
    assert_eq!(Direction::from(crate::Heading::West).letters(), "W");
}

#[test]
fn a_patched_jump_grid_is_a_new_one() {
    let rng = &mut seeded(1);
    let size = Size::of::<70, 66>();
    let mut grid = crate::samples::random_grid(size, 0.7, rng);
    let mut map = jump_grid(&grid);
    let patch = crate::samples::random_grid(Size::of::<9, 20>(), 0.5, rng);
    for corner in [at(0, 0), at(61, 46), at(30, 17)] {
        map.patch(corner, &patch).unwrap();
        for cell in patch.size().cells() {
            let place = at(corner.row.0 + cell.row.0, corner.col.0 + cell.col.0);
            grid.set(place, patch.get(cell)).unwrap();
        }
    }
    assert_eq!(
        map.patch(at(62, 46), &patch),
        Err(crate::Outside(at(70, 65)))
    );
    assert_eq!(map, jump_grid(&grid));
    let short = vec![0; JumpGrid::words(size) - 1];
    assert_eq!(JumpGrid::new(&grid, short).err(), Some(crate::NoRoom));
}
