//! A map: a header of four lines, then a character for each cell.

use bitvec::prelude::{BitArray, Lsb0};
use grelha_core::{Cell, Grid, PixelOrder, Size, Word};
use grelha_plugin::text::{Lines, Text, quoted};
use grelha_plugin::{Result, reserved, zeroed};

use crate::line;

/// Where one may go. A route that starts on water stays on it, and no other enters it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// The cells `.`, `G` and `S`.
    pub land: Grid<Vec<Word>>,
    /// The cells `W`, if there are any.
    pub water: Option<Grid<Vec<Word>>>,
}

impl Map {
    /// Reads a file of one map.
    ///
    /// # Errors
    /// If `text` is not a whole map of type `octile`, has more than 2^26 cells, or memory cannot
    /// be had.
    pub fn read(text: &Text<'_>) -> Result<Self> {
        let (kind, mut lines) = line::required_header(text, "type", "`type octile`")?;
        if !kind.eq_ignore_ascii_case("octile") {
            let kind_name = quoted(kind);
            let message = format_args!("a map of type {kind_name} cannot be read, only `octile`");
            return Err(text.error(kind, message));
        }
        let map = Self::read_next(text, &mut lines)?;
        match lines.find(line::is_written) {
            None => Ok(map),
            Some(extra) => {
                let rows = map.land.size().rows();
                Err(text.expected(extra, format_args!("the map to end after its {rows} rows")))
            }
        }
    }

    /// Whether `cell` is water.
    pub fn is_water(&self, cell: Cell) -> bool {
        self.water.as_ref().is_some_and(|water| water.get(cell))
    }

    /// Reads a size, the line `map` and the rows.
    pub(crate) fn read_next<'t>(text: &'t Text<'_>, lines: &mut Lines<'t>) -> Result<Self> {
        let size = line::size(text, lines)?;
        line::keyword(text, lines, "map")?;
        if lines.rest().len() < size.area() {
            let message =
                format_args!("the header promises {size} cells, but the file ends before that");
            return Err(text.error(text.end(), message));
        }
        let top = lines.clone();
        let mut has_water = false;
        for row in 1..=size.rows() {
            let what = format_args!("row {row} of {}", size.rows());
            let line = lines.next();
            let line = line.ok_or_else(|| text.expected(text.end(), what))?;
            check_row(text, line, size.cols() as usize)?;
            has_water |= line.contains('W');
        }
        let water = has_water.then(|| pack(top.clone(), size, &WATER));
        Ok(Self {
            water: water.transpose()?,
            land: pack(top, size, &LAND)?,
        })
    }
}

/// A set of characters. Comparing would take a branch that a cluttered map makes unpredictable.
type Letters = [bool; 256];

const LAND: Letters = letters(b".GS");
const WATER: Letters = letters(b"W");

const fn letters(mut members: &[u8]) -> Letters {
    let mut set = [false; 256];
    while let [member, rest @ ..] = members {
        (set[*member as usize], members) = (true, rest);
    }
    set
}

fn is_known(cell: u8) -> bool {
    (b".GS@OTW".iter()).fold(false, |any, &known| any | (cell == known))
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

/// The cells of `rows`, which have been checked, whose character is among `is_set`.
fn pack(rows: Lines<'_>, size: Size, is_set: &Letters) -> Result<Grid<Vec<Word>>> {
    let pack = |cells: &[u8]| {
        let mut bits = BitArray::<u8, Lsb0>::ZERO;
        for (index, &cell) in cells.iter().enumerate() {
            bits.set(index, is_set[usize::from(cell)]);
        }
        bits.into_inner()
    };
    let mut bits = reserved(PixelOrder::RowsLowBitFirst.bytes(size))?;
    for row in rows.take(size.rows() as usize) {
        bits.extend(row.as_bytes().chunks(8).map(pack));
    }
    let mut grid = Grid::new(size, zeroed(size.words())?)?;
    grid.load(&bits, PixelOrder::RowsLowBitFirst)?;
    Ok(grid)
}
