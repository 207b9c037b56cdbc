//! Random cave files.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::wumpus::{CaveRef, Chance, ENTRANCE, Recipe, RecipeError};
use grelha_core::{Cell, Col, GridRef, Row, Size};
use grelha_plugin::options::{Declare, Flag, Real, Whole};
use grelha_plugin::{Error, Options, Output, Result, zeroed};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::MAX_CELLS;
use crate::cave::{OwnedCave, stores};
use crate::read::{WUMPUS, cave_size};

pub(crate) const ROWS: Whole = Whole::new("rows", "M", 1..=MAX_CELLS, 10, "The number of rows");
pub(crate) const COLS: Whole = Whole::new("cols", "N", 1..=MAX_CELLS, 10, "The number of columns");
pub(crate) const COINS: Whole =
    Whole::new("coins", "C", 0..=MAX_CELLS, 8, "How many cells hold a coin");
const OPEN: Real = Real::new(
    "open",
    "P",
    0.0..=1.0,
    0.5,
    "The probability that each way is open",
);
const CONNECTED: Flag = Flag::new(
    "connected",
    "Open the fewest further walls that make every cell reachable",
);

pub(crate) const OPTIONS: &[&dyn Declare] = &[&ROWS, &COLS, &COINS, &OPEN, &CONNECTED];

pub(crate) fn to_order(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let size = cave_size(ROWS.get(options), COLS.get(options)).map_err(Error::bad_input)?;
    // The default must not be too many for a tiny cave.
    let coins = COINS
        .given(options)
        .unwrap_or(COINS.get(options).min(size.area() as u64));
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let cave = draw(
        size,
        coins as u32,
        OPEN.get(options),
        CONNECTED.get(options),
        &mut rng,
    )?;
    write(cave.view(), out)
}

/// A small cave. The first seeds give sides of 1 and 2, sides beyond a word, sparse and dense
/// walls, and a Wumpus that is absent or at the entrance.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    const SHAPES: [(u64, u64); 11] = [
        (6, 6),
        (1, 9),
        (12, 17),
        (2, 2),
        (8, 1),
        (9, 70),
        (1, 1),
        (2, 11),
        (3, 4),
        (33, 8),
        (24, 24),
    ];
    const OPENNESS: [f64; 5] = [0.55, 0.8, 0.4, 1.0, 0.1];
    let (rows, cols) = SHAPES[(seed % SHAPES.len() as u64) as usize];
    let open = OPENNESS[(seed % OPENNESS.len() as u64) as usize];
    let size = cave_size(rows, cols).map_err(Error::failed)?;
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let coins = rng.next_u32() % (size.area().min(12) as u32 + 1);
    let mut cave = draw(size, coins, open, seed % 3 != 1, &mut rng)?;
    let wumpus = match seed % 7 {
        3 => Some(ENTRANCE),
        5 => None,
        _ => cave.wumpus(),
    };
    cave.set_wumpus(wumpus).map_err(Error::failed)?;
    write(cave.view(), out)
}

pub(crate) fn draw(
    size: Size,
    coins: u32,
    open: f64,
    connected: bool,
    rng: &mut impl Rng,
) -> Result<OwnedCave> {
    let open = Chance::new(open).ok_or_else(|| Error::bad_input("--open must be from 0 to 1"))?;
    let recipe = Recipe::new(size, coins).open(open).connected(connected);
    let drawn = recipe.draw(rng, stores(size)?, &mut zeroed(recipe.words())?);
    drawn.map_err(|error| match error {
        RecipeError::TooManyCoins => Error::bad_input(format!(
            "{coins} coins do not fit in a {size} cave: a cell holds at most one"
        )),
        other => Error::failed(other),
    })
}

/// Writes a cave file, with a blank line between its matrices.
pub(crate) fn write(cave: CaveRef<'_>, out: &mut Output<'_>) -> Result<()> {
    let maze = cave.maze();
    out.row([cave.size().rows(), cave.size().cols()])?;
    write_matrix(maze.west(), None, out)?;
    out.byte(b'\n')?;
    write_matrix(maze.north(), None, out)?;
    out.byte(b'\n')?;
    write_matrix(cave.coins(), cave.wumpus(), out)
}

fn write_matrix(ones: GridRef<'_>, wumpus: Option<Cell>, out: &mut Output<'_>) -> Result<()> {
    let size = ones.size();
    let mut line: Vec<[u8; 2]> = zeroed(size.cols() as usize)?;
    for row in (0..size.rows()).map(Row) {
        for (col, entry) in (0..).zip(&mut line) {
            *entry = [b'0' + u8::from(ones.get(Cell::new(row, Col(col)))), b' '];
        }
        if let Some(wumpus) = wumpus.filter(|wumpus| wumpus.row == row) {
            line[wumpus.col.0 as usize][0] += WUMPUS;
        }
        out.bytes(line.as_flattened().trim_ascii_end())?;
        out.byte(b'\n')?;
    }
    Ok(())
}
