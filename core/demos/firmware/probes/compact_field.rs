//! The `field` program, for a maze whose size the compiler cannot see, with no kernel for one size.

#![no_std]
#![no_main]

use core::hint::black_box;

use grelha_core::search::{Lean, Search};
use grelha_core::{Cell, Heading, Maze, Queue, Size, Topology};

const SIZE: Size = Size::of::<16, 16>();

firmware::start!(run);

fn run() -> Result<(), firmware::Fault> {
    black_box(way_to_goal());
    black_box(Ok(()))
}

fn way_to_goal() -> Option<Heading> {
    let (here, wall, goal) = black_box((Cell::ORIGIN, Heading::East, Cell::ORIGIN));
    let (mut west, mut north) = ([0; SIZE.words()], [0; SIZE.words()]);
    let mut maze = Maze::open(black_box(SIZE), Topology::Bounded, [&mut west, &mut north]).ok()?;
    maze.set_open(here, wall, false).ok()?;
    let mut words = [0; Lean::words(SIZE)];
    let mut queue = Queue::<_, 32>::new();
    let mut distances = [None; SIZE.area()];
    let mut search = Lean::new(&mut words, &mut queue);
    search
        .compact_field(&maze, &[goal], &mut distances)
        .ok()?
        .way(here)
}
