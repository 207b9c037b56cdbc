//! The example cave, with its tour and score, and random caves.

use core::fmt::Arguments;
use core::ops::ControlFlow::Continue;

use firmware::{Fault, ensure, say, seeded};
use grelha_core::search::{Distance, Lean, Search};
use grelha_core::tour::{self, Distances};
use grelha_core::wire::Shelf;
use grelha_core::wumpus::score::Plan;
use grelha_core::wumpus::{Aim, Cave, CaveMut, Chance, Listing, Position, Recipe, Role, Survey};
use grelha_core::{Heading, Queue, Size, Word};

use crate::{Example, MISREAD, print_joined};

const EXAMPLE: Example = example!("plugins/wumpus/samples/example.txt");
const EXAMPLE_SIZE: Size = Size::of::<6, 6>();
const EXAMPLE_POSITIONS: usize = 11;

/// Has as many words and tiles as any of the caves below.
const LARGEST: Size = Size::of::<32, 40>();
const MOST_POSITIONS: usize = 17;

/// Rows, columns and coins. Sides of 1 and 2 and rows that cross a word are the hard cases.
const SHAPES: [(u32, u32, u32); 8] = [
    (1, 1, 1),
    (1, 40, 4),
    (2, 33, 6),
    (7, 2, 5),
    (8, 8, 12),
    (16, 16, 12),
    (19, 37, 12),
    (32, 32, 12),
];

/// The chance that a way is open, as typed and as drawn, and whether to connect the cave.
const WALLS: [(&str, Chance, bool); 3] = [
    ("0.55", Chance::new(0.55).unwrap(), false),
    ("0.7", Chance::new(0.7).unwrap(), false),
    ("0.3 --connected", Chance::new(0.3).unwrap(), true),
];

const OPTIONS: [(&str, Aim, Listing); 4] = [
    ("", Aim::OpenWays, Listing::Full),
    (" --prune", Aim::OpenWays, Listing::Pruned),
    (" --through-walls", Aim::ThroughWalls, Listing::Full),
    (
        " --prune --through-walls",
        Aim::ThroughWalls,
        Listing::Pruned,
    ),
];

type Store = [Word; LARGEST.words()];
const BLANK: Store = [0; LARGEST.words()];

// A function with a large array is not inlined, so that the array is on the stack only while it is
// in use.
#[inline(never)]
pub fn example() -> Result<(), Fault> {
    let mut cave = read_example()?;
    let path = EXAMPLE.path;
    chart_every_way(cave.view_mut(), format_args!("cat {path}"))?;
    say!("$ grelha run wumpus {path} --prune | grelha run tour | head -n 1");
    survey::<{ words(EXAMPLE_SIZE) }>(
        cave.view_mut(),
        Aim::OpenWays,
        Listing::Pruned,
        shortest_tour,
    )?;
    say!("$ grelha run wumpus {path} --score | head -n 1");
    survey::<{ words(EXAMPLE_SIZE) }>(cave.view_mut(), Aim::OpenWays, Listing::Full, best_score)
}

#[inline(never)]
pub fn random() -> Result<(), Fault> {
    let kinds = SHAPES
        .iter()
        .flat_map(|shape| WALLS.iter().map(move |walls| (shape, walls)));
    for (seed, (&(rows, cols, coins), &(typed, open, connected))) in (1..).zip(kinds) {
        let recipe = Recipe::new(Size::new(rows, cols)?, coins)
            .open(open)
            .connected(connected);
        chart_every_way(
            draw(recipe, seed)?.view_mut(),
            format_args!(
                "grelha gen wumpus --rows {rows} --cols {cols} --coins {coins} --open {typed} --seed {seed}"
            ),
        )?;
    }
    Ok(())
}

fn read_example() -> Result<Cave<Store>, Fault> {
    let mut numbers = EXAMPLE.numbers::<u32>();
    let mut next = || numbers.next().ok_or(MISREAD);
    let size = Size::new(next()?, next()?)?;
    let mut cave = Cave::walled(size, [BLANK; 3])?;
    for heading in [Heading::West, Heading::North] {
        for cell in size.cells() {
            cave.set_open(cell, heading, next()? == 1)?;
        }
    }
    for cell in size.cells() {
        let content = next()?;
        cave.set_coin(cell, content & 1 != 0)?;
        if content & 2 != 0 {
            cave.set_wumpus(Some(cell))?;
        }
    }
    Ok(cave)
}

#[inline(never)]
fn draw(recipe: Recipe, seed: u64) -> Result<Cave<Store>, Fault> {
    let scratch = &mut [0; Recipe::new(LARGEST, 0).connected(true).words()];
    Ok(recipe.draw(&mut seeded(seed), [BLANK; 3], scratch)?)
}

