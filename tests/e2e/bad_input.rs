//! Bad input ends with status 2 and a message that shows the place.

use std::fs::{self, File};

use grelha_tests::{Run, grelha};
use tempfile::tempdir;

fn run(problem: &str) -> Run {
    grelha(["run", problem]).with_fixtures()
}

#[test]
fn the_place_is_the_same_however_the_file_was_saved() {
    let expected = "\
error: stdin:3:3: expected a term, from 0 to 999, found `três`
  |
3 | 2 três 4
  |   ^^^^
";
    let utf16 = "\u{feff}1\r\n\r\n2 três 4\r\n".encode_utf16();
    for saved in [
        "1\n\n2 três 4\n".into(),
        "\u{feff}1\r\n\r\n2\u{a0}três\t4\x1a".into(),
        b"1\r\r2\xa0tr\xeas 4".into(),
        utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    ] {
        assert_eq!(run("tally").stdin(saved).run().refusal(), expected);
    }
}

#[test]
fn a_huge_line_with_control_characters_gives_a_short_safe_message() {
    let half = "1 ".repeat(200_000);
    let refusal = run("tally").stdin(format!("{half}\x1b]0;{} {half}", "x".repeat(9000)));
    let refusal = refusal.run().refusal();
    assert!(
        refusal.contains("stdin:1:400001: ") && refusal.len() < 600,
        "{refusal}"
    );
    assert!(
        refusal
            .chars()
            .all(|letter| letter == '\n' || !letter.is_control())
    );
}

#[test]
fn an_error_names_the_file_that_has_it() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("extra"), "..\n.x\n").unwrap();
    let life = run("life").within(&folder);
    let refusal = life
        .clone()
        .args(["--add", "extra"])
        .stdin("oo\noo")
        .run()
        .refusal();
    assert!(
        refusal.contains("extra:2:2: expected `.` or `o`"),
        "{refusal}"
    );
    let refusal = life.clone().run().refusal();
    assert!(refusal.contains("stdin:1:1: expected a board, found the end of the file"));
    for unreadable in ["absent", "."] {
        let refusal = life.clone().arg(unreadable).run().refusal();
        assert!(
            refusal.contains(&format!("cannot read {unreadable}: ")),
            "{refusal}"
        );
    }
}

#[test]
fn another_problems_file_gets_a_hint() {
    let refusal = run("tally").stdin(".o.\n").run().refusal();
    assert!(refusal.contains("try `grelha run life`"), "{refusal}");
}

#[test]
fn each_stock_problem_knows_the_others_files() {
    let problems = [
        "turtle", "digits", "wumpus", "tour", "maze", "route", "mouse",
    ];
    for owner in problems {
        let file = grelha(["gen", owner, "--seed", "1"]).run().answer();
        // These two read the same mazes.
        let readers = match owner {
            "maze" | "mouse" => &["maze", "mouse"][..],
            _ => &[owner],
        };
        for other in problems
            .into_iter()
            .filter(|other| !readers.contains(other))
        {
            let refusal = grelha(["run", other])
                .built_in()
                .stdin(&file)
                .run()
                .refusal();
            let hints = refusal.split("try `grelha run ").skip(1);
            let hints = Vec::from_iter(hints.filter_map(|hint| hint.split('`').next()));
            assert_eq!(hints, readers, "{owner}: {refusal}");
        }
    }
}

#[test]
fn a_wrong_option_does_not_send_a_maze_to_another_problem() {
    let file = grelha(["gen", "mouse", "--seed", "1"]).run().answer();
    let run = grelha(["run", "mouse", "--to", "16,0"]).built_in();
    let refusal = run.stdin(&file).run().refusal();
    assert!(!refusal.contains("looks like"), "{refusal}");
}

#[test]
fn an_input_past_the_limit_is_refused_before_it_is_read() {
    let folder = tempdir().unwrap();
    let huge = File::create(folder.path().join("huge")).unwrap();
    let tally = run("tally").arg("huge").within(&folder).capped();
    huge.set_len((1 << 30) + 1).unwrap();
    assert!(tally.run().refusal().contains("at most 1 GiB"));
    huge.set_len(1 << 30).unwrap();
    assert!(tally.run().failure().contains("memory"));
}
