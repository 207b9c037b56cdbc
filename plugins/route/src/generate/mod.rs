//! Random maps in the formats that can be read, and scenarios for any map.

mod scenario;
mod sketch;
mod trials;

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_plugin::options::{Choice, Declare, File, Real, Whole};
use grelha_plugin::{Error, Job, Options, Output, Result};
use rand_xoshiro::Xoshiro128PlusPlus;

pub(crate) use trials::trial;

use crate::map;
use sketch::{Sketch, Style};

pub(crate) const OPTIONS: &[&dyn Declare] = &[&ROWS, &COLS, &WALLS, &COSTS, &STYLE, &MAP, &QUERIES];

const LONGEST: u64 = grelha_movingai::MAX_CELLS as u64;

const ROWS: Whole = Whole::new("rows", "M", 1..=LONGEST, 24, "The number of rows");
const COLS: Whole = Whole::new("cols", "N", 1..=LONGEST, 40, "The number of columns");
const WALLS: Real = Real::new(
    "walls",
    "P",
    0.0..=1.0,
    0.2,
    "The chance that a cell is blocked",
);
const COSTS: Whole = Whole::new("costs", "C", 1..=255, 1, "The highest cost of a cell");
const STYLE: Choice<Style> = Choice::new(
    "style",
    "STYLE",
    &[
        ("text", Style::Text),
        ("table", Style::Table),
        ("map", Style::MovingAi),
        ("pbm", Style::Pbm),
    ],
    "The file's format: a text grid, a table, a Moving AI map or a picture",
);
const MAP: File = File::new("map", "Write a scenario for this map, and not a new map");
const QUERIES: Whole = Whole::new("queries", "Q", 1..=10_000_000, 100, "The scenario's rows");

pub(crate) fn to_order(
    options: &Options<'_>,
    seed: u64,
    out: &mut Output<'_>,
    job: &Job,
) -> Result<()> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let shapes_a_map = [ROWS, COLS, COSTS]
        .iter()
        .any(|it| it.given(options).is_some())
        || WALLS.given(options).is_some()
        || STYLE.given(options).is_some();
    match MAP.get(options) {
        Some(_) if shapes_a_map => Err(Error::bad_input("--map goes only with --queries")),
        Some(map) => scenario::write(map, QUERIES.get(options) as usize, rng, out, job),
        None if QUERIES.given(options).is_some() => {
            Err(Error::bad_input("--queries needs the map, as --map FILE"))
        }
        None => {
            let size = map::size_of(ROWS.get(options) as usize, COLS.get(options) as usize);
            let size = size.map_err(Error::bad_input)?;
            let (style, highest) = (STYLE.get(options), COSTS.get(options) as u8);
            style.check(size, highest)?;
            Sketch::random(size, WALLS.get(options), highest, rng)?.write(style, out)
        }
    }
}

/// A small text grid, perhaps with costs, several goals, or none within reach.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let longest = [3, 12, 24, 70][(seed % 4) as usize];
    let [rows, cols] = [1, 2].map(|least| (least + rng.next_u32() % longest) as usize);
    let size = map::size_of(rows, cols).map_err(Error::failed)?;
    let (walls, highest) = ((seed % 5) as f64 / 10.0, [1, 9, 2][(seed % 3) as usize]);
    let mut sketch = Sketch::random(size, walls, highest, rng)?;
    (0..seed % 7 / 3).for_each(|_| sketch.add_goal(rng));
    sketch.write(Style::Text, out)
}
