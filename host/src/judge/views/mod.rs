//! The results as people, spreadsheets and scripts read them.

mod json;
mod leaderboard;
mod marks;
mod notes;
mod spreadsheet;
mod text;

use std::io::{self, Write};

use super::heat::Event;
use super::results::Results;
use super::standing::Standing;
use super::verdict::Verdict;
use crate::picture::{Chart, Series};
use crate::report::failure::Failure;
pub(crate) use notes::tell_log;

/// The form that the results take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Table,
    Csv,
    Json,
}

/// The results in `view`. What CSV has no place for is said on stderr.
pub(crate) fn render(
    results: &Results<'_>,
    view: View,
    is_verbose: bool,
) -> Result<Vec<u8>, Failure> {
    let notes = || notes::on_entrants(results, is_verbose) + &notes::on_own_faults(results);
    Ok(match (view, results.rules.event) {
        (View::Table, Event::Race) => (leaderboard::render(results) + &notes()).into(),
        (View::Table, Event::Grading) => (marks::render(results) + &notes()).into(),
        (View::Json, _) => json::render(results, is_verbose).into(),
        (View::Csv, _) => {
            if is_verbose || !results.is_good() {
                _ = io::stderr().write_all(notes().trim_start().as_bytes());
            }
            spreadsheet::render(results).map_err(Failure::failed)?
        }
    })
}

/// Each entrant's median time on each input that it got right.
pub(crate) fn chart(results: &Results<'_>) -> Chart {
    let series = |standing: &Standing| Series {
        name: match standing.verdict() {
            Verdict::Correct => text::shortened(&standing.entrant.label),
            verdict => format!(
                "{} ({})",
                text::shortened(&standing.entrant.label),
                verdict.words()
            ),
        },
        times: Vec::from_iter(standing.laps.iter().map(|lap| {
            let timing = lap.timing().filter(|_| lap.verdict() == Verdict::Correct);
            timing.map(|timing| timing.median)
        })),
    };
    Chart {
        title: text::title(results),
        subtitle: "The median time of each right answer, on a logarithmic scale".into(),
        rows: results
            .judged
            .iter()
            .map(|name| text::shortened(name))
            .collect(),
        series: (results.ranking().iter())
            .map(|placed| series(placed.standing))
            .collect(),
    }
}
