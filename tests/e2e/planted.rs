//! `check` and `--random` find faults planted at each task, option and edge of each problem.

use grelha_tests::{Outcome, Run, executable, fixture, grelha, library};
use tempfile::tempdir;

fn with_fault(run: Run, problem: &str, fault: &str) -> Outcome {
    let saved = tempdir().unwrap();
    let run = run.arg(fixture("planted")).env("TMPDIR", saved.path());
    let run = run.env("STOCK", library(&format!("grelha-{problem}")));
    run.env("PROBLEM", problem).env("FAULT", fault).run()
}

/// Each of `faults` is the library's own, and is the only one found.
fn assert_caught(problem: &str, faults: &[&str]) {
    for fault in faults {
        let Outcome { code, stdout, .. } = with_fault(grelha(["check"]), problem, fault);
        let failed = Vec::from_iter(stdout.lines().filter(|line| line.starts_with("FAILED")));
        let verdicts = ["answers: wrong answer on", "answers: panicked on"];
        let is_caught = matches!(failed[..], [one] if verdicts.iter().any(|it| one.contains(it)));
        let is_by_design = !stdout.contains("unwrap") && !stdout.contains("main.rs");
        assert!(
            code == Some(1) && is_caught && is_by_design,
            "{fault}: {stdout}"
        );
    }
}

#[test]
fn maze_tasks() {
    assert_caught("maze", &["adds one", "no route is 0", "no route on a map"]);
}

#[test]
fn maze_edges() {
    assert_caught("maze", &["one cell", "one row", "one column", "64 wide"]);
    assert_caught(
        "maze",
        &[
            "distances in 8 bits",
            "distances in 16 bits",
            "routes in 16 bits",
        ],
    );
}

#[test]
fn route_tasks() {
    assert_caught("route", &["has no king", "never squeezes"]);
    assert_caught("route", &["knows one goal", "lays no patch"]);
}

#[test]
fn route_edges() {
    assert_caught("route", &["one cell", "64 wide", "no route is empty"]);
    assert_caught("route", &["signed bytes", "costs in 16 bits"]);
}

#[test]
fn mouse() {
    assert_caught(
        "mouse",
        &["knows only the default times", "never comes home"],
    );
    assert_caught("mouse", &["no run is empty", "runs in 16 bits"]);
}

#[test]
fn wumpus() {
    let options = [
        "never prunes",
        "never aims through walls",
        "stays at home",
        "draws nothing",
    ];
    assert_caught("wumpus", &options);
    assert_caught("wumpus", &["64 wide", "distances in 16 bits"]);
}

#[test]
fn turtle() {
    let counts = ["marks in 16 bits", "matches in 16 bits"];
    assert_caught("turtle", &counts);
    assert_caught("turtle", &["searches only if asked", "one cell", "63 wide"]);
}

#[test]
fn digits() {
    assert_caught("digits", &["offsets in 32 bits", "lengths in 16 bits"]);
}

#[test]
fn tour() {
    assert_caught(
        "tour",
        &[
            "distances in 16 bits",
            "lengths in 32 bits",
            "sets in a word",
        ],
    );
}

#[test]
fn a_short_race_finds_a_wrong_scenario_even_beside_a_program() {
    let race = grelha(["race", "maze", "--random", "6", "--repeat", "1", "--json"]);
    let race = race.args(["--program", "\"$GRELHA\" run maze", "--solver"]);
    let outcome = with_fault(race.env("GRELHA", executable()), "maze", "adds one");
    let results: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    let [.., program, planted] = &results["solvers"].as_array().unwrap()[..] else {
        panic!("{results:#}");
    };
    assert_eq!(
        (&program["verdict"], &program["passed"]),
        (&"correct".into(), &6.into())
    );
    let fault = &planted["fault"];
    let detail = "row 1: the distance from (0,0) to (0,0) is 0, but it gives `1`";
    assert_eq!(fault["detail"], detail);
    assert!(fault["replay"].as_str().unwrap().contains(" --scen "));
}

#[test]
fn options_are_not_varied_once_the_user_gives_one() {
    let race = ["race", "wumpus", "--random", "6", "--repeat", "1"];
    let code = |options: &[&str]| {
        let race = grelha(race).args(options).arg("--solver");
        with_fault(race, "wumpus", "never prunes").code
    };
    assert_eq!((code(&[]), code(&["--through-walls"])), (Some(1), Some(0)));
}

#[test]
fn what_a_solver_may_decline_is_skipped() {
    let declining = |run| with_fault(run, "maze", "declines what is new");
    let checked = declining(grelha(["check"])).answer();
    assert!(
        checked.contains("skipped  answers: it declined "),
        "{checked}"
    );

    let race = grelha(["race", "maze", "--repeat", "1", "--random"]);
    let results = declining(race.clone().args(["3", "--json", "--solver"])).json();
    for solver in results["solvers"].as_array().unwrap() {
        let verdict = if solver["name"] == "planted" {
            "skipped"
        } else {
            "correct"
        };
        let [first, second, third] = [0, 1, 2].map(|index| &solver["results"][index]);
        assert_eq!(second["verdict"], verdict);
        // Nobody is timed on what another skipped.
        let shared: f64 = [first, third]
            .map(|it| it["seconds"][0].as_f64().unwrap())
            .iter()
            .sum();
        assert!((solver["median_seconds"].as_f64().unwrap() - shared).abs() < 1e-9);
    }
    let nothing_answered = declining(race.args(["1", "--seed", "1", "--solver"]));
    assert_eq!(nothing_answered.code, Some(1));
}
