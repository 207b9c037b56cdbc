//! The `bare` program, plus all of a micromouse's explorer and planner, for a maze of any size.

#![no_std]
#![no_main]

use core::hint::black_box;

use grelha_core::mouse::{self, Aim, Explorer, Times, Wall};
use grelha_core::{Cell, Heading, Size};

firmware::start!(run);

fn run() -> Result<(), firmware::Fault> {
    black_box(explore());
    black_box(Ok(()))
}

fn explore() -> Option<()> {
    let (size, cell, side) = black_box((Size::of::<16, 16>(), Cell::ORIGIN, Heading::East));
    let (goals, squares, words, state) =
        black_box((&[][..], &mut [0u16; 0][..], &mut [][..], &mut [][..]));
    let aim = black_box(Aim::Fastest {
        times: &Times::DEFAULT,
        words,
    });
    let mut explorer = Explorer::new(size, cell, goals, squares, aim).ok()?;
    let explorer = black_box(&mut explorer);
    explorer.restore(state).ok()?;
    explorer.see(cell, side, black_box(Wall::Open)).ok()?;
    black_box((
        explorer.advise(cell, side).ok(),
        explorer.wall(cell, side),
        explorer.distance(cell),
    ));
    explorer.stop();
    explorer.save(state).ok()?;
    black_box(explorer.bound().ok());
    let run = explorer.best_run().ok()??;
    black_box(run.cost);
    mouse::legs(run.moves).for_each(|leg| _ = black_box(leg));
    Some(())
}
