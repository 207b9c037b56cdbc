//! Random positions files: those of random caves, and small tables such as someone might type.

use std::io::Write;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::search::Search;
use grelha_core::tour::{Minus, Position};
use grelha_core::wumpus::score::MAX_POSITIONS;
use grelha_core::wumpus::{self, Aim, Chance, Listing, Recipe, Role, Survey};
use grelha_core::{Cell, Col, Row, Size};
use grelha_plugin::options::{Declare, Real, Whole};
use grelha_plugin::{Error, Options, Output, Result, filled, searching, searching_lean, zeroed};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::report::written;

const ROWS: Whole = Whole::new("rows", "M", 1..=1024, 40, "The rows of the cave");
const COLS: Whole = Whole::new("cols", "N", 1..=1024, 40, "The columns of the cave");
/// The entrance and the Wumpus's neighbours are positions too.
const COINS: Whole = Whole::new(
    "coins",
    "C",
    0..=MAX_POSITIONS as u64 - 1,
    30,
    "The coins in it",
);
const OPEN: Real = Real::new(
    "open",
    "P",
    0.0..=1.0,
    0.7,
    "The chance of each way being open",
);

pub(crate) const OPTIONS: &[&dyn Declare] = &[&ROWS, &COLS, &COINS, &OPEN];

pub(crate) fn to_order(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let size = Size::new(ROWS.get(options) as u32, COLS.get(options) as u32);
    let size = size.map_err(Error::bad_input)?;
    let cells = size.area() as u64;
    let coins = COINS
        .given(options)
        .unwrap_or(COINS.get(options).min(cells));
    if coins > cells {
        let refusal = format!("{coins} coins do not fit in a {size} cave");
        return Err(Error::bad_input(refusal));
    }
    let open = Chance::new(OPEN.get(options)).unwrap_or(Chance::EVEN);
    let recipe = Recipe::new(size, coins as u32).open(open).connected(true);

    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let stores = [
        zeroed(size.words())?,
        zeroed(size.words())?,
        zeroed(size.words())?,
    ];
    let cave = recipe.draw(&mut rng, stores, &mut zeroed(recipe.words())?);
    write_cave(cave.map_err(Error::failed)?.view_mut(), out)
}

/// At most 12 positions. The seeds take turns: a cave, then a table that breaks the triangle
/// inequality, has distances of 0, and may have a minus sign anywhere.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    let turn = seed / 2;
    if seed.is_multiple_of(2) {
        let settings = [ROWS.set(3 + turn % 9), COLS.set(9), COINS.set(7 - turn % 8)];
        return to_order(&Options::new(settings), seed, out);
    }
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let count = 1 + turn as usize % 12;
    let position = |index| Position {
        cell: Cell::new(Row(index), Col(rng.next_u32() % 12)),
        minus: rng.next_u32().is_multiple_of(4).then_some(Minus::Row),
    };
    let positions: Vec<_> = (0..count as u32).map(position).collect();
    let drawn: Vec<_> = (0..count * count).map(|_| rng.next_u32() % 40).collect();
    let distance = |from: usize, to: usize| match from.abs_diff(to) {
        0 => 0,
        _ => drawn[from.min(to) * count + from.max(to)],
    };
    write(&positions, distance, out)
}

fn write_cave(cave: wumpus::CaveMut<'_>, out: &mut Output<'_>) -> Result<()> {
    let size = cave.size();
    let mut scratch = zeroed(Survey::words(size))?;
    let scratch = scratch.as_mut_slice();
    let survey = searching_lean(size, move |search| {
        Ok(Survey::new(
            cave,
            Aim::OpenWays,
            Listing::Full,
            search,
            scratch,
        )?)
    })?;

    let signed = |wumpus::Position { cell, role }| {
        let minus = if cell.row.0 == 0 {
            Minus::Col
        } else {
            Minus::Row
        };
        let minus = (role == Role::Neighbour).then_some(minus);
        Position { cell, minus }
    };
    let positions: Vec<_> = survey.positions().map(signed).collect();
    let cells: Vec<_> = positions.iter().map(|position| position.cell).collect();
    let mut distances = filled(cells.len().pow(2), None)?;
    let matrix = searching(size, |search| {
        let matrix = search.matrix(&survey.cave().maze(), &cells, &mut distances);
        matrix.map_err(Error::failed)
    })?;
    // A survey lists only what can be reached.
    let distance = |from, to| matrix.get(from, to).map_or(0, |distance| distance.moves());
    write(&positions, distance, out)
}

pub(crate) fn write(
    positions: &[Position],
    distance: impl Fn(usize, usize) -> u32,
    out: &mut Output<'_>,
) -> Result<()> {
    let indices = 0..positions.len();
    out.row([positions.len()])?;
    for &position in positions {
        writeln!(out, "{}", written(position))?;
    }
    (indices.clone()).try_for_each(|from| out.row(indices.clone().map(|to| distance(from, to))))
}
