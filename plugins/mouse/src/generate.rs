//! Random mazes in the manner of a contest.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::{Size, mazes, mouse};
use grelha_micromouse::write::{self, Style};
use grelha_micromouse::{Walls, make};
use grelha_plugin::options::{Choice, Whole};
use grelha_plugin::{Error, Options, Output, Result, zeroed};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::parse::{MAX_CELLS, check_size};

pub(crate) const ROWS: Whole =
    Whole::new("rows", "M", 1..=MAX_CELLS as u64, 16, "The number of rows");
pub(crate) const COLS: Whole = Whole::new(
    "cols",
    "N",
    1..=MAX_CELLS as u64,
    16,
    "The number of columns",
);
pub(crate) const STYLE: Choice<Style> = Choice::new(
    "style",
    "STYLE",
    &[
        ("text", Style::Text),
        ("numeric", Style::Numeric),
        ("binary", Style::Binary),
    ],
    "The file's format",
);

pub(crate) fn to_order(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let size = Size::new(ROWS.get(options) as u32, COLS.get(options) as u32);
    let (size, style) = (size.map_err(Error::bad_input)?, STYLE.get(options));
    check_size(size, false)?;
    style.check(size.rows().into(), size.cols().into())?;
    write::unmarked(
        &contest(size, &mut Xoshiro128PlusPlus::seed_from_u64(seed))?,
        style,
        out,
    )
}

/// A small maze. Some are as dug, and the others have marked ends and walls added and removed.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    if seed.is_multiple_of(3) {
        return write::unmarked(&contest(Size::of::<16, 16>(), rng)?, Style::Text, out);
    }
    let longest = [3, 8, 16, 24][(seed % 4) as usize];
    let [rows, cols] = [(); 2].map(|()| 1 + rng.next_u32() % longest);
    let maze = contest(Size::new(rows, cols).map_err(Error::failed)?, rng)?;
    make::write_disturbed(maze, seed, rng, out)
}

pub(crate) fn contest(size: Size, rng: &mut impl Rng) -> Result<Walls> {
    let stores = [zeroed(size.words())?, zeroed(size.words())?];
    let mut scratch = zeroed(mazes::perfect_words(size))?;
    Ok(mouse::contest_maze(size, stores, &mut scratch, rng)?)
}
