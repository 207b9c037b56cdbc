//! What the lean searches cost on the chip: instructions beside a plain BFS, and RAM.
//!
//! Each count is the mean over seeded mazes, and every answer is compared with the plain one.

#![no_std]
#![no_main]

mod plain;

use core::hint::black_box;

use firmware::{Fault, budget, ensure, meter, seeded};
use grelha_core::rand_core::Rng;
use grelha_core::search::{Distance, Lean, Search, contest_field};
use grelha_core::wumpus::{Chance, Recipe};
use grelha_core::{Cell, Grid, Heading, Maze, Queue, Size, Topology, Word, mazes};

use plain::Plain;

const SMALL: Size = Size::of::<16, 16>();
const LARGE: Size = Size::of::<32, 32>();
const OPEN: Chance = Chance::new(0.7).unwrap();
const MAZES: u32 = 32;
const POSITIONS: usize = 16;

firmware::start!(run);

fn run() -> Result<(), Fault> {
    meter::calibrate()?;
    on_topology::<false>()?;
    on_topology::<true>()?;
    budget::bytes("RAM, field of 16 by 16", contest_ram()?, None);
    budget::bytes("RAM, matrix of 16 in 32 by 32", matrix()?, Some(4096));
    Ok(())
}

type Walls = Maze<[Word; LARGE.words()]>;

/// A family of mazes, by size, topology and seed.
type Family = fn(Size, Topology, u64) -> Result<Walls, Fault>;

/// Runs a search both ways, and gives the instructions of ours and of the plain one.
type Contest = fn(&Walls) -> Result<[u32; 2], Fault>;

fn on_topology<const TORUS: bool>() -> Result<(), Fault> {
    let (topology, shape) = match TORUS {
        true => (Topology::Torus, "torus"),
        false => (Topology::Bounded, "bounded"),
    };
    let contests: [(&str, Size, Family, Contest, u32); 3] = [
        ("field, perfect", SMALL, perfect, field::<TORUS>, 100),
        ("field, open 0.7", SMALL, open, field::<TORUS>, 70),
        ("reachable, open 0.7", LARGE, open, reachable::<TORUS>, 25),
    ];
    for (name, size, family, contest, percent) in contests {
        let mut totals = [0; 2];
        for seed in 0..MAZES {
            let counts = contest(&family(size, topology, seed.into())?)?;
            totals = [totals[0] + counts[0], totals[1] + counts[1]];
        }
        let means = totals.map(|total| total / MAZES);
        budget::ratio(format_args!("{name}, {shape}"), means, Some(percent));
    }
    Ok(())
}

fn perfect(size: Size, topology: Topology, seed: u64) -> Result<Walls, Fault> {
    let stores = [[0; LARGE.words()]; 2];
    let scratch = &mut [0; mazes::perfect_words(LARGE)];
    Ok(mazes::perfect(
        size,
        topology,
        stores,
        scratch,
        &mut seeded(seed),
    )?)
}

/// Each way is open with chance 0.7, and at least half the cells can be reached from the origin.
fn open(size: Size, topology: Topology, seed: u64) -> Result<Walls, Fault> {
    let mut rng = seeded(seed);
    let mut words = [0; Lean::words(LARGE)];
    let mut queue = Queue::<_, 8>::new();
    let mut reached = Grid::new(size, [0; LARGE.words()])?;
    loop {
        let stores = [[0; LARGE.words()]; 3];
        let cave = Recipe::new(size, 0)
            .open(OPEN)
            .draw(&mut rng, stores, &mut [])?;
        let mut maze = Maze::walled(size, topology, [[0; LARGE.words()]; 2])?;
        for cell in size.cells() {
            for heading in [Heading::West, Heading::North] {
                maze.set_open(cell, heading, cave.maze().is_open(cell, heading))?;
            }
        }
        Lean::new(&mut words, &mut queue).reachable(&maze, Cell::ORIGIN, &mut reached)?;
        if 2 * reached.count() >= size.area() {
            return Ok(maze);
        }
    }
}

