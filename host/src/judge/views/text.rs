//! Tables and figures, as a terminal shows them.

use std::fmt::Write;
use std::time::Duration;

use crate::judge::results::Results;
use crate::report::console::harmless;

/// The most letters of a name that are shown in a table.
const LONGEST_NAME: usize = 40;

/// A column of a table.
pub(super) struct Column {
    heading: &'static str,
    /// Words are set to the left, and figures to the right.
    is_of_words: bool,
    cells: Vec<String>,
}

/// Makes the columns of a table whose rows are these.
pub(super) struct Rows<'r, R>(pub(super) &'r [R]);

impl<R> Rows<'_, R> {
    pub(super) fn words(&self, heading: &'static str, cell: impl Fn(&R) -> String) -> Column {
        Column {
            heading,
            is_of_words: true,
            cells: self.0.iter().map(|row| harmless(&cell(row))).collect(),
        }
    }

    /// A figure that does not apply is a dash.
    pub(super) fn figures<F: ToString>(
        &self,
        heading: &'static str,
        cell: impl Fn(&R) -> Option<F>,
    ) -> Column {
        let shown = |row: &R| cell(row).map_or("-".into(), |figure| figure.to_string());
        Column {
            is_of_words: false,
            ..self.words(heading, shown)
        }
    }
}

/// What was run under which limits, and then a table.
pub(super) fn table(results: &Results<'_>, columns: &[Column]) -> String {
    let limits = results.rules.limits;
    let (seconds, memory) = (limits.time.as_secs_f64(), limits.memory);
    let title = title(results);
    let mut lines = vec![String::new(); results.standings.len() + 1];
    for column in columns {
        let cells = column.cells.iter().map(String::as_str);
        let cells = [column.heading].into_iter().chain(cells);
        let width = cells.clone().map(|cell| cell.chars().count()).max();
        let width = width.unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            _ = match column.is_of_words {
                true => write!(line, "{cell:<width$}  "),
                false => write!(line, "{cell:>width$}  "),
            };
        }
    }
    let lines = String::from_iter(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
    format!("{title}, at most {seconds} s and {memory} a run\n\n{lines}")
}

/// Such as `maze: 20 inputs`.
pub(super) fn title(results: &Results<'_>) -> String {
    let problem = results.rules.problem;
    match (results.judged.len(), results.inputs) {
        (judged, all) if judged == all => format!("{problem}: {}", inputs(all)),
        (judged, all) => format!("{problem}: {judged} of {}", inputs(all)),
    }
}

pub(super) fn inputs(count: usize) -> String {
    format!("{count} input{}", if count == 1 { "" } else { "s" })
}

/// `figure` with no more decimals than it needs, and at most that many.
pub(super) fn rounded(figure: f64, decimals: i32) -> f64 {
    (figure * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// The middle goes: commands that differ do so at one end or the other.
pub(super) fn shortened(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= LONGEST_NAME {
        return name.into();
    }
    let (head, tail) = (
        &letters[..12],
        &letters[letters.len() - (LONGEST_NAME - 13)..],
    );
    head.iter().chain(&['…']).chain(tail).collect()
}

pub(super) fn three_figures(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (amount, unit) = match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(amount < 9.995) + usize::from(amount < 99.95);
    format!("{amount:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_three_figures_even_where_it_rounds_up() {
        let nanoseconds = [
            1_234,
            99_960,
            999_700,
            12_345_678,
            999_900_000,
            20_000_000_000,
        ];
        let shown = nanoseconds.map(|count| three_figures(Duration::from_nanos(count)));
        assert_eq!(
            shown,
            [
                "1.23 µs", "100 µs", "1.00 ms", "12.3 ms", "1.00 s", "20.0 s"
            ]
        );
    }

    #[test]
    fn a_long_command_keeps_the_end_that_tells_it_apart() {
        let name = shortened("python3 /srv/courses/algorithms/submissions/zoë.py");
        assert_eq!(name, "python3 /srv…gorithms/submissions/zoë.py");
    }
}
