//! Small jobs on large maps: a call a query, in both workspaces, against best plain.

mod floor;
mod plain;
mod queries;

use std::hint::black_box;
use std::time::Duration;

use grelha_core::rand_core::SeedableRng;
use grelha_core::search::{Distance, Lean, Roomy, Search};
use grelha_core::{Queue, Word};
use rand_xoshiro::Xoshiro128PlusPlus;

use self::floor::Floor::{Comb, Maze, Pocket, Rooms, Serpentine, Specks};
use self::plain::Plain;
use self::queries::Ends::{Anywhere, FromMiddle, ToMiddle, Within};
use self::queries::{Queries, Recipe};
use super::UNREACHED;
use super::ours::QUEUE;
use crate::plan::{SEEDS, median};
use crate::table::speed_up;
use crate::{Plan, Scenario, Table, time};

const LARGE: [u32; 2] = [1024; 2];

const GENERATED: &[Recipe] = &[
    Recipe(Specks(10), [64; 2], 2, Within(10)),
    Recipe(Specks(10), [4096; 2], 2, Within(10)),
    Recipe(Specks(10), LARGE, 4, Within(8)),
    Recipe(Specks(25), LARGE, 8, Within(20)),
    Recipe(Specks(25), LARGE, 3, Anywhere),
    Recipe(Rooms(15), LARGE, 8, Anywhere),
    Recipe(Maze(1), LARGE, 5, Anywhere),
    Recipe(Specks(50), LARGE, 2, Anywhere),
    Recipe(Pocket(3), LARGE, 2, FromMiddle),
    Recipe(Pocket(3), LARGE, 2, ToMiddle),
    Recipe(Pocket(3), LARGE, 4, FromMiddle),
    Recipe(Serpentine(15), LARGE, 2, Anywhere),
    Recipe(Serpentine(15), LARGE, 4, Anywhere),
    Recipe(Comb(3), LARGE, 8, Anywhere),
    Recipe(Specks(0), [100_000, 1], 2, Anywhere),
    Recipe(Specks(0), [1, 100_000], 2, Anywhere),
];

/// The worst of each kind that the search for cliffs has found.
const WORST: &[Recipe] = &[
    Recipe(Serpentine(1), [5000, 20], 2, Anywhere),
    Recipe(Pocket(15), [5000, 20], 2, FromMiddle),
    Recipe(Specks(40), [20, 5000], 8, Within(300)),
    Recipe(Comb(15), [5000, 20], 20, Anywhere),
    Recipe(Specks(35), [20, 5000], 20, Anywhere),
    Recipe(Comb(1), [400, 400], 3, Within(8)),
];

/// A run that takes this long is little disturbed by cold caches, and is made only once.
const LONG_RUN: Duration = Duration::from_millis(100);

/// How many workloads the search for cliffs tries.
const CLIFF_TRIES: usize = 200;

/// The rows `jobs/`, and on demand `cliffs/`.
pub(super) fn tables(plan: &Plan) -> [Table; 3] {
    let mut rows = Vec::new();
    for scenario in Scenario::given() {
        for (name, part) in [
            ("all", Some(1)),
            ("shortest-tenth", Some(10)),
            ("within-20", None),
        ] {
            let name = format!("{}/{name}", scenario.name());
            if plan.wants(&format!("jobs/{name}")) {
                rows.push(measure(name, plan, |seed| {
                    Queries::of_scenario(&scenario, part, seed)
                }));
            }
        }
    }
    let generated = |recipe: &Recipe| {
        measure(recipe.to_string(), plan, |seed| {
            recipe.make(plan.scale, seed)
        })
    };
    let listed = |recipes: &'static [Recipe]| {
        let is_wanted = |recipe: &&Recipe| plan.wants(&format!("jobs/{recipe}"));
        Vec::from_iter(recipes.iter().filter(is_wanted).map(generated))
    };
    rows.extend(listed(GENERATED));
    let worst = listed(WORST);

    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(1);
    let tries = (0..plan.scale.pick(CLIFF_TRIES, 20)).map(|_| Recipe::random(rng));
    let tries = tries.filter(|recipe| plan.asks_for(&format!("cliffs/{recipe}")));
    let mut cliffs: Vec<_> = tries.map(|recipe| generated(&recipe)).collect();
    cliffs.sort_by(|a, b| a.speed_ups[0].total_cmp(&b.speed_ups[0]));
    [
        table("Small jobs on large maps", &rows),
        table("The worst cases known", &worst),
        table("Generated workloads, the slowest first", &cliffs),
    ]
}

struct Outcome {
    name: String,
    /// What a call takes best plain, Roomy and Lean.
    times: [Duration; 3],
    /// Of Roomy and of Lean.
    speed_ups: [f64; 2],
}

