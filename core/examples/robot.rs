//! A robot finds its dock on a floor plan kept in flash, and again after a door has closed.
//! Only the printing needs `std`.

use grelha_core::search::{Lean, Search};
use grelha_core::{Cell, Col, Grid, GridRef, Queue, Row, Size, grid};

const PLAN: GridRef = grid!('.';
    "....#.....",
    ".##.#.###.",
    ".#......#.",
    ".#.####.#.",
    "..........",
);
const SIZE: Size = PLAN.size();
const DOCK: Cell = Cell::new(Row(0), Col(5));
const DOOR: Cell = Cell::new(Row(1), Col(5));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = [0; Lean::words(SIZE)];
    let mut queue = Queue::<_, 16>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    let mut distances = [None; SIZE.area()];

    let mut floor = Grid::new(SIZE, [0; SIZE.words()])?;
    PLAN.ones().try_for_each(|cell| floor.set(cell, true))?;
    for door_is_open in [true, false] {
        floor.set(DOOR, door_is_open)?;
        let field = search.field(&floor, &[DOCK], &mut distances)?;
        let route = field.route(Cell::ORIGIN).ok_or("the dock is cut off")?;
        route.for_each(|heading| print!("{}", heading.letter()));
        println!();
    }
    Ok(())
}
