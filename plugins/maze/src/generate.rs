//! Random mazes, written in any of the formats that can be read.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Heading, Size, Topology, mazes};
use grelha_micromouse::write::{self, Style};
use grelha_micromouse::{Walls, make};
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
/// With no style, each cell, wall and post becomes a cell of a map.
pub(crate) const STYLE: Choice<Option<Style>> = Choice::new(
    "style",
    "STYLE",
    &[
        ("text", Some(Style::Text)),
        ("numeric", Some(Style::Numeric)),
        ("binary", Some(Style::Binary)),
        ("map", None),
    ],
    "The file's format: one of micromouse's three, or a Moving AI map",
);

pub(crate) fn maze(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let (rows, cols, style) = (ROWS.get(options), COLS.get(options), STYLE.get(options));
    let (written_rows, written_cols) = match style {
        None => (2 * rows + 1, 2 * cols + 1),
        Some(style) => style.check(rows, cols).map(|()| (rows, cols))?,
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
        Some(style) => write::unmarked(&maze, style, out),
        None => write_map(&maze, out),
    }
}

/// A small maze, with marked ends, and walls added and removed so that some goals are cut off.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let longest = [3, 12, 24, 70][(seed % 4) as usize];
    let [rows, cols] = [(); 2].map(|()| 1 + rng.next_u32() % longest);
    let size = Size::new(rows, cols).map_err(Error::failed)?;
    let maze = dig(size, !seed.is_multiple_of(3), rng)?;
    make::write_disturbed(maze, seed, rng, out)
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

pub(crate) fn write_map(maze: &Walls, out: &mut Output<'_>) -> Result<()> {
    let (height, width) = (2 * maze.size().rows() + 1, 2 * maze.size().cols() + 1);
    out.text(&format!(
        "type octile\nheight {height}\nwidth {width}\nmap\n"
    ))?;
    let way = |cell, side| if maze.is_open(cell, side) { b'.' } else { b'@' };
    let above = |cell| [b'@', way(cell, Heading::North)];
    let beside = |cell| [way(cell, Heading::West), b'.'];
    write::lattice(maze.size(), (above, "@\n"), (beside, "@\n"), out)
}
