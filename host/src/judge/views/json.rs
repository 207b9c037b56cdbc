//! The results as JSON. Its text is harmless too, since it may well be read on a terminal.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use crate::judge::entrants::Runner;
use crate::judge::lap::{Cost, Evidence, Lap};
use crate::judge::results::{OwnFault, Placed, Results};
use crate::judge::verdict::{Outcome, Verdict};
use crate::report::console::harmless;

/// `is_verbose` asks for what a correct solver printed, too.
pub(super) fn render(results: &Results<'_>, is_verbose: bool) -> String {
    let own_fault = |it: &OwnFault| fault(&it.detail, Some(&it.input), it.evidence.as_ref());
    let (ranking, limits) = (results.ranking(), results.rules.limits);
    let whole = json!({
        "problem": results.rules.problem,
        "inputs": results.inputs,
        "inputs_judged": results.judged.len(),
        "timeout_seconds": limits.time.as_secs_f64(),
        "memory_bytes": limits.memory.in_bytes(),
        "threads": limits.threads.get(),
        "solvers": Vec::from_iter(ranking.iter().map(|placed| solver(placed, is_verbose))),
        "own_faults": Vec::from_iter(results.own_faults.iter().map(own_fault)),
    });
    format!("{whole:#}\n")
}

fn solver(placed: &Placed<'_>, is_verbose: bool) -> Value {
    let Placed {
        standing, totals, ..
    } = *placed;
    let entrant = &standing.entrant;
    let first_fault = match (&entrant.barred, placed.faults.first()) {
        (Some(outcome), _) => Some((outcome, None)),
        (None, lap) => lap.map(|&lap| (&lap.outcome, Some(lap))),
    };
    let verdict = first_fault.map_or(standing.verdict(), |(outcome, _)| outcome.verdict);
    json!({
        "rank": placed.rank,
        "name": harmless(&entrant.name),
        "kind": match entrant.runner {
            Runner::Stock(_) => "stock",
            Runner::Library(_) => "library",
            Runner::Program(_) => "program",
        },
        "file": entrant.runner.file().map(path),
        "verdict": verdict.words(),
        "passed": standing.count(Verdict::Correct),
        "skipped": standing.count(Verdict::Skipped),
        "mark": standing.mark(),
        "quality": totals.and_then(|totals| totals.quality),
        "median_seconds": totals.map(|totals| totals.timing.median.as_secs_f64()),
        "spread_seconds": totals.and_then(|totals| Some(totals.timing.spread?.as_secs_f64())),
        "cpu_seconds": totals.map(|totals| totals.cpu_time.as_secs_f64()),
        "ratio": placed.ratio,
        "peak_memory_bytes": standing.peak_memory().map(|memory| memory.in_bytes()),
        "allocations": standing.allocations(),
        "fault": first_fault.map(|(outcome, lap)| solver_fault(outcome, lap)),
        "results": Vec::from_iter(standing.laps.iter().map(|lap| result(lap, is_verbose))),
    })
}

fn result(lap: &Lap, is_verbose: bool) -> Value {
    let seconds = |time: fn(&Cost) -> Duration| {
        Vec::from_iter(lap.right_runs().iter().map(|cost| time(cost).as_secs_f64()))
    };
    let is_correct = lap.verdict() == Verdict::Correct;
    json!({
        "input": harmless(&lap.input),
        "verdict": lap.verdict().words(),
        "mark": (lap.verdict() != Verdict::NotJudged).then_some(lap.mark),
        "quality": lap.merit.as_ref().map(|merit| merit.quality.figure),
        "seconds": seconds(|cost| cost.elapsed),
        "cpu_seconds": seconds(|cost| cost.cpu_time),
        "peak_memory_bytes": lap.peak_memory().map(|memory| memory.in_bytes()),
        "allocations": lap.allocations(),
        "detail": (!is_correct).then(|| harmless(&lap.outcome.detail)),
        "stderr": (is_verbose || !is_correct).then(|| lines(&lap.outcome.log)),
    })
}

fn solver_fault(outcome: &Outcome, lap: Option<&Lap>) -> Value {
    let (input, evidence) = lap.map(|lap| (&lap.input, lap.evidence.as_ref())).unzip();
    let mut told = fault(&outcome.detail, input, evidence.flatten());
    told["stderr"] = lines(&outcome.log).into();
    told["signal"] = match outcome.verdict {
        Verdict::Crashed(signal) => signal.to_string().into(),
        _ => Value::Null,
    };
    told
}

fn fault(detail: &str, input: Option<&String>, evidence: Option<&Evidence>) -> Value {
    json!({
        "detail": harmless(detail),
        "input": input.map(|name| harmless(name)),
        "saved": evidence.map(|evidence| path(&evidence.file)),
        "replay": evidence.and_then(|evidence| evidence.command.as_deref()).map(harmless),
    })
}

fn lines(log: &str) -> String {
    Vec::from_iter(log.split('\n').map(harmless)).join("\n")
}

fn path(file: &Path) -> String {
    harmless(&file.to_string_lossy())
}
