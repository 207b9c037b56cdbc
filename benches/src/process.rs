//! The whole process of `grelha run route` on a scenario, against plain A*'s searches alone.
//!
//! Our side reads the files, prepares what it likes and prints every cost. Plain A* gets each map
//! for free. Both are timed by the wall clock.

use std::ffi::OsStr;
use std::hint::black_box;
use std::path::Path;
use std::process::Command as Process;
use std::time::Duration;
use std::{env, fs};

use grelha_core::weighted::Moves;
use grelha_core::{Cell, Grid, Word};
use grelha_movingai::{Changing, Command};
use grelha_plugin::{Input, Job};

use crate::table::three_figures;
use crate::weighted::PlainAStar;
use crate::{Clock, Plan, Scenario, Table, ratio, time};

/// Names a scenario of version 2, whose `.patch` file has the same stem.
const CHANGING: &str = "GRELHA_CHANGING";
/// Plain A* takes about this many rows of a fixed map, evenly spaced. Its time is scaled to all.
const SAMPLE: usize = 400;
const RUNS: usize = 3;

/// The rows `process/`, which need the files and a built executable, and so must be asked for.
pub fn tables(plan: &Plan) -> Vec<Table> {
    let columns = [
        "Scenario",
        "Rows",
        "grelha, the process",
        "Plain A*, the searches",
        "Ratio",
    ];
    let mut table = Table::new("Whole scenarios", &columns);
    let mut logs = Vec::new();
    for scenario in Scenario::given() {
        if let Some([map, pairs]) = scenario.files()
            && plan.asks_for(&format!("process/{}", scenario.name()))
        {
            let lap = fixed(
                &scenario,
                &[map.as_ref(), "--scen".as_ref(), pairs.as_ref()],
            );
            logs.push(lap.plain.div_duration_f64(lap.ours).ln());
            table.push(lap.row(scenario.name()));
        }
    }
    if logs.len() > 1 {
        let mean = three_figures((logs.iter().sum::<f64>() / logs.len() as f64).exp());
        table.push(
            ["Geometric mean", "", "", "", &mean]
                .map(String::from)
                .into(),
        );
    }
    if let Some(file) = env::var_os(CHANGING)
        && plan.asks_for("process/changing")
    {
        let name = Path::new(&file).file_stem().unwrap_or_default().display();
        table.push(changing(file.as_ref()).row(format!("{name}, changing")));
    }
    vec![table]
}

struct Lap {
    rows: usize,
    ours: Duration,
    plain: Duration,
}

impl Lap {
    fn row(self, name: String) -> Vec<String> {
        let Self { rows, ours, plain } = self;
        vec![
            name,
            rows.to_string(),
            time(ours),
            time(plain),
            ratio(plain, ours),
        ]
    }
}

fn fixed(scenario: &Scenario, arguments: &[&OsStr]) -> Lap {
    let (grid, pairs) = scenario.read();
    let (ours, costs) = run(arguments);
    let step = pairs.len().div_ceil(SAMPLE);
    let rows = pairs
        .iter()
        .copied()
        .zip(costs)
        .skip(step / 2)
        .step_by(step);
    let share = rows.len() as f64 / pairs.len() as f64;
    Lap {
        rows: pairs.len(),
        ours,
        plain: searches(&grid, rows).div_f64(share),
    }
}

fn changing(file: &Path) -> Lap {
    let read =
        |file: &Path| fs::read(file).unwrap_or_else(|why| panic!("{}: {why}", file.display()));
    let (bytes, patches) = (read(file), file.with_extension("patch"));
    let name = patches.file_name().unwrap_or_default().to_string_lossy();
    let (input, job) = (
        Input::new(&bytes),
        Job::detached().with_file(&name, read(&patches)),
    );
    let scenario = input
        .text()
        .and_then(|text| Changing::read(input, &text, &job));
    let Changing {
        size,
        patches,
        commands,
        ..
    } = scenario.expect("it is a changing scenario");

    let (ours, costs) = run(&[file.as_ref()]);
    let (rows, mut costs) = (costs.len(), costs.into_iter());
    let mut grid = Grid::from_fn(size, vec![0; size.words()], |_| true).expect("it has its room");
    let mut plain = Duration::ZERO;
    for run in
        commands.chunk_by(|one, next| matches!([one, next], [Command::Ask(_), Command::Ask(_)]))
    {
        if let [Command::Lay { patch, corner }] = *run {
            let cells = &patches[patch].land;
            grid.copy_rect(cells, cells.size().into(), corner.into());
        } else {
            let pairs = run.iter().filter_map(|command| match command {
                Command::Ask(query) => Some(query.ends),
                Command::Lay { .. } => None,
            });
            plain += searches(&grid, pairs.zip(&mut costs));
        }
    }
    Lap { rows, ours, plain }
}

/// The least time of the executable beside this program's folder, and the costs that it prints.
///
/// # Panics
/// If it fails or warns, as it does where a published length disagrees.
fn run(arguments: &[&OsStr]) -> (Duration, Vec<Option<f64>>) {
    let own = env::current_exe().expect("this program has a path");
    let mut process = Process::new(own.with_file_name("../grelha"));
    process.args(["run", "route"]).args(arguments);
    let mut costs = Vec::new();
    let times = (0..RUNS).map(|_| {
        let elapsed = Clock::Wall.start();
        let output = process
            .output()
            .expect("`cargo build --release` has been run");
        let (time, complaint) = (elapsed(), String::from_utf8_lossy(&output.stderr));
        assert!(
            output.status.success() && complaint.is_empty(),
            "{complaint}"
        );
        let printed = String::from_utf8_lossy(&output.stdout);
        costs = printed.lines().map(|line| line.parse().ok()).collect();
        time
    });
    (times.min().unwrap_or_default(), costs)
}

/// The time that plain A* takes over `rows`, each of which must have the cost that we printed.
fn searches(
    grid: &Grid<Vec<Word>>,
    rows: impl Iterator<Item = ([Cell; 2], Option<f64>)>,
) -> Duration {
    let (mut plain, rows) = (PlainAStar::new(grid, Moves::Octile), Vec::from_iter(rows));
    for &([from, to], ours) in &rows {
        let theirs = plain.route(from, to);
        let agree = theirs
            .zip(ours)
            .map_or(theirs == ours, |(a, b)| (a - b).abs() < 1e-5);
        assert!(agree, "{from} to {to}: {theirs:?}, but {ours:?}");
    }
    Clock::Wall
        .once(|| (rows.iter()).for_each(|&([from, to], _)| _ = black_box(plain.route(from, to))))
}