/// `source` is the command that prints the cave's file.
fn chart_every_way(mut cave: CaveMut<'_>, source: Arguments<'_>) -> Result<(), Fault> {
    for (flags, aim, listing) in OPTIONS {
        say!("$ {source} | grelha run wumpus{flags}");
        survey::<{ words(LARGEST) }>(cave.view_mut(), aim, listing, print_chart)?;
    }
    Ok(())
}

/// What to do with a survey and the matrix of its positions.
type Sequel = fn(&Survey<'_>, &[Option<Distance>], &mut Lean<'_>) -> Result<(), Fault>;

/// The scratch that [`survey`] needs for a cave of `size`.
const fn words(size: Size) -> usize {
    Lean::words(size) + Survey::words(size)
}

#[inline(never)]
fn survey<const WORDS: usize>(
    mut cave: CaveMut<'_>,
    aim: Aim,
    listing: Listing,
    sequel: Sequel,
) -> Result<(), Fault> {
    let mut words = [0; WORDS];
    let (words, scratch) = words.split_at_mut(Lean::words(cave.size()));
    // Small enough to overflow, which must change no answer.
    let mut queue = Queue::<_, 4>::new();
    let mut search = Lean::new(words, &mut queue);
    let survey = Survey::new(cave.view_mut(), aim, listing, &mut search, scratch)?;

    let mut positions = survey.positions();
    let cells =
        [(); MOST_POSITIONS].map(|()| positions.next().map(|at| at.cell).unwrap_or_default());
    let cells = cells
        .get(..survey.count())
        .ok_or(Fault("too many positions"))?;
    let mut distances = [None; MOST_POSITIONS * MOST_POSITIONS];
    let matrix = search.matrix(&survey.cave().maze(), cells, &mut distances)?;
    sequel(&survey, matrix.distances(), &mut search)
}

fn print_chart(
    survey: &Survey<'_>,
    matrix: &[Option<Distance>],
    _: &mut Lean<'_>,
) -> Result<(), Fault> {
    say!("{}", survey.count());
    for Position { cell, role } in survey.positions() {
        match (role, cell.row.0, cell.col.0) {
            (Role::Mandatory, row, col) => say!("{row} {col}"),
            (Role::Neighbour, 0, col) => say!("0 -{col}"),
            (Role::Neighbour, row, col) => say!("-{row} {col}"),
        }
    }
    for row in matrix.chunks(survey.count()) {
        print_joined(row.iter().flatten().map(|distance| distance.moves()), " ");
        say!("");
    }
    Ok(())
}

#[inline(never)]
fn shortest_tour(
    survey: &Survey<'_>,
    matrix: &[Option<Distance>],
    _: &mut Lean<'_>,
) -> Result<(), Fault> {
    let mut entries = [0; EXAMPLE_POSITIONS * EXAMPLE_POSITIONS];
    let entries = entries.get_mut(..matrix.len()).ok_or(MISREAD)?;
    for (entry, distance) in entries.iter_mut().zip(matrix.iter().flatten()) {
        *entry = distance.moves();
    }
    let distances = Distances::close(survey.count(), entries)?;
    let is_optional = |stop| {
        survey
            .positions()
            .nth(stop)
            .is_some_and(|at| at.role == Role::Neighbour)
    };
    let mut scratch = [0; tour::shortest_words(EXAMPLE_POSITIONS)];
    let walk = tour::shortest(distances, is_optional, &mut scratch, |_| Continue(()))?;
    say!("{}", walk.estimate.length);
    ensure(walk.estimate.is_proved(), "the tour is not proved")
}

#[inline(never)]
fn best_score(
    survey: &Survey<'_>,
    matrix: &[Option<Distance>],
    search: &mut Lean<'_>,
) -> Result<(), Fault> {
    let mut scratch = [0; Plan::words(EXAMPLE_SIZE, EXAMPLE_POSITIONS)];
    let plan = Plan::best(survey, matrix, &mut scratch, |_| Continue(()))?;
    let (mut leg, mut shelf) = ([Heading::North; EXAMPLE_SIZE.area()], [0; 64]);
    let score = plan.walk(search, &mut leg, Shelf::new(&mut shelf))?;
    say!("{}", score.points);
    let replayed = survey
        .cave()
        .play(Aim::OpenWays, score.walk, &mut scratch)?;
    ensure(score.points == score.bound, "the score is not proved")?;
    ensure(score.points == replayed, "the walk does not make its score")
}
