//! Tours against two plain twins: every order, and a table over subsets.

use core::ops::ControlFlow;
use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use super::branch::Prover;
use super::watch::Pulse;
use super::*;
use crate::samples::seeded;

type Table = Vec<Vec<u64>>;

fn go_on(_: Estimate) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A symmetric table of one of several kinds, few of which keep the triangle inequality.
fn random_table(stops: usize, kind: u64, rng: &mut impl Rng) -> Table {
    let mut below = |limit: u64| rng.next_u64() % limit;
    let points: Vec<_> = (0..stops).map(|_| [below(12), below(12)]).collect();
    let far = u64::from(MAX_DISTANCE);
    let mut table = vec![vec![0; stops]; stops];
    for a in 0..stops {
        let parent = below(a.max(1) as u64) as usize;
        for b in 0..a {
            let [across, down] = [0, 1].map(|axis| points[a][axis].abs_diff(points[b][axis]));
            table[a][b] = match kind {
                0 => across + down,
                1 => (1_000_000 * (across * across + down * down)).isqrt(),
                2 => 50 + below(50),
                3 => below(40),
                // A tree with a few loops, and one with many.
                4 | 5 if b == parent || below(stops as u64 * 3 / (kind - 3).pow(3) + 1) == 0 => {
                    1 + below(4)
                }
                4 | 5 => 1000,
                // Costs are rounded, and the smallest differences are lost in them.
                6 => far / 2 + below(far / 2),
                _ => (across + down) * (far / 32) + below(3),
            };
            table[b][a] = table[a][b];
        }
    }
    table
}

fn closed(mut table: Table) -> Table {
    for via in 0..table.len() {
        for a in 0..table.len() {
            for b in 0..table.len() {
                table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
            }
        }
    }
    table
}

fn is_enough(visited: impl Fn(usize) -> bool, optional: &[bool]) -> bool {
    let mut stops = 0..optional.len();
    stops.clone().all(|stop| optional[stop] || visited(stop))
        && (!optional.contains(&true) || stops.any(|stop| optional[stop] && visited(stop)))
}

/// The shortest way to finish `path`, by trying every order of every subset.
fn by_every_order(table: &Table, optional: &[bool], path: &mut Vec<usize>) -> u64 {
    let last = path[path.len() - 1];
    let is_done = is_enough(|stop| path.contains(&stop), optional);
    let mut best = if is_done { table[last][0] } else { u64::MAX };
    for next in 0..table.len() {
        if !path.contains(&next) {
            path.push(next);
            best = best.min(table[last][next] + by_every_order(table, optional, path));
            path.pop();
        }
    }
    best
}

fn by_subsets(table: &Table, optional: &[bool]) -> u64 {
    let stops = table.len();
    let mut paths = vec![u64::MAX; stops << stops];
    paths[stops] = 0;
    let mut best = u64::MAX;
    for set in (1..1usize << stops).step_by(2) {
        let is_done = is_enough(|stop| set >> stop & 1 == 1, optional);
        for (last, row) in table.iter().enumerate() {
            let length = paths[set * stops + last];
            if length == u64::MAX {
                continue;
            }
            if is_done {
                best = best.min(length + row[0]);
            }
            for next in (0..stops).filter(|next| set >> next & 1 == 0) {
                let path = &mut paths[(set | 1 << next) * stops + next];
                *path = (*path).min(length + row[next]);
            }
        }
    }
    best
}

fn flat(table: &Table) -> Vec<u32> {
    table.iter().flatten().map(|&entry| entry as u32).collect()
}

/// Solves in dirty scratch, and checks that the walk is allowed and as long as it is said to be.
fn solved(
    table: &Table,
    optional: &[bool],
    watch: impl FnMut(Estimate) -> ControlFlow<()>,
) -> Estimate {
    let mut entries = flat(table);
    let distances = Distances::close(table.len(), &mut entries).unwrap();
    let mut scratch = vec![Word::MAX / 3; shortest_words(table.len())];
    let walk = shortest(distances, |stop| optional[stop], &mut scratch, watch).unwrap();
    let mut order: Vec<usize> = walk.order.iter().map(|&stop| stop.into()).collect();
    assert_eq!(order[0], 0);
    assert!(is_enough(|stop| order.contains(&stop), optional));
    assert!((0..order.len()).all(|at| !order[..at].contains(&order[at])));
    order.push(0);
    let table = closed(table.clone());
    let length: u64 = order.windows(2).map(|leg| table[leg[0]][leg[1]]).sum();
    assert_eq!(walk.estimate.length, length);
    walk.estimate
}

fn random_case(stops: usize, seed: u64) -> (Table, Vec<bool>) {
    let rng = &mut seeded(seed);
    let share = [0, 0, 1, 3][rng.next_u32() as usize % 4];
    let optional = (0..stops).map(|_| rng.next_u32() % 5 < share).collect();
    // Ties that only rounded-off digits break must each be tried, so that kind stays small.
    let kind = seed % if stops <= 13 { 8 } else { 7 };
    (random_table(stops, kind, rng), optional)
}

