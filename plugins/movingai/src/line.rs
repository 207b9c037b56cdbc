//! Headers and rows, as they are published and as a spreadsheet saves them.

use grelha_core::Size;
use grelha_plugin::Result;
use grelha_plugin::text::{Lines, Text};

use crate::MAX_CELLS;

/// The most lines of titles and comments that may stand above a header.
const MOST_TITLES: usize = 64;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// `cells` without the empty cells and the quotes at either end.
pub(crate) fn bare(cells: &str) -> &str {
    cells.trim_matches(|letter| letter == '"' || SEPARATORS.contains(&letter))
}

/// The first word of a line, and the rest.
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    let line = bare(line);
    let (word, rest) = line.split_at(line.find(SEPARATORS).unwrap_or(line.len()));
    (bare(word), bare(rest))
}

/// `line` without its `#` comment.
fn uncommented(line: &str) -> &str {
    bare(&line[..line.find('#').unwrap_or(line.len())])
}

/// Whether `line` is more than a comment or empty cells.
pub(crate) fn is_written(line: &&str) -> bool {
    bare(line).starts_with(|first| first != '#')
}

/// The value of the header line that starts with `key`, and the lines below it.
pub(crate) fn header<'t>(text: &'t Text<'_>, key: &str) -> Option<(&'t str, Lines<'t>)> {
    let mut lines = text.lines();
    let value = lines.by_ref().take(MOST_TITLES + 1).find_map(|line| {
        let (word, value) = split_word(uncommented(line));
        word.eq_ignore_ascii_case(key).then_some(value)
    })?;
    Some((value, lines))
}

/// [`header`], or an error that says that `what` was expected at the top.
pub(crate) fn required_header<'t>(
    text: &'t Text<'_>,
    key: &str,
    what: &str,
) -> Result<(&'t str, Lines<'t>)> {
    let first = text.lines().next().unwrap_or(text.end());
    header(text, key).ok_or_else(|| text.expected(first, what))
}

/// The next line of a header, or the end of the file.
fn next_line<'t>(text: &'t Text<'_>, lines: &mut Lines<'t>) -> &'t str {
    lines.find(is_written).map_or(text.end(), uncommented)
}

/// The value on the next line, which must start with `key`.
pub(crate) fn keyed<'t>(text: &'t Text<'_>, lines: &mut Lines<'t>, key: &str) -> Result<&'t str> {
    let line = next_line(text, lines);
    match split_word(line) {
        (word, value) if word.eq_ignore_ascii_case(key) => Ok(value),
        _ => Err(text.expected(line, format_args!("`{key}`"))),
    }
}

/// Passes the next line, which must be `word` alone.
pub(crate) fn keyword<'t>(text: &'t Text<'_>, lines: &mut Lines<'t>, word: &str) -> Result<()> {
    match keyed(text, lines, word)? {
        "" => Ok(()),
        extra => Err(text.expected(extra, format_args!("the line to end after `{word}`"))),
    }
}

/// The size that the lines `height` and `width` give, in either order.
pub(crate) fn size<'t>(text: &'t Text<'_>, lines: &mut Lines<'t>) -> Result<Size> {
    let (mut height, mut width) = (None, None);
    let side = |value, what| Ok(Some(text.whole(value, 1..=MAX_CELLS as u64, what)? as u32));
    loop {
        let line = next_line(text, lines);
        let (key, value) = split_word(line);
        match (height, width) {
            (None, _) if key.eq_ignore_ascii_case("height") => {
                side(value, "the height").map(|side| height = side)
            }
            (_, None) if key.eq_ignore_ascii_case("width") => {
                side(value, "the width").map(|side| width = side)
            }
            (None, _) => Err(text.expected(line, "`height` and a number")),
            _ => Err(text.expected(line, "`width` and a number")),
        }?;
        if let Some((rows, cols)) = height.zip(width) {
            let size = Size::new(rows, cols).ok();
            let message = format_args!("a map has at most 2^26 cells, not {rows} by {cols}");
            return size
                .filter(|size| size.area() <= MAX_CELLS)
                .ok_or_else(|| text.error(value, message));
        }
    }
}

/// The last `N` fields of a row, and what stands before them. They are counted from the end,
/// because a map's path may hold spaces.
///
/// The row's first separator is its only one, so that a comma may be a decimal point.
pub(crate) fn last_fields<const N: usize>(row: &str) -> Option<(&str, [&str; N])> {
    // A spreadsheet that took the row for one cell has quoted it whole.
    let whole = row.trim_end_matches(SEPARATORS).strip_suffix('"');
    let whole = whole.and_then(|row| row.strip_prefix('"'));
    let mut rest = whole.filter(|row| !row.contains('"')).unwrap_or(row);
    let marks = match rest.matches(SEPARATORS).next()? {
        "," => [b','; 2],
        ";" => [b';'; 2],
        _ => [b' ', b'\t'],
    };
    while let Some(before) = rest.trim_end_matches(SEPARATORS).strip_suffix("\"\"") {
        rest = before;
    }
    rest = rest.trim_end_matches(SEPARATORS);
    let mut fields = [""; N];
    for field in fields.iter_mut().rev() {
        let is_quoted = rest.strip_suffix('"');
        let reach = is_quoted.map_or(Some(rest.len()), |inside| inside.rfind('"'))?;
        let mark = rest[..reach]
            .bytes()
            .rposition(|byte| marks.contains(&byte))?;
        *field = rest[mark + 1..].trim_ascii_start().trim_matches('"');
        rest = rest[..mark].trim_ascii_end();
    }
    Some((rest, fields))
}
