//! What is told in full below a table: faults, skips, better answers and what was printed.

use std::fmt::Write;

use super::text::{inputs, rounded, shortened};
use crate::judge::entrants::{Entrant, Runner};
use crate::judge::heat::Event;
use crate::judge::lap::{Evidence, Lap};
use crate::judge::results::{Placed, Results};
use crate::judge::verdict::{Outcome, Verdict};
use crate::report::console::harmless;

/// The most lines that are shown from each end of what a solver printed, unless all are asked for.
const LOG_LINES: usize = 6;

/// What there is to say of each entrant. `is_verbose` asks for all that is known.
pub(super) fn on_entrants(results: &Results<'_>, is_verbose: bool) -> String {
    let mut notes = Notes {
        out: String::new(),
        is_verbose,
    };
    for placed in results.ranking() {
        notes.faults(&placed, results.rules.event);
        notes.skips(&placed);
        if results.rules.event == Event::Race {
            notes.better_answers(&placed);
        }
        notes.logs(&placed);
    }
    let unshared = results.shared().iter().filter(|&&it| !it).count();
    if unshared > 0 && results.rules.event == Event::Race {
        let skipped = inputs(unshared);
        notes.paragraph(&format!(
            "The times leave out {skipped} that a solver skipped."
        ));
    }
    notes.out
}

pub(super) fn on_own_faults(results: &Results<'_>) -> String {
    let mut notes = Notes::default();
    for fault in &results.own_faults {
        notes.paragraph(&format!("Our fault, not a solver's, on {}", fault.input));
        notes.indented(&fault.detail);
        notes.evidence(&fault.input, fault.evidence.as_ref());
    }
    notes.out
}

#[derive(Default)]
struct Notes {
    out: String,
    is_verbose: bool,
}

impl Notes {
    fn faults(&mut self, placed: &Placed<'_>, event: Event) {
        let entrant = &placed.standing.entrant;
        if let Some(outcome) = &entrant.barred {
            return self.outcome(entrant, outcome, "");
        }
        let tells_all = self.is_verbose && event == Event::Grading;
        for lap in (placed.faults.iter()).take(if tells_all { usize::MAX } else { 1 }) {
            self.outcome(entrant, &lap.outcome, &format!(" on {}", lap.input));
            self.evidence(&lap.input, lap.evidence.as_ref());
        }
        if event == Event::Grading && !tells_all && placed.faults.len() > 1 {
            let more = placed.faults.len() - 1;
            self.indented(&format!("and {more} more, which --verbose tells"));
        }
    }

    fn skips(&mut self, placed: &Placed<'_>) {
        let skipped: Vec<_> = placed.standing.with(Verdict::Skipped).collect();
        if !skipped.is_empty() {
            let who = who(&placed.standing.entrant);
            self.paragraph(&format!("{who}: skipped {}", inputs(skipped.len())));
        }
        for lap in (skipped.iter()).take(if self.is_verbose { usize::MAX } else { 1 }) {
            self.indented(&format!("{}: {}", lap.input, lap.outcome.detail));
        }
    }

    fn better_answers(&mut self, placed: &Placed<'_>) {
        let mut better = placed.standing.laps.iter().filter(|lap| lap.lead() > 0.0);
        if let Some(Lap {
            input,
            merit: Some(merit),
            ..
        }) = better.next()
        {
            let (who, count) = (who(&placed.standing.entrant), inputs(1 + better.count()));
            self.paragraph(&format!("{who}: a better answer on {count}"));
            let [own, stock] = [merit.quality.figure, merit.stock_figure].map(|it| rounded(it, 6));
            let (subject, comparative) = (&merit.quality.subject, &merit.quality.comparative);
            self.indented(&format!(
                "on {input} its {subject}, {own}, is {comparative} than the stock solver's, {stock}"
            ));
        }
    }

    fn logs(&mut self, placed: &Placed<'_>) {
        for lap in placed.standing.with(Verdict::Correct) {
            if self.is_verbose && !lap.outcome.log.is_empty() {
                self.outcome(
                    &placed.standing.entrant,
                    &lap.outcome,
                    &format!(" on {}", lap.input),
                );
            }
        }
    }

    fn outcome(&mut self, entrant: &Entrant, outcome: &Outcome, place: &str) {
        self.paragraph(&format!(
            "{}: {}{place}",
            who(entrant),
            outcome.verdict.words()
        ));
        if !outcome.detail.is_empty() {
            self.indented(&outcome.detail);
        }
        let kept = if self.is_verbose {
            usize::MAX
        } else {
            LOG_LINES
        };
        tell_ends(&mut self.out, "  ", &outcome.log, kept);
    }

    fn evidence(&mut self, input: &str, evidence: Option<&Evidence>) {
        match evidence {
            Some(Evidence {
                command: Some(command),
                ..
            }) => self.indented(&format!("replay: {command}")),
            Some(Evidence { file, .. }) if file.as_os_str() != input => {
                self.indented(&format!("saved as {}", file.display()));
            }
            _ => {}
        }
    }

    fn paragraph(&mut self, text: &str) {
        _ = writeln!(self.out, "\n{}", harmless(text));
    }

    fn indented(&mut self, text: &str) {
        _ = writeln!(self.out, "  {}", harmless(text));
    }
}

fn who(entrant: &Entrant) -> String {
    match &entrant.runner {
        Runner::Library(path) => format!("{} ({})", shortened(&entrant.name), path.display()),
        Runner::Stock(_) | Runner::Program(_) => entrant.label.clone(),
    }
}

/// Adds the ends of what a solver printed, marked so that it cannot pass for our own words.
pub(crate) fn tell_log(out: &mut String, indent: &str, log: &str) {
    tell_ends(out, indent, log, LOG_LINES);
}

fn tell_ends(out: &mut String, indent: &str, log: &str, kept: usize) {
    let lines: Vec<_> = log.trim_matches('\n').lines().collect();
    let hidden = kept..lines.len().saturating_sub(kept);
    for (index, text) in lines.iter().enumerate() {
        if !hidden.contains(&index) {
            _ = writeln!(out, "{indent}| {}", harmless(text));
        } else if index == hidden.start {
            _ = writeln!(out, "{indent}: ...");
        }
    }
}
