//! Maps that test a solver at the edges, under every rule and on every task.

use std::io::Write;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Cell, Size};
use grelha_plugin::contract::Setting;
use grelha_plugin::{Output, Result, Trial};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::scenario::write_row;
use super::sketch::{Sketch, Style, any_cell, below};
use crate::options::{CLEARANCE, CORNERS, FROM, MOVES, SCEN, TO, WAYPOINTS};

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let turn = (seed / 4) as usize;
    let size = Trial::AWKWARD_SIZES[turn % Trial::AWKWARD_SIZES.len()];
    let small = Size::of::<14, 17>();
    match seed % 4 {
        0 => {
            let (style, highest) = [(Style::MovingAi, 1), (Style::Table, 255)][turn % 2];
            let sketch = Sketch::random(size, 0.1, highest, rng)?;
            scenario(written(&sketch, style)?, size, rng)
        }
        1 => {
            let sketch = Sketch::random(small, 0.3, [1, 9][turn % 2], rng)?;
            let trial = written(&sketch, Style::Text)?.with(rules(turn));
            scenario(trial, small, rng)
        }
        2 => edge(turn, rng),
        _ if turn.is_multiple_of(2) => Ok(changing(small, rng)?.with(rules(turn / 2))),
        _ => {
            let mut sketch = Sketch::random(small, 0.2, [1, 9][turn / 2 % 2], rng)?;
            (0..turn % 5).for_each(|_| sketch.add_goal(rng));
            Ok(written(&sketch, Style::Text)?.with(rules(turn / 2 + 1)))
        }
    }
}

/// Each pairing of moves and corners that differs, in turn.
fn rules(turn: usize) -> [Setting; 2] {
    const RULES: [[&str; 2]; 7] = [
        ["octile", "strict"],
        ["king", "cut"],
        ["four", "strict"],
        ["octile", "squeeze"],
        ["octile", "cut"],
        ["king", "strict"],
        ["king", "squeeze"],
    ];
    let [moves, corners] = RULES[turn % RULES.len()];
    [MOVES.set(moves), CORNERS.set(corners)]
}

fn edge(turn: usize, rng: &mut impl Rng) -> Result<Trial> {
    let mut text =
        |size, walls, highest| written(&Sketch::random(size, walls, highest, rng)?, Style::Text);
    let between = |[from, to]: [[f64; 2]; 2]| [FROM.set(from), TO.set(to)];
    let dearest = |size: Size| written(&Sketch::of(size, vec![255; size.area()]), Style::Table);
    let small = Size::of::<12, 15>();
    Ok(match turn % 12 {
        0 => text(small, 0.15, 1)?.with([WAYPOINTS.set()]),
        1 => text(small, 0.03, 9)?.with([CLEARANCE.set(1.5)]),
        2 => text(small, 1.0, 1)?,
        3 => text(small, 0.2, 1)?.with(between([[0.0; 2]; 2])),
        4 => text(small, 1.0, 1)?.with(between([[1.0; 2]; 2])),
        5 => text(Size::of::<1, 300>(), 0.0, 9)?,
        6 => text(Size::of::<300, 1>(), 0.0, 1)?,
        7 => text(Size::of::<200, 200>(), 0.1, 1)?,
        8 => text(Size::of::<1, 66_000>(), 0.0, 1)?,
        9 => text(Size::of::<100, 100>(), 0.1, 9)?,
        // Costs over 65,535.
        10 => {
            let size = Size::of::<2, 1000>();
            scenario(dearest(size)?, size, rng)?
        }
        // A cost over 2^24, which 32-bit reals cannot hold exactly.
        _ => dearest(Size::of::<2, 70_000>())?.with(between([[0.0; 2], [1.0, 69_999.0]])),
    })
}

fn written(sketch: &Sketch, style: Style) -> Result<Trial> {
    Ok(Trial::written(|out| sketch.write(style, out))?.on_grid(sketch.size))
}

/// Asks from a cell to itself, and then between any cells. The lengths given are not the true ones.
fn scenario(trial: Trial, size: Size, rng: &mut impl Rng) -> Result<Trial> {
    let random = (0..16).map(|_| [(); 2].map(|()| any_cell(size, rng)));
    let rows = Output::collect(|out| {
        out.text("version 1\n")?;
        let mut rows = [[Cell::ORIGIN; 2]].into_iter().chain(random);
        rows.try_for_each(|ends| write_row("trial.map", size, ends, None, out))
    })?;
    Ok(trial.with_file(&SCEN, rows))
}

/// Walls go up and come down between the queries.
fn changing(size: Size, rng: &mut impl Rng) -> Result<Trial> {
    const PATCHES: [(Size, f64); 4] = [
        (Size::of::<12, 1>(), 1.0),
        (Size::of::<2, 11>(), 0.9),
        (Size::of::<9, 9>(), 0.4),
        (Size::of::<5, 4>(), 0.0),
    ];
    let patches = Output::collect(|out| {
        writeln!(out, "type patch\npatches {}", PATCHES.len())?;
        for (number, (size, walls)) in PATCHES.into_iter().enumerate() {
            let (height, width) = (size.rows(), size.cols());
            writeln!(out, "patch {number}\nheight {height}\nwidth {width}\nmap")?;
            Sketch::random(size, walls, 1, rng)?.write_rows(Style::MovingAi, out)?;
        }
        Ok(())
    })?;
    let trial = Trial::written(|out| {
        let (height, width) = (size.rows(), size.cols());
        writeln!(out, "version 2\nheight {height}\nwidth {width}")?;
        out.text("cost 1 octile\npatch trial.patch\ncommands\n")?;
        for (number, (patch, _)) in PATCHES.into_iter().enumerate().cycle().take(12) {
            let [x, y] = [width - patch.cols(), height - patch.rows()]
                .map(|spare| below(spare as usize + 1, rng));
            writeln!(out, "P 0 {number} {x} {y}")?;
            for _ in 0..3 {
                let [from, to] = [(); 2].map(|()| any_cell(size, rng));
                out.text("Q 0 ")?;
                out.row([from.col.0, from.row.0, to.col.0, to.row.0, 0])?;
            }
        }
        Ok(())
    })?;
    Ok(trial.beside("trial.patch", patches))
}
