//! Mazes and times that test a solver at the edges, and on every option.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Cell, Maze, Size, Topology};
use grelha_micromouse::make::{any_cell, last_cell, marked, serpentine, walled};
use grelha_micromouse::{FROM, TO};
use grelha_plugin::{Output, Result, Trial, zeroed};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::generate::contest;
use crate::parse::{EXPLORE, TIMES};

/// Each upsets a short cut that the default times allow.
const ODD_TIMES: [&str; 4] = [
    // A leg gets slower, and to start another is free, but takes a real turn.
    "straight 10 20 400\ndiagonal 10 300 20 500\nturn45 0\nturn90 0\n",
    // The total outgrows 16 bits at once.
    "straight 65535\ndiagonal 65534 65533\nturn45 65535\nturn90 65535\n",
    // Two slight turns are far cheaper than a sharp one.
    "turn45 1\nturn90 5000\n",
    // Diagonals are dear, but not the turn between two.
    "straight 1\ndiagonal 1 900\nturn45 700\nturn90 0\n",
];

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let turn = (seed / 4) as usize;
    let size = match seed % 4 {
        0 => Trial::AWKWARD_SIZES[turn % Trial::AWKWARD_SIZES.len()],
        1 => return edge(turn),
        _ => Size::of::<12, 12>(),
    };
    let mut maze = contest(size, rng)?;
    grelha_core::mazes::braid(&mut maze, rng);
    let trial = marked(&maze, [last_cell(size), Cell::ORIGIN])?;
    Ok(match (seed % 4, turn % 3) {
        (0, _) => trial,
        (2, 0) => trial.with_file(&TIMES, random_times(rng)?),
        (2, _) => trial.with_file(&TIMES, ODD_TIMES[turn % ODD_TIMES.len()].into()),
        (_, 0) => trial.with([EXPLORE.set()]),
        (_, 1) => trial.with([FROM.set(any_cell(size, rng)), TO.set(any_cell(size, rng))]),
        _ => trial
            .with([EXPLORE.set()])
            .with_file(&TIMES, random_times(rng)?),
    })
}

fn edge(turn: usize) -> Result<Trial> {
    let across = |maze: Result<Maze<_>>| {
        let maze = maze?;
        marked(&maze, [Cell::ORIGIN, last_cell(maze.size())])
    };
    let open = |size: Size| {
        let stores = [zeroed(size.words())?, zeroed(size.words())?];
        Ok(Maze::open(size, Topology::Bounded, stores)?)
    };
    let small = Size::of::<5, 6>();
    match turn % 12 {
        0 => across(open(Size::of::<9, 16>())),
        1 => across(walled(small)),
        2 => across(open(Size::of::<1, 2>())),
        3 => across(open(Size::of::<2, 2>())),
        // A time of over 65,535, and a leg of over 255 steps.
        4 => across(serpentine(Size::of::<31, 32>())),
        5 => across(open(Size::of::<1, 300>())),
        6 => across(open(Size::of::<40, 40>())),
        7 => across(serpentine(Size::of::<23, 2>())),
        8 => Ok(across(walled(small))?.with([EXPLORE.set()])),
        9 => Ok(across(open(small))?.with([TO.set(Cell::ORIGIN)])),
        10 => Ok(across(open(small))?.with([TO.set(Cell::ORIGIN), EXPLORE.set()])),
        // A time of over 2^32.
        _ => Ok(across(serpentine(Size::of::<257, 257>()))?.with_file(&TIMES, ODD_TIMES[1].into())),
    }
}

/// Lists of the greatest length, that rise and fall.
fn random_times(rng: &mut impl Rng) -> Result<Vec<u8>> {
    Output::collect(|out| {
        let lines = [
            ("straight ", 32),
            ("diagonal ", 32),
            ("turn45 ", 1),
            ("turn90 ", 1),
        ];
        lines.into_iter().try_for_each(|(name, count)| {
            out.text(name)?;
            out.row((0..count).map(|_| 1 + rng.next_u32() % 300))
        })
    })
}
