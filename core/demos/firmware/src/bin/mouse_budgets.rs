//! What a micromouse's explorer and planner cost on the chip: instructions and RAM.

#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::arena::Arena;
use firmware::{Fault, board, budget, ensure, meter};
use grelha_core::mouse::{self, Advice, Aim, Explorer, Times, Wall};
use grelha_core::{Cell, Heading, Size, Word};

const SMALL: Size = Size::of::<16, 16>();
const LARGE: Size = Size::of::<32, 32>();
const TIMES: &Times = &Times::DEFAULT;

/// Mazes for the way to the goal, and for the far dearer whole explorations.
const SEARCHES: u64 = 48;
const PROOFS: u64 = 4;

struct Limits {
    mean: u32,
    worst: u32,
    explorer_ram: usize,
    planner_ram: usize,
}

firmware::start!(run);

fn run() -> Result<(), Fault> {
    meter::calibrate()?;
    let small = Limits {
        mean: 2_500,
        worst: 25_000,
        explorer_ram: 768,
        planner_ram: 8 << 10,
    };
    let large = Limits {
        mean: 6_000,
        worst: 100_000,
        explorer_ram: 3 << 10,
        planner_ram: 32 << 10,
    };
    exploring::<{ SMALL.area() }>(SMALL, &small)?;
    planning::<{ SMALL.area() }, { mouse::fastest_words(SMALL, TIMES) }>(SMALL, &small)?;
    exploring::<{ LARGE.area() }>(LARGE, &large)?;
    if board::RAM_BYTES > large.planner_ram {
        planning::<{ LARGE.area() }, { mouse::fastest_words(LARGE, TIMES) }>(LARGE, &large)?;
    }
    Ok(())
}

/// Counts of instructions.
#[derive(Default)]
struct Tally {
    total: u64,
    count: u64,
    worst: u32,
}

impl Tally {
    fn add(&mut self, job: impl FnMut()) {
        let instructions = meter::instructions(job);
        self.total += u64::from(instructions);
        self.count += 1;
        self.worst = self.worst.max(instructions);
    }

    fn state(&self, size: Size, label: &str, [mean, worst]: [Option<u32>; 2]) {
        let figure = (self.total / self.count) as u32;
        budget::instructions(format_args!("{size}, {label}, mean"), figure, mean);
        budget::instructions(format_args!("{size}, {label}, worst"), self.worst, worst);
    }
}

#[inline(never)]
fn exploring<const AREA: usize>(size: Size, limits: &Limits) -> Result<(), Fault> {
    let (mut moves, mut ram) = (Tally::default(), 0);
    for seed in 0..SEARCHES {
        let arena = &mut Arena::new(size, seed)?;
        let (goals, squares) = (&arena.centre(), &mut [0; AREA]);
        let explorer = &mut Explorer::new(size, arena.here, goals, squares, Aim::Shortest)?;
        while !goals.contains(&arena.here) {
            ensure(
                tallied_move(explorer, arena, &mut moves)?,
                "it stopped early",
            )?;
        }
        if seed < PROOFS {
            ram = ram.max(explored::<AREA>(size, seed, Aim::Shortest)?);
        }
    }
    moves.state(size, "move to goal", [limits.mean, limits.worst].map(Some));
    budget::bytes(
        format_args!("{size}, RAM, prove shortest"),
        ram,
        Some(limits.explorer_ram),
    );
    Ok(())
}

#[inline(never)]
fn planning<const AREA: usize, const WORDS: usize>(
    size: Size,
    limits: &Limits,
) -> Result<(), Fault> {
    let (mut plans, mut moves, mut ram) = (Tally::default(), Tally::default(), [0; 2]);
    for seed in 0..PROOFS {
        let arena = &mut Arena::new(size, seed)?;
        let goals = &arena.centre();
        let planned = stack(|| plan(arena, goals, &mut [0; WORDS]))?;
        fastest::<AREA, WORDS>(arena, goals, &mut plans, &mut moves)?;
        let proved = proved::<AREA, WORDS>(size, seed)?;
        ram = [ram[0].max(planned), ram[1].max(proved)];
    }
    plans.state(size, "plan fastest", [None; 2]);
    moves.state(size, "move in its proof", [None; 2]);
    for (label, bytes) in ["plan fastest", "prove fastest"].into_iter().zip(ram) {
        budget::bytes(
            format_args!("{size}, RAM, {label}"),
            bytes,
            Some(limits.planner_ram),
        );
    }
    Ok(())
}

