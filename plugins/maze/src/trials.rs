//! Mazes and maps that test a solver at the edges, and on every task.

use std::io::Write;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Cell, Col, Row, Size};
use grelha_micromouse::make::{any_cell, last_cell, marked, serpentine, walled};
use grelha_micromouse::{FROM, TO};
use grelha_plugin::{Output, Result, Trial};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::generate::{dig, write_map};
use crate::parse::SCEN;

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let turn = (seed / 4) as usize;
    let size = Trial::AWKWARD_SIZES[turn % Trial::AWKWARD_SIZES.len()];
    let corners = [Cell::ORIGIN, last_cell(size)];
    match (seed % 4, turn % 3) {
        (0, _) => scenario(field(size, rng)?, size, 12, rng),
        (1, _) => marked(&dig(size, true, rng)?, corners),
        (2, _) => edge(turn, rng),
        (_, 0) => scenario(marked(&dig(size, true, rng)?, corners)?, size, 12, rng),
        (_, 1) => Ok(between(field(size, rng)?, corners)),
        _ => {
            let ends = [(); 2].map(|()| any_cell(size, rng));
            Ok(between(marked(&dig(size, true, rng)?, corners)?, ends))
        }
    }
}

fn edge(turn: usize, rng: &mut impl Rng) -> Result<Trial> {
    // The ends of one are over 255 moves apart, and those of the other over 65,535.
    let (long, longest) = (Size::of::<17, 17>(), Size::of::<257, 257>());
    let end_to_end =
        |size| Ok(marked(&serpentine(size)?, [Cell::ORIGIN, last_cell(size)])?.large());
    let as_map = |size| Trial::written(|out| write_map(&serpentine(size)?, out));
    let within_walls = |cell: Cell| Cell::new(Row(2 * cell.row.0 + 1), Col(2 * cell.col.0 + 1));
    let small = Size::of::<5, 6>();
    match turn % 12 {
        0 => scenario(end_to_end(long)?, long, 6, rng),
        1 => end_to_end(long),
        2 => scenario(end_to_end(longest)?, longest, 2, rng),
        3 => end_to_end(longest),
        4 => marked(&walled(small)?, [Cell::ORIGIN, last_cell(small)]),
        5 => {
            let size = Size::of::<183, 183>();
            let ends = [Cell::ORIGIN, last_cell(size)].map(within_walls);
            Ok(between(as_map(size)?, ends))
        }
        6 => end_to_end(Size::of::<1, 300>()),
        7 => end_to_end(Size::of::<300, 1>()),
        8 => {
            let size = Size::of::<1, 66_000>();
            scenario(map(size, |_| true)?, size, 2, rng)
        }
        9 => Ok(between(field(small, rng)?, [Cell::ORIGIN; 2])),
        10 => {
            let size = Size::of::<20, 20>();
            scenario(field(size, rng)?, size, 300, rng)
        }
        // The front of a search holds more than 255 cells.
        _ => {
            let (size, middle) = (Size::of::<200, 200>(), Cell::new(Row(100), Col(100)));
            Ok(between(map(size, |_| true)?, [middle, Cell::ORIGIN]))
        }
    }
}

/// A map with a tenth of its cells blocked, but not its first or its last.
fn field(size: Size, rng: &mut impl Rng) -> Result<Trial> {
    let ends = [Cell::ORIGIN, last_cell(size)];
    map(size, |cell| {
        ends.contains(&cell) || !rng.next_u32().is_multiple_of(10)
    })
}

fn map(size: Size, mut is_passable: impl FnMut(Cell) -> bool) -> Result<Trial> {
    Trial::written(|out| {
        let (height, width) = (size.rows(), size.cols());
        write!(out, "type octile\nheight {height}\nwidth {width}\nmap")?;
        for cell in size.cells() {
            if cell.col == Col(0) {
                out.byte(b'\n')?;
            }
            out.byte(if is_passable(cell) { b'.' } else { b'@' })?;
        }
        out.byte(b'\n')
    })
}

fn between(trial: Trial, [from, to]: [Cell; 2]) -> Trial {
    trial.with([FROM.set(from), TO.set(to)])
}

/// Asks from corner to corner, from a cell to itself, and then between `more` pairs of any cells.
fn scenario(trial: Trial, size: Size, more: usize, rng: &mut impl Rng) -> Result<Trial> {
    let fixed = [[Cell::ORIGIN, last_cell(size)], [Cell::ORIGIN; 2]];
    let random = (0..more).map(|_| [(); 2].map(|()| any_cell(size, rng)));
    let rows = Output::collect(|out| {
        out.text("version 1\n")?;
        fixed.into_iter().chain(random).try_for_each(|[from, to]| {
            let (width, height) = (size.cols(), size.rows());
            out.text("0 trial.map ")?;
            out.row([width, height, from.col.0, from.row.0, to.col.0, to.row.0, 0])
        })
    })?;
    Ok(trial.with_file(&SCEN, rows))
}
