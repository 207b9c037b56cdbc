//! An 80 by 50 dungeon with costs, dug and searched in 16 KiB of RAM.
//!
//! The figures are taken over seeded dungeons and sources, and every answer is checked.

#![no_std]
#![no_main]

mod plain;

use core::hint::black_box;

use firmware::{Fault, budget, ensure, meter, seeded};
use grelha_core::rand_core::Rng;
use grelha_core::weighted::{Cost, Costs, Direction, Field, Lean, Map, Rules, Search, Spread};
use grelha_core::{Cell, Size};

const ROWS: usize = 50;
const COLS: usize = 80;
const SIZE: Size = Size::of::<{ ROWS as u32 }, { COLS as u32 }>();
/// How far a unit can move in a turn.
const LIMIT: u8 = 12;
const DUNGEONS: u32 = 8;
const SOURCES: usize = 4;

const FIELD_WORDS: usize = Lean::field_words(128);
const ROUTE_WORDS: usize = Lean::words(SIZE, 2 * (ROWS + COLS));

type Tiles = [u8; ROWS * COLS];

firmware::start!(run);

fn run() -> Result<(), Fault> {
    meter::calibrate()?;
    let mut tiles = [0; ROWS * COLS];
    let (mut totals, mut most) = ([0; 4], 0);
    let mut stacks = [0; 2];
    for seed in 0..DUNGEONS {
        let rng = &mut seeded(seed.into());
        dig(&mut tiles, rng);
        let map = Costs::new(SIZE, black_box(&tiles))?;
        let sources = [(); SOURCES].map(|()| floor_cell(&map, rng));
        for (source, (ours, sum)) in sources.into_iter().zip(ranges(&map, sources)?) {
            let (plain, plain_sum) = plain_range(&tiles, source)?;
            ensure(sum == plain_sum, "a limited field is wrong")?;
            (totals[0], totals[1]) = (totals[0] + ours, totals[1] + plain);
            most = most.max(ours);
        }

        let [from, to, ..] = sources;
        let (mut chased, mut walked) = (Ok((0, None)), Ok((0, None)));
        stacks[0] = stacks[0].max(meter::stack(|| chased = chase(&map, from, to)));
        stacks[1] = stacks[1].max(meter::stack(|| walked = walk(&map, from, to)));
        let (chased, walked) = (chased?, walked?);
        ensure(
            walked.1.is_some() && walked.1 == chased.1,
            "a route is wrong",
        )?;
        (totals[2], totals[3]) = (totals[2] + chased.0, totals[3] + walked.0);
    }

    let [ours, plain, chased, walked] = totals.map(|total| total / DUNGEONS);
    let means = [ours, plain].map(|total| total / SOURCES as u32);
    budget::instructions("dungeon, field to 12", means[0], Some(40_000));
    budget::instructions("dungeon, field to 12, dearest", most, None);
    budget::ratio("dungeon, field to 12, against plain", means, None);
    budget::instructions("dungeon, whole field", chased, None);
    budget::instructions("dungeon, route", walked, None);
    budget::bytes(
        "RAM, dungeon and whole field",
        size_of::<Tiles>() + stacks[0],
        None,
    );
    budget::bytes(
        "RAM, dungeon and route",
        size_of::<Tiles>() + stacks[1],
        None,
    );
    Ok(())
}

/// A room in each sector of 13 by 10 cells, with corridors to the rooms above it and to its left.
/// A quarter of the floor is rough, and costs 2 to 4.
fn dig(tiles: &mut Tiles, rng: &mut impl Rng) {
    const SECTOR: [usize; 2] = [10, 13];
    let mut below = |count: usize| rng.next_u32() as usize % count;
    tiles.fill(0);
    let mut clear = |[row, col]: [usize; 2], [to_row, to_col]: [usize; 2]| {
        for row in row.min(to_row)..=row.max(to_row) {
            tiles[row * COLS..][col.min(to_col)..=col.max(to_col)].fill(1);
        }
    };
    let mut doors = [[0; 2]; COLS / SECTOR[1]];
    for sector in 0..ROWS / SECTOR[0] * doors.len() {
        let place = [sector / doors.len(), sector % doors.len()];
        let sides = SECTOR.map(|side| side - 2 - below(4));
        let first = [0, 1]
            .map(|axis| place[axis] * SECTOR[axis] + 1 + below(SECTOR[axis] - 1 - sides[axis]));
        clear(first, [0, 1].map(|axis| first[axis] + sides[axis] - 1));
        let door = [0, 1].map(|axis| first[axis] + below(sides[axis]));
        let above = (place[0] > 0).then_some(doors[place[1]]);
        let left = place[1].checked_sub(1).map(|left| doors[left]);
        for other in [above, left].into_iter().flatten() {
            clear(door, [door[0], other[1]]);
            clear([door[0], other[1]], other);
        }
        doors[place[1]] = door;
    }
    for tile in tiles.iter_mut().filter(|tile| **tile != 0) {
        *tile = if below(4) == 0 { 2 + below(3) as u8 } else { 1 };
    }
}