#[inline(never)]
fn proved<const AREA: usize, const WORDS: usize>(size: Size, seed: u64) -> Result<usize, Fault> {
    explored::<AREA>(
        size,
        seed,
        Aim::Fastest {
            times: TIMES,
            words: &mut [0; WORDS],
        },
    )
}

/// Tallies a plan of the true maze, and each move from the goal until the mouse is home.
#[inline(never)]
fn fastest<const AREA: usize, const WORDS: usize>(
    arena: &mut Arena,
    goals: &[Cell],
    plans: &mut Tally,
    moves: &mut Tally,
) -> Result<(), Fault> {
    let (size, squares, words) = (arena.maze.size(), &mut [0; AREA], &mut [0; WORDS]);
    plans.add(|| _ = black_box(plan(arena, goals, words)));
    let aim = Aim::Fastest {
        times: TIMES,
        words,
    };
    let explorer = &mut Explorer::new(size, arena.here, goals, squares, aim)?;
    while !goals.contains(&arena.here) {
        tallied_move(explorer, arena, &mut Tally::default())?;
    }
    while tallied_move(explorer, arena, moves)? {}
    Ok(())
}

/// Counts the telling of four walls and the asking. Says whether the mouse moved.
fn tallied_move(
    explorer: &mut Explorer<'_>,
    arena: &mut Arena,
    tally: &mut Tally,
) -> Result<bool, Fault> {
    let walls = [0, 1, 2, 3].map(|side| sensed(arena, side));
    let mut advice = Ok(Advice::Stranded);
    tally.add(|| {
        for &(side, wall) in &walls {
            _ = explorer.see(arena.here, side, wall);
        }
        advice = explorer.advise(arena.here, arena.facing);
    });
    obey(arena, advice?)
}

/// Says whether the mouse moved.
fn obey(arena: &mut Arena, advice: Advice) -> Result<bool, Fault> {
    match advice {
        Advice::Go(way) => arena.drive(way).map(|()| true),
        advice => ensure(advice == Advice::Home, "it is walled in").map(|()| false),
    }
}

/// The stack that `job` takes.
fn stack(mut job: impl FnMut() -> Option<()>) -> Result<usize, Fault> {
    let mut outcome = None;
    let bytes = meter::stack(|| outcome = job());
    outcome.map(|()| bytes).ok_or(Fault("there is no run"))
}

/// The RAM of a whole exploration: the explorer, what it is lent, and its deepest call.
#[inline(never)]
fn explored<const AREA: usize>(size: Size, seed: u64, aim: Aim<'_>) -> Result<usize, Fault> {
    let arena = &mut Arena::new(size, seed)?;
    let (goals, squares) = (&arena.centre(), &mut [0u16; AREA]);
    let lent = size_of_val(squares)
        + match &aim {
            Aim::Fastest { words, .. } => size_of_val(*words),
            Aim::Shortest => 0,
        };
    let explorer = &mut Explorer::new(size, arena.here, goals, squares, aim)?;
    let (mut deepest, mut advice) = (0, Ok(Advice::Stranded));
    while advice != Ok(Advice::Home) {
        let walls = [0, 1, 2, 3].map(|side| sensed(arena, side));
        deepest = deepest.max(meter::stack(|| {
            for &(side, wall) in &walls {
                _ = explorer.see(arena.here, side, wall);
            }
        }));
        deepest = deepest.max(meter::stack(|| {
            advice = explorer.advise(arena.here, arena.facing)
        }));
        obey(arena, advice?)?;
    }
    let reading = meter::stack(|| {
        if let Ok(Some(run)) = &mut explorer.best_run() {
            black_box(run.moves.by_ref().count());
        }
    });
    Ok(lent + size_of_val(explorer) + deepest.max(reading))
}

#[inline(never)]
fn sensed(arena: &Arena, side: usize) -> (Heading, Wall) {
    let side = Heading::ALL[side];
    (side, Wall::closed_if(arena.senses_wall(side)))
}

fn plan(arena: &Arena, goals: &[Cell], words: &mut [Word]) -> Option<()> {
    let run = mouse::fastest_run(&arena.maze, arena.here, goals, TIMES, words).ok()??;
    black_box(mouse::legs(run.moves).count());
    Some(())
}
