//! The host asks what a plugin declares, on a pseudo-terminal.

use std::fs;

use grelha_tests::{Run, Terminal, grelha};
use tempfile::tempdir;

fn life() -> Run {
    grelha(["run", "life"]).with_fixtures()
}

#[test]
fn a_reply_that_does_not_fit_is_asked_for_again() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("my board"), "ooo\n").unwrap();
    let mut terminal = Terminal::start(&life().within(&folder));
    for (shown, typed) in [
        ("2. a full one\nYour choice: ", "3"),
        ("from 1 to 2", "one"),
        ("from 1 to 2", "FILE"),
        ("Its name: ", "no board"),
        ("cannot read no board", "'my board'"),
        ("Where to", "nowhere/end"),
        ("cannot write nowhere/end", "my board"),
        ("my board is the input", "end"),
    ] {
        terminal.expect(shown).send(typed);
    }
    assert_eq!(terminal.expect("before:\nooo\n").finish().0, Some(0));
    assert_eq!(
        fs::read_to_string(folder.path().join("end")).unwrap(),
        ".o.\n"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn it_can_be_scripted_and_keeps_stdout_for_the_answer() {
    let outcome = life().arg("--interactive").stdin("2\n10\n3\n\n").run();
    assert!(outcome.stderr.contains("from 1 to 9"), "{}", outcome.stderr);
    assert_eq!(outcome.answer(), "o.o\n...\no.o\n");
}

#[test]
fn an_output_already_given_is_not_asked_for() {
    let folder = tempdir().unwrap();
    let run = life().args(["--interactive", "-o", "end"]).within(&folder);
    assert_eq!(run.stdin("2\n1\n").run().answer(), "before:\no\n");
    assert_eq!(
        fs::read_to_string(folder.path().join("end")).unwrap(),
        ".\n"
    );
}

#[test]
fn ctrl_d_ends_it() {
    let mut terminal = Terminal::start(&life());
    terminal
        .expect("Your choice: ")
        .end_input()
        .expect("ended before the dialogue");
    assert_eq!(terminal.finish().0, Some(2));
}

#[test]
fn a_problem_with_no_dialogue_reads_the_terminal() {
    let mut terminal = Terminal::start(&grelha(["run", "tally"]).with_fixtures());
    terminal
        .expect("Ctrl-D")
        .send("20 22")
        .end_input()
        .expect("42\n");
    assert_eq!(terminal.finish().0, Some(0));
}

#[test]
fn a_random_cave_follows_its_seed_and_can_be_kept() {
    let folder = tempdir().unwrap();
    let ask = |replies: &str| {
        let run = grelha(["run", "wumpus", "--seed", "7", "--save", "cave"]);
        run.within(&folder).stdin(replies).run()
    };
    let answer = ask("random\n6\n9\n4\n\n").answer();
    let cave = "gen wumpus --rows 6 --cols 9 --coins 4 --seed 7".split(' ');
    let cave = grelha(cave).run().answer();
    let kept = || fs::read_to_string(folder.path().join("cave")).unwrap();
    assert_eq!(kept(), cave);
    assert_eq!(
        grelha(["run", "wumpus"]).stdin(&cave).run().answer(),
        answer
    );

    assert!(
        ask("random\n6\n9\n4\ncave\n")
            .refusal()
            .contains("cave is the input")
    );
    assert!(ask("file\ncave\n\n").stderr.contains("were not used"));
    assert_eq!(kept(), cave);
}
