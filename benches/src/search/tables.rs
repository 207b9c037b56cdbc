//! The tables of search ratios.

use std::time::Duration;

use super::catalogue::TASKS;
use super::ground::Cave;
use super::race::Rival;
use super::{CONTENDERS, Entrant, Ours, Row, Section, sections, small_jobs};
use crate::plan::TURNS;
use crate::{Plan, Table, ratio, time};

/// How long the baseline may run on a row that has a target, before its searches are sampled.
const BASELINE_BUDGET: Duration = Duration::from_secs(3);
/// The same for a row with no target, and for each form of a peer.
const SAMPLE_BUDGET: Duration = Duration::from_millis(500);

/// The tables of ratios.
pub fn tables(plan: &Plan) -> Vec<Table> {
    let sections = sections(plan.scale);
    (sections.iter().map(|section| table(section, plan)))
        .chain([scaling(plan)])
        .chain(small_jobs::tables(plan))
        .collect()
}

fn table(section: &Section, plan: &Plan) -> Table {
    let mut names: Vec<&str> = Vec::new();
    for contender in CONTENDERS {
        if names.is_empty() || (section.peers && plan.peers && !names.contains(&contender.name)) {
            names.push(contender.name);
        }
    }
    let versus: Vec<_> = names.iter().map(|name| format!("× {name}")).collect();
    let mut columns = vec!["Workload", "grelha", "Target"];
    columns.extend(versus.iter().map(String::as_str));
    columns.extend(["Method", "Workspace bytes", "Written"]);
    let mut table = Table::new(section.title, &columns);
    for row in &section.rows {
        if plan.wants(&format!("{}/{}", section.name, row.name)) {
            table.push(measure(row, &names, plan));
        }
    }
    table
}

fn measure(row: &Row, names: &[&str], plan: &Plan) -> Vec<String> {
    let workload = (row.make)();
    let mut ours = Ours::new(&workload);
    let written = ours.bytes_written();
    let mut rivals: Vec<_> = (names.iter().enumerate())
        .map(|(column, &name)| {
            let whole = column == 0 && row.target.is_some();
            let budget = if whole {
                BASELINE_BUDGET
            } else {
                SAMPLE_BUDGET
            };
            let budget = budget / plan.scale.pick(1, 500);
            let forms = CONTENDERS
                .iter()
                .filter(|form| form.name == name && form.jobs.contains(&row.job));
            let race = |&form| Entrant::new(form, &workload).race(&mut ours, plan, budget);
            forms.map(race).min_by_key(Rival::time)
        })
        .collect();
    let mut our_time = plan.best(|| ours.run());
    for _ in 1..row.target.map_or(1, |_| TURNS) {
        rivals
            .iter_mut()
            .flatten()
            .for_each(|rival| rival.take_turn(plan));
        our_time = our_time.min(plan.best(|| ours.run()));
    }

    let target = match (row.target, &rivals[0]) {
        (Some(target), Some(plain)) if plain.time() < our_time.mul_f64(target) => {
            format!("{target}, missed")
        }
        (target, _) => target.map(|target| target.to_string()).unwrap_or_default(),
    };
    let speed_up = |rival: Rival<'_>| {
        let mark = if rival.is_sampled() { "≈" } else { "" };
        format!("{mark}{}", ratio(rival.time(), our_time))
    };
    let mut entries = vec![row.name.clone(), time(our_time), target];
    entries.extend(
        rivals
            .into_iter()
            .map(|rival| rival.map(speed_up).unwrap_or_default()),
    );
    entries.extend([ours.method(), ours.bytes().to_string(), written.to_string()]);
    entries
}

/// How grelha's time grows with the cave.
fn scaling(plan: &Plan) -> Table {
    let columns = [
        "Workload",
        "1024 by 1024",
        "3238 by 3238",
        "Growth",
        "Target",
    ];
    let mut table = Table::new("Ten times the cells", &columns);
    for task in TASKS {
        let name = format!("{}/0.5", task.name);
        if !plan.wants(&format!("scaling/{name}")) {
            continue;
        }
        let workloads =
            [1024, 3238].map(|side| task.workload(Cave::Open(0.5), [side; 2], plan.scale));
        let mut runs = workloads.each_ref().map(|workload| {
            let mut ours = Ours::new(workload);
            let mut plain = Entrant::new(CONTENDERS[0], workload);
            plain.check(&mut ours, plan.clock, SAMPLE_BUDGET);
            move || ours.run()
        });
        let times = plan.best_in_turns(&mut runs);
        let (small, large) = (times[0], times[1]);
        let missed = if large > 15 * small { ", missed" } else { "" };
        let target = format!("at most 15{missed}");
        table.push(vec![
            name,
            time(small),
            time(large),
            ratio(large, small),
            target,
        ]);
    }
    table
}
