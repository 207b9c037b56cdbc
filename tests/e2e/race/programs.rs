//! Ordinary programs as entrants.

use grelha_tests::{executable, grelha};
use tempfile::tempdir;

use super::{EXAMPLE, assert_verdict, race, results, solver};

const RIGHT: &str = "\"$GRELHA\" run wumpus /dev/stdin";

#[test]
fn a_program_earns_the_same_verdicts() {
    let padded = format!("{RIGHT} | sed 's/$/ \t\r/'; echo; echo chatter >&2");
    let indented = format!("{RIGHT} | sed 's/^/x/'");
    let failing = format!("{RIGHT}; exit 3");
    let expected = [
        (RIGHT, "correct", ""),
        (&indented, "wrong answer", ""),
        ("true", "wrong answer", ""),
        ("yes", "wrong answer", "far more than the answer"),
        (&failing, "error", "status 3"),
        ("kill -SEGV $$", "crashed", "SIGSEGV"),
        ("sh -c 'kill -ABRT $$'; exit $?", "crashed", "SIGABRT"),
        (
            "head -c 1000000000 /dev/zero | tail",
            "out of memory",
            "64 MiB",
        ),
        ("./no-such-program", "cannot be loaded", "cannot run it"),
    ];
    let programs = expected
        .iter()
        .map(|(command, ..)| *command)
        .chain([&*padded]);
    let race = race().args([EXAMPLE, "--solver", "stock", "--memory", "64M"]);
    let race = race.args(programs.flat_map(|command| ["--program", command]));
    let results = results(race.env("GRELHA", executable()), 1);
    for (command, verdict, words) in expected {
        assert_verdict(&results, command, verdict, words);
    }
    assert_eq!(solver(&results, RIGHT)["kind"], "program");
    // The stock solver, the right program and the padded one.
    assert_eq!(results["solvers"][2]["verdict"], "correct");
}

#[test]
fn a_program_is_marked_and_need_not_read_a_large_input() {
    let saved = tempdir().unwrap();
    let race = race().args([
        "--random", "1", "--rows", "300", "--cols", "300", "--solver", "stock",
    ]);
    let outcome = race
        .args(["--program", "echo 1", "--save"])
        .arg(saved.path())
        .run();
    assert_eq!(outcome.code, Some(1));
    for part in [
        "wrong answer on seed 0",
        "timed as a whole process",
        "replay: (echo 1) < ",
    ] {
        assert!(outcome.stdout.contains(part), "{}", outcome.stdout);
    }
}

#[test]
fn every_run_is_judged() {
    let folder = tempdir().unwrap();
    let once = format!("mkdir \"$MARK\" && {RIGHT}; true");
    let race = grelha([
        "race",
        "wumpus",
        EXAMPLE,
        "--repeat",
        "2",
        "--program",
        &once,
    ]);
    let race = race
        .env("GRELHA", executable())
        .env("MARK", folder.path().join("mark"));
    let results = results(race, 1);
    assert_eq!(
        solver(&results, &once)["results"][0]["seconds"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_verdict(&results, &once, "wrong answer", "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_is_kept_to_one_processor() {
    let results = results(race().args([EXAMPLE, "--program", "nproc >&2"]), 1);
    assert_eq!(solver(&results, "nproc >&2")["fault"]["stderr"], "1\n");
}
