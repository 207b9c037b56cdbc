//! A micromouse that explores a maze it knows nothing of, until its run is provably the fastest.

#![no_std]
#![no_main]

use firmware::arena::Arena;
use firmware::{Fault, ensure, say};
use grelha_core::mouse::{self, Advice, Aim, Explorer, Times, Wall};
use grelha_core::{Heading, Size};

const SIZE: Size = Size::of::<16, 16>();
const TIMES: &Times = &Times::DEFAULT;
const MAZES: u64 = 6;

firmware::start!(run);

fn run() -> Result<(), Fault> {
    let mut squares = [0u16; SIZE.area()];
    let mut words = [0; mouse::fastest_words(SIZE, TIMES)];
    for seed in 0..MAZES {
        // The arena stands in for the sensors and the motors.
        let mut arena = Arena::new(SIZE, seed)?;
        let (start, goals) = (arena.here, arena.centre());
        let aim = Aim::Fastest {
            times: TIMES,
            words: &mut words,
        };
        let mut explorer = Explorer::new(SIZE, start, &goals, &mut squares, aim)?;
        loop {
            for side in Heading::ALL {
                explorer.see(arena.here, side, Wall::closed_if(arena.senses_wall(side)))?;
            }
            match explorer.advise(arena.here, arena.facing)? {
                Advice::Go(way) => arena.drive(way)?,
                Advice::Home => break,
                _ => return Err(Fault("the mouse is walled in")),
            }
        }
        let explored = arena.moves;
        let mut run = explorer.best_run()?.ok_or(Fault("there is no run"))?;
        run.moves.try_for_each(|way| arena.drive(way))?;
        ensure(goals.contains(&arena.here), "the run misses the goal")?;

        let time = run.cost;
        drop(run);
        let truth = mouse::fastest_run(&arena.maze, start, &goals, TIMES, &mut words)?;
        ensure(
            truth.is_some_and(|run| run.cost == time),
            "the run is not the fastest",
        )?;
        say!("maze {seed}: a run of {time} proved in {explored} moves");
    }
    Ok(())
}
