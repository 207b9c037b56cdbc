//! The results as CSV, with a row for each entrant and input.

use std::time::Duration;

use crate::judge::lap::Lap;
use crate::judge::results::Results;
use crate::judge::verdict::Verdict;
use crate::report::console::harmless;

const HEADER: [&str; 9] = [
    "entrant",
    "input",
    "verdict",
    "mark",
    "seconds",
    "cpu_seconds",
    "peak_memory_bytes",
    "allocations",
    "detail",
];

pub(super) fn render(results: &Results<'_>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADER)?;
    for standing in results.ranking().iter().map(|placed| placed.standing) {
        for lap in &standing.laps {
            writer.write_record(row(&standing.entrant.label, lap))?;
        }
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

fn row(entrant: &str, lap: &Lap) -> [String; 9] {
    let seconds = |time: Option<Duration>| figure(time.map(|time| time.as_secs_f64()));
    [
        words(entrant),
        words(&lap.input),
        lap.verdict().words().into(),
        figure((lap.verdict() != Verdict::NotJudged).then_some(lap.mark)),
        seconds(lap.timing().map(|timing| timing.median)),
        seconds(lap.cpu_time()),
        figure(lap.peak_memory().map(|memory| memory.in_bytes())),
        figure(lap.allocations()),
        words(&lap.outcome.detail),
    ]
}

fn figure(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// `text` as a cell that a spreadsheet will not run as a formula.
fn words(text: &str) -> String {
    let text = harmless(text);
    match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text,
    }
}
