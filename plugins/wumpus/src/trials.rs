//! Caves that test a solver at the edges, and under every option.

use grelha_core::rand_core::SeedableRng;
use grelha_core::wumpus::Cave;
use grelha_core::{Cell, Col, Heading, Row, Size};
use grelha_plugin::{Error, Purpose, Result, Trial};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::cave::{OwnedCave, stores};
use crate::generate::{draw, write};
use crate::{PRUNE, SCORE, THROUGH_WALLS, TIME_LIMIT};

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let turn = (seed / 4) as usize;
    let awkward = Trial::AWKWARD_SIZES[turn % Trial::AWKWARD_SIZES.len()];
    // Few open ways make a tree, in which many positions are superfluous.
    let mut random = |size: Size, open| {
        let coins = size.area().min(7) as u32;
        of(&draw(size, coins, open, true, rng)?)
    };
    match seed % 4 {
        0 => Ok(with_options(random(Size::of::<6, 7>(), 0.2)?, turn)),
        1 => random(awkward, 0.6),
        2 => Ok(with_options(random(awkward, 0.3)?, turn + 1)),
        _ => edge(turn, rng),
    }
}

fn with_options(trial: Trial, turn: usize) -> Trial {
    match turn % 7 {
        0 => trial.with([PRUNE.set()]),
        1 => trial.with([THROUGH_WALLS.set()]),
        2 => trial.with([SCORE.set()]),
        3 => trial.with([PRUNE.set(), THROUGH_WALLS.set()]),
        4 => trial.with([SCORE.set(), THROUGH_WALLS.set(), TIME_LIMIT.set(5.0)]),
        5 => trial.with([PRUNE.set()]).wanted_for(Purpose::Json),
        _ => trial.wanted_for(Purpose::Picture),
    }
}

fn edge(turn: usize, rng: &mut Xoshiro128PlusPlus) -> Result<Trial> {
    let mut crowded = |coins| Ok(of(&draw(Size::of::<20, 20>(), coins, 0.4, true, rng)?)?.large());
    match turn % 12 {
        0 => of(&serpentine(Size::of::<17, 17>())?).map(Trial::large),
        1 => of(&serpentine(Size::of::<257, 257>())?),
        2 => of(&sealed()?),
        3 => Ok(of(&sealed()?)?.with([THROUGH_WALLS.set()])),
        4 => Ok(of(&sealed()?)?.with([SCORE.set(), TIME_LIMIT.set(0.0)])),
        // The far coin is not worth its walk.
        5 => Ok(of(&serpentine(Size::of::<24, 24>())?)?.with([SCORE.set()])),
        6 => of(&serpentine(Size::of::<1, 300>())?),
        7 => of(&serpentine(Size::of::<300, 1>())?),
        8 => Ok(of(&serpentine(Size::of::<1, 66_000>())?)?.with([PRUNE.set()])),
        9 => crowded(70),
        10 => crowded(70).map(|trial: Trial| trial.with([PRUNE.set()])),
        _ => crowded(260),
    }
}

fn of(cave: &OwnedCave) -> Result<Trial> {
    Ok(Trial::written(|out| write(cave.view(), out))?.on_grid(cave.size()))
}

/// One corridor through every cell, with a coin and the Wumpus near its start and a coin at its end.
fn serpentine(size: Size) -> Result<OwnedCave> {
    let cols = size.cols();
    let nth = |step: u32| {
        let (row, col) = (step / cols, step % cols);
        Cell::new(Row(row), Col([col, cols - 1 - col][row as usize % 2]))
    };
    let mut cave = Cave::walled(size, stores(size)?)?;
    let last = size.area() as u32 - 1;
    for step in 0..last {
        let (here, next) = (nth(step), nth(step + 1));
        let (cell, side) = match here.row == next.row {
            true => (here.max(next), Heading::West),
            false => (next, Heading::North),
        };
        cave.set_open(cell, side, true).map_err(Error::failed)?;
    }
    for step in [2, last] {
        cave.set_coin(nth(step), true).map_err(Error::failed)?;
    }
    cave.set_wumpus(Some(nth(5))).map_err(Error::failed)?;
    Ok(cave)
}

/// The entrance is walled in, beside the Wumpus and a coin.
fn sealed() -> Result<OwnedCave> {
    let (size, beside) = (Size::of::<3, 4>(), Cell::new(Row(0), Col(1)));
    let mut cave = Cave::walled(size, stores(size)?)?;
    cave.set_coin(beside, true).map_err(Error::failed)?;
    cave.set_wumpus(Some(beside)).map_err(Error::failed)?;
    Ok(cave)
}
