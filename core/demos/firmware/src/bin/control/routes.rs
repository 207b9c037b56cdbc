//! Routes: a short one, to the nearest target, in slices, in a contest maze, and in little RAM.

use core::hint::black_box;

use firmware::arena::Arena;
use firmware::{Fault, budget, ensure, meter};
use grelha_core::search::{Directions, Distance, Lean, Progress, Resumable, Search, Terrain};
use grelha_core::{Cell, Heading, Maze, MazeMut, Queue, Size, Topology, Word};

use crate::maps::{self, at};
use crate::plain::Plain;
use crate::{fits, mean, worst};

const FLOOR: Size = Size::of::<80, 100>();
const CONTEST: Size = Size::of::<16, 16>();
const HALF_SIZE: Size = Size::of::<32, 32>();
/// The steps in a slice of a resumed search.
const SLICE: u32 = 12;
const NO_ROUTE: Fault = Fault("a route is missing");

#[inline(never)]
pub fn run() -> Result<(), Fault> {
    budget::instructions("route of one move, 80 by 100", worst(one_move)?, Some(2000));
    if fits(32 << 10) {
        budget::ratio("nearest frontier, 80 by 100", mean(frontier)?, Some(100));
    }
    budget::instructions("longest slice, 80 by 100", worst(slices)?, Some(5000));
    let in_contest = |seed| contest(&Arena::new(CONTEST, seed)?.maze);
    let in_perfect = |seed| contest(maps::perfect(CONTEST, seed)?.terrain());
    let [perfect] = mean(|seed| Ok([in_perfect(seed)?]))?;
    for (label, count, limit) in [
        ("contest, worst", worst(in_contest)?, Some(12_700)),
        ("perfect, mean", perfect, Some(12_700)),
        ("perfect, worst", worst(in_perfect)?, None),
    ] {
        budget::instructions(format_args!("distance, 16 by 16, {label}"), count, limit);
    }
    let ram = worst(|seed| follow(&Terrain::from(&Arena::new(HALF_SIZE, seed)?.maze)))?;
    budget::bytes("RAM, route in 32 by 32", ram as usize, Some(1024));
    Ok(())
}

fn walk(
    terrain: Terrain<'_>,
    from: Cell,
    mut moves: impl Iterator<Item = Heading>,
) -> Option<Cell> {
    moves.try_fold(from, |cell, heading| terrain.step(cell, heading))
}

/// The workspace is new and full of rubbish, which is no slower than one in use.
#[inline(never)]
fn one_move(seed: u64) -> Result<u32, Fault> {
    let map = maps::building(FLOOR, seed)?;
    let (terrain, from) = (map.terrain(), map.place(seed));
    let mut headings = Heading::ALL.into_iter().cycle().skip(seed as usize).take(4);
    let to = headings
        .find_map(|heading| terrain.step(from, heading))
        .ok_or(NO_ROUTE)?;
    let (mut words, mut queue) = ([Word::MAX; Lean::words(FLOOR)], Queue::<_, 180>::new());
    let (mut moves, mut length) = ([Heading::North; 8], None);
    let count = meter::instructions(|| {
        let route = Lean::new(&mut words, &mut queue).route(terrain, from, to, &mut moves);
        length = route.ok().flatten().map(<[_]>::len);
    });
    let is_right = length == Some(1) && terrain.step(from, moves[0]) == Some(to);
    ensure(is_right, "a short route is wrong")?;
    Ok(count)
}

/// A robot has seen what lies within 30 cells of it either way. The frontier is the rim of that.
#[inline(never)]
fn frontier(seed: u64) -> Result<[u32; 2], Fault> {
    let map = maps::building(FLOOR, seed)?;
    let (terrain, from) = (map.terrain(), map.place(seed));
    let mut frontier = maps::blank(FLOOR)?;
    for cell in FLOOR.cells() {
        let gap = cell
            .row
            .0
            .abs_diff(from.row.0)
            .max(cell.col.0.abs_diff(from.col.0));
        frontier.set(cell, gap == 30 && terrain.is_passable(cell))?;
    }
    let (mut words, mut queue) = ([0; Lean::words(FLOOR)], Queue::<_, 180>::new());
    let mut search = Lean::new(&mut words, &mut queue);
    let (mut moves, mut length) = ([Heading::North; 256], None);
    let ours = meter::instructions(|| {
        let route = search.nearest(terrain, from, &frontier, &mut moves);
        length = route
            .ok()
            .and_then(Result::ok)
            .map(|route| route.moves().len());
    });
    let end = walk(
        terrain,
        from,
        moves.into_iter().take(length.ok_or(NO_ROUTE)?),
    );

    let mut plain = Plain::<8000, 100>::new(terrain, |cell| frontier.get(cell));
    let (start, mut entered, mut moves) = (FLOOR.index(from)?, [0; 8000], [0; 256]);
    let mut expected = None;
    let count = meter::instructions(|| expected = plain.nearest(start, &mut entered, &mut moves));
    let is_right = length == expected && end.is_some_and(|end| frontier.get(end));
    ensure(is_right, "the nearest frontier cell is wrong")?;
    Ok([ours, count])
}

