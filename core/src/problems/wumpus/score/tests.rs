//! Scores against a search over every state of the game.

use core::ops::ControlFlow;
use std::collections::VecDeque;
use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use super::*;
use crate::Queue;
use crate::samples::{random_cell, seeded};
use crate::search::Lean;
use crate::wire::Shelf;
use crate::wumpus::{Cave, Chance, Listing, Recipe};

type Owned = Cave<Vec<Word>>;

fn stores(size: Size) -> [Vec<Word>; 3] {
    [(); 3].map(|()| vec![0; size.words()])
}

/// The best score, by a BFS over (cell, coins taken, Wumpus killed).
fn by_every_state(cave: &Owned, aim: Aim) -> i64 {
    let size = cave.size();
    let mut loot = vec![0usize; size.area()];
    let coins = cave.coins().count();
    for (bit, cell) in cave.coins().ones().enumerate() {
        loot[size.index(cell).unwrap()] |= 2 << bit;
    }
    for cell in cave.neighbours(aim) {
        loot[size.index(cell).unwrap()] |= 1;
    }
    let mut seen = vec![false; size.area() << (coins + 1)];
    let mut queue = VecDeque::from([(ENTRANCE, loot[0], 0)]);
    let mut best = 0;
    while let Some((cell, won, moves)) = queue.pop_front() {
        if cell == ENTRANCE {
            let prizes = 10_000 * (won & 1) as i64 + 1000 * i64::from((won >> 1).count_ones());
            best = best.max(1000 + prizes - moves);
        }
        for next in Heading::ALL
            .into_iter()
            .filter_map(|way| cave.maze.step(cell, way))
        {
            let index = size.index(next).unwrap();
            let won = won | loot[index];
            if !core::mem::replace(&mut seen[won * size.area() + index], true) {
                queue.push_back((next, won, moves + 1));
            }
        }
    }
    best
}

/// The points and the bound, found in dirty scratch, once the walk has been replayed.
fn scored(cave: &mut Owned, aim: Aim, watch: impl FnMut(Outlook) -> ControlFlow<()>) -> [i64; 2] {
    let size = cave.size();
    let (mut words, mut queue) = (vec![0; Lean::words(size)], Queue::<_, 256>::new());
    let mut search = Lean::new(&mut words, &mut queue);
    let mut scratch = vec![0; Survey::words(size)];
    let survey = Survey::new(
        cave.view_mut(),
        aim,
        Listing::Full,
        &mut search,
        &mut scratch,
    )
    .unwrap();
    let cells: Vec<_> = survey.positions().map(|position| position.cell).collect();
    let mut distances = vec![None; cells.len().pow(2)];
    search
        .matrix(&survey.cave().maze(), &cells, &mut distances)
        .unwrap();

    let mut scratch = vec![Word::MAX / 3; Plan::words(size, cells.len())];
    let plan = Plan::best(&survey, &distances, &mut scratch, watch).unwrap();
    let longest = distances.iter().flatten().max().unwrap().moves();
    let mut moves = vec![Heading::North; longest as usize];
    let mut bytes = vec![0; (cells.len() + 1) * moves.len()];
    let score = plan
        .walk(&mut search, &mut moves, Shelf::new(&mut bytes))
        .unwrap();
    assert_eq!(
        cave.play(aim, score.walk, &mut vec![0; size.words()]),
        Ok(score.points)
    );
    [score.points, score.bound]
}

fn go_on(_: Outlook) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Rows that are open from end to end but do not wrap, with coins at those columns of the first.
fn corridors(rows: u32, cols: u32, coins: &[u32]) -> Owned {
    let size = Size::new(rows, cols).unwrap();
    let mut cave = Cave::walled(size, stores(size)).unwrap();
    for cell in size.cells().filter(|cell| cell.col.0 > 0) {
        cave.set_open(cell, Heading::West, true).unwrap();
    }
    for &col in coins {
        cave.set_coin(Cell::new(Row(0), Col(col)), true).unwrap();
    }
    cave
}

