//! `grelha check`.

use grelha_tests::{Outcome, fixture, grelha, library};
use tempfile::tempdir;

use crate::misbehaving::{file_of, folder_of};

#[test]
fn everything_that_ships_keeps_the_contract() {
    let solvers = [
        "turtle-textbook",
        "digits-textbook",
        "wumpus-textbook",
        "route-textbook",
    ];
    for name in [
        "turtle", "digits", "wumpus", "tour", "maze", "route", "mouse",
    ]
    .iter()
    .chain(&solvers)
    {
        let outcome = grelha(["check"])
            .arg(library(&format!("grelha-{name}")))
            .run();
        let kept = outcome
            .stdout
            .lines()
            .filter(|line| line.starts_with("ok "));
        assert_eq!(
            (outcome.code, kept.count()),
            (Some(0), 5),
            "{}",
            outcome.stdout
        );
    }
}

#[test]
fn each_breach_is_found_in_its_own_part() {
    let expected = [
        ("text", "table: it is not a plugin"),
        ("truncated", "table: "),
        ("other_abi", "table: it is a plugin of ABI version 99"),
        ("mumbles", "description: "),
        ("other_wire", "description: it speaks wire version 99"),
        ("boasts", "unknown operation: "),
        ("miscounts", "answers: wrong answer on seed "),
        ("panics", "answers: panicked on seed 0: fell into a pit"),
        (
            "trusts",
            "damaged requests: crashed on a call with no request",
        ),
        (
            "forgives",
            "damaged requests: it answered a call with no request",
        ),
    ];
    let (folder, saved) = (
        folder_of(expected.map(|(fault, _)| fault)),
        tempdir().unwrap(),
    );
    for (fault, breach) in expected {
        let check = grelha(["check"]).arg(file_of(folder.path(), fault));
        let Outcome { code, stdout, .. } = check.env("TMPDIR", saved.path()).run();
        let failed: Vec<_> = stdout
            .lines()
            .filter_map(|line| line.strip_prefix("FAILED"))
            .collect();
        assert!(
            matches!(failed[..], [one] if one.trim().starts_with(breach)),
            "{stdout}"
        );
        assert_eq!(code, Some(1));
    }
}

#[test]
fn a_problem_is_its_own_judge() {
    let saved = tempdir().unwrap();
    let outcome = grelha(["check"])
        .arg(fixture("fickle"))
        .env("TMPDIR", saved.path())
        .run();
    assert_eq!(outcome.code, Some(1));
    let breach = "answers: on seed 13, the stock solver failed: it died of SIGABRT";
    assert!(outcome.stdout.contains(breach), "{}", outcome.stdout);
}

#[test]
fn the_path_must_lead_to_one_library() {
    let two = folder_of(["honest", "prints"]);
    assert!(
        grelha(["check"])
            .arg(two.path())
            .run()
            .refusal()
            .contains("2 solvers")
    );
    assert!(
        grelha(["check", "missing.so"])
            .run()
            .refusal()
            .contains("cannot read")
    );
    assert!(
        grelha(["check", "tests/cases"])
            .run()
            .refusal()
            .contains("no library")
    );
}