fn floor_cell(map: &Costs, rng: &mut impl Rng) -> Cell {
    loop {
        let cell = SIZE.cell(rng.next_u32() as usize % SIZE.area());
        if let Some(cell) = cell.filter(|&cell| map.cost(cell) != 0) {
            return cell;
        }
    }
}

/// Stands for a field, since RAM does not hold two at once.
fn checksum(costs: impl Iterator<Item = Option<u32>>) -> u32 {
    costs.fold(0, |sum, cost| {
        sum.wrapping_mul(1_000_003)
            .wrapping_add(cost.map_or(0, |cost| cost + 1))
    })
}

/// The instructions and the checksum of each source's field up to [`LIMIT`]. The field is in use, so
/// the count takes in wiping the last one.
#[inline(never)]
fn ranges(map: &Costs, sources: [Cell; SOURCES]) -> Result<[(u32, u32); SOURCES], Fault> {
    let (mut words, mut entries) = ([0; FIELD_WORDS], [0u16; ROWS * COLS]);
    let (mut search, mut field) = (Lean::new(&mut words), Field::new(SIZE, &mut entries[..])?);
    let spread = Spread::from_sources(Rules::KING).limit(u16::from(LIMIT).into());
    let mut results = [(0, 0); SOURCES];
    for turn in 0..=SOURCES {
        let (source, mut outcome) = (sources[turn % SOURCES], Ok(()));
        let count =
            meter::instructions(|| outcome = search.field(map, spread, [source], &mut field));
        outcome?;
        let costs = SIZE.cells().map(|cell| field.get(cell).map(Cost::floor));
        results[turn % SOURCES] = (count, checksum(costs));
    }
    Ok(results)
}

#[inline(never)]
fn plain_range(tiles: &Tiles, source: Cell) -> Result<(u32, u32), Fault> {
    let (source, mut costs) = (SIZE.index(source)?, [0; ROWS * COLS]);
    let count = meter::instructions(|| plain::range(tiles, source, &mut costs));
    let costs = costs
        .iter()
        .map(|&cost| (cost <= LIMIT).then_some(cost.into()));
    Ok((count, checksum(costs)))
}

/// The instructions of the whole field that leads to `player`, and the cost from `monster`.
fn chase(map: &Costs, monster: Cell, player: Cell) -> Result<(u32, Option<Cost>), Fault> {
    let (mut words, mut entries) = ([0; FIELD_WORDS], [0u16; ROWS * COLS]);
    let (mut search, mut field) = (Lean::new(&mut words), Field::new(SIZE, &mut entries[..])?);
    let (spread, mut outcome) = (Spread::to_sources(Rules::KING), Ok(()));
    let count = meter::instructions(|| outcome = search.field(map, spread, [player], &mut field));
    outcome?;
    // Each cell's cost is that of its best move: only the true field is like that.
    for cell in SIZE.cells().filter(|&cell| cell != player) {
        let through = |way| {
            let (next, paid) = Rules::KING.step(map, cell, way)?;
            field.get(next)?.plus(paid).ok()
        };
        let best = Direction::ALL.into_iter().filter_map(through).min();
        ensure(field.get(cell) == best, "a whole field is wrong")?;
    }
    Ok((count, field.get(monster)))
}

/// The instructions of a search for a route, and what its moves pay.
fn walk(map: &Costs, from: Cell, to: Cell) -> Result<(u32, Option<Cost>), Fault> {
    let (mut words, mut moves) = ([0; ROUTE_WORDS], [Direction::North; 256]);
    let (mut search, mut outcome) = (Lean::new(&mut words), Ok(0));
    let count = meter::instructions(|| {
        let route = search.route(map, Rules::KING, from, to, &mut moves);
        outcome = route.map(|route| route.map_or(0, |route| route.moves.len()));
    });
    let end = moves[..outcome?]
        .iter()
        .try_fold((from, Cost::ZERO), |(cell, sum), &way| {
            let (next, paid) = Rules::KING.step(map, cell, way)?;
            Some((next, sum.plus(paid).ok()?))
        });
    Ok((count, end.filter(|&(end, _)| end == to).map(|(_, sum)| sum)))
}