/// Long corridors that meet at the entrance's column and a few other places.
fn far_flung(rows: u32, cols: u32, coins: usize, seed: u64) -> Owned {
    let rng = &mut seeded(seed);
    let mut cave = corridors(rows, cols, &[]);
    let size = cave.size();
    for row in 0..rows {
        cave.set_open(Cell::new(Row(row), Col(0)), Heading::South, true)
            .unwrap();
        let heading = Heading::ALL[rng.next_u32() as usize % 4];
        cave.set_open(random_cell(size, rng), heading, true)
            .unwrap();
    }
    for _ in 0..coins {
        cave.set_coin(random_cell(size, rng), true).unwrap();
    }
    cave.set_wumpus((!seed.is_multiple_of(3)).then(|| random_cell(size, rng)))
        .unwrap();
    cave
}

#[test]
fn small_caves_score_as_the_search_over_states_does() {
    for seed in 0..400 {
        let rng = &mut seeded(seed);
        let size = Size::new(1 + rng.next_u32() % 7, 1 + rng.next_u32() % 7).unwrap();
        let coins = (rng.next_u32() % 8).min(size.area() as u32);
        let open = Chance::new(0.5 + 0.1 * (seed % 5) as f64).unwrap();
        let mut cave = Recipe::new(size, coins)
            .open(open)
            .draw(rng, stores(size), &mut [])
            .unwrap();
        let aim = [Aim::OpenWays, Aim::ThroughWalls][seed as usize % 2];
        let best = by_every_state(&cave, aim);
        assert_eq!(scored(&mut cave, aim, go_on), [best; 2], "{seed}: {cave:?}");
    }
}

#[test]
fn a_far_coin_is_left_but_a_far_cluster_is_fetched() {
    for (coins, best) in [
        (&[499][..], 1002),
        (&[501], 1000),
        (&[900, 901], 1198),
        (&[1100, 1101], 1000),
        (&[100, 700], 1800),
        (&[900, 901, 902, 1500], 2196),
    ] {
        let mut cave = corridors(1, 1600, coins);
        assert_eq!(by_every_state(&cave, Aim::OpenWays), best);
        assert_eq!(
            scored(&mut cave, Aim::OpenWays, go_on),
            [best; 2],
            "{coins:?}"
        );
    }
}

#[test]
fn a_far_wumpus_is_spared_unless_coins_pay_the_way() {
    for (coins, best) in [(&[][..], 1000), (&[5250], 1500)] {
        let mut cave = corridors(1, 5300, coins);
        cave.set_wumpus(Some(Cell::new(Row(0), Col(5200)))).unwrap();
        assert_eq!(scored(&mut cave, Aim::OpenWays, go_on), [best; 2]);
    }
}

#[test]
fn long_corridors_score_as_the_search_over_states_does() {
    let mut choosy = 0;
    for seed in 0..60 {
        let (rows, cols) = [(3, 1200), (2, 2500), (1, 7000)][seed as usize / 3 % 3];
        let mut cave = far_flung(rows, cols, 5, seed);
        let aim = [Aim::OpenWays, Aim::ThroughWalls][seed as usize % 2];
        let best = by_every_state(&cave, aim);
        let mut forks = 0;
        let score = scored(&mut cave, aim, |outlook| {
            assert!((outlook.points..=outlook.bound).contains(&best), "{seed}");
            forks += 1;
            ControlFlow::Continue(())
        });
        assert_eq!(score, [best; 2], "{seed}");
        choosy += usize::from(forks > 0);
    }
    assert!(choosy > 20);
}

#[test]
fn a_search_that_is_stopped_has_a_walk_and_a_true_bound() {
    let mut cut_short = 0;
    for seed in 0..12 {
        let mut cave = far_flung(12, 1500, 15, seed);
        let [best, bound] = scored(&mut cave, Aim::OpenWays, go_on);
        assert_eq!(best, bound);
        for mut calls in [0, 3, 20] {
            let [points, bound] = scored(&mut cave, Aim::OpenWays, |_| {
                calls -= 1;
                if calls < 0 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert!((points..=bound).contains(&best), "{seed}");
            cut_short += usize::from(points < bound);
        }
    }
    assert!(cut_short > 12);
}
