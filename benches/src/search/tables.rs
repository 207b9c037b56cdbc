//! The tables of search ratios. Each is the median over the seeds.

use std::time::Duration;

use super::catalogue::TASKS;
use super::ground::Cave;
use super::race::Rival;
use super::{CONTENDERS, Entrant, Ours, Row, Section, contenders, sections, small_jobs};
use crate::plan::{SEEDS, median};
use crate::table::{speed_up, three_figures};
use crate::{Plan, Table, time};

/// How long the baseline may run beside the peers, before its searches are sampled.
const BASELINE_BUDGET: Duration = Duration::from_secs(1);
/// The same in the other tables, and for each form of a peer.
const SAMPLE_BUDGET: Duration = Duration::from_millis(200);

/// The tables of ratios.
pub fn tables(plan: &Plan) -> Vec<Table> {
    let table = |section: &Section| {
        let is_wanted = |row: &&Row| plan.wants(&format!("{}/{}", section.name, row.name));
        let rows = section.rows.iter().filter(is_wanted);
        if section.peers {
            against_all(section.title, rows, plan)
        } else {
            against_plain(section.title, rows, plan)
        }
    };
    (sections(plan.scale).iter().map(table))
        .chain([scaling(plan)])
        .chain(small_jobs::tables(plan))
        .collect()
}

/// A line for each row, with a column for each rival.
fn against_all<'r>(title: &str, rows: impl Iterator<Item = &'r Row>, plan: &Plan) -> Table {
    let mut rivals = vec![(CONTENDERS[0].name, BASELINE_BUDGET)];
    for contender in CONTENDERS {
        if plan.peers && rivals.iter().all(|&(name, _)| name != contender.name) {
            rivals.push((contender.name, SAMPLE_BUDGET));
        }
    }
    let versus: Vec<_> = rivals.iter().map(|(name, _)| format!("× {name}")).collect();
    let mut columns = vec!["Workload", "grelha"];
    columns.extend(versus.iter().map(String::as_str));
    columns.extend(["Method", "Written, KiB"]);
    let mut table = Table::new(title, &columns);
    for row in rows {
        let (mut methods, mut written) = (Vec::new(), 0);
        let heats = SEEDS.map(|seed| {
            Heat::run(row, seed, &rivals, plan, |ours| {
                written = ours.bytes_written().max(written);
                methods.extend(ours.methods().iter().map(ToString::to_string));
            })
        });
        methods.sort();
        methods.dedup();
        let mut entries = vec![
            row.name.clone(),
            time(median(heats.each_ref().map(|heat| heat.ours))),
        ];
        entries.extend((0..rivals.len()).map(|rival| lead_over(rival, &heats).unwrap_or_default()));
        entries.extend([methods.join(", "), written.div_ceil(1024).to_string()]);
        table.push(entries);
    }
    table
}

/// The speed-ups over the baseline alone, with a column for each cave.
fn against_plain<'r>(title: &str, rows: impl Iterator<Item = &'r Row>, plan: &Plan) -> Table {
    let rivals = [(CONTENDERS[0].name, SAMPLE_BUDGET)];
    let entry = |row: &'r Row| {
        let (job, cave) = row.name.rsplit_once('/').expect("it ends in a cave");
        let heats = SEEDS.map(|seed| Heat::run(row, seed, &rivals, plan, |_| ()));
        (job, cave, lead_over(0, &heats).unwrap_or_default())
    };
    Table::crossed(title, "× plain", &Vec::from_iter(rows.map(entry)))
}

/// The times on the workload of one seed.
struct Heat {
    ours: Duration,
    /// Of each rival that can do the job, with whether it was scaled up from a sample.
    rivals: Vec<Option<(Duration, bool)>>,
}

impl Heat {
    fn run(
        row: &Row,
        seed: u64,
        rivals: &[(&str, Duration)],
        plan: &Plan,
        inspect: impl FnOnce(&mut Ours<'_>),
    ) -> Self {
        let workload = (row.make)(seed);
        let mut ours = Ours::new(&workload);
        inspect(&mut ours);
        let before = plan.best(|| ours.run());
        let fastest_form = |&(name, budget): &(&str, Duration)| {
            let budget = budget / plan.scale.pick(1, 500);
            (contenders(row.job).filter(|form| form.name == name))
                .map(|form| Entrant::new(form, &workload).race(&mut ours, plan, budget))
                .min_by_key(Rival::time)
        };
        let mut rivals: Vec<_> = rivals.iter().map(fastest_form).collect();
        let after = plan.best(|| ours.run());
        let finish = |rival: &mut Rival<'_>| {
            rival.take_turn(plan);
            (rival.time(), rival.is_sampled())
        };
        Self {
            ours: before.min(after),
            rivals: rivals
                .iter_mut()
                .map(|rival| rival.as_mut().map(finish))
                .collect(),
        }
    }
}

fn lead_over(rival: usize, heats: &[Heat; SEEDS.len()]) -> Option<String> {
    let (mut ratios, mut mark) = ([0.0; SEEDS.len()], "");
    for (ratio, heat) in ratios.iter_mut().zip(heats) {
        let (time, is_sampled) = heat.rivals[rival]?;
        *ratio = time.div_duration_f64(heat.ours);
        mark = if is_sampled { "≈" } else { mark };
    }
    Some(format!("{mark}{}", speed_up(median(ratios))))
}

/// How grelha's time grows with the cave.
fn scaling(plan: &Plan) -> Table {
    let columns = ["Workload", "1024 by 1024", "3238 by 3238", "Growth"];
    let mut table = Table::new("Ten times the cells", &columns);
    for task in TASKS {
        let name = format!("{}/0.5", task.name);
        if !plan.wants(&format!("scaling/{name}")) {
            continue;
        }
        let times = SEEDS.map(|seed| {
            let workloads = [1024, 3238]
                .map(|side| task.workload(Cave::Open(0.5), [side; 2], plan.scale, seed));
            plan.best_in_turns(&mut workloads.each_ref().map(|workload| {
                let mut ours = Ours::new(workload);
                Entrant::baseline(workload).check(&mut ours, plan.clock, Duration::ZERO);
                move || ours.run()
            }))
        });
        let [small, large] =
            [0, 1].map(|size| time(median(times.each_ref().map(|times| times[size]))));
        let growth = median(times.map(|times| times[1].div_duration_f64(times[0])));
        table.push(vec![name, small, large, three_figures(growth)]);
    }
    table
}
