use std::vec;
use std::vec::Vec;

use rand_core::Rng;

use super::Instruction::*;
use super::*;
use crate::samples::{blank_grid, random_grid, seeded, sizes};
use crate::wire::{self, Contradiction, List, Plane, Problem, Shelf, WireError};
use crate::{Col, GridRef, Row, Topology, grid, pattern};

fn plain_walk(size: Size, program: &[Instruction]) -> (Grid<Vec<Word>>, Turtle) {
    let (mut grid, mut turtle) = (blank_grid(size), Turtle::START);
    for &instruction in program {
        let mut cells = 0;
        match instruction {
            PenUp => turtle.pen_down = false,
            PenDown => turtle.pen_down = true,
            Left => turtle.heading = turtle.heading.left(),
            Right => turtle.heading = turtle.heading.right(),
            Forward(count) => cells = count,
        }
        loop {
            if turtle.pen_down {
                grid.set(turtle.cell, true).unwrap();
            }
            match size.neighbour(turtle.cell, turtle.heading, Topology::Bounded) {
                Some(next) if cells > 0 => (turtle.cell, cells) = (next, cells - 1),
                _ => break,
            }
        }
    }
    (grid, turtle)
}

fn plain_statistics(grid: GridRef<'_>) -> Statistics {
    let (rows, cols) = (0..grid.size().rows(), 0..grid.size().cols());
    let marked = |row, col| grid.get(Cell::new(Row(row), Col(col)));
    let empty_rows = rows
        .clone()
        .filter(|&row| !cols.clone().any(|col| marked(row, col)));
    let empty_cols = cols
        .clone()
        .filter(|&col| !rows.clone().any(|row| marked(row, col)));
    Statistics {
        marked: grid.size().cells().filter(|&cell| grid.get(cell)).count() as u32,
        empty_rows: empty_rows.count() as u32,
        empty_cols: empty_cols.count() as u32,
    }
}

fn random_program(rng: &mut impl Rng) -> Vec<Instruction> {
    let instruction = |_| match rng.next_u32() % 12 {
        0 => PenUp,
        1 => PenDown,
        2 | 3 => Left,
        4..=6 => Right,
        7 => Forward(u32::MAX - rng.next_u32() % 3),
        8 => Forward(rng.next_u32() % 3),
        _ => Forward(rng.next_u32() % 150),
    };
    (0..100).map(instruction).collect()
}

/// Wide grids, the same standing up, and some with several words both ways.
fn shapes() -> impl Iterator<Item = Size> {
    let large = [
        Size::of::<64, 64>(),
        Size::of::<129, 200>(),
        Size::of::<70, 600>(),
    ];
    let lying = sizes().chain(large);
    lying.flat_map(|size| [size, size.transposed()])
}

#[test]
fn every_way_of_drawing_agrees_with_the_plain_walk() {
    let mut rng = seeded(1);
    for size in shapes() {
        let program = random_program(&mut rng);
        let expected = plain_walk(size, &program);

        let mut grid = blank_grid(size);
        let turtle = draw(grid.view_mut(), program.iter().copied());
        assert_eq!((grid, turtle), expected);

        let (mut grid, mut scratch) = (blank_grid(size), vec![!0; draw_roomy_words(size)]);
        let turtle = draw_roomy(grid.view_mut(), program.iter().copied(), &mut scratch);
        assert_eq!((grid, turtle.unwrap()), expected);

        let (mut grid, mut turtle) = (blank_grid(size), Turtle::START);
        for &instruction in &program {
            turtle.obey(instruction, grid.view_mut());
        }
        assert_eq!((grid, turtle), expected);
    }
}

