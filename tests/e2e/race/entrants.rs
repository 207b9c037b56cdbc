//! Who is entered, and how they are ranked.

use std::fs;

use grelha_tests::{Terminal, grelha, library};

use super::{EXAMPLE, assert_verdict, race, results, solver, solvers, text};
use crate::misbehaving::{file_of, folder_of};

fn names(results: &serde_json::Value) -> Vec<&str> {
    let mut names: Vec<_> = solvers(results)
        .iter()
        .map(|one| text(&one["name"]))
        .collect();
    names.sort_unstable();
    names
}

#[test]
fn every_solver_that_is_found_runs_by_default() {
    for problem in ["turtle", "digits", "wumpus"] {
        let results = results(
            grelha(["race", problem, "--random", "6", "--repeat", "1"]),
            0,
        );
        assert_eq!(
            solver(&results, &format!("{problem}-textbook"))["passed"],
            6
        );
    }
}

#[test]
fn the_built_in_stock_solvers_race_too() {
    for problem in [
        "turtle", "digits", "wumpus", "tour", "maze", "route", "mouse",
    ] {
        let results = results(grelha(["race", problem, "--random", "2"]).built_in(), 0);
        assert_eq!(names(&results), ["stock"]);
        assert!(solver(&results, "stock")["file"].is_null());
    }
}

#[test]
fn a_solver_that_is_named_twice_runs_once() {
    let race = race().args([
        EXAMPLE, "--solver", "stock", "--solver", "textbook", "--solver",
    ]);
    let results = results(race.arg(library("grelha-wumpus-textbook")), 0);
    assert_eq!(names(&results), ["stock", "wumpus-textbook"]);
}

#[test]
fn a_bad_library_in_a_plugin_folder_harms_nothing_else() {
    let folder = folder_of(["honest", "truncated", "exits_loading", "other_abi"]);
    for command in [
        &["list"][..],
        &["race", "wumpus", EXAMPLE],
        &["race", "turtle", "--random", "1"],
    ] {
        let outcome = grelha(command).arg("--plugin-dir").arg(folder.path()).run();
        assert!(
            outcome.stderr.contains("libtruncated"),
            "{}",
            outcome.stderr
        );
        assert_eq!(
            outcome.answer().contains("honest"),
            command != ["race", "turtle", "--random", "1"]
        );
    }
}

#[test]
fn a_class_may_hand_in_projects() {
    let class = folder_of(["honest"]);
    let honest = file_of(class.path(), "honest");
    for (project, built) in [
        ("ana", Some(".")),
        ("bo", Some("target/release")),
        ("cy", None),
    ] {
        let project = class.path().join(project);
        fs::create_dir_all(project.join("target/release")).unwrap();
        fs::write(project.join("Makefile"), "").unwrap();
        if let Some(built) = built {
            fs::copy(&honest, file_of(&project.join(built), "honest")).unwrap();
        }
    }
    fs::copy(
        library("grelha-turtle-textbook"),
        file_of(class.path(), "lost"),
    )
    .unwrap();
    let race = race().args([EXAMPLE, "--solver"]).arg(class.path());
    assert!(race.run().stderr.contains("it solves turtle"));
    let whole_class = results(race.clone(), 1);
    assert_eq!(
        names(&whole_class),
        ["cy", "honest", "honest", "honest", "stock"]
    );
    assert_verdict(&whole_class, "cy", "cannot be loaded", "has it been built");

    let named = results(race.arg("--solver").arg(file_of(class.path(), "lost")), 1);
    assert_verdict(&named, "lost", "cannot be loaded", "it solves turtle");
}

#[test]
fn a_folder_with_no_solver_of_the_problem_is_refused() {
    let folder = folder_of(["honest"]);
    let race = grelha(["race", "turtle", "--random", "1", "--solver"]).arg(folder.path());
    assert!(race.run().refusal().contains("no solver of turtle"));
}

#[test]
fn the_time_is_the_sum_of_each_inputs_median_run() {
    let folder = folder_of(["dawdles", "remembers"]);
    let race = grelha([
        "race", "wumpus", EXAMPLE, EXAMPLE, "--repeat", "3", "--solver",
    ]);
    let results = results(race.arg(folder.path()), 0);
    let dawdles = solver(&results, "dawdles");
    let median = |input: usize| {
        let runs = dawdles["results"][input]["seconds"].as_array().unwrap();
        let mut runs: Vec<_> = runs.iter().map(|time| time.as_f64().unwrap()).collect();
        runs.sort_by(f64::total_cmp);
        assert!(runs.len() == 3 && runs[0] >= 0.05, "{runs:?}");
        runs[1]
    };
    let figure = |solver: &serde_json::Value, name| solver[name].as_f64().unwrap();
    let total = figure(dawdles, "median_seconds");
    assert!((total - median(0) - median(1)).abs() < 1e-6);
    let best = figure(&solvers(&results)[0], "median_seconds");
    assert!((figure(dawdles, "ratio") * best / total - 1.0).abs() < 1e-6);
    assert!(solvers(&results).is_sorted_by_key(|solver| figure(solver, "median_seconds")));
}

#[test]
fn the_table_tells_each_fault_in_full() {
    let folder = folder_of(["miscounts", "segfaults"]);
    let outcome = race().args([EXAMPLE, "--solver"]).arg(folder.path()).run();
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(1), ""));
    let words = outcome
        .stdout
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for part in [
        "RANK SOLVER VERDICT PASSED TIME SPREAD RATIO MEMORY ALLOCATIONS FROM 1 stock correct 1/1",
        "- segfaults crashed (SIGSEGV) 0/1 - - -",
        &format!("wrong answer on {EXAMPLE}"),
        &format!("| adding one for luck replay: grelha run wumpus {EXAMPLE} --solver"),
    ] {
        assert!(words.contains(part), "no {part:?} in:\n{}", outcome.stdout);
    }
}

#[test]
fn a_terminal_shows_who_is_being_waited_for() {
    let folder = folder_of(["loops"]);
    let race = race()
        .args([EXAMPLE, "--timeout", "120", "--solver"])
        .arg(folder.path());
    Terminal::start(&race).expect(&format!("50% loops on {EXAMPLE}"));
}
