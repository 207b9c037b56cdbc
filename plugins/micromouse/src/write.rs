//! Writes a maze in any of the formats that can be read.

use grelha_core::{Cell, Col, Heading, Row, Size};
use grelha_plugin::{Error, Output, Result};

use crate::Walls;

/// A format to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A drawing.
    Text,
    /// Lines of `X Y N E S W`.
    Numeric,
    /// A byte a cell.
    Binary,
}

impl Style {
    /// Checks that the format can hold a maze of so many rows and columns.
    ///
    /// # Errors
    /// If it cannot.
    pub fn check(self, rows: u64, cols: u64) -> Result<()> {
        if self == Self::Binary && !matches!((rows, cols), (16, 16) | (32, 32)) {
            return Err(Error::bad_input("a binary maze is 16 by 16 or 32 by 32"));
        }
        Ok(())
    }
}

/// Writes `maze` with no start or goal of its own.
///
/// # Errors
/// If `out` fails.
pub fn unmarked(maze: &Walls, style: Style, out: &mut Output<'_>) -> Result<()> {
    match style {
        Style::Text => drawing(maze, |_| b' ', out),
        Style::Numeric => {
            listed(maze).try_for_each(|(x, y, [n, e, s, w])| out.row([x, y, n, e, s, w]))
        }
        Style::Binary => listed(maze)
            .try_for_each(|(_, _, [n, e, s, w])| out.byte((n + 2 * e + 4 * s + 8 * w) as u8)),
    }
}

/// Draws `maze`, with the `mark` of each cell in it.
///
/// # Errors
/// If `out` fails.
pub fn drawing(maze: &Walls, mark: impl Fn(Cell) -> u8, out: &mut Output<'_>) -> Result<()> {
    let above = |cell| {
        if maze.is_open(cell, Heading::North) {
            *b"o   "
        } else {
            *b"o---"
        }
    };
    let beside = |cell| {
        let wall = if maze.is_open(cell, Heading::West) {
            b' '
        } else {
            b'|'
        };
        [wall, b' ', mark(cell), b' ']
    };
    lattice(maze.size(), (above, "o\n"), (beside, "|\n"), out)
}

/// Writes a line above each row and below the last, and a line for each row. Each kind of line is
/// given as what a cell adds to it, and how it ends.
///
/// # Errors
/// If `out` fails.
pub fn lattice<const N: usize>(
    size: Size,
    (above, above_end): (impl Fn(Cell) -> [u8; N], &str),
    (beside, beside_end): (impl Fn(Cell) -> [u8; N], &str),
    out: &mut Output<'_>,
) -> Result<()> {
    for row in 0..=size.rows() {
        let cells = || (0..size.cols()).map(|col| Cell::new(Row(row), Col(col)));
        cells().try_for_each(|cell| out.bytes(&above(cell)))?;
        out.text(above_end)?;
        if row < size.rows() {
            cells().try_for_each(|cell| out.bytes(&beside(cell)))?;
            out.text(beside_end)?;
        }
    }
    Ok(())
}

/// Each cell's `x`, `y` and walls clockwise from north, column after column from the bottom left.
fn listed(maze: &Walls) -> impl Iterator<Item = (u32, u32, [u32; 4])> {
    let rows = maze.size().rows();
    let entry = move |x, y| {
        let cell = Cell::new(Row(rows - 1 - y), Col(x));
        (
            x,
            y,
            Heading::ALL.map(|side| u32::from(!maze.is_open(cell, side))),
        )
    };
    (0..maze.size().cols()).flat_map(move |x| (0..rows).map(move |y| entry(x, y)))
}
