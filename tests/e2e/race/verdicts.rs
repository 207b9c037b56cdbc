//! Each verdict, earned by a real library.

use std::fs;

use grelha_tests::{executable, fixture, grelha};
use tempfile::tempdir;

use super::{EXAMPLE, assert_verdict, race, results, solver, solvers, text};
use crate::misbehaving::{assert_harmless, file_of, folder_of};

fn judge(expected: &[(&str, &str, &str)], options: &[&str]) -> serde_json::Value {
    let folder = folder_of(expected.iter().map(|(fault, ..)| *fault));
    let results = results(
        race()
            .args([EXAMPLE, "--solver"])
            .arg(folder.path())
            .args(options),
        1,
    );
    assert_eq!(solvers(&results).len(), expected.len() + 1);
    for (fault, verdict, words) in expected {
        assert_verdict(&results, fault, verdict, words);
    }
    results
}

#[test]
fn no_broken_solver_spoils_the_race() {
    let expected = [
        ("honest", "correct", ""),
        ("prints", "correct", ""),
        ("miscounts", "wrong answer", "distance"),
        ("garbles", "wrong answer", "cannot be read"),
        ("trails", "wrong answer", "trailing bytes"),
        ("declines", "error", "not today"),
        ("exits", "error", "exited with status 0"),
        ("panics", "panicked", "fell into a pit"),
        ("aborts", "crashed", "SIGABRT"),
        ("segfaults", "crashed", "SIGSEGV"),
        ("hoards", "out of memory", "more than 64 MiB"),
        ("hoards_loading", "out of memory", "while loading"),
        ("starves", "out of memory", "not enough memory"),
        ("other_abi", "cannot be loaded", "ABI version 99"),
        ("other_wire", "cannot be loaded", "wire version 99"),
        ("mumbles", "cannot be loaded", "description"),
        ("exits_loading", "cannot be loaded", "while loading"),
        ("truncated", "cannot be loaded", ""),
        ("text", "cannot be loaded", "not a plugin"),
    ];
    let results = judge(&expected, &["--memory", "64M"]);
    assert_verdict(&results, "stock", "correct", "");
    assert_eq!(solver(&results, "segfaults")["fault"]["signal"], "SIGSEGV");
    assert_eq!(
        solver(&results, "miscounts")["fault"]["stderr"],
        "adding one for luck\n"
    );
    assert!(solver(&results, "hoards")["peak_memory_bytes"].as_u64() > Some(64 << 20));
    assert_eq!(
        solver(&results, "segfaults")["fault"]["stderr"],
        "last words\n"
    );
    let ranks: Vec<_> = solvers(&results)
        .iter()
        .map(|one| one["rank"].as_u64())
        .collect();
    assert_eq!(ranks[..4], [Some(1), Some(2), Some(3), None]);
}

#[test]
fn one_that_never_ends_is_timed_out_once() {
    let expected = [
        ("loops", "timed out", "more than 0.5 s"),
        ("loops_loading", "timed out", "while loading"),
        ("floods", "timed out", ""),
    ];
    let results = judge(&expected, &[EXAMPLE, "--timeout", "0.5"]);
    assert_eq!(
        solver(&results, "loops")["results"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert!(text(&solver(&results, "floods")["fault"]["stderr"]).len() < 5000);
}

#[test]
fn the_replay_command_fails_in_the_same_way() {
    let (folder, saved) = (folder_of(["segfaults"]), tempdir().unwrap());
    let saved = saved.path().join("it's kept");
    let race = race()
        .args(["--random", "2", "--seed", "7", "--prune", "--save"])
        .arg(&saved);
    let results = results(
        race.args(["--solver", "libsegfaults.so"]).within(&folder),
        1,
    );
    let fault = &solver(&results, "segfaults")["fault"];
    assert_eq!(fault["input"], "seed 7");
    assert_eq!(
        text(&fault["saved"]),
        saved.join("wumpus-seed-7.in").to_str().unwrap()
    );

    let replay = text(&fault["replay"]);
    assert!(replay.contains(" --prune "), "{replay}");
    let script = replay.replacen("grelha", "\"$0\"", 1);
    let replayed = grelha(["-c", &script])
        .arg(executable())
        .using("sh")
        .within(&folder);
    let complaint = replayed.run().failure();
    assert!(
        complaint.contains("segfaults crashed") && complaint.contains("SIGSEGV"),
        "{complaint}"
    );
}

#[test]
fn control_characters_are_never_shown_raw() {
    let folder = folder_of(["escapes"]);
    let library = file_of(folder.path(), "escapes");
    fs::write(folder.path().join("\x1b[1m.so"), "").unwrap();
    for run in [
        race().args([EXAMPLE, "--solver"]).arg(folder.path()),
        race()
            .args([EXAMPLE, "--json", "--solver"])
            .arg(folder.path()),
        grelha(["check"]).arg(&library),
        grelha(["run", "wumpus", EXAMPLE, "--solver"]).arg(&library),
    ] {
        let outcome = run.run();
        let shown = outcome.stdout + &outcome.stderr;
        assert_harmless(&shown);
        for escaped in ["{1b}[31mred", "{1b}[2J wiped", "{1b}]0;title"] {
            assert!(shown.contains(escaped), "{shown}");
        }
    }
}

#[test]
fn a_fault_of_the_stock_solver_or_the_checker_is_ours() {
    let (plugins, saved) = (tempdir().unwrap(), tempdir().unwrap());
    fs::copy(fixture("fickle"), file_of(plugins.path(), "fickle")).unwrap();
    let race = grelha(["race", "fickle", "--repeat", "1", "--program", "cat; echo"]);
    let race = race
        .arg("--plugin-dir")
        .arg(plugins.path())
        .arg("--save")
        .arg(saved.path());

    let solver_dies = results(race.clone().args(["--random", "2", "--seed", "12"]), 1);
    assert_verdict(&solver_dies, "cat; echo", "correct", "");
    assert_eq!(solver_dies["inputs_judged"], 1);
    let fault = &solver_dies["own_faults"][0];
    assert_eq!(
        fault["detail"],
        "the stock solver failed: it died of SIGABRT"
    );
    assert_eq!(fs::read_to_string(text(&fault["saved"])).unwrap(), "13\n");

    let checker_dies = results(race.stdin("66\n"), 1);
    assert_verdict(&checker_dies, "cat; echo", "not judged", "");
    assert!(text(&checker_dies["own_faults"][0]["detail"]).starts_with("the checker failed"));
}