/// The longest slice of a search, its start included.
#[inline(never)]
fn slices(seed: u64) -> Result<u32, Fault> {
    let map = [maps::building, maps::perfect, maps::open][seed as usize % 3](FLOOR, seed)?;
    let (terrain, from, to) = (map.terrain(), map.place(seed), map.place(!seed));
    sliced(terrain, [from, to], distance(terrain, from, to)?)
}

/// Kept apart, so that its storage is not on the stack while the map is made and measured.
#[inline(never)]
fn sliced(terrain: Terrain<'_>, [from, to]: [Cell; 2], expected: Distance) -> Result<u32, Fault> {
    let mut search = Resumable::<_, 180>::new([Word::MAX; Directions::words(FLOOR)]);
    let (mut start, mut progress, mut longest) = (Some(from), Ok(Progress::Unfinished), 0);
    while progress? == Progress::Unfinished {
        longest = longest.max(meter::instructions(|| {
            if start.is_some() {
                search.start(start.take());
            }
            progress = search.resume(terrain, &to, SLICE);
        }));
    }
    let moves = search.directions().route(terrain, from).ok_or(NO_ROUTE)?;
    let length = Distance::new(moves.clone().count() as u32);
    let is_right = progress? == Progress::Found(length)
        && walk(terrain, from, moves) == Some(to)
        && length == expected;
    ensure(is_right, "a resumed search is wrong")?;
    Ok(longest)
}

#[inline(never)]
fn distance(terrain: Terrain<'_>, from: Cell, to: Cell) -> Result<Distance, Fault> {
    let (mut words, mut queue) = ([0; Lean::words(FLOOR)], Queue::<_, 16>::new());
    let found = Lean::new(&mut words, &mut queue).distance(terrain, from, to)?;
    found.ok_or(NO_ROUTE)
}

/// From the start of a contest to the centre.
#[inline(never)]
fn contest<'t>(maze: impl Into<Terrain<'t>>) -> Result<u32, Fault> {
    let (terrain, from, to) = (maze.into(), at(15, 0), at(7, 7));
    let (mut words, mut queue) = ([0; Lean::words(CONTEST)], Queue::<_, 32>::new());
    let mut search = Lean::new(&mut words, &mut queue);
    let mut found = Ok(None);
    let count = meter::instructions(|| found = search.distance(terrain, from, to));
    let mut field = [0; CONTEST.area()];
    Plain::<256, 16>::new(terrain, |_| false).field(CONTEST.index(from)?, &mut field);
    let expected = Distance::new(field[CONTEST.index(to)?].into());
    ensure(found? == Some(expected), "a distance is wrong")?;
    Ok(count)
}

/// The RAM to find a route and follow it. All that it needs is put on the painted stack.
#[inline(never)]
fn follow(map: &Terrain<'_>) -> Result<u32, Fault> {
    let (from, to) = (at(31, 0), at(15, 15));
    let mut length = None;
    let ram = meter::stack(|| length = mouse(map, black_box(from), black_box(to)));
    let expected = distance(*map, from, to)?;
    ensure(
        length == Some(expected.moves()),
        "a followed route is wrong",
    )?;
    Ok(ram as u32)
}

/// Learns the walls of `map`, and counts the moves that it then makes from `here` to `goal`.
#[inline(always)]
fn mouse(map: &Terrain<'_>, here: Cell, goal: Cell) -> Option<u32> {
    let (mut west, mut north) = ([0; HALF_SIZE.words()], [0; HALF_SIZE.words()]);
    let planes = [&mut west[..], &mut north[..]];
    let mut maze = Maze::open(HALF_SIZE, Topology::Bounded, planes).ok()?;
    let mut directions = Compass::new([0; _]);
    learn(map, &mut maze)?;
    plan(&maze, goal, &mut directions)?;
    drive(&maze, [here, goal], &directions)
}

type Compass = Directions<[Word; Directions::words(HALF_SIZE)]>;

#[inline(never)]
fn plan(maze: &MazeMut<'_>, goal: Cell, directions: &mut Compass) -> Option<()> {
    let mut queue = Queue::<_, 4>::new();
    Lean::new(&mut [], &mut queue)
        .directions(maze, &goal, directions)
        .ok()
}

#[inline(never)]
fn drive(maze: &MazeMut<'_>, [mut here, goal]: [Cell; 2], directions: &Compass) -> Option<u32> {
    let mut moves = 0;
    while let Some(heading) = directions.way(maze, here) {
        (here, moves) = (maze.step(here, heading)?, moves + 1);
    }
    (here == goal).then_some(moves)
}

#[inline(never)]
fn learn(map: &Terrain<'_>, maze: &mut MazeMut<'_>) -> Option<()> {
    for cell in HALF_SIZE.cells() {
        for heading in [Heading::West, Heading::North] {
            let is_open = map.step(cell, heading).is_some();
            maze.set_open(cell, heading, is_open).ok()?;
        }
    }
    Some(())
}
