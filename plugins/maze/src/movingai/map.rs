//! A map: a header of four lines, then a character for each cell.

use bitvec::prelude::{BitArray, Lsb0};
use grelha_core::{Grid, PixelOrder, Size, Word};
use grelha_plugin::text::{Lines, Text, quoted};
use grelha_plugin::{Result, reserved, zeroed};

use super::{header, split_word, uncommented};
use crate::MAX_CELLS;

/// The passable cells of a map.
///
/// # Errors
/// If `text` is not a whole map of type `octile`, has more than 2^26 cells, or memory cannot be had.
pub fn read_map(text: &Text<'_>) -> Result<Grid<Vec<Word>>> {
    let (size, mut lines) = read_header(text)?;
    if lines.rest().len() < size.area() {
        let message =
            format_args!("the header promises {size} cells, but the file ends before that");
        return Err(text.error(text.end(), message));
    }
    let mut bits = reserved(PixelOrder::RowsLowBitFirst.bytes(size))?;
    for row in 0..size.rows() {
        let missing = || {
            text.expected(
                text.end(),
                format_args!("row {} of {}", row + 1, size.rows()),
            )
        };
        let line = lines.next().ok_or_else(missing)?;
        check_row(text, line, size.cols() as usize)?;
        bits.extend(line.as_bytes().chunks(8).map(pack));
    }
    if let Some(extra) = lines.find(|line| !line.starts_with('#')) {
        let what = format_args!("the map to end after its {} rows", size.rows());
        return Err(text.expected(extra, what));
    }
    let mut map = Grid::new(size, zeroed(size.words())?)?;
    map.load(&bits, PixelOrder::RowsLowBitFirst)?;
    Ok(map)
}

/// The size, and the lines after `map`.
fn read_header<'t>(text: &'t Text<'_>) -> Result<(Size, Lines<'t>)> {
    let first = text.lines().next().unwrap_or(text.end());
    let (kind, mut lines) =
        header(text, "type").ok_or_else(|| text.expected(first, "`type octile`"))?;
    if !kind.eq_ignore_ascii_case("octile") {
        let message = format_args!(
            "a map of type {} cannot be read, only `octile`",
            quoted(kind)
        );
        return Err(text.error(kind, message));
    }
    let (mut height, mut width) = (None, None);
    let mut next_line = || {
        lines
            .by_ref()
            .map(uncommented)
            .find(|line| !line.is_empty())
            .unwrap_or(text.end())
    };
    let side = |value, what| {
        text.whole(value, 1..=MAX_CELLS as u64, what)
            .map(|side| side as u32)
    };
    let size = loop {
        let line = next_line();
        let (key, value) = split_word(line);
        match (height, width) {
            (None, _) if key.eq_ignore_ascii_case("height") => {
                height = Some(side(value, "the height")?)
            }
            (_, None) if key.eq_ignore_ascii_case("width") => {
                width = Some(side(value, "the width")?)
            }
            (None, _) => return Err(text.expected(line, "`height` and a number")),
            _ => return Err(text.expected(line, "`width` and a number")),
        }
        if let Some((rows, cols)) = height.zip(width) {
            let size = Size::new(rows, cols)
                .ok()
                .filter(|size| size.area() <= MAX_CELLS);
            let message = format_args!("a map has at most 2^26 cells, not {rows} by {cols}");
            break size.ok_or_else(|| text.error(value, message))?;
        }
    };
    match next_line() {
        line if line.eq_ignore_ascii_case("map") => Ok((size, lines)),
        line => Err(text.expected(line, "`map`")),
    }
}

/// The bits of up to eight cells.
fn pack(cells: &[u8]) -> u8 {
    // Looked up, since comparing takes a branch that a cluttered map makes unpredictable.
    const PASSABLE: [bool; 256] = {
        let (mut table, mut cell) = ([false; 256], 0);
        while cell < table.len() {
            table[cell] = is_passable(cell as u8);
            cell += 1;
        }
        table
    };
    let mut bits = BitArray::<u8, Lsb0>::ZERO;
    for (index, &cell) in cells.iter().enumerate() {
        bits.set(index, PASSABLE[usize::from(cell)]);
    }
    bits.into_inner()
}

const fn is_passable(cell: u8) -> bool {
    matches!(cell, b'.' | b'G' | b'S')
}

fn is_known(cell: u8) -> bool {
    is_passable(cell) | matches!(cell, b'@' | b'O' | b'T' | b'W')
}

fn check_row(text: &Text<'_>, line: &str, cols: usize) -> Result<()> {
    // With no early exit, the compiler tests many cells at once.
    let all_known = line.bytes().fold(true, |all, cell| all & is_known(cell));
    if !all_known {
        let is_unknown = |letter| !u8::try_from(letter).is_ok_and(is_known);
        let unknown = line.matches(is_unknown).next().unwrap_or(line);
        return Err(text.expected(unknown, "a cell, one of `. G S @ O T W`"));
    }
    if line.len() != cols {
        let message = format_args!("this row has {} cells, but the width is {cols}", line.len());
        return Err(text.error(&line[line.len().min(cols)..], message));
    }
    Ok(())
}
