//! A scenario: a version line, then rows of `bucket map width height x1 y1 x2 y2 length`.

use grelha_core::{Cell, Col, Row, Size};
use grelha_plugin::Result;
use grelha_plugin::text::Text;

use super::header;

/// The start and the goal of each row of a scenario for a map of `size`.
///
/// The map's path and the published length are not used: the path is often stale, and the length
/// allows diagonal moves.
///
/// # Errors
/// If `text` is not a scenario of version 1 for a map of that size, or memory cannot be had.
pub fn read_scenario(text: &Text<'_>, size: Size) -> Result<Vec<[Cell; 2]>> {
    let first = text.lines().next().unwrap_or(text.end());
    let no_header = || text.expected(first, "a scenario, which starts with `version 1`");
    let (version, lines) = header(text, "version").ok_or_else(no_header)?;
    // Only titles may be passed over on the way to the header, never rows.
    let mut above = text
        .lines()
        .take_while(|line| text.offset(line) < text.offset(version));
    if let Some(row) = above.find(|line| read_row(text, line, size).is_ok()) {
        return Err(text.expected(row, "`version 1` above the first row"));
    }
    if !matches!(version, "1" | "1.0") {
        return Err(text.expected(version, "scenario version 1"));
    }
    let mut pairs = Vec::new();
    for line in lines.filter(|line| !line.starts_with('#')) {
        pairs.try_reserve(1)?;
        pairs.push(read_row(text, line, size)?);
    }
    Ok(pairs)
}

fn read_row(text: &Text<'_>, line: &str, size: Size) -> Result<[Cell; 2]> {
    // A map's path may hold spaces, so the numbers are counted from the end.
    let mut fields = line.split_ascii_whitespace();
    let mut last = [line; 7];
    last.iter_mut()
        .rev()
        .zip(fields.by_ref().rev())
        .for_each(|(slot, field)| *slot = field);
    let [width, height, x1, y1, x2, y2, length] = last;
    let (Some(bucket), Some(_path)) = (fields.next(), fields.next()) else {
        return Err(text.expected(line, "`bucket map width height x1 y1 x2 y2 length`"));
    };

    text.whole(bucket, 0..=u64::MAX, "the bucket")?;
    let cols = text.whole(width, 1..=u64::MAX, "the map's width")?;
    let rows = text.whole(height, 1..=u64::MAX, "the map's height")?;
    if (rows, cols) != (size.rows().into(), size.cols().into()) {
        let message = format_args!(
            "this row is for a map {cols} wide and {rows} high, but the map is {} wide and {} high",
            size.cols(),
            size.rows()
        );
        return Err(text.error(
            if cols == u64::from(size.cols()) {
                height
            } else {
                width
            },
            message,
        ));
    }
    let cell = |x, y| -> Result<Cell> {
        let col = text.whole(x, 0..=cols - 1, "x, a column")?;
        let row = text.whole(y, 0..=rows - 1, "y, a row")?;
        Ok(Cell::new(Row(row as u32), Col(col as u32)))
    };
    let ends = [cell(x1, y1)?, cell(x2, y2)?];
    // A spreadsheet may have made its decimal point a comma.
    if length.replacen(',', ".", 1).parse::<f64>().is_err() {
        return Err(text.expected(length, "the published length"));
    }
    Ok(ends)
}
