//! An index against plain A*. Answers are compared before anything is timed.

use std::hint::black_box;
use std::time::Duration;

use grelha_core::prepared::Index;
use grelha_core::weighted::{Direction, Rules};
use grelha_core::{Cell, Grid, Word};

use crate::plan::{SEEDS, median};
use crate::table::three_figures;
use crate::weighted::{PlainAStar, agrees, by_length, sample};
use crate::{Plan, Scenario, Table};

/// The rules, and the share of a scenario's pairs, shortest first.
const PARTS: [(&str, Rules, usize); 3] = [
    ("octile", Rules::OCTILE, 1),
    ("octile/shortest-tenth", Rules::OCTILE, 10),
    ("four", Rules::FOUR, 1),
];
/// Plain A* takes a sample. The index takes every pair, since a few would stay in the cache.
const PLAIN_PAIRS: usize = 80;

pub(super) fn table(plan: &Plan) -> Table {
    let columns = [
        "Workload",
        "× plain A*, with the route",
        "× plain A*, cost only",
        "Preparation, in plain queries",
        "Bytes a cell",
    ];
    let mut table = Table::new("A prepared index", &columns);
    for scenario in Scenario::all(plan.scale) {
        let mut read = None;
        for (part, rules, share) in PARTS {
            let name = format!("{}/{part}", scenario.name());
            if plan.wants(&format!("prepared/index/{name}")) {
                let (grid, pairs) = read.get_or_insert_with(|| {
                    let (grid, pairs) = scenario.read();
                    let pairs = by_length(&grid, &pairs);
                    (grid, pairs)
                });
                let figures = race(plan, grid, rules, &pairs[..pairs.len().div_ceil(share)]);
                table.push(
                    [name]
                        .into_iter()
                        .chain(figures.map(three_figures))
                        .collect(),
                );
            }
        }
    }
    table
}

fn race(plan: &Plan, grid: &Grid<Vec<Word>>, rules: Rules, pairs: &[[Cell; 2]]) -> [f64; 4] {
    let size = grid.size();
    let mut bytes = vec![0; 2 * Index::bytes(size)];
    let mut words = vec![0; 2 * Index::build_words(size)];
    let mut moves = vec![Direction::North; size.area()];
    let mut plain = PlainAStar::new(grid, rules.moves);
    let laps = SEEDS.map(|seed| {
        let preparation = plan.brief(|| {
            Index::build(grid, rules, &mut bytes, &mut words).expect("it has its room");
        });
        let index = Index::open(grid, &bytes).expect("it has just been built");
        let mut queries = index.queries(&mut words).expect("it has its room");
        let [few, all] = [PLAIN_PAIRS, pairs.len()].map(|count| sample(pairs, count, seed));
        for &[from, to] in &few {
            let (theirs, ours) = (plain.route(from, to), queries.cost(from, to));
            let ours = ours.expect("the ends are inside").map(f64::from);
            assert!(agrees(theirs, ours), "{from} to {to}: {theirs:?}, {ours:?}");
        }
        let plain = each(plan, &few, |from, to| plain.route(from, to));
        let route = each(plan, &all, |from, to| {
            black_box(queries.route(from, to, &mut moves)).is_ok()
        });
        let cost = each(plan, &all, |from, to| queries.cost(from, to));
        [
            plain.div_duration_f64(route),
            plain.div_duration_f64(cost),
            preparation.div_duration_f64(plain),
            index.as_bytes().len() as f64 / size.area() as f64,
        ]
    });
    [0, 1, 2, 3].map(|column| median(laps.map(|lap| lap[column])))
}

/// The mean time of a query, in the faster of two turns.
fn each<T>(plan: &Plan, pairs: &[[Cell; 2]], mut ask: impl FnMut(Cell, Cell) -> T) -> Duration {
    let mut all = || (pairs.iter()).for_each(|&[from, to]| _ = black_box(ask(from, to)));
    plan.brief(&mut all).min(plan.brief(all)) / pairs.len() as u32
}