fn exactly(length: u64) -> Estimate {
    let bound = length;
    Estimate { length, bound }
}

#[test]
fn tours_are_as_short_as_the_best_of_every_order() {
    for seed in 0..1400 {
        let (table, optional) = random_case(1 + seed as usize % 7, seed);
        let best = by_every_order(&closed(table.clone()), &optional, &mut vec![0]);
        assert_eq!(solved(&table, &optional, go_on), exactly(best), "{seed}");
    }
}

#[test]
fn larger_tours_agree_with_the_table_over_subsets() {
    for seed in 0..200 {
        let (table, optional) = random_case(9 + seed as usize % 5, seed);
        let best = by_subsets(&closed(table.clone()), &optional);
        assert_eq!(solved(&table, &optional, go_on), exactly(best), "{seed}");
    }
}

/// Local search finds the best of a small case at once, which would hide a cut that is too eager.
#[test]
fn the_proof_alone_finds_the_shortest_tour() {
    for seed in 0..200 {
        let (table, _) = random_case([8, 13, 18, 22, 26][seed as usize % 5], seed);
        let best = solved(&table, &vec![false; table.len()], go_on);
        let (stops, mut entries) = (table.len(), flat(&table));
        let distances = Distances::close(stops, &mut entries).unwrap();
        let mut scratch = vec![0; Prover::words(stops)];
        let ceiling = best.length.cast_signed() + 1 + seed.cast_signed() % 3;
        let mut prover = Prover::new(distances, ceiling, &mut Room::new(&mut scratch)).unwrap();
        let length = distances.around(prover.improver.best());
        let watch = &mut |_| ControlFlow::Continue(());
        let mut pulse = Pulse::new(Span { length, bound: 0 }, watch);
        prover.prove(0, &mut pulse).unwrap();
        assert_eq!(pulse.known.length, distances.around(prover.improver.best()));
        assert_eq!(pulse.known.estimate(), best, "{seed}");
    }
}

#[test]
fn a_search_that_is_stopped_has_told_only_the_truth() {
    let mut cut_short = 0;
    for seed in 0..24 {
        let (table, optional) = random_case(36, seed);
        let mut told = Vec::new();
        let best = solved(&table, &optional, |estimate| {
            told.push(estimate);
            ControlFlow::Continue(())
        });
        for calls in [1, 2, 5, told.len() / 2, told.len()] {
            let mut called = 0;
            let estimate = solved(&table, &optional, |_| {
                called += 1;
                assert!(
                    called <= calls.max(1),
                    "the watch was called after it broke"
                );
                if called < calls {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            cut_short += usize::from(!estimate.is_proved());
            told.push(estimate);
        }
        let is_true = |told: &Estimate| (told.bound..=told.length).contains(&best.length);
        assert!(best.is_proved() && told.iter().all(is_true), "{seed}");
    }
    assert!(cut_short > 24);
}

#[test]
fn a_tree_is_walked_along_each_branch_twice() {
    let rng = &mut seeded(1);
    let mut table = vec![vec![1 << 20; 150]; 150];
    let branches: Vec<_> = (1..150)
        .map(|stop| (stop, rng.next_u32() as usize % stop, rng.next_u64() % 9))
        .collect();
    for &(stop, parent, length) in &branches {
        (table[stop][parent], table[parent][stop]) = (length, length);
    }
    (0..150).for_each(|stop| table[stop][stop] = 0);
    let total: u64 = branches.iter().map(|&(.., length)| length).sum();
    assert_eq!(solved(&table, &[false; 150], go_on), exactly(2 * total));
}

#[test]
fn closing_agrees_with_the_plain_triple_loop() {
    for (seed, stops) in (0..).zip([1, 2, 31, 32, 33, 70, 64, 65]) {
        let table = random_table(stops, 3 + seed % 3, &mut seeded(seed));
        let mut entries = flat(&table);
        Distances::close(stops, &mut entries).unwrap();
        assert_eq!(entries, flat(&closed(table)));
    }
}

#[test]
fn a_faulty_table_is_refused_by_its_entry() {
    let fault = |stops, entries: &mut [u32]| Distances::close(stops, entries).unwrap_err();
    assert_eq!(fault(0, &mut []), TableError::Stops);
    assert_eq!(fault(usize::MAX, &mut []), TableError::Stops);
    assert_eq!(fault(2, &mut [0, 1, 1]), TableError::NotSquare);
    assert_eq!(fault(2, &mut [0, 1, 1, 1]), TableError::Diagonal(1));
    assert_eq!(fault(2, &mut [0, 1, 2, 0]), TableError::Asymmetric(1, 0));
    let far = MAX_DISTANCE + 1;
    assert_eq!(fault(2, &mut [0, far, far, 0]), TableError::TooFar(1, 0));
}

#[test]
fn too_little_scratch_is_refused() {
    let mut entries = [0, 1, 1, 0];
    let distances = Distances::close(2, &mut entries).unwrap();
    let mut scratch = [0; shortest_words(2) - 1];
    assert_eq!(
        shortest(distances, |_| false, &mut scratch, go_on),
        Err(NoRoom)
    );
}
