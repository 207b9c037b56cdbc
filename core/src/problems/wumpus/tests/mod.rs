//! The cave's algorithms against plain twins, and the bytes and draws that are promised.

mod plain;
mod promises;

use std::string::ToString;
use std::vec;
use std::vec::Vec;

use super::*;
use crate::samples::{random_cell, seeded, sizes};
use crate::search::{Lean, Roomy, Search};
use crate::wire::Shelf;
use crate::{Cell, Col, Heading, NoRoom, Queue, Row, Size, SolveError, Word};

type OwnedCave = Cave<Vec<Word>>;

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn stores(size: Size) -> [Vec<Word>; 3] {
    [(); 3].map(|()| vec![0; size.words()])
}

fn drawn(size: Size, coins: u32, open: f64, connected: bool, seed: u64) -> OwnedCave {
    let recipe = Recipe::new(size, coins)
        .open(Chance::new(open).unwrap())
        .connected(connected);
    let mut scratch = vec![Word::MAX; recipe.words()];
    recipe
        .draw(&mut seeded(seed), stores(size), &mut scratch)
        .unwrap()
}

/// One row, walled where it wraps: `m` is a coin and `w` the Wumpus.
fn corridor(contents: &str) -> OwnedCave {
    let size = Size::new(1, contents.len() as u32).unwrap();
    let mut cave = Cave::walled(size, stores(size)).unwrap();
    for (cell, content) in size.cells().zip(contents.chars()) {
        cave.set_open(cell, Heading::West, cell != ENTRANCE)
            .unwrap();
        cave.set_coin(cell, content == 'm').unwrap();
        if content == 'w' {
            cave.set_wumpus(Some(cell)).unwrap();
        }
    }
    cave
}

fn charted(
    cave: &OwnedCave,
    aim: Aim,
    task: Task,
    search: &mut impl Search,
    words: usize,
) -> Result<plain::Chart, SolveError> {
    let mut buffer = vec![0; 1 << 14];
    let mut shelf = Shelf::new(&mut buffer);
    let request = Request::pack(cave.view(), aim, task, &mut shelf)?;
    let Answer::Chart(chart) = solve(request, search, &mut vec![Word::MAX; words], shelf)? else {
        panic!("a chart was asked for");
    };
    Ok(plain::Chart {
        positions: chart.positions.iter().collect(),
        left_out: chart.left_out.iter().collect(),
        kill: chart.kill,
        distances: chart.distances.iter().collect(),
    })
}

#[test]
fn charts_agree_with_the_plain_twin() {
    let mut kills = [0; 3];
    let mut left_out = 0;
    for (seed, size) in (0..).zip(sizes().chain(sizes()).chain(sizes())) {
        let coins = (seed as u32 % 9).min(size.area() as u32);
        let open = [0.0, 0.3, 0.55, 0.7, 1.0][seed as usize % 5];
        let mut cave = drawn(size, coins, open, seed % 11 < 6, seed);
        // A drawn Wumpus is never absent, nor at the entrance.
        let elsewhere = [
            None,
            Some(ENTRANCE),
            Some(random_cell(size, &mut seeded(!seed))),
        ];
        if let Some(&wumpus) = elsewhere.get(seed as usize % 13) {
            cave.set_wumpus(wumpus).unwrap();
        }
        let (mut lean, mut roomy) = (vec![0; Lean::words(size)], vec![0; Roomy::words(size)]);
        for aim in [Aim::OpenWays, Aim::ThroughWalls] {
            for listing in [Listing::Full, Listing::Pruned] {
                let expected = plain::chart(&cave, aim, listing);
                let (task, words) = (
                    Task::Chart(listing),
                    solve_words(size, expected.positions.len()),
                );
                let by_lean = charted(
                    &cave,
                    aim,
                    task,
                    &mut Lean::new(&mut lean, &mut Queue::<_, 2>::new()),
                    words,
                );
                let by_roomy = charted(
                    &cave,
                    aim,
                    task,
                    &mut Roomy::new(&mut roomy, &mut Queue::<_, 64>::new()),
                    words,
                );
                assert_eq!(
                    by_lean.as_ref(),
                    Ok(&expected),
                    "{aim:?} {listing:?} {cave:?}"
                );
                assert_eq!(by_roomy, by_lean);
                kills[expected.kill as usize] += 1;
                left_out += expected.left_out.len();
            }
        }
    }
    assert!(
        kills.iter().all(|&count| count > 100) && left_out > 300,
        "{kills:?} {left_out}"
    );
}

#[test]
fn cuts_agree_with_removing_each_coin_in_turn() {
    for seed in 0..1500 {
        let size = Size::new(1 + seed % 7, 1 + seed / 7 % 9).unwrap();
        let coins = size.area() as u32 / (1 + seed % 4);
        let open = 0.2 + 0.1 * f64::from(seed % 5);
        let cave = drawn(size, coins, open, seed % 11 < 8, seed.into());
        let mut scratch = vec![Word::MAX; cuts::words(size)];
        let mut found = std::collections::BTreeSet::new();
        cuts::find(
            cave.view(),
            crate::machine::room::Room::new(&mut scratch),
            |cell| {
                found.insert(cell);
            },
        )
        .unwrap();
        let expected = size
            .cells()
            .filter(|&cell| plain::is_on_the_way(&cave, cell));
        assert_eq!(found, expected.collect(), "{cave:?}");
    }
}

