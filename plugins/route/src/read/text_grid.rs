//! A drawing with a character for each cell.

use grelha_core::{Cell, Col, Row};
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Job, Result, filled};

use super::numbers::Numbers;
use crate::map::{self, Map};

const CELLS: &str = "a cell of a text grid: `#`, `.`, a space, a digit, `S`, `E` or `G`";

fn is_cell(byte: u8) -> bool {
    matches!(byte, b'#' | b'.' | b' ' | b'0'..=b'9' | b'S' | b'E' | b'G')
}

pub(super) fn has_only_cells(text: &Text<'_>) -> bool {
    let mut bytes = text.as_str().bytes();
    bytes.all(|byte| is_cell(byte) || byte == b'\n')
}

/// Whether `text` is a grid that could hardly be anything else, such as a list of numbers.
pub(super) fn is_drawing(text: &Text<'_>) -> bool {
    let is_marked = text.as_str().contains(['#', '.', 'S']);
    let has_ends = text.as_str().contains('S') && text.as_str().contains(['E', 'G']);
    is_marked && (has_ends || text.lines().nth(1).is_some()) && has_only_cells(text)
}

pub(super) fn read(text: &Text<'_>, blocked: Option<i64>, job: &Job) -> Result<Map> {
    let drawing = text.as_str().trim_matches('\n');
    if drawing.trim_ascii().is_empty() {
        return Err(text.expected(text.end(), "a map"));
    }
    if !has_only_cells(text) {
        return Err(refusal(text, drawing));
    }
    let cols = drawing.lines().map(str::len).max().unwrap_or(0);
    let size = map::size_of(drawing.lines().count(), cols).map_err(Error::bad_input)?;
    let mut costs = filled(size.area(), 1)?;
    let mut numbers = Numbers::new(blocked);
    let (mut start, mut goals) = (None, Vec::new());
    for ((row, line), costs) in (0..).zip(drawing.lines()).zip(costs.chunks_mut(cols)) {
        for ((col, letter), cost) in line.bytes().enumerate().zip(costs) {
            let cell = Cell::new(Row(row), Col(col as u32));
            match letter {
                b'#' => *cost = 0,
                b'0'..=b'9' => *cost = numbers.cost((letter - b'0').into()).unwrap_or(0),
                b'S' if start.replace(cell).is_some() => {
                    let why = "a map has one start, and this is a second `S`";
                    return Err(text.error(&line[col..=col], why));
                }
                b'E' | b'G' => {
                    goals.try_reserve(1)?;
                    goals.push(cell);
                }
                _ => {}
            }
        }
    }
    let is_only_digits = drawing
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'\n'));
    if is_only_digits {
        numbers.finish()?;
    } else if numbers.are_ambiguous() && !drawing.contains('#') {
        job.warn("the 0s are read as walls: if the 1s are, give --blocked 1");
    }
    warn_of_unseen_cells(drawing, cols, is_only_digits, job);
    Ok(Map {
        start,
        goals,
        ..Map::of_costs(size, costs)?
    })
}

/// Blames the first character that is no cell.
fn refusal(text: &Text<'_>, drawing: &str) -> Error {
    let is_foreign = |letter| letter != '\n' && !u8::try_from(letter).is_ok_and(is_cell);
    let foreign = drawing.matches(is_foreign).next().unwrap_or(drawing);
    if !drawing.starts_with(is_foreign) {
        return text.expected(foreign, CELLS);
    }
    let what = "a map: a Moving AI map or scenario, a grid of `#` and `.`, a table of numbers, \
                a PNG, PGM or PBM picture, or a ROS map's YAML file";
    text.expected(drawing.lines().next().unwrap_or(drawing), what)
}

/// Spaces are open ground, so those that nobody sees can open a way round the walls.
fn warn_of_unseen_cells(drawing: &str, cols: usize, is_only_digits: bool, job: &Job) {
    let seen = drawing.lines().map(|line| line.trim_ascii_end().len());
    let is_blank = |line: Option<&str>| line.is_some_and(|line| line.trim_ascii().is_empty());
    let has_blank_edge = is_blank(drawing.lines().next()) || is_blank(drawing.lines().next_back());
    let mut every_second = seen.clone().skip(1).step_by(2);
    let mut rows = drawing
        .lines()
        .filter(|line| !line.starts_with('#'))
        .peekable();
    let is_numbers = |line: &str| {
        let mut words = line.split_ascii_whitespace();
        words.clone().nth(1).is_some() && words.all(|word| word.parse::<u32>().is_ok())
    };
    if rows.peek().is_some() && rows.all(is_numbers) {
        job.warn(
            "this is read as a text grid, a character a cell, and not as a table with comments",
        );
    } else if is_only_digits && seen.clone().any(|len| len < cols) {
        job.warn("each digit is read as a cell, and the shorter lines are filled with open cells");
    } else if every_second.clone().count() > 1 && every_second.all(|len| len == 0) {
        job.warn("every second line is blank, and is read as a row of open cells");
    } else if drawing.contains('#') && (has_blank_edge || seen.max() < Some(cols)) {
        job.warn("spaces beyond the edge of the drawing are read as open cells");
    }
}