#[test]
fn both_solvers_agree_with_the_plain_walk() {
    let mut rng = seeded(2);
    for size in shapes() {
        let program = random_program(&mut rng);
        let pattern_size = Size::new(1 + rng.next_u32() % 3, 1 + rng.next_u32() % 3).unwrap();
        let pattern = random_grid(pattern_size, 0.3, &mut rng);
        let (grid, _) = plain_walk(size, &program);

        let mut bytes = vec![0; 1000 + size.area() * 3];
        let mut shelf = Shelf::new(&mut bytes);
        let request = Request {
            question: Question::Drawing,
            size,
            program: List::pack(program, &mut shelf).unwrap(),
            pattern: Some(Plane::pack(pattern.view(), &mut shelf).unwrap()),
        };
        let expected = Ok(Answer {
            statistics: plain_statistics(grid.view()),
            matches: Some(Matches {
                count: pattern::count(grid.view(), pattern.view()) as u32,
                first: pattern::first(grid.view(), pattern.view()),
            }),
            drawing: Some(Plane::pack(grid.view(), &mut shelf).unwrap()),
        });
        let mut lean = vec![!0; solve_words(size, Some(pattern_size))];
        assert_eq!(solve(request, &mut lean, &mut shelf), expected);
        assert_eq!(solve(request, &mut lean[1..], &mut shelf), Err(NoRoom));
        let mut roomy = vec![!0; solve_roomy_words(size, Some(pattern_size))];
        assert_eq!(solve_roomy(request, &mut roomy, &mut shelf), expected);
    }
}

#[test]
fn no_shape_of_grid_takes_more_than_four_bits_a_cell() {
    for cols in (0..=30).flat_map(|power| [1 << power, (1 << power) / 2 + 1]) {
        let size = Size::new(Size::MAX_CELLS / cols, cols).unwrap();
        let bytes = solve_roomy_words(size, None) * size_of::<Word>();
        assert!(bytes <= size.area() / 2, "{size} takes {bytes} bytes");
    }
}

#[test]
fn a_turtle_from_a_larger_grid_starts_at_the_nearest_cell() {
    let (_, mut turtle) = plain_walk(Size::of::<9, 9>(), &[Forward(8), Right, Forward(8)]);
    let mut grid = blank_grid(Size::of::<2, 3>());
    turtle.obey(PenDown, grid.view_mut());
    assert_eq!(grid, grid!('*'; "...", "..*"));
}

#[test]
fn messages_keep_their_bytes() {
    let mut bytes = [0; 64];
    let mut shelf = Shelf::new(&mut bytes);
    let request = Request {
        question: Question::Drawing,
        size: Size::of::<2, 3>(),
        program: List::pack([PenDown, Forward(300), Right, Left, PenUp], &mut shelf).unwrap(),
        pattern: Some(Plane::pack(grid!('*'; "**"), &mut shelf).unwrap()),
    };
    let sent = [1, 0, 2, 3, 5, 7, 1, 4, 0xac, 2, 3, 2, 0, 1, 1, 2, 1, 0b11];
    let version = TurtleGraphics::VERSION;
    assert_eq!(wire::encode(version, &request, &mut shelf).unwrap(), sent);
    assert_eq!(wire::decode(version, &sent), Ok(request));

    let answer = solve(request, &mut [0; 3], &mut shelf).unwrap();
    let replied = [1, 3, 1, 0, 1, 2, 1, 0, 0, 1, 2, 3, 2, 0b111, 0];
    assert_eq!(wire::encode(version, &answer, &mut shelf).unwrap(), replied);
    assert_eq!(wire::decode(version, &replied), Ok(answer));
}

#[test]
fn messages_that_contradict_themselves_are_refused() {
    let refusal = |why| Some(WireError::Contradiction(Contradiction(why)));
    assert_eq!(
        wire::decode::<Request>(1, &[1, 2, 2, 3, 0, 0, 0]).err(),
        refusal("there is no pattern to look for")
    );
    assert_eq!(
        wire::decode::<Answer>(1, &[1, 3, 1, 0, 1, 2, 0, 0]).err(),
        refusal("the number of matches and the first one disagree")
    );
}
