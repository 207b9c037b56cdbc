//! The README's example: the distance between two cells of a grid, by `Lean`.

#![no_std]
#![no_main]

use core::hint::black_box;

use grelha_core::search::{Distance, Lean, Search};
use grelha_core::{Cell, Col, GridRef, Queue, Row, grid};

const FLOOR: GridRef = grid!('.';
    ".#..",
    ".#.#",
    "....",
);

firmware::start!(run);

fn run() -> Result<(), firmware::Fault> {
    black_box(distance());
    black_box(Ok(()))
}

fn distance() -> Option<Distance> {
    let (from, to) = black_box((Cell::ORIGIN, Cell::new(Row(0), Col(3))));
    let mut words = [0; Lean::words(FLOOR.size())];
    let mut queue = Queue::<_, 8>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    search.distance(&FLOOR, from, to).ok()?
}
