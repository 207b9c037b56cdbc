//! A finished race as JSON. Its text is harmless too, since it may well be read on a terminal.

use std::path::Path;

use serde_json::{Value, json};

use super::entrants::Runner;
use super::race::{OwnFault, Race};
use super::standing::{Evidence, Lap, Standing, Timing};
use super::verdict::Verdict;
use crate::report::console::harmless;

pub(crate) fn render(race: &Race<'_>) -> String {
    let best = race.standings.first().and_then(Standing::timing);
    let solvers = (1..)
        .zip(&race.standings)
        .map(|(rank, standing)| solver(rank, standing, best));
    let own_faults = race
        .own_faults
        .iter()
        .map(|OwnFault { detail, evidence }| fault(detail, Some(evidence)));
    let limits = race.rules.limits;
    let race = json!({
        "problem": race.rules.problem,
        "inputs": race.rules.inputs,
        "inputs_judged": race.judged,
        "timeout_seconds": limits.time.as_secs_f64(),
        "memory_bytes": limits.memory.in_bytes(),
        "threads": limits.threads.get(),
        "solvers": solvers.collect::<Vec<_>>(),
        "own_faults": own_faults.collect::<Vec<_>>(),
    });
    format!("{race:#}\n")
}

fn solver(rank: usize, standing: &Standing, best: Option<Timing>) -> Value {
    let (kind, file) = match &standing.entrant.runner {
        Runner::Stock(origin) => ("stock", origin.path()),
        Runner::Library(path) => ("library", Some(path.as_path())),
        Runner::Program(_) => ("program", None),
    };
    let first_fault = standing.fault.as_ref().map(|(it, evidence)| {
        let mut told = fault(&it.detail, evidence.as_ref());
        told["stderr"] = it
            .log
            .split('\n')
            .map(harmless)
            .collect::<Vec<_>>()
            .join("\n")
            .into();
        told["signal"] = match it.verdict {
            Verdict::Crashed(signal) => signal.to_string().into(),
            _ => Value::Null,
        };
        told
    });
    let timing = standing.timing();
    json!({
        "rank": timing.map(|_| rank),
        "name": harmless(&standing.entrant.name),
        "kind": kind,
        "file": file.map(path),
        "verdict": standing.verdict().words(),
        "passed": standing.passed(),
        "median_seconds": timing.map(|timing| timing.median.as_secs_f64()),
        "spread_seconds": timing.and_then(|timing| Some(timing.spread?.as_secs_f64())),
        "ratio": timing.zip(best).map(|(timing, best)| timing.ratio_to(best)),
        "peak_memory_bytes": standing.peak_memory.map(|memory| memory.in_bytes()),
        "fault": first_fault,
        "results": standing.laps.iter().map(result).collect::<Vec<_>>(),
    })
}

fn result(lap: &Lap) -> Value {
    json!({
        "input": harmless(&lap.input),
        "verdict": lap.verdict.words(),
        "seconds": lap.times.iter().map(|time| time.as_secs_f64()).collect::<Vec<_>>(),
    })
}

fn fault(detail: &str, evidence: Option<&Evidence>) -> Value {
    let replay = evidence.and_then(|evidence| evidence.replay.as_ref());
    json!({
        "detail": harmless(detail),
        "input": evidence.map(|evidence| harmless(&evidence.input)),
        "saved": replay.map(|(file, _)| path(file)),
        "replay": replay.map(|(_, command)| harmless(command)),
    })
}

fn path(file: &Path) -> String {
    harmless(&file.to_string_lossy())
}
