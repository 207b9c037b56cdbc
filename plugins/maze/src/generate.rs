//! Random mazes, written in any of the formats that can be read.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Cell, Col, Heading, Maze, Row, Size, Topology, Word, mazes};
use grelha_plugin::options::{Choice, Flag, Whole};
use grelha_plugin::{Error, Options, Output, Result, zeroed};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::MAX_CELLS;

pub(crate) const ROWS: Whole =
    Whole::new("rows", "M", 1..=MAX_CELLS as u64, 16, "The number of rows");
pub(crate) const COLS: Whole = Whole::new(
    "cols",
    "N",
    1..=MAX_CELLS as u64,
    16,
    "The number of columns",
);
pub(crate) const BRAID: Flag =
    Flag::new("braid", "Open every dead end, so that the maze has loops");
pub(crate) const STYLE: Choice<Style> = Choice::new(
    "style",
    "STYLE",
    &[
        ("text", Style::Text),
        ("numeric", Style::Numeric),
        ("binary", Style::Binary),
        ("map", Style::Map),
    ],
    "The file's format: one of micromouse's three, or a Moving AI map",
);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Style {
    Text,
    Numeric,
    Binary,
    /// Each cell, wall and post becomes a cell of the map.
    Map,
}

pub(crate) type Walls = Maze<Vec<Word>>;

pub(crate) fn maze(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let (rows, cols, style) = (ROWS.get(options), COLS.get(options), STYLE.get(options));
    let (written_rows, written_cols) = match style {
        Style::Map => (2 * rows + 1, 2 * cols + 1),
        Style::Binary if !matches!((rows, cols), (16, 16) | (32, 32)) => {
            return Err(Error::bad_input("a binary maze is 16 by 16 or 32 by 32"));
        }
        _ => (rows, cols),
    };
    if written_rows * written_cols > MAX_CELLS as u64 {
        let message =
            format_args!("a maze has at most 2^26 cells, not {written_rows} by {written_cols}");
        return Err(Error::bad_input(message));
    }
    let size = Size::new(rows as u32, cols as u32).map_err(Error::bad_input)?;
    let maze = dig(
        size,
        BRAID.get(options),
        &mut Xoshiro128PlusPlus::seed_from_u64(seed),
    )?;
    match style {
        Style::Text => write_text(&maze, |_| b' ', out),
        Style::Numeric => {
            listed(&maze).try_for_each(|(x, y, [n, e, s, w])| out.row([x, y, n, e, s, w]))
        }
        Style::Binary => listed(&maze)
            .try_for_each(|(_, _, [n, e, s, w])| out.byte((n + 2 * e + 4 * s + 8 * w) as u8)),
        Style::Map => write_map(&maze, out),
    }
}

/// A small maze, with marked ends, and walls added and removed so that some goals are cut off.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let longest = [3, 12, 24, 70][(seed % 4) as usize];
    let [rows, cols] = [(); 2].map(|()| 1 + rng.next_u32() % longest);
    let size = Size::new(rows, cols).map_err(Error::failed)?;
    let mut maze = dig(size, !seed.is_multiple_of(3), rng)?;
    let mut any_cell = || Cell::new(Row(rng.next_u32() % rows), Col(rng.next_u32() % cols));
    for change in 0..size.area() * (seed % 5) as usize / 10 {
        let opens = change % 3 != 0;
        maze.set_open(any_cell(), Heading::ALL[change % 4], opens)
            .map_err(Error::failed)?;
    }
    let start = any_cell();
    let goals = Vec::from_iter((0..seed % 7 / 2).map(|_| any_cell()));
    let mark = |cell| match cell {
        _ if cell == start => b'S',
        _ if goals.contains(&cell) => b'G',
        _ => b' ',
    };
    write_text(&maze, mark, out)
}

pub(crate) fn dig(size: Size, braided: bool, rng: &mut impl Rng) -> Result<Walls> {
    let stores = [zeroed(size.words())?, zeroed(size.words())?];
    let mut scratch = zeroed(mazes::perfect_words(size))?;
    let mut maze = mazes::perfect(size, Topology::Bounded, stores, &mut scratch, rng)?;
    if braided {
        mazes::braid(&mut maze, rng);
    }
    Ok(maze)
}

pub(crate) fn write_text(
    maze: &Walls,
    mark: impl Fn(Cell) -> u8,
    out: &mut Output<'_>,
) -> Result<()> {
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
    write_lattice(maze.size(), (above, "o\n"), (beside, "|\n"), out)
}

pub(crate) fn write_map(maze: &Walls, out: &mut Output<'_>) -> Result<()> {
    let (height, width) = (2 * maze.size().rows() + 1, 2 * maze.size().cols() + 1);
    out.text(&format!(
        "type octile\nheight {height}\nwidth {width}\nmap\n"
    ))?;
    let way = |cell, side| if maze.is_open(cell, side) { b'.' } else { b'@' };
    let above = |cell| [b'@', way(cell, Heading::North)];
    let beside = |cell| [way(cell, Heading::West), b'.'];
    write_lattice(maze.size(), (above, "@\n"), (beside, "@\n"), out)
}

/// Writes a line above each row and below the last, and a line for each row. Each kind of line is
/// given as what a cell adds to it, and how it ends.
fn write_lattice<const N: usize>(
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
