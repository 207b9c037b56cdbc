//! A million instructions, from a cleared grid to the finished drawing.

use std::hint::black_box;
use std::rc::Rc;

use grelha_core::turtle::{self, Instruction};
use grelha_core::{Grid, Heading, Word};

use super::{Dice, Run, Section, bytes_of, painted, square};
use crate::Scale;

/// The name, the grid's side, and the longest move.
const WORKLOADS: [(&str, u32, u64); 3] = [
    ("moves of up to 500 on 4096 by 4096", 4096, 500),
    ("moves of up to 500 on 3000 by 3000", 3000, 500),
    ("moves of up to 10 on 1000 by 1000", 1000, 10),
];

type Draw = Box<dyn FnMut(&mut Grid<Vec<Word>>)>;

pub(super) fn section() -> Section {
    Section {
        name: "turtle",
        title: "Turtle: a million instructions",
        entrants: &["Roomy", "Byte a cell", "No workspace"],
        rows: WORKLOADS.map(|(name, ..)| name).into(),
        prepare,
        shows_worst: false,
    }
}

fn prepare(index: usize, scale: Scale, seed: u64) -> Vec<Run> {
    let (_, side, longest) = WORKLOADS[index];
    let (size, mut dice) = (square(scale.pick(side, 300)), Dice::new(seed));
    let instruction = |_| match dice.below(16) {
        0 => Instruction::PenUp,
        1..=3 => Instruction::PenDown,
        4 | 5 => Instruction::Left,
        6 | 7 => Instruction::Right,
        _ => Instruction::Forward(1 + dice.below(longest) as u32),
    };
    let program: Rc<[_]> = (0..scale.pick(1_000_000, 200)).map(instruction).collect();
    let mut cells = vec![0; size.area()];
    byte_walk(&mut cells, size.cols() as usize, &program);

    let ours = |mut draw: Draw| -> Run {
        let mut grid = painted(size, |_| false);
        draw(&mut grid);
        assert!(bytes_of(&grid) == cells, "the drawings differ");
        Box::new(move || {
            grid.fill(false);
            draw(black_box(&mut grid));
        })
    };
    let (shared, mut scratch) = (Rc::clone(&program), vec![0; turtle::draw_roomy_words(size)]);
    let roomy = ours(Box::new(move |grid| {
        turtle::draw_roomy(grid.view_mut(), shared.iter().copied(), &mut scratch)
            .expect("the words are counted");
    }));
    let shared = Rc::clone(&program);
    let lean = ours(Box::new(move |grid| {
        turtle::draw(grid.view_mut(), shared.iter().copied());
    }));
    let plain = move || byte_walk(black_box(&mut cells), size.cols() as usize, &program);
    vec![roomy, Box::new(plain), lean]
}

/// Works out where each move ends, fills a row's span as one slice, and skips moves with the pen up.
fn byte_walk(cells: &mut [u8], side: usize, program: &[Instruction]) {
    cells.fill(0);
    let (mut row, mut col, mut heading, mut pen_down) = (0usize, 0usize, Heading::East, false);
    for &instruction in program {
        let from = row * side + col;
        match instruction {
            Instruction::Left => heading = heading.left(),
            Instruction::Right => heading = heading.right(),
            Instruction::PenUp => pen_down = false,
            Instruction::PenDown => (pen_down, cells[from]) = (true, 1),
            Instruction::Forward(steps) => {
                let steps = steps as usize;
                match heading {
                    Heading::North => row = row.saturating_sub(steps),
                    Heading::South => row = (row + steps).min(side - 1),
                    Heading::West => col = col.saturating_sub(steps),
                    Heading::East => col = (col + steps).min(side - 1),
                }
                let to = row * side + col;
                let span = &mut cells[from.min(to)..=from.max(to)];
                match heading {
                    _ if !pen_down => {}
                    Heading::East | Heading::West => span.fill(1),
                    _ => span.iter_mut().step_by(side).for_each(|cell| *cell = 1),
                }
            }
        }
    }
}
