//! Shortest tours and best scores: how many are proved, how fast, and how close the others come.

mod workload;

use std::time::Duration;

pub use workload::{Outcome, Workload};

use crate::{Clock, Plan, Table, time};

/// The plugins' default time limit.
pub const LIMIT: Duration = Duration::from_secs(10);

/// The caves of a series take these chances of an open way in turn.
pub const OPENNESS: [f64; 6] = [0.55, 0.8, 0.7, 0.6, 0.75, 0.65];

type Job = fn(&mut Workload, Duration, Clock) -> Outcome;

const TOUR: (&str, Job) = ("shortest", |workload, limit, clock| {
    workload.tour(limit, clock)
});
const SCORE: (&str, Job) = ("score", Workload::score);

/// The job, the positions, the side of the cave, and the number of caves.
const SERIES: [((&str, Job), u32, u32, usize); 8] = [
    (TOUR, 20, 40, 30),
    (TOUR, 40, 40, 30),
    (TOUR, 60, 40, 30),
    (TOUR, 100, 40, 30),
    (TOUR, 1000, 256, 10),
    (SCORE, 60, 40, 30),
    (SCORE, 100, 40, 12),
    // Far enough apart that many coins are not worth their detours.
    (SCORE, 16, 1024, 6),
];

/// The table of rows `tour/shortest/N` and `tour/score/N`, for N positions.
pub fn tables(plan: &Plan) -> Vec<Table> {
    let columns = [
        "Positions",
        "Cave",
        "Proved",
        "Median",
        "Slowest",
        "Widest gap",
    ];
    let mut table = Table::new("Tours and scores, with 10 s a cave", &columns);
    for ((name, job), positions, side, caves) in SERIES {
        let name = format!("tour/{name}/{positions}");
        if !plan.wants(&name) {
            continue;
        }
        let (positions, side, caves) = plan.scale.pick((positions, side, caves), (12, 16, 2));
        let series = (0..).zip(OPENNESS.into_iter().cycle().take(caves));
        let mut outcomes: Vec<_> = series
            .map(|(number, open)| Workload::new(side, open, positions, number))
            .map(|mut workload| job(&mut workload, LIMIT, plan.clock))
            .collect();
        outcomes.sort_by_key(|outcome| outcome.time);
        let gaps = outcomes.iter().map(|outcome| outcome.gap);
        table.push(vec![
            name,
            format!("{side} by {side}"),
            format!(
                "{} of {caves}",
                gaps.clone().filter(|&gap| gap == 0.0).count()
            ),
            time(outcomes[caves / 2].time),
            time(outcomes[caves - 1].time),
            format!("{:.2}%", 100.0 * gaps.fold(0.0, f64::max)),
        ]);
    }
    vec![table]
}
