//! A finished race as a table, with each fault told in full below it.

use std::fmt::Write;
use std::time::Duration;

use super::entrants::Runner;
use super::race::{OwnFault, Race};
use super::standing::{Evidence, Standing, Timing};
use super::verdict::{Fault, Verdict};
use crate::report::console::harmless;

const HEADINGS: [&str; 9] = [
    "RANK", "SOLVER", "VERDICT", "PASSED", "TIME", "SPREAD", "RATIO", "MEMORY", "FROM",
];
/// The columns of words. Figures are set to the right.
const SET_LEFT: [usize; 2] = [1, 2];
/// The most letters of a name that are shown in the table.
const LONGEST_NAME: usize = 40;
/// The most lines that are shown from each end of what a solver printed.
const LOG_LINES: usize = 6;

pub(crate) fn render(race: &Race<'_>) -> String {
    let Race {
        rules,
        standings,
        own_faults,
        judged,
        ..
    } = race;
    let inputs = match (*judged, rules.inputs) {
        (1, 1) => "1 input".into(),
        (judged, all) if judged == all => format!("{all} inputs"),
        (judged, all) => format!("{judged} of {all} inputs"),
    };
    let (seconds, memory) = (rules.limits.time.as_secs_f64(), rules.limits.memory);
    let mut out = format!(
        "{}: {inputs}, at most {seconds} s and {memory} a run\n\n",
        rules.problem
    );

    let best = standings.first().and_then(Standing::timing);
    let rows = (1..)
        .zip(standings)
        .map(|(rank, standing)| row(rank, standing, best, *judged));
    table(
        &mut out,
        &[HEADINGS.map(String::from)]
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>(),
    );
    for standing in standings {
        if let Some((fault, evidence)) = &standing.fault {
            tell_fault(&mut out, standing, fault, evidence.as_ref());
        }
    }
    for OwnFault { detail, evidence } in own_faults {
        out.push('\n');
        line(
            &mut out,
            &format!("Our fault, not a solver's, on {}", evidence.input),
        );
        line(&mut out, &format!("  {detail}"));
        tell_replay(&mut out, evidence);
    }
    out
}

fn row(rank: usize, standing: &Standing, best: Option<Timing>, inputs: usize) -> [String; 9] {
    let timing = standing.timing();
    let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
    let spread = |timing: Timing| {
        let median = timing.median.max(Duration::from_nanos(1));
        Some(format!(
            "±{:.0}%",
            100.0 * timing.spread?.div_duration_f64(median)
        ))
    };
    [
        or_dash(timing.map(|_| rank.to_string())),
        shortened(&harmless(&standing.entrant.name)),
        match standing.verdict() {
            verdict @ Verdict::Crashed(signal) => format!("{} ({signal})", verdict.words()),
            verdict => verdict.words().into(),
        },
        format!("{}/{inputs}", standing.passed()),
        or_dash(timing.map(|timing| three_figures(timing.median))),
        or_dash(timing.and_then(spread)),
        or_dash(
            timing
                .zip(best)
                .map(|(timing, best)| format!("{:.2}", timing.ratio_to(best))),
        ),
        or_dash(standing.peak_memory.map(|memory| memory.to_string())),
        harmless(&match &standing.entrant.runner {
            Runner::Stock(origin) => origin.to_string(),
            Runner::Library(path) => path.display().to_string(),
            Runner::Program(_) => "a program, timed as a whole process".into(),
        }),
    ]
}

/// The middle goes: commands that differ do so at one end or the other.
fn shortened(name: &str) -> String {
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

fn three_figures(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (amount, unit) = match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(amount < 9.995) + usize::from(amount < 99.95);
    format!("{amount:.decimals$} {unit}")
}

fn table(out: &mut String, rows: &[[String; 9]]) {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [_; 8] = std::array::from_fn(|column| width(column).unwrap_or(0));
    for [cells @ .., last] in rows {
        for (column, (cell, width)) in cells.iter().zip(widths).enumerate() {
            _ = match SET_LEFT.contains(&column) {
                true => write!(out, "{cell:<width$}  "),
                false => write!(out, "{cell:>width$}  "),
            };
        }
        _ = writeln!(out, "{last}");
    }
}

fn tell_fault(out: &mut String, standing: &Standing, fault: &Fault, evidence: Option<&Evidence>) {
    let name = &standing.entrant.name;
    let who = match &standing.entrant.runner {
        Runner::Library(path) => format!("{} ({})", shortened(name), path.display()),
        Runner::Stock(_) | Runner::Program(_) => name.clone(),
    };
    let place = evidence.map(|evidence| format!(" on {}", evidence.input));
    out.push('\n');
    line(
        out,
        &format!(
            "{who}: {}{}",
            fault.verdict.words(),
            place.unwrap_or_default()
        ),
    );
    line(out, &format!("  {}", fault.detail));
    tell_log(out, "  ", &fault.log);
    if let Some(evidence) = evidence {
        tell_replay(out, evidence);
    }
}

/// Adds the ends of what a solver printed, marked so that it cannot pass for our own words.
pub(crate) fn tell_log(out: &mut String, indent: &str, log: &str) {
    let lines: Vec<_> = log.trim_matches('\n').lines().collect();
    let hidden = LOG_LINES..lines.len().saturating_sub(LOG_LINES);
    for (index, text) in lines.iter().enumerate() {
        if !hidden.contains(&index) {
            line(out, &format!("{indent}| {text}"));
        } else if index == hidden.start {
            line(out, &format!("{indent}: ..."));
        }
    }
}

fn tell_replay(out: &mut String, evidence: &Evidence) {
    if let Some((_, command)) = &evidence.replay {
        line(out, &format!("  replay: {command}"));
    }
}

fn line(out: &mut String, text: &str) {
    _ = writeln!(out, "{}", harmless(text));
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
