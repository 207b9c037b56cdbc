//! A table of whole numbers, as a spreadsheet or a program saves it.

use grelha_movingai::MAX_CELLS;
use grelha_plugin::text::{self, Row, Text, quoted};
use grelha_plugin::{Job, Result};

use super::numbers::Numbers;
use super::{sheet, text_grid};
use crate::map::{self, Map};

/// Whether `text` is meant as a table, and not as a text grid.
pub(super) fn is_table(text: &Text<'_>) -> bool {
    // To a table `1 1#` has a comment, and to a grid `1.5 2.5` has seven cells.
    let is_number = |word: &str| {
        let (whole, decimals) = word.split_once('.').unwrap_or((word, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        is_digits(whole) && is_digits(decimals)
    };
    if text_grid::has_only_cells(text) && !text.as_str().split_ascii_whitespace().all(is_number) {
        return false;
    }
    number_rows(text).any(|row| row.remaining() > 1 || row.line().starts_with('"'))
}

/// Whether the first rows are numbers, and of one length.
pub(super) fn starts_evenly(text: &Text<'_>) -> bool {
    let width = |row: text::Numbers<'_>| row.into_iter().try_fold(0, |n, it| it.map(|_| n + 1));
    let widths: Vec<_> = number_rows(text).take(8).map(width).collect();
    matches!(&widths[..], [first @ Ok(2..), rest @ ..] if !rest.is_empty() && rest.iter().all(|it| it == first))
}

fn number_rows<'t>(text: &'t Text<'_>) -> impl Iterator<Item = text::Numbers<'t>> {
    text.rows().filter_map(|row| match row {
        Row::Numbers(numbers) => Some(numbers),
        Row::Label(_) => None,
    })
}

pub(super) fn read(text: &Text<'_>, blocked: Option<i64>, job: &Job) -> Result<Map> {
    let mut numbers = Numbers::new(blocked);
    let (mut costs, mut cols, mut title, mut indent) = (Vec::new(), 0, None, None);
    sheet::refuse_hash_cells(text)?;
    for row in text.rows() {
        let row = match row {
            Row::Numbers(row) => row,
            Row::Label(words) if cols == 0 => {
                title = Some(words);
                continue;
            }
            Row::Label(words) => return Err(text.expected(words, "a row of whole numbers")),
        };
        sheet::check_row(text, row.line(), &mut indent)?;
        if cols == 0 {
            cols = row.remaining();
        }
        if costs.len() + cols > MAX_CELLS {
            return Err(text.error(row.line(), "a map has at most 2^26 cells"));
        }
        costs.try_reserve(cols)?;
        read_row(text, row, cols, &mut numbers, &mut costs)?;
    }
    numbers.finish()?;
    let size = map::size_of(costs.len() / cols.max(1), cols);
    let size = size.map_err(|why| text.error(text.end(), why))?;
    if let Some(title) = title.filter(|title| is_like_a_row(title, cols)) {
        let (line, title) = (text.line_number(title), quoted(title));
        job.warn(format_args!(
            "line {line}, {title}, is taken for a title, and not for a row of the map"
        ));
    }
    if size.rows() > 1 && has_numbered_columns(text) {
        job.warn("the first row counts 0, 1, 2 and so on as a header does, but is read as cells");
    }
    if title.is_some_and(|title| sheet::cells(title).count() + 1 == cols) && has_numbered_rows(text)
    {
        job.warn("the first column counts the rows as an index does, but is read as cells");
    }
    Map::of_costs(size, costs)
}

fn read_row(
    text: &Text<'_>,
    mut row: text::Numbers<'_>,
    cols: usize,
    numbers: &mut Numbers,
    costs: &mut Vec<u8>,
) -> Result<()> {
    let ragged = |piece, found| {
        let message = format_args!("this row has {found} cells, but the first has {cols}");
        text.error(piece, message)
    };
    let line = row.line();
    for col in 0..cols {
        let number = row.next();
        let number = number.ok_or_else(|| ragged(&line[line.len()..], col))??;
        costs.push(numbers.cost(number.value).ok_or_else(|| {
            let value = number.value;
            let why = format_args!("a cost is at most 255: for a wall, give --blocked {value}");
            text.error(number.word, why)
        })?);
    }
    let extra = row.remaining();
    match row.next() {
        Some(number) => Err(ragged(number?.word, cols + extra)),
        None => Ok(()),
    }
}

/// Whether `title` is as wide as the table, and not just names for its columns: a row that starts
/// with `inf`, say, or a row of `X`s.
fn is_like_a_row(title: &str, cols: usize) -> bool {
    let numbers = |words: &[&str]| words.iter().filter(|word| sheet::is_number(word)).count();
    let (cells, words) = (
        Vec::from_iter(sheet::cells(title)),
        Vec::from_iter(title.split_ascii_whitespace()),
    );
    if cells.len() == cols {
        numbers(&cells) > 0 || cols > 1 && cells.iter().all(|cell| *cell == cells[0])
    } else {
        words.len() == cols && 2 * numbers(&words) > cols
    }
}

/// Whether the first column counts from 0 or from 1, as a data frame's index does.
fn has_numbered_rows(text: &Text<'_>) -> bool {
    let firsts = || number_rows(text).map(|mut row| Some(row.next()?.ok()?.value));
    let counts_from = |start| firsts().zip(start..).all(|(first, row)| first == Some(row));
    firsts().nth(1).is_some() && (counts_from(0) || counts_from(1))
}

/// Whether the first row is the one that a data frame writes above unnamed columns.
fn has_numbered_columns(text: &Text<'_>) -> bool {
    number_rows(text).next().is_some_and(|row| {
        let counts = |(number, col): (Result<text::Number<'_>>, i64)| {
            number.is_ok_and(|number| number.value == col)
        };
        row.remaining() > 2 && row.zip(0..).all(counts)
    })
}
