//! Results as Markdown.

use std::fmt;
use std::time::Duration;

/// A titled table. One with no rows prints nothing.
#[derive(Clone, Debug)]
pub struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: &str, columns: &[&str]) -> Self {
        Self {
            title: title.into(),
            columns: columns.iter().map(|&column| column.into()).collect(),
            rows: Vec::new(),
        }
    }

    /// A table of entries, each given with the names of its row and its column.
    pub(crate) fn crossed(title: &str, corner: &str, entries: &[(&str, &str, String)]) -> Self {
        let mut columns = vec![corner];
        for (_, column, _) in entries {
            if !columns.contains(column) {
                columns.push(column);
            }
        }
        let mut table = Self::new(title, &columns);
        for row in entries.chunk_by(|a, b| a.0 == b.0) {
            let under = |column: &&str| {
                row.iter()
                    .find(|entry| entry.1 == *column)
                    .map_or("", |entry| &entry.2)
            };
            let line = [row[0].0].into_iter().chain(columns[1..].iter().map(under));
            table.push(line.map(String::from).collect());
        }
        table
    }

    /// Adds a row.
    ///
    /// # Panics
    /// Unless it has one entry a column.
    pub fn push(&mut self, row: Vec<String>) {
        assert_eq!(row.len(), self.columns.len(), "{row:?} in {}", self.title);
        self.rows.push(row);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        writeln!(f, "### {}\n", self.title)?;
        writeln!(f, "| {} |", self.columns.join(" | "))?;
        writeln!(f, "|{}", " --- |".repeat(self.columns.len()))?;
        for row in &self.rows {
            writeln!(f, "| {} |", row.join(" | "))?;
        }
        writeln!(f)
    }
}

/// How many times as long `slow` is as `fast`, to three figures.
pub fn ratio(slow: Duration, fast: Duration) -> String {
    three_figures(slow.div_duration_f64(fast))
}

/// A speed-up to three figures, in bold if it is a loss.
pub(crate) fn speed_up(ratio: f64) -> String {
    let bold = if ratio < 1.0 { "**" } else { "" };
    format!("{bold}{}{bold}", three_figures(ratio))
}

/// A time to three figures, with its unit.
pub fn time(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (unit, name) = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
        .into_iter()
        .find(|&(unit, _)| seconds >= unit)
        .unwrap_or((1e-9, "ns"));
    format!("{} {name}", three_figures(seconds / unit))
}

pub(crate) fn three_figures(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_crossed_and_a_loss_is_bold() {
        let entries = [("a", "x", 2.0), ("a", "y", 0.5), ("b", "y", 10.0)];
        let entries = entries.map(|(row, column, ratio)| (row, column, speed_up(ratio)));
        let text = Table::crossed("Race", "×", &entries).to_string();
        assert!(
            text.ends_with(
                "| × | x | y |\n| --- | --- | --- |\n| a | 2.00 | **0.50** |\n| b |  | 10.0 |\n\n"
            ),
            "{text}"
        );
    }

    #[test]
    fn a_table_is_markdown() {
        let mut table = Table::new("Race", &["Time", "Ratio"]);
        assert_eq!(table.to_string(), "");
        let (slow, fast) = (Duration::from_micros(12_340), Duration::from_millis(5));
        table.push(vec![time(slow), ratio(slow, fast)]);
        assert_eq!(
            table.to_string(),
            "### Race\n\n| Time | Ratio |\n| --- | --- |\n| 12.3 ms | 2.47 |\n\n"
        );
    }
}
