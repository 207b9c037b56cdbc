//! Problems that the host has never heard of get the whole command line.

use std::fs;

use grelha_tests::{Run, Terminal, grelha};
use tempfile::tempdir;

const BLINKER: &str = "...\nooo\n...\n";

fn life(verb: &str) -> Run {
    grelha([verb, "life"]).with_fixtures().stdin(BLINKER)
}

#[test]
fn it_is_run_with_options_of_every_kind() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("dot"), "o\n").unwrap();
    for (options, answer) in [
        ("-", ".o.\n.o.\n.o.\n"),
        ("--steps 2", BLINKER),
        ("--edge wrapped", "ooo\nooo\nooo\n"),
        ("--steps=0 --kill 1,2 --add dot", "o..\noo.\n...\n"),
        ("--json", "{\"alive\":3}\n"),
    ] {
        let run = life("run").within(&folder).args(options.split(' '));
        assert_eq!(run.run().answer(), answer, "{options}");
    }
}

#[test]
fn its_options_are_explained_and_checked() {
    let help = life("run").arg("--help").run().answer();
    assert!(help.contains("How many generations [default: 1]"), "{help}");
    assert!(
        help.contains("dead, wrapped") && !help.contains("--side"),
        "{help}"
    );
    assert!(!help.contains('\x1b'));
    for (verb, options, why) in [
        ("run", "--steps 1001", "from 0 to 1000"),
        ("run", "--steps -1", "from 0 to 1000"),
        ("run", "--edge round", "dead, wrapped"),
        ("run", "--kill 1", "a row and a column"),
        ("run", "--add -", "two of the inputs"),
        ("run", "--side 3", "--side"),
        ("run", "--threads 0", "--threads"),
        ("gen", "--density NaN", "from 0 to 1"),
    ] {
        let refusal = life(verb).args(options.split(' ')).run().refusal();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn it_is_shown_in_all_three_forms() {
    let text = life("show").run().answer();
    assert!(
        text.contains("3 alive") && text.contains("survivor"),
        "{text}"
    );
    let folder = tempdir().unwrap();
    for (name, mark) in [("a.svg", "<svg"), ("a.png", "PNG")] {
        assert_eq!(
            life("show")
                .within(&folder)
                .args(["-o", name])
                .run()
                .answer(),
            ""
        );
        let picture = fs::read(folder.path().join(name)).unwrap();
        assert!(String::from_utf8_lossy(&picture).contains(mark));
    }
}

#[test]
fn a_drawn_seed_is_reported_and_repeats() {
    let generate = life("gen").args(["--side", "12"]);
    let first = generate.run();
    let seed = first.stderr.strip_prefix("seed: ").unwrap().trim();
    let again = generate.args(["--seed", seed]).run();
    assert_eq!((again.stdout.len(), again.stderr.as_str()), (12 * 13, ""));
    assert_eq!(again.answer(), first.answer());
}

#[test]
fn what_a_problem_leaves_out_is_refused_by_name() {
    let tally = |arguments: &str| {
        grelha(arguments.split(' '))
            .with_fixtures()
            .stdin("1 2 5")
            .run()
    };
    assert_eq!(tally("run tally").answer(), "8\n");
    assert_eq!(tally("run tally --odd").answer(), "6\n");
    for (arguments, why) in [
        ("run tally --json", "tally has no JSON"),
        ("run tally --interactive", "tally has no dialogue"),
        ("show tally", "tally has no such picture"),
        ("gen tally", "tally cannot generate"),
    ] {
        assert!(tally(arguments).refusal().contains(why), "{why}");
    }
}

#[test]
fn stdout_carries_the_answer_alone() {
    let outcome = life("run").args(["--slow", "--threads", "3"]).run();
    assert_eq!(
        outcome.stderr,
        "debugging step 0\nwarning: 3 threads \\u{1b}[2J\n"
    );
    assert_eq!(outcome.answer(), ".o.\n.o.\n.o.\n");
}

#[test]
fn progress_shows_on_a_terminal() {
    let mut terminal = Terminal::start(&life("run").args(["--slow", "--steps", "2"]).arg("-"));
    terminal
        .send("oo")
        .end_input()
        .expect("50% breeding")
        .expect("..\n");
    assert_eq!(terminal.finish().0, Some(0));
}
