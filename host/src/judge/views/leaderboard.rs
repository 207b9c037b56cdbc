//! A race as a table.

use std::time::Duration;

use super::text::{Rows, rounded, shortened, table, three_figures};
use crate::judge::entrants::Runner;
use crate::judge::lap::Timing;
use crate::judge::results::Results;
use crate::judge::verdict::Verdict;

pub(super) fn render(results: &Results<'_>) -> String {
    let (ranking, inputs) = (results.ranking(), results.judged.len());
    let rows = Rows(&ranking);
    let mut columns = vec![
        rows.figures("RANK", |it| it.rank),
        rows.words("SOLVER", |it| shortened(&it.standing.entrant.name)),
        rows.words("VERDICT", |it| match it.standing.verdict() {
            verdict @ Verdict::Crashed(signal) => format!("{} ({signal})", verdict.words()),
            verdict => verdict.words().into(),
        }),
        rows.figures("PASSED", |it| {
            Some(format!("{}/{inputs}", it.standing.count(Verdict::Correct)))
        }),
    ];
    if (ranking.iter()).any(|it| it.totals.is_some_and(|totals| totals.lead != 0.0)) {
        columns.push(rows.figures("QUALITY", |it| Some(rounded(it.totals?.quality?, 6))));
    }
    columns.extend([
        rows.figures("TIME", |it| Some(three_figures(it.totals?.timing.median))),
        rows.figures("SPREAD", |it| spread(it.totals?.timing)),
        rows.figures("RATIO", |it| Some(format!("{:.2}", it.ratio?))),
        rows.figures("MEMORY", |it| it.standing.peak_memory()),
        rows.figures("ALLOCATIONS", |it| it.standing.allocations()),
        rows.words("FROM", |it| match &it.standing.entrant.runner {
            Runner::Stock(origin) => origin.to_string(),
            Runner::Library(path) => path.display().to_string(),
            Runner::Program(_) => "a program, timed as a whole process".into(),
        }),
    ]);
    table(results, &columns)
}

fn spread(Timing { median, spread }: Timing) -> Option<String> {
    let share = spread?.div_duration_f64(median.max(Duration::from_nanos(1)));
    Some(format!("±{:.0}%", 100.0 * share))
}