fn field<const TORUS: bool>(maze: &Walls) -> Result<[u32; 2], Fault> {
    let mut words = [0; Lean::words(SMALL)];
    let mut queue = Queue::<_, 32>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    let mut distances = [None; SMALL.area()];
    let mut outcome = Ok(());
    let ours = meter::instructions(|| {
        outcome = search
            .field(maze, &[Cell::ORIGIN], &mut distances)
            .map(drop);
    });
    outcome?;

    let mut baseline = Plain::<{ SMALL.area() }, TORUS>::new(maze.view());
    let mut expected = [0; SMALL.area()];
    let plain = meter::instructions(|| baseline.field(black_box(0), &mut expected));
    ensure(
        distances.iter().map(narrow).eq(expected),
        "a field is wrong",
    )?;
    Ok([ours, plain])
}

fn reachable<const TORUS: bool>(maze: &Walls) -> Result<[u32; 2], Fault> {
    let mut words = [0; Lean::words(LARGE)];
    let mut queue = Queue::<_, 64>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    let mut reached = Grid::new(LARGE, [0; LARGE.words()])?;
    let mut outcome = Ok(());
    let ours = meter::instructions(|| outcome = search.reachable(maze, Cell::ORIGIN, &mut reached));
    outcome?;

    let mut baseline = Plain::<{ LARGE.area() }, TORUS>::new(maze.view());
    let mut expected = [false; LARGE.area()];
    let plain = meter::instructions(|| baseline.reachable(black_box(0), &mut expected));
    let found = LARGE.cells().map(|cell| reached.get(cell));
    ensure(found.eq(expected), "a reachable set is wrong")?;
    Ok([ours, plain])
}

/// The most stack that a contest maze's field takes, its result included.
fn contest_ram() -> Result<usize, Fault> {
    let mut most = 0;
    for family in [open, perfect] {
        let maze = family(SMALL, Topology::Bounded, 0)?;
        let mut outcome = Ok(());
        most = most.max(meter::stack(|| {
            let mut distances = [None; SMALL.area()];
            outcome = black_box(contest_field(&maze, &[Cell::ORIGIN], &mut distances)).map(drop);
        }));
        outcome?;
    }
    Ok(most)
}

/// The most RAM that a cave's matrix takes. All that it needs is put on the painted stack.
fn matrix() -> Result<usize, Fault> {
    let mut most = 0;
    for (seed, family) in (0..).zip([open, perfect, open, perfect]) {
        let cave = family(LARGE, Topology::Torus, seed)?;
        let mut rng = seeded(seed);
        let places = [(); POSITIONS].map(|()| rng.next_u32() as usize % LARGE.area());
        let mut found = [0; POSITIONS * POSITIONS];
        let mut outcome = Ok(());
        most = most.max(meter::stack(|| {
            let mut walls = cave;
            let cells = places.map(|place| LARGE.cell(place).unwrap_or_default());
            let mut words = [0; Lean::words(LARGE)];
            let mut queue = Queue::<_, 64>::new();
            let mut distances = [None; POSITIONS * POSITIONS];
            outcome = Lean::new(&mut words, &mut queue)
                .matrix(&*black_box(&mut walls), &cells, &mut distances)
                .map(drop);
            for (found, distance) in found.iter_mut().zip(&distances) {
                *found = narrow(distance);
            }
        }));
        outcome?;
        check_matrix(&cave, &places, &found)?;
    }
    Ok(most)
}

/// Kept apart, so that the baseline's arrays are not on the stack while the matrix is.
#[inline(never)]
fn check_matrix(cave: &Walls, places: &[usize], matrix: &[u16]) -> Result<(), Fault> {
    let mut baseline = Plain::<{ LARGE.area() }, true>::new(cave.view());
    let mut field = [0; LARGE.area()];
    for (&from, row) in places.iter().zip(matrix.chunks(POSITIONS)) {
        baseline.field(from, &mut field);
        let expected = places.iter().map(|&to| &field[to]);
        ensure(expected.eq(row), "a matrix is wrong")?;
    }
    Ok(())
}

/// A distance as the baseline writes it.
fn narrow(distance: &Option<Distance>) -> u16 {
    distance.map_or(u16::MAX, |distance| distance.moves() as u16)
}