fn table(title: &str, rows: &[Outcome]) -> Table {
    let mut table = Table::new(
        title,
        &[
            "Workload",
            "Best plain",
            "Roomy",
            "Lean",
            "Roomy ×",
            "Lean ×",
        ],
    );
    for row in rows {
        table.push(
            [
                &[row.name.clone()][..],
                &row.times.map(time),
                &row.speed_ups.map(speed_up),
            ]
            .concat(),
        );
    }
    if rows.len() > 1 {
        let logs = |side: usize| rows.iter().map(|row| row.speed_ups[side].ln()).sum::<f64>();
        let [roomy, lean] = [0, 1].map(|side| speed_up((logs(side) / rows.len() as f64).exp()));
        table.push(
            ["Geometric mean", "", "", "", &roomy, &lean]
                .map(String::from)
                .into(),
        );
    }
    table
}

fn measure(name: String, plan: &Plan, make: impl Fn(u64) -> Queries) -> Outcome {
    let times = SEEDS.map(|seed| race(&name, &make(seed), plan));
    Outcome {
        name,
        times: [0, 1, 2].map(|side| median(times.map(|times| times[side]))),
        speed_ups: [1, 2]
            .map(|side| median(times.map(|times| times[0].div_duration_f64(times[side])))),
    }
}

/// What a call takes best plain, Roomy and Lean, once their answers agree.
fn race(name: &str, queries: &Queries, plan: &Plan) -> [Duration; 3] {
    let size = queries.grid.size();
    let mut words: [Vec<Word>; 2] =
        [Roomy::words(size), Lean::words(size)].map(|words| vec![0; words]);
    let mut queues = [(); 2].map(|()| Box::new(Queue::<_, QUEUE>::new()));
    let ([roomy, lean], [roomy_queue, lean_queue]) = (&mut words, &mut queues);
    let (mut roomy, mut lean) = (Roomy::new(roomy, roomy_queue), Lean::new(lean, lean_queue));
    let mut plain = Plain::new(queries.grid.view());
    let mut answers = Vec::new();
    let mut run = |entrant: usize, answers: &mut Vec<u32>| {
        answers.clear();
        match entrant {
            0 => ask(&mut roomy, queries, answers),
            1 => ask(&mut lean, queries, answers),
            _ => ask_plain(&mut plain, entrant == 2, queries, answers),
        }
        black_box(answers);
    };
    let mut expected = Vec::new();
    let mut times = [0, 1, 2, 3].map(|entrant| {
        let time = plan.clock.once(|| run(entrant, &mut answers));
        if entrant == 0 {
            expected.clone_from(&answers);
        }
        assert!(
            answers == expected,
            "{name}: entrant {entrant} differs from Roomy"
        );
        time
    });
    for _ in 0..plan.scale.pick(2, 0) {
        for entrant in 0..times.len() {
            // A plain search that is far behind the other cannot become the best.
            let may_count = entrant < 2 || times[entrant] < 3 * times[entrant ^ 1];
            if may_count && times[entrant] < LONG_RUN {
                times[entrant] = times[entrant].min(plan.brief(|| run(entrant, &mut answers)));
            }
        }
    }
    let calls = (queries.cells.len() / queries.side) as u32;
    [times[2].min(times[3]), times[0], times[1]].map(|time| time / calls)
}

/// Adds to `answers` what lies above the diagonal of each call's matrix.
fn ask(search: &mut impl Search, queries: &Queries, answers: &mut Vec<u32>) {
    let moves = |distance: &Option<Distance>| distance.map_or(UNREACHED, Distance::moves);
    let mut distances = vec![None; queries.side.pow(2)];
    for cells in queries.cells.chunks(queries.side) {
        if let &[from, to] = cells {
            answers.push(moves(
                &search
                    .distance(&queries.grid, from, to)
                    .expect("there is room"),
            ));
        } else {
            let matrix = search
                .matrix(&queries.grid, cells, &mut distances)
                .expect("there is room");
            for (source, row) in matrix.rows().enumerate() {
                answers.extend(row[source + 1..].iter().map(moves));
            }
        }
    }
}

/// Likewise, with BFS once a source or A* once a pair.
fn ask_plain(plain: &mut Plain, by_bfs: bool, queries: &Queries, answers: &mut Vec<u32>) {
    for mut cells in queries.cells.chunks(queries.side) {
        while let [from, targets @ ..] = cells
            && !targets.is_empty()
        {
            if by_bfs {
                plain.bfs(*from, targets, answers);
            } else {
                answers.extend(targets.iter().map(|&to| plain.a_star(*from, to)));
            }
            cells = targets;
        }
    }
}
