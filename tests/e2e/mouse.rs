//! The `mouse` problem.

use std::fs;

use grelha_tests::{Run, check_cases, grelha};
use serde_json::json;

const FORK: &str = "plugins/mouse/samples/fork.txt";

fn run(arguments: &[&str]) -> Run {
    grelha(["run", "mouse"]).args(arguments)
}

fn generated(arguments: &[&str]) -> String {
    grelha(["gen", "mouse"]).args(arguments).run().answer()
}

fn first_line(run: Run) -> String {
    run.run().answer().lines().next().unwrap().into()
}

#[test]
fn the_time_of_a_known_run() {
    let corridor = include_str!("../cases/mouse/staircase.in");
    check_cases("mouse", &[], "out");
    let leg = |heading, steps| json!({"heading": heading, "steps": steps});
    assert_eq!(
        run(&["--json", "--explore"]).stdin(corridor).run().json(),
        json!({
            "rows": 5, "cols": 4, "from": {"row": 4, "col": 0}, "to": {"row": 0, "col": 3},
            "time": 930, "moves": 7, "route": "NNNENEE", "legs": [leg("N", 2), leg("NE", 3), leg("E", 1)],
            "explored": {"moves": 14, "cells": 8, "route": "NNNENEEWWSWSSS"},
        })
    );
    let cut_off = run(&["--to", "0,0", "--explore"])
        .stdin(corridor)
        .run()
        .answer();
    assert!(cut_off.starts_with("unreachable\nexplored "), "{cut_off}");
}

#[test]
fn exploring_finds_the_planned_time_in_every_format() {
    for seed in ["1", "2", "3"] {
        let [text, numeric] =
            ["text", "numeric"].map(|style| generated(&["--seed", seed, "--style", style]));
        assert_eq!(
            first_line(run(&["--explore"]).stdin(numeric)),
            first_line(run(&[]).stdin(text))
        );
    }
    let [binary, text] = ["maz", "txt"]
        .map(|kind| first_line(run(&[&format!("plugins/maze/samples/contest.{kind}")])));
    assert_eq!(binary, text);
}

#[test]
fn a_seed_gives_the_same_maze_for_good() {
    let maze = "\
o---o---o---o---o---o---o
|               |       |
o---o   o---o   o   o   o
|       |           |   |
o   o---o---o   o---o   o
|   |   |       |       |
o   o   o   o   o   o---o
|   |   |       |       |
o   o   o---o---o---o   o
|               |       |
o   o   o   o---o   o---o
|   |   |               |
o---o---o---o---o---o---o
";
    assert_eq!(
        generated(&["--rows", "6", "--cols", "6", "--seed", "7"]),
        maze
    );
}

#[test]
fn a_bad_times_file_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.times");
    fs::write(&file, "turn45 10\r\n\r\nstraight 100 0\r\n").unwrap();
    let refusal = run(&[FORK, "--times"]).arg(&file).run().refusal();
    assert!(
        refusal.contains("mine.times:3:14") && refusal.contains("from 1 to 65535"),
        "{refusal}"
    );
}

#[test]
fn what_is_no_mouses_maze_is_refused() {
    let large = generated(&["--rows", "129", "--cols", "128", "--seed", "1"]);
    for (run, complaint) in [
        (
            run(&["plugins/maze/samples/town.map"]),
            "expected a micromouse maze",
        ),
        (run(&[FORK, "--to", "9,0"]), "--to 9,0 is outside the maze"),
        (
            run(&["--explore"]).stdin(large),
            "at most 2^14 cells, not 129 by 128",
        ),
    ] {
        let refusal = run.run().refusal();
        assert!(refusal.contains(complaint), "{refusal}");
    }
}

#[test]
fn the_picture_has_the_diagonals_and_what_was_seen() {
    let shown = |more: &[&str]| grelha(["show", "mouse", FORK]).args(more).run().answer();
    assert!(shown(&[]).contains('↗') && !shown(&[]).contains("unseen"));
    assert!(shown(&["--explore"]).contains("unseen"));
}
