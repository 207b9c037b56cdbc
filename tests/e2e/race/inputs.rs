//! What is raced on, and what is refused.

use std::fs;

use grelha_tests::{grelha, workspace};
use tempfile::tempdir;

use super::{EXAMPLE, assert_verdict, race, results, solver, text};
use crate::misbehaving::folder_of;

#[test]
fn every_folder_of_cases_passes() {
    for problem in ["turtle", "digits", "wumpus", "maze", "route", "mouse"] {
        let folder = workspace().join("tests/cases").join(problem);
        let files = fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().path());
        let inputs = files.filter(|file| file.extension().is_some_and(|end| end == "in"));
        let results = results(grelha(["race", problem, "--repeat", "1"]).arg(&folder), 0);
        assert_eq!(solver(&results, "stock")["passed"], inputs.count());
    }
}

#[test]
fn an_out_file_that_the_stock_solver_rules_out_blames_no_solver() {
    let folder = tempdir().unwrap();
    for name in ["10.in", "9.in", "odd.in"] {
        fs::copy(workspace().join(EXAMPLE), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("odd.out"), "42\n").unwrap();
    let results = results(race().arg(".").within(&folder), 1);
    assert_verdict(&results, "wumpus-textbook", "correct", "");
    let raced = &solver(&results, "stock")["results"];
    assert_eq!(
        [&raced[0]["input"], &raced[1]["input"]],
        ["./9.in", "./10.in"]
    );
    assert!(raced[2].is_null());
    assert!(text(&results["own_faults"][0]["detail"]).contains("odd.out"));
}

#[test]
fn an_input_that_does_not_suit_the_options_is_named() {
    let map = "plugins/maze/samples/town.map";
    let refusal = grelha(["race", "maze", map]).run().refusal();
    assert!(refusal.contains(&format!("{map}: a Moving AI map has no start")));
}

#[test]
fn a_saved_input_is_what_gen_gives_and_replaces_no_other() {
    let (folder, saved) = (folder_of(["declines"]), tempdir().unwrap());
    for rows in ["3", "4"] {
        let shape = ["--rows", rows, "--cols", "5", "--coins", "2", "--seed", "9"];
        let race = race()
            .args(shape)
            .args(["--random", "1", "--solver"])
            .arg(folder.path());
        let results = results(race.arg("--save").arg(saved.path()), 1);
        let kept = fs::read_to_string(text(&solver(&results, "declines")["fault"]["saved"]));
        assert_eq!(
            kept.unwrap(),
            grelha(["gen", "wumpus"]).args(shape).run().answer()
        );
    }
    // Each has its answer beside it, and the mode of any new file.
    assert_eq!(fs::read_dir(&saved).unwrap().count(), 4);
    assert_eq!(results(race().arg(saved.path()), 0)["inputs"], 2);
    fs::write(saved.path().join("plain"), "").unwrap();
    let mode = |name| saved.path().join(name).metadata().unwrap().permissions();
    assert_eq!(mode("wumpus-seed-9.in"), mode("plain"));
    assert_eq!(mode("wumpus-seed-9.2.out"), mode("plain"));
}

#[test]
fn an_input_from_a_pipe_is_saved_too() {
    let (folder, saved) = (folder_of(["declines"]), tempdir().unwrap());
    let cave = fs::read(workspace().join(EXAMPLE)).unwrap();
    for input in [&[][..], &["-"], &["/dev/stdin"]] {
        let race = race()
            .args(input)
            .stdin(&cave)
            .arg("--solver")
            .arg(folder.path());
        let results = results(race.arg("--save").arg(saved.path()), 1);
        let kept = text(&solver(&results, "declines")["fault"]["saved"]);
        assert_eq!(fs::read(kept).unwrap(), cave);
    }
}

#[test]
fn bad_usage_is_refused_before_the_race() {
    let solvers = folder_of(["honest"]);
    for (arguments, words) in [
        (&[EXAMPLE, "Cargo.toml"][..], "Cargo.toml:"),
        (&["missing.in"], "cannot read missing.in"),
        (&[solvers.path().to_str().unwrap()], "goes after --solver"),
        (
            &[EXAMPLE, "--solver", "nobody"],
            "no solver called `nobody`",
        ),
        (
            &[EXAMPLE, "--solver", "./nobody.so"],
            "cannot read ./nobody.so",
        ),
        (
            &[EXAMPLE, "--solver", "tests/cases"],
            "no library in tests/cases",
        ),
        (&[EXAMPLE, "--rows", "4"], "needs --random"),
        (&[EXAMPLE, "--memory", "256"], "give a unit"),
        (&[EXAMPLE, "--timeout", "0"], "seconds above 0"),
        (&[EXAMPLE, "--timeout", "-1"], "seconds above 0"),
        (&[EXAMPLE, "--timeout", "inf"], "seconds above 0"),
        (&["--random", "0"], "--random"),
    ] {
        let refusal = race().args(arguments).run().refusal();
        assert!(refusal.contains(words), "{refusal}");
    }
}
