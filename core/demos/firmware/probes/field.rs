//! The `bare` program, plus a maze whose walls change and its distance field.

#![no_std]
#![no_main]

use core::hint::black_box;

use grelha_core::search::contest_field;
use grelha_core::{Cell, Heading, Maze, Size, Topology};

const SIZE: Size = Size::of::<16, 16>();

firmware::start!(run);

fn run() -> Result<(), firmware::Fault> {
    black_box(way_to_goal());
    black_box(Ok(()))
}

fn way_to_goal() -> Option<Heading> {
    let (here, wall, goal) = black_box((Cell::ORIGIN, Heading::East, Cell::ORIGIN));
    let (mut west, mut north) = ([0; SIZE.words()], [0; SIZE.words()]);
    let mut maze = Maze::open(SIZE, Topology::Bounded, [&mut west, &mut north]).ok()?;
    maze.set_open(here, wall, false).ok()?;
    let mut distances = [None; SIZE.area()];
    contest_field(&maze, &[goal], &mut distances)
        .ok()?
        .way(here)
}
