//! The turtle and digits examples.

use core::str::SplitAsciiWhitespace;

use firmware::{Fault, print, say};
use grelha_core::digits::{Digit, Lights, Line, Point};
use grelha_core::turtle::{self, Instruction, Statistics};
use grelha_core::{Cell, Col, Grid, Row, Size, pattern};

use crate::{Example, MISREAD, print_joined};

const LARGEST: Size = Size::of::<32, 64>();

pub fn turtles() -> Result<(), Fault> {
    [
        example!("tests/cases/turtle/example-draw.in"),
        example!("tests/cases/turtle/example-stats.in"),
        example!("tests/cases/turtle/example-pattern.in"),
        example!("tests/cases/turtle/dots-must-match.in"),
        example!("tests/cases/turtle/match-in-the-last-corner.in"),
    ]
    .into_iter()
    .try_for_each(turtle)
}

pub fn digits() -> Result<(), Fault> {
    [
        example!("tests/cases/digits/example-three.in"),
        example!("tests/cases/digits/example-rotated.in"),
        example!("tests/cases/digits/example-large-eight.in"),
        example!("tests/cases/digits/example-all-ten.in"),
    ]
    .into_iter()
    .try_for_each(read_digits)
}

#[inline(never)]
fn turtle(example: Example) -> Result<(), Fault> {
    say!("$ grelha run turtle {}", example.path);
    let mut words = example.text.split_ascii_whitespace();
    let flag = number(&mut words)?;
    let size = Size::new(number(&mut words)?, number(&mut words)?)?;
    let mut paper = Grid::new(size, [0; LARGEST.words()])?;
    turtle::draw(
        paper.view_mut(),
        core::iter::from_fn(|| instruction(&mut words)),
    );
    match flag {
        0 => (0..size.rows()).for_each(|row| {
            let marks = (0..size.cols()).map(|col| paper.get(Cell::new(Row(row), Col(col))));
            print_joined(marks.map(|marked| if marked { '*' } else { '.' }), " ");
            say!("");
        }),
        1 => {
            let statistics = Statistics::of(paper.view());
            let (rows, cols) = (statistics.empty_rows, statistics.empty_cols);
            say!("{} {rows} {cols}", statistics.percentage(size));
        }
        _ => {
            let size = Size::new(number(&mut words)?, number(&mut words)?)?;
            let mut wanted = Grid::new(size, [0; LARGEST.words()])?;
            for (cell, word) in size.cells().zip(words) {
                wanted.set(cell, word == "*")?;
            }
            let found = pattern::first(paper.view(), wanted.view());
            say!("{}", if found.is_some() { "Sim" } else { "Nao" });
        }
    }
    Ok(())
}

fn instruction(words: &mut SplitAsciiWhitespace<'_>) -> Option<Instruction> {
    Some(match words.next()? {
        "U" => Instruction::PenUp,
        "D" => Instruction::PenDown,
        "L" => Instruction::Left,
        "R" => Instruction::Right,
        "F" => Instruction::Forward(number(words).ok()?),
        _ => return None,
    })
}

fn number(words: &mut SplitAsciiWhitespace<'_>) -> Result<u32, Fault> {
    Ok(words.next().ok_or(MISREAD)?.parse()?)
}

#[inline(never)]
fn read_digits(example: Example) -> Result<(), Fault> {
    say!("$ grelha run digits {}", example.path);
    let mut scratch = [0; Lights::words(16)];
    let mut lights = Lights::new(&mut scratch, 0);
    let mut numbers = example.numbers();
    let mut point = || Some(Point::new(numbers.next()?, numbers.next()?));
    while let Some(start) = point() {
        lights.light(Line::between(start, point().ok_or(MISREAD)?)?)?;
    }
    print(format_args!("["));
    print_joined(lights.read().digits().map(Digit::value), ",");
    say!("]");
    Ok(())
}
