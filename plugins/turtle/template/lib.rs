//! `{{name}}`, a solver of grelha's `turtle` problem.
//!
//! It marks one cell at a time, and leaves the counting and searching to `grelha-core`.

use grelha_core::turtle::{
    Answer, Instruction, Matches, Question, Request, Statistics, TurtleGraphics,
};
use grelha_core::wire::Plane;
use grelha_core::{Cell, Grid, Heading, Topology, Word, pattern};
use grelha_plugin::{Error, Job, Result, export_solver, zeroed};

export_solver!(TurtleGraphics, solve);

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let grid = draw(&request)?;
    let mut answer = Answer {
        statistics: Statistics::of(grid.view()),
        matches: None,
        drawing: None,
    };
    if let Some(plane) = request.pattern {
        let wanted = plane.unpack(zeroed::<Word>(plane.size().words())?)?;
        answer.matches = Some(Matches {
            count: pattern::count(grid.view(), wanted.view()) as u32,
            first: pattern::first(grid.view(), wanted.view()),
        });
    }
    if request.question == Question::Drawing {
        answer.drawing = Some(Plane::pack(grid.view(), job.sink())?);
    }
    Ok(answer)
}

fn draw(request: &Request<'_>) -> Result<Grid<Vec<Word>>> {
    let size = request.size;
    let mut grid = Grid::new(size, zeroed(size.words())?)?;
    let (mut cell, mut heading, mut pen_down) = (Cell::ORIGIN, Heading::East, false);
    for instruction in request.program {
        let mut steps = 0;
        match instruction {
            Instruction::Forward(cells) => steps = cells as usize,
            Instruction::PenUp | Instruction::PenDown => {
                pen_down = instruction == Instruction::PenDown;
            }
            Instruction::Left => heading = heading.left(),
            Instruction::Right => heading = heading.right(),
        }
        let ahead = |&from: &Cell| size.neighbour(from, heading, Topology::Bounded);
        for next in std::iter::successors(Some(cell), ahead).take(steps.saturating_add(1)) {
            cell = next;
            if pen_down {
                grid.set(cell, true).map_err(Error::failed)?;
            }
        }
    }
    Ok(grid)
}

#[cfg(test)]
mod tests {
    use grelha_core::Size;
    use grelha_core::wire::List;

    use super::Instruction::*;
    use super::*;

    #[test]
    fn the_turtle_stops_at_the_border() -> Result<()> {
        let job = Job::detached();
        let request = Request {
            question: Question::Drawing,
            size: Size::of::<2, 3>(),
            program: List::pack([PenDown, Forward(9), Right, Forward(1)], job.sink())?,
            pattern: None,
        };
        // One byte a row here, with the leftmost cell in the lowest bit.
        let drawing = solve(request, &job)?.drawing.map(Plane::bytes);
        assert_eq!(drawing, Some(&[0b111, 0b100][..]));
        Ok(())
    }
}
