//! What whole-grid operations, patterns and sight cost on the chip, beside plain loops.
//!
//! Each count is the most over several inputs, and every answer is compared with the plain one.

#![no_std]
#![no_main]

mod plain;

use core::hint::black_box;

use firmware::{Fault, budget, ensure, meter, seeded};
use grelha_core::pattern::Masked;
use grelha_core::rand_core::Rng;
use grelha_core::{Cell, Col, Grid, PixelOrder, Rect, Row, Shape, Size, Word, masked, sight};

const MAP: Size = Size::of::<80, 100>();
const SCREEN: Size = Size::of::<64, 128>();
const DUNGEON: Size = Size::of::<50, 80>();
const CORNER: Masked = masked!('*', '?'; "..?", ".**", "?**");

/// The shares of set cells that are tried, in 256ths.
const DENSITIES: [u32; 4] = [0, 16, 128, 256];

/// The instructions of ours, and of the plain loops.
type Counts = [u32; 2];

firmware::start!(run);

fn run() -> Result<(), Fault> {
    meter::calibrate()?;
    for (name, shape) in [
        ("grow, square", Shape::Square(2)),
        ("grow, diamond", Shape::Diamond(2)),
        ("grow, disc", Shape::Disc(2)),
    ] {
        worst(name, Some(25_000), |fill| {
            grow(MAP, shape, fill, plain::grow::<80, 4, 100>)
        })?;
    }
    let (narrow, odd) = (Size::of::<200, 20>(), Size::of::<30, 70>());
    worst("grow, narrow", None, |fill| {
        grow(narrow, Shape::Square(2), fill, plain::grow::<200, 1, 20>)
    })?;
    worst("grow, by one", None, |fill| {
        grow(odd, Shape::Square(1), fill, plain::grow::<30, 3, 70>)
    })?;
    worst("to pages", Some(9_700), to_pages)?;
    worst("from pages", Some(10_000), from_pages)?;
    worst("masked pattern", Some(38_000), masked_pattern)?;
    worst("from bytes", Some(35_000), from_bytes)?;
    worst("view, rooms", Some(20_000), |seed| view(&rooms(seed)?))?;
    worst("view, pillars", None, |fill| {
        view(&noise(DUNGEON, 256 - fill / 4)?)
    })
}

/// Holds the dearest run of `contest` to `limit`, which is for the Cortex-M0.
fn worst(
    name: &str,
    limit: Option<u32>,
    contest: impl Fn(u32) -> Result<Counts, Fault>,
) -> Result<(), Fault> {
    let mut most = [0; 2];
    for density in DENSITIES {
        most = max(most, contest(density)?);
    }
    budget::ratio(format_args!("{name}, to plain"), most, None);
    if limit.is_some() && firmware::board::IS_CORTEX_M0 {
        budget::instructions(name, most[0], limit);
    }
    Ok(())
}

fn max(one: Counts, other: Counts) -> Counts {
    [one[0].max(other[0]), one[1].max(other[1])]
}

/// The instructions that `job` takes, and its result.
fn counted<T>(mut job: impl FnMut() -> T) -> Result<(u32, T), Fault> {
    let mut result = None;
    let count = meter::instructions(|| result = Some(job()));
    Ok((count, result.ok_or(Fault("the job did not run"))?))
}

type Plane = Grid<[Word; MAP.words()]>;

fn noise(size: Size, density: u32) -> Result<Plane, Fault> {
    let mut rng = seeded(density.into());
    let is_set = |_| rng.next_u32() % 256 < density;
    Ok(Grid::from_fn(size, [0; MAP.words()], is_set)?)
}

/// Rooms, each joined to the one before by a corridor with a bend.
fn rooms(seed: u32) -> Result<Plane, Fault> {
    let (mut floor, mut rng) = (noise(DUNGEON, 0)?, seeded(seed.into()));
    let mut last = Cell::new(Row(25), Col(40));
    for _ in 0..16 {
        let [row, col, rows, cols] = [38, 64, 8, 12].map(|choices| 1 + rng.next_u32() % choices);
        let corner = Cell::new(Row(row), Col(col));
        floor.fill_rect(Rect::new(corner, Size::new(rows + 3, cols + 3)?), true);
        let middle = Cell::new(Row(row + rows / 2), Col(col + cols / 2));
        let bend = Cell::new(last.row, middle.col);
        for cell in sight::line(last, bend).chain(sight::line(bend, middle)) {
            floor.set(cell, true)?;
        }
        last = middle;
    }
    Ok(floor)
}