#[test]
fn a_long_corridor_needs_no_deep_stack_and_is_left_as_it_was() {
    let mut cave = corridor(&(".m".repeat(50_000) + ".w.m"));
    let (size, before) = (cave.size(), cave.clone());
    let (mut words, mut scratch) = (vec![0; Lean::words(size)], vec![0; Survey::words(size)]);
    let mut queue = Queue::<_, 8>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    let survey = Survey::new(
        cave.view_mut(),
        Aim::OpenWays,
        Listing::Pruned,
        &mut search,
        &mut scratch,
    )
    .unwrap();
    assert_eq!((survey.count(), survey.left_out().count()), (2, 50_002));
    assert_eq!(survey.kill(), Kill::Free);
    assert!(cave.maze().west() == before.maze().west());
}

#[test]
fn too_little_scratch_is_never_a_wrong_chart() {
    let cave = drawn(Size::of::<9, 9>(), 6, 0.6, true, 1);
    let expected = plain::chart(&cave, Aim::OpenWays, Listing::Pruned);
    let enough = solve_words(cave.size(), expected.positions.len());
    let mut words = vec![0; Lean::words(cave.size())];
    let mut queue = Queue::<_, 8>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    let mut within = |task, words| charted(&cave, Aim::OpenWays, task, &mut search, words);
    let pruned = Task::Chart(Listing::Pruned);
    for words in 0..enough {
        assert_eq!(within(pruned, words), Err(NoRoom.into()));
    }
    assert_eq!(within(pruned, enough), Ok(expected));
    assert_eq!(
        within(Task::Score { time_limit_ms: 1 }, enough),
        Err(SolveError::Unsupported)
    );
}

#[test]
fn a_walk_scores_each_prize_once() {
    let cave = corridor("mm.w");
    let play = |letters: &str| {
        let walk = letters.chars().filter_map(Heading::from_letter);
        cave.play(Aim::OpenWays, walk, &mut [0])
    };
    assert_eq!(play(""), Ok(2000));
    assert_eq!(play("EWEW"), Ok(2996));
    assert_eq!(play("EEEWWW"), Ok(12_994));
    assert_eq!(play("EE"), Err(Misstep::Astray(at(0, 2))));
    assert_eq!(
        play("EWW").unwrap_err().to_string(),
        "move 3, W from (0,0), runs into a wall"
    );
}

#[test]
fn connecting_opens_the_fewest_further_walls() {
    let ways = |cave: &OwnedCave| cave.maze().west().count() + cave.maze().north().count();
    for (seed, size) in (0..).zip(sizes()) {
        let coins = size.area() as u32 / (1 + seed as u32 % 3);
        let open = [0.0, 0.3, 0.5, 1.0][seed as usize % 4];
        let [apart, joined] =
            [false, true].map(|connected| drawn(size, coins, open, connected, seed));
        assert_eq!(plain::regions(&joined), 1);
        assert_eq!(ways(&joined) - ways(&apart), plain::regions(&apart) - 1);
        assert!(
            apart
                .maze()
                .west()
                .ones()
                .all(|cell| joined.maze().west().get(cell))
        );
        assert!(
            apart
                .maze()
                .north()
                .ones()
                .all(|cell| joined.maze().north().get(cell))
        );
        assert_eq!(
            (apart.coins(), apart.wumpus()),
            (joined.coins(), joined.wumpus())
        );
        assert_eq!(apart.coins().count(), coins as usize);
        assert_eq!(
            apart.wumpus().is_some_and(|cell| cell != ENTRANCE),
            size.area() > 1
        );
    }
}

#[test]
fn coins_and_the_wumpus_fall_evenly() {
    const SIZE: Size = Size::of::<2, 3>();
    let (mut coins, mut wumpuses) = ([0u32; 6], [0u32; 6]);
    for seed in 0..3000 {
        let cave = drawn(SIZE, 2, 0.5, false, seed);
        cave.coins()
            .ones()
            .for_each(|cell| coins[SIZE.index(cell).unwrap()] += 1);
        wumpuses[SIZE.index(cave.wumpus().unwrap()).unwrap()] += 1;
    }
    assert!(
        coins.iter().all(|count| count.abs_diff(1000) < 100),
        "{coins:?}"
    );
    assert!(
        wumpuses[1..].iter().all(|count| count.abs_diff(600) < 90),
        "{wumpuses:?}"
    );
}

#[test]
fn impossible_recipes_are_refused() {
    const SIZE: Size = Size::of::<2, 2>();
    let draw = |recipe: Recipe| recipe.draw(&mut seeded(0), stores(SIZE), &mut []).err();
    assert_eq!(draw(Recipe::new(SIZE, 4)), None);
    assert_eq!(draw(Recipe::new(SIZE, 5)), Some(RecipeError::TooManyCoins));
    assert_eq!(
        draw(Recipe::new(SIZE, 4).connected(true)),
        Some(NoRoom.into())
    );
    assert_eq!([-0.1, 1.1, f64::NAN].map(Chance::new), [None; 3]);
}

#[test]
fn a_generator_stuck_at_zero_still_gives_a_cave() {
    struct Stuck;

    impl rand_core::TryRng for Stuck {
        type Error = core::convert::Infallible;

        fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
            Ok(0)
        }

        fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
            Ok(0)
        }

        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
            bytes.fill(0);
            Ok(())
        }
    }

    let size = Size::of::<3, 5>();
    let cave = Recipe::new(size, 4).draw(&mut Stuck, stores(size), &mut []);
    assert_eq!(cave.map(|cave| cave.coins().count()), Ok(4));
}
