//! `grelha race`.

mod entrants;
mod inputs;
mod lifetime;
mod programs;
mod reports;
mod verdicts;

use std::path::Path;

use grelha_tests::{Outcome, Run, grelha};
use serde_json::Value;

use crate::misbehaving::file_of;

const EXAMPLE: &str = "tests/cases/wumpus/example.in";

/// A race of wumpus solvers, with one run on each input.
fn race() -> Run {
    grelha(["race", "wumpus", "--repeat", "1"])
}

/// The JSON of a race that must end with status `code`.
#[track_caller]
fn results(race: Run, code: i32) -> Value {
    let Outcome {
        code: found,
        stdout,
        stderr,
    } = race.arg("--json").run();
    assert_eq!(found, Some(code), "{stdout}{stderr}");
    serde_json::from_str(&stdout).unwrap()
}

fn solvers(results: &Value) -> &[Value] {
    results["solvers"].as_array().unwrap()
}

/// The solver that has this name, or whose file has.
#[track_caller]
fn solver<'a>(results: &'a Value, name: &str) -> &'a Value {
    let file = file_of(Path::new(""), name);
    let is_in_file = |solver: &Value| {
        solver["file"]
            .as_str()
            .is_some_and(|path| Path::new(path).ends_with(&file))
    };
    let found = solvers(results)
        .iter()
        .find(|solver| solver["name"] == name || is_in_file(solver));
    found.unwrap_or_else(|| panic!("no {name} in {results:#}"))
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Checks a solver's verdict, and that its detail holds these words.
#[track_caller]
fn assert_verdict(results: &Value, name: &str, verdict: &str, words: &str) {
    let solver = solver(results, name);
    let detail = solver["fault"]["detail"].as_str().unwrap_or_default();
    assert!(
        solver["verdict"] == verdict && detail.contains(words),
        "{solver:#}"
    );
}
