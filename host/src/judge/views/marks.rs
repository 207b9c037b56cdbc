//! A grading as a table.

use std::collections::BTreeMap;

use super::text::{Rows, rounded, shortened, table};
use crate::judge::results::Results;
use crate::judge::standing::Standing;
use crate::judge::verdict::Verdict;

pub(super) fn render(results: &Results<'_>) -> String {
    let (ranking, inputs) = (results.ranking(), results.judged.len());
    let rows = Rows(&ranking);
    let columns = [
        rows.figures("RANK", |it| it.rank),
        rows.words("ENTRANT", |it| shortened(&it.standing.entrant.label)),
        rows.figures("MARK", |it| {
            Some(format!("{}/{inputs}", rounded(it.standing.mark(), 2)))
        }),
        // Rounded down, so that only full marks are 100%.
        rows.figures("SHARE", |it| {
            (inputs > 0).then(|| format!("{}%", (100.0 * it.standing.mark()) as usize / inputs))
        }),
        rows.words("LOST TO", |it| losses(it.standing)),
    ];
    table(results, &columns)
}

/// Such as `timed out (1), wrong answer (3)`.
fn losses(standing: &Standing) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for lap in (standing.laps.iter()).filter(|lap| lap.verdict() != Verdict::Correct) {
        *counts.entry(lap.verdict().words()).or_default() += 1;
    }
    let losses = counts
        .iter()
        .map(|(words, count)| format!("{words} ({count})"));
    Vec::from_iter(losses).join(", ")
}
