//! Whole fields of any size, and those within a radius.

use core::hint::black_box;

use firmware::{Fault, board, budget, ensure, meter};
use grelha_core::search::{
    CompactField, Directions, Distance, Entry, Lean, Search, Terrain, entries_within,
};
use grelha_core::{Cell, Queue, Size};

use crate::maps::{self, Family, Map};
use crate::plain::Plain;
use crate::{fits, mean};

const RADIUS: u8 = 12;

/// The budget of each family of maps, as a percentage of the plain search.
type Budgets = [u32; 4];

const FAMILIES: [(&str, Family); 4] = [
    ("perfect", maps::perfect),
    ("dungeon", maps::dungeon),
    ("cave", maps::cave),
    ("open", maps::open),
];
/// What is aimed at. The budgets that fall short of it hold what is reached.
const AIM: Budgets = [100, 100, 100, 70];

#[inline(never)]
pub fn run() -> Result<(), Fault> {
    // With more registers the baseline gains more than we do, most on a map that is largely rim.
    of_size::<100, 10>(on_m0([100, 110, 100, 70], [122, 133, 122, 80]))?;
    of_size::<625, 25>(on_m0(AIM, [105, 105, 100, 85]))?;
    if fits(32 << 10) {
        of_size::<4000, 80>(on_m0(AIM, [100, 100, 100, 73]))?;
        of_size::<8000, 100>(on_m0(AIM, [100, 100, 100, 71]))?;
        let narrow = mean(|seed| narrow(&maps::dungeon(size::<8000, 100>()?, seed)?, seed))?;
        budget::ratio(
            "16-bit field, dungeon, 80 by 100",
            narrow,
            Some(on_m0(100, 104)),
        );
        let ways = mean(|seed| directions(&maps::dungeon(size::<8000, 100>()?, seed)?, seed))?;
        budget::ratio("directions, dungeon, 80 by 100", ways, None);
    }
    let dungeon = |seed| maps::dungeon(size::<4000, 80>()?, seed);
    let bytes = mean(|seed| within(&dungeon(seed)?, seed, 0u8))?;
    budget::ratio("radius 12, dungeon, 50 by 80", bytes, Some(100));
    if fits(32 << 10) {
        let wide = mean(|seed| within(&dungeon(seed)?, seed, None::<Distance>))?;
        budget::ratio("the same in 32 bits", wide, Some(100));
    }
    Ok(())
}

fn size<const AREA: usize, const COLS: usize>() -> Result<Size, Fault> {
    // The kernels are not to know it.
    Ok(black_box(Size::new((AREA / COLS) as u32, COLS as u32)?))
}

fn on_m0<T>(there: T, elsewhere: T) -> T {
    if board::IS_CORTEX_M0 {
        there
    } else {
        elsewhere
    }
}

fn of_size<const AREA: usize, const COLS: usize>(budgets: Budgets) -> Result<(), Fault> {
    let size = size::<AREA, COLS>()?;
    for ((name, family), percent) in FAMILIES.into_iter().zip(budgets) {
        let means = mean(|seed| whole::<AREA, COLS>(&family(size, seed)?, seed))?;
        budget::ratio(format_args!("field, {name}, {size}"), means, Some(percent));
    }
    Ok(())
}

#[inline(never)]
fn whole<const AREA: usize, const COLS: usize>(map: &Map, seed: u64) -> Result<[u32; 2], Fault> {
    let (mut queue, mut distances) = (Queue::<_, 1>::new(), [None; AREA]);
    let mut search = Lean::new(&mut [], &mut queue);
    let (terrain, source) = (map.terrain(), map.place(seed));
    let mut outcome = Ok(());
    let ours = meter::instructions(|| {
        outcome = search.field(terrain, &[source], &mut distances).map(drop);
    });
    outcome?;
    let found = distances.iter().map(|&distance| moves(distance, u16::MAX));
    Ok([ours, plain_field::<AREA, COLS>(map, source, found)?])
}

