//! The options that replace a maze's own start and goals.

use grelha_core::{Cell, Size};
use grelha_plugin::options::Place;
use grelha_plugin::{Error, Options, Result};

/// `--from ROW,COL`.
pub const FROM: Place = Place::new("from", "The start, counted from 0,0 at the top left");
/// `--to ROW,COL`.
pub const TO: Place = Place::new("to", "The goal, instead of the maze's own");

/// The start and the goal that the user gave, if any.
///
/// # Errors
/// If one is outside a maze of `size`.
pub fn chosen_ends(options: &Options<'_>, size: Size) -> Result<[Option<Cell>; 2]> {
    Ok([
        inside(FROM.get(options), "--from", size)?,
        inside(TO.get(options), "--to", size)?,
    ])
}

fn inside(end: Option<Cell>, option: &str, size: Size) -> Result<Option<Cell>> {
    match end {
        Some(cell) if !size.contains(cell) => Err(Error::bad_input(format_args!(
            "{option} {},{} is outside the maze, whose last cell is {},{}",
            cell.row.0,
            cell.col.0,
            size.rows() - 1,
            size.cols() - 1
        ))),
        end => Ok(end),
    }
}
