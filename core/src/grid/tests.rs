use std::prelude::rust_2024::*;
use std::{format, vec};

use rand_core::Rng;

use crate::samples::{random_grid, seeded, sizes};
use crate::{Cell, Col, Grid, NoRoom, Outside, PictureError, PixelOrder, Row, Size, Word, grid};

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
fn framebuffers_load_pixel_for_pixel() {
    let mut rng = seeded(2);
    for size in sizes() {
        for order in [
            PixelOrder::RowsHighBitFirst,
            PixelOrder::RowsLowBitFirst,
            PixelOrder::Pages,
        ] {
            let mut pixels = vec![0; order.bytes(size)];
            rng.fill_bytes(&mut pixels);
            let pixel = |cell: &Cell| {
                let (row, col) = (cell.row.0 as usize, cell.col.0 as usize);
                let (byte, bit) = match order {
                    PixelOrder::RowsHighBitFirst => (row * size.row_bytes() + col / 8, 7 - col % 8),
                    PixelOrder::RowsLowBitFirst => (row * size.row_bytes() + col / 8, col % 8),
                    PixelOrder::Pages => (row / 8 * size.cols() as usize + col, row % 8),
                };
                pixels[byte] >> bit & 1 == 1
            };
            let mut grid = random_grid(size, 0.5, &mut rng);
            assert_eq!(grid.load(&pixels[1..], order), Err(NoRoom));
            grid.load(&pixels, order).unwrap();
            assert!(
                grid.ones().eq(size.cells().filter(pixel)),
                "{order:?} {grid:?}"
            );
        }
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