#[inline(never)]
fn narrow(map: &Map, seed: u64) -> Result<[u32; 2], Fault> {
    let (mut queue, mut entries) = (Queue::<_, 180>::new(), [0u16; 8000]);
    let mut words = [0; Lean::words(Size::of::<80, 100>())];
    let mut search = Lean::new(&mut words, &mut queue);
    let (terrain, source) = (map.terrain(), map.place(seed));
    let mut outcome = Ok(());
    let ours = meter::instructions(|| {
        outcome = search
            .compact_field(terrain, &[source], &mut entries)
            .map(drop);
    });
    outcome?;
    Ok([
        ours,
        plain_field::<8000, 100>(map, source, entries.iter().copied())?,
    ])
}

#[inline(never)]
fn directions(map: &Map, seed: u64) -> Result<[u32; 2], Fault> {
    const SIZE: Size = Size::of::<80, 100>();
    let mut queue = Queue::<_, 180>::new();
    let mut search = Lean::new(&mut [], &mut queue);
    let mut directions = Directions::new([0; Directions::words(SIZE)]);
    let (terrain, source) = (map.terrain(), map.place(seed));
    let mut outcome = Ok(());
    let ours =
        meter::instructions(|| outcome = search.directions(terrain, &source, &mut directions));
    outcome?;

    let mut plain = Plain::<8000, 100>::new(terrain, |_| false);
    let (start, mut expected) = (SIZE.index(source)?, [0; 8000]);
    let count = meter::instructions(|| plain.field(start, &mut expected));
    let far = map.place(!seed);
    let length = directions.route(terrain, far).map(Iterator::count);
    ensure(
        length == Some(expected[SIZE.index(far)?].into()),
        "directions are wrong",
    )?;
    Ok([ours, count])
}

/// The instructions of the plain field, which must be the one `found`.
#[inline(never)]
fn plain_field<const AREA: usize, const COLS: usize>(
    map: &Map,
    source: Cell,
    found: impl Iterator<Item = u16>,
) -> Result<u32, Fault> {
    let mut plain = Plain::<AREA, COLS>::new(map.terrain(), |_| false);
    let (start, mut expected) = (map.terrain().size().index(source)?, [0; AREA]);
    let count = meter::instructions(|| plain.field(start, &mut expected));
    ensure(found.eq(expected.iter().copied()), "a field is wrong")?;
    Ok(count)
}

#[inline(never)]
fn within<E: Entry>(map: &Map, seed: u64, blank: E) -> Result<[u32; 2], Fault> {
    let (terrain, source) = (map.terrain(), map.place(seed));
    let mut entries = [blank; entries_within(RADIUS as u32)];
    let (ours, field) = our_within(terrain, source, &mut entries)?;
    Ok([ours, plain_within(terrain, source, &field)?])
}

/// Kept apart, so that the workspace is not on the stack while the baseline is.
#[inline(never)]
fn our_within<'a, E: Entry>(
    terrain: Terrain<'a>,
    source: Cell,
    entries: &'a mut [E],
) -> Result<(u32, CompactField<'a, E>), Fault> {
    let (mut words, mut queue) = (
        [0; Lean::words(Size::of::<50, 80>())],
        Queue::<_, 64>::new(),
    );
    let mut search = Lean::new(&mut words, &mut queue);
    let radius = black_box(RADIUS.into());
    let count = meter::instructions(|| {
        black_box(
            search
                .field_within(terrain, &[source], radius, entries)
                .is_ok(),
        );
    });
    Ok((
        count,
        search.field_within(terrain, &[source], radius, entries)?,
    ))
}

/// The instructions of the plain field within the radius, which must be the one `found`.
#[inline(never)]
fn plain_within(
    terrain: Terrain<'_>,
    source: Cell,
    found: &CompactField<'_, impl Entry>,
) -> Result<u32, Fault> {
    let mut plain = Plain::<4000, 80>::new(terrain, |_| false);
    let (start, mut expected) = (terrain.size().index(source)?, [0; 4000]);
    let count = meter::instructions(|| plain.within(start, black_box(RADIUS), &mut expected));
    let found = (terrain.size().cells()).map(|cell| moves(found.get(cell), u8::MAX.into()));
    let is_right = found.eq(expected.iter().map(|&moves| moves.into()));
    ensure(is_right, "a field within a radius is wrong")?;
    Ok(count)
}

/// A distance as the baseline writes it.
fn moves(distance: Option<Distance>, none: u16) -> u16 {
    distance.map_or(none, |distance| distance.moves() as u16)
}