#[inline(never)]
fn grow(size: Size, shape: Shape, density: u32, plain: plain::Grow) -> Result<Counts, Fault> {
    let (source, mut grown) = (noise(size, density / 8)?, noise(size, 128)?);
    let (ours, outcome) = counted(|| source.grow_into(shape, &mut grown))?;
    outcome?;
    let (mut expected, mut scratch) = ([0; MAP.words()], [0; MAP.words()]);
    let (plain, _) = counted(|| plain(source.words(), shape, &mut scratch, &mut expected))?;
    ensure(
        grown == Grid::from_words(size, expected)?,
        "a grown grid is wrong",
    )?;
    Ok([ours, plain])
}

#[inline(never)]
fn to_pages(density: u32) -> Result<Counts, Fault> {
    let screen = noise(SCREEN, density)?;
    let (mut pages, mut expected) = ([0; 1024], [0; 1024]);
    let (ours, outcome) = counted(|| screen.store(&mut pages, PixelOrder::Pages))?;
    outcome?;
    let (plain, _) = counted(|| plain::to_pages(screen.words(), &mut expected))?;
    ensure(pages == expected, "the pages are wrong")?;
    Ok([ours, plain])
}

#[inline(never)]
fn from_pages(seed: u32) -> Result<Counts, Fault> {
    let (mut pages, mut screen) = ([0; 1024], noise(SCREEN, 128)?);
    seeded(seed.into()).fill_bytes(&mut pages);
    let (ours, outcome) = counted(|| screen.load(&pages, PixelOrder::Pages))?;
    outcome?;
    let mut expected = [0; SCREEN.words()];
    let (plain, ()) = counted(|| plain::from_pages(&pages, &mut expected))?;
    ensure(screen.words() == expected, "a loaded grid is wrong")?;
    Ok([ours, plain])
}

/// The screen is noise with a shape on it, so that there is a match whatever the density.
#[inline(never)]
fn masked_pattern(density: u32) -> Result<Counts, Fault> {
    let mut screen = noise(SCREEN, density)?;
    for (at, value) in [(29, false), (30, true)] {
        let square = Rect::new(Cell::new(Row(at), Col(at)), Size::of::<9, 9>());
        screen.fill_rect(square, value);
    }
    let (ours, found) = counted(|| black_box(CORNER).count(screen.view()))?;
    let (cells, matter) = black_box(([0b000, 0b110, 0b110], [0b011, 0b111, 0b110]));
    let (plain, expected) = counted(|| plain::count_matches(screen.words(), cells, matter))?;
    ensure(found > 0 && Some(found) == expected, "a count is wrong")?;
    Ok([ours, plain])
}

#[inline(never)]
fn from_bytes(density: u32) -> Result<Counts, Fault> {
    let bytes = tiles(&noise(DUNGEON, density)?);
    let (mut words, mut expected) = ([0; DUNGEON.words()], [0; DUNGEON.words()]);
    let (ours, outcome) = counted(|| {
        Grid::from_slice(black_box(DUNGEON), &mut words, &bytes, |tile| tile == b'.').map(drop)
    })?;
    outcome?;
    let (plain, ()) = counted(|| plain::from_bytes(&bytes, &mut expected))?;
    ensure(words == expected, "a grid from bytes is wrong")?;
    Ok([ours, plain])
}

/// The most that a view of radius 8 takes, from every 29th floor cell.
#[inline(never)]
fn view(floor: &Plane) -> Result<Counts, Fault> {
    let (range, mut most) = (black_box(Shape::Disc(8)), [0; 2]);
    let rows = floor
        .words()
        .as_chunks()
        .0
        .first_chunk()
        .ok_or(Fault("no dungeon"))?;
    for eye in floor.ones().step_by(29) {
        let mut seen = Grid::new(DUNGEON, [0; DUNGEON.words()])?;
        let (ours, outcome) =
            counted(|| sight::field_of_view(floor.view(), eye, range, seen.view_mut()))?;
        outcome?;
        let mut expected = [[0; 3]; 50];
        let at = [eye.row.0 as i32, eye.col.0 as i32];
        let (plain, ()) = counted(|| plain::field_of_view(rows, at, 8, &mut expected))?;
        ensure(seen.words() == expected.as_flattened(), "a view is wrong")?;
        most = max(most, [ours, plain]);
    }
    Ok(most)
}

fn tiles(floor: &Plane) -> [u8; DUNGEON.area()] {
    let mut tiles = [b'#'; DUNGEON.area()];
    for index in floor.ones().flat_map(|cell| DUNGEON.index(cell)) {
        tiles[index] = b'.';
    }
    tiles
}
