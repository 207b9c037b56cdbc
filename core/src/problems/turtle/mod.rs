//! A Logo turtle that draws on a bounded grid.
//!
//! ```
//! use grelha_core::turtle::{self, Instruction::*, Statistics};
//! use grelha_core::{Grid, Size, grid};
//!
//! const SIZE: Size = Size::of::<3, 4>();
//! let mut paper = Grid::new(SIZE, [0; SIZE.words()])?;
//! turtle::draw(paper.view_mut(), [PenDown, Forward(2), Right, Forward(99)]);
//! assert_eq!(paper, grid!('*'; "***.", "..*.", "..*."));
//! assert_eq!(Statistics::of(paper.view()).empty_cols, 1);
//! # Ok::<(), grelha_core::NoRoom>(())
//! ```

mod messages;
mod solve;
mod statistics;
mod stroke;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use messages::{Answer, Matches, Question, Request, TurtleGraphics};
pub use solve::{solve, solve_roomy, solve_roomy_words, solve_words};
pub use statistics::Statistics;

use crate::grid::transpose;
use crate::machine::word::WORD_BITS;
use crate::{Cell, Grid, GridMut, Heading, NoRoom, Size, Word};
use stroke::Stroke;

/// One order to the turtle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Instruction {
    /// Lift the pen.
    PenUp,
    /// Lower the pen, which marks the cell under the turtle.
    PenDown,
    /// Turn a quarter anticlockwise.
    Left,
    /// Turn a quarter clockwise.
    Right,
    /// Go this many cells, or as far as the border, marking each if the pen is down.
    Forward(u32),
}

/// Where a turtle stands, which way it faces, and whether its pen is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turtle {
    cell: Cell,
    heading: Heading,
    pen_down: bool,
}

impl Turtle {
    /// A turtle on the top left cell, facing east, with its pen up.
    pub const START: Self = Self {
        cell: Cell::ORIGIN,
        heading: Heading::East,
        pen_down: false,
    };

    /// The cell that it stands on.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The way that it faces.
    pub const fn heading(self) -> Heading {
        self.heading
    }

    /// Whether it marks the cells that it crosses.
    pub const fn is_pen_down(self) -> bool {
        self.pen_down
    }

    /// Carries out one instruction on `grid`. A turtle that comes from a larger grid starts from
    /// the nearest cell of this one.
    pub fn obey(&mut self, instruction: Instruction, mut grid: GridMut<'_>) {
        self.cell.row.0 = self.cell.row.0.min(grid.size().rows() - 1);
        self.cell.col.0 = self.cell.col.0.min(grid.size().cols() - 1);
        if let Some(stroke) = self.step(instruction, grid.size()) {
            stroke.mark(&mut grid);
        }
    }

    /// Carries out one instruction from a cell inside `size`, and says what it marks.
    #[inline]
    fn step(&mut self, instruction: Instruction, size: Size) -> Option<Stroke> {
        let from = self.cell;
        match instruction {
            Instruction::PenUp => self.pen_down = false,
            Instruction::PenDown => self.pen_down = true,
            Instruction::Left => self.heading = self.heading.left(),
            Instruction::Right => self.heading = self.heading.right(),
            Instruction::Forward(cells) => {
                let (row, col) = (&mut self.cell.row.0, &mut self.cell.col.0);
                match self.heading {
                    Heading::North => *row = row.saturating_sub(cells),
                    Heading::East => *col = col.saturating_add(cells).min(size.cols() - 1),
                    Heading::South => *row = row.saturating_add(cells).min(size.rows() - 1),
                    Heading::West => *col = col.saturating_sub(cells),
                }
            }
        }
        let marks = matches!(instruction, Instruction::PenDown | Instruction::Forward(_));
        (marks && self.pen_down).then(|| Stroke::between(from, self.cell))
    }
}

impl Default for Turtle {
    fn default() -> Self {
        Self::START
    }
}

/// Runs `program` from [`Turtle::START`], adding its marks to `grid`, and gives the turtle back.
///
/// Strokes along a row are marked a word at a time, and those along a column a cell at a time.
pub fn draw(mut grid: GridMut<'_>, program: impl IntoIterator<Item = Instruction>) -> Turtle {
    walk(grid.size(), program, |stroke| stroke.mark(&mut grid))
}

/// The words of scratch that [`draw_roomy`] needs: about as many as the grid has.
pub const fn draw_roomy_words(size: Size) -> usize {
    // A shorter column is cheap to mark as it is, and its transpose would be mostly padding.
    if size.rows() as usize >= WORD_BITS {
        size.transposed().words()
    } else {
        0
    }
}

/// [`draw`], with strokes along a column marked a word at a time too.
///
/// They go on a transposed grid in `scratch`, which is merged into `grid` at the end.
///
/// # Errors
/// If `scratch` is shorter than [`draw_roomy_words`]. Nothing is drawn then.
pub fn draw_roomy(
    mut grid: GridMut<'_>,
    program: impl IntoIterator<Item = Instruction>,
    scratch: &mut [Word],
) -> Result<Turtle, NoRoom> {
    if draw_roomy_words(grid.size()) == 0 {
        return Ok(draw(grid, program));
    }
    let mut columns = Grid::new(grid.size().transposed(), scratch)?;
    let turtle = walk(grid.size(), program, |stroke| {
        if stroke.is_in_one_row() {
            stroke.mark(&mut grid);
        } else {
            stroke.transposed().mark(&mut columns);
        }
    });
    transpose::merge(columns.view(), &mut grid);
    Ok(turtle)
}

#[inline]
fn walk(
    size: Size,
    program: impl IntoIterator<Item = Instruction>,
    mut mark: impl FnMut(Stroke),
) -> Turtle {
    let mut turtle = Turtle::START;
    for instruction in program {
        if let Some(stroke) = turtle.step(instruction, size) {
            mark(stroke);
        }
    }
    turtle
}
