//! What a spreadsheet may have in its cells that a reader of numbers would pass over.

use grelha_plugin::Result;
use grelha_plugin::text::Text;

const MARKS: [char; 3] = [',', ';', '\t'];

/// The cells of `line` that hold something, without their quotes.
pub(super) fn cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    let cells = line.split(MARKS).map(|cell| cell.trim_matches([' ', '"']));
    cells.filter(|cell| !cell.is_empty())
}

pub(super) fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

/// Refuses a cell such as `#` or `#N/A` among numbers, which would be taken for a comment.
pub(super) fn refuse_hash_cells(text: &Text<'_>) -> Result<()> {
    let is_hash = |cell: &str| {
        let rest = cell.strip_prefix('#');
        rest.is_some_and(|rest| rest.trim_start_matches('#').is_empty() || is_error_name(rest))
    };
    let lines = text.lines().filter(|line| line.contains('#'));
    let mut rows = lines.map(cells).filter(|cells| {
        let is_all_cells = cells.clone().all(|cell| is_hash(cell) || is_number(cell));
        is_all_cells && cells.clone().nth(1).is_some()
    });
    match rows.find_map(|mut cells| cells.find(|cell| is_hash(cell))) {
        Some(cell) => Err(text.expected(cell, "a whole number, such as 0 for a wall")),
        None => Ok(()),
    }
}

/// As in `#N/A`, `#REF!` and `#DIV/0!`, in any language.
fn is_error_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
        && !name.contains(|it: char| it.is_lowercase() || it == ' ')
}

/// Refuses a row of numbers whose cells would be shifted or split.
///
/// `indent` is the tabs before the first row, which this sets if it is that row.
pub(super) fn check_row(text: &Text<'_>, row: &str, indent: &mut Option<usize>) -> Result<()> {
    const EMPTY: &str = "expected a number, found an empty cell";
    let before = &text.as_str()[..text.offset(row).unwrap_or(0)];
    let tabs = before.len() - before.trim_end_matches('\t').len();
    if *indent.get_or_insert(tabs) != tabs {
        let why = "this row and the first start in different columns: is a cell empty?";
        return Err(text.error(row, why));
    }
    if let Some(at) = row.find("\t\t") {
        return Err(text.error(&row[at + 1..at + 2], EMPTY));
    }
    if row.contains([' ', '\t'])
        && let Some(comma) = row.matches(',').next()
        && row
            .split([',', ';'])
            .any(|cell| cell.split_ascii_whitespace().nth(1).is_some())
    {
        let why = "this line has both commas and other gaps: is a comma a decimal point?";
        return Err(text.error(comma, why));
    }
    Ok(())
}
