//! Each operation against a twin that goes a cell at a time.

mod in_and_out;
mod operations;

use std::prelude::rust_2024::*;
use std::{format, vec};

use rand_core::Rng;

use crate::samples::{blank_grid, random_grid, seeded, sizes};
use crate::{Cell, Col, Grid, NoRoom, Offset, Outside, PictureError, Rect, Row, Size, Word, grid};

/// The grid of the cells that pass `test`, set one by one.
fn painted(size: Size, test: impl Fn(Cell) -> bool) -> Grid<Vec<Word>> {
    let mut grid = blank_grid(size);
    for cell in size.cells() {
        grid.set(cell, test(cell)).unwrap();
    }
    grid
}

/// `cell` after a move, unless it has left the plane.
fn moved(cell: Cell, down: i64, right: i64) -> Option<Cell> {
    let row = u32::try_from(i64::from(cell.row.0) + down).ok()?;
    let col = u32::try_from(i64::from(cell.col.0) + right).ok()?;
    Some(Cell::new(Row(row), Col(col)))
}

/// A rectangle that often runs off a grid of `size`, and now and then off the plane.
fn random_rect(size: Size, rng: &mut impl Rng) -> Rect {
    let mut along = |side: u32| match rng.next_u32() % 32 {
        0 => (u32::MAX - 1, 5),
        1..8 => (0, side),
        _ => (rng.next_u32() % (side + 1), 1 + rng.next_u32() % (side + 2)),
    };
    let ((row, rows), (col, cols)) = (along(size.rows()), along(size.cols()));
    Rect::new(
        Cell::new(Row(row), Col(col)),
        Size::new(rows, cols).unwrap(),
    )
}

/// A move of up to a little more than `size`, and now and then one of the longest.
fn random_offset(size: Size, rng: &mut impl Rng) -> Offset {
    let mut along = |side: u32| match rng.next_u32() % 32 {
        0 => i32::MIN,
        1 => i32::MAX,
        2..8 => 0,
        _ => (rng.next_u32() % (2 * side + 1)) as i32 - side as i32,
    };
    Offset {
        down: along(size.rows()),
        right: along(size.cols()),
    }
}

/// The cell of `source` that lands on `cell`, when `part` of it is copied to `to`.
fn landing(source: &Grid<Vec<Word>>, part: Rect, to: Offset, cell: Cell) -> Option<bool> {
    let down = i64::from(part.top_left.row.0) - i64::from(to.down);
    let right = i64::from(part.top_left.col.0) - i64::from(to.right);
    let from = moved(cell, down, right)?;
    (part.contains(from) && source.size().contains(from)).then(|| source.get(from))
}

#[test]
fn every_reading_of_a_grid_agrees() {
    let mut rng = seeded(1);
    for size in sizes() {
        let grid = random_grid(size, 0.4, &mut rng);
        let set: Vec<Cell> = size.cells().filter(|&cell| grid.get(cell)).collect();
        assert_eq!(grid.ones().collect::<Vec<_>>(), set);
        assert_eq!(grid.count(), set.len());
        let by_rows = (0..size.rows()).map(Row).flat_map(|row| {
            grid.row(row)
                .unwrap()
                .iter_ones()
                .map(move |col| Cell::new(row, Col(col as u32)))
        });
        assert_eq!(by_rows.collect::<Vec<_>>(), set);
    }
}

#[test]
fn whole_word_writes_keep_the_padding_clear() {
    for size in sizes() {
        let mut grid = Grid::new(size, vec![Word::MAX; size.words() + 1]).unwrap();
        assert_eq!(grid.count(), 0);
        grid.fill(true);
        assert_eq!(grid.count(), size.area());
        grid.row_mut(Row(0)).unwrap().fill(false);
        grid.invert();
        assert_eq!(grid.count(), size.cols() as usize);
    }
}

#[test]
fn what_does_not_fit_is_an_error() {
    let size = Size::of::<2, 3>();
    assert_eq!(Grid::new(size, [0; 1]).err(), Some(NoRoom));
    let mut grid = Grid::new(size, [0; 3]).unwrap();
    let beside = Cell::new(Row(0), Col(3));
    assert_eq!(grid.set(beside, true), Err(Outside(beside)));
    assert!(grid.row(Row(2)).is_none());
}

#[test]
fn a_picture_reads_back_as_it_was_drawn() {
    assert_eq!(
        format!("{:?}", grid!('#'; "#..", " ##")),
        "2 by 3 grid\n*..\n.**"
    );
    let read = |lines| Grid::<[Word; 2]>::from_picture('#', lines).err();
    assert_eq!(read(&["#.", "#"]), Some(PictureError::Ragged));
    assert_eq!(read(&["é"]), Some(PictureError::NotAscii));
    assert_eq!(read(&["#", "#", "#"]), Some(PictureError::NoRoom));
}
