//! `grelha grade`.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use grelha_tests::{Run, eventually, executable, grelha};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// Has a 1 and a 7. A longer file of the same facts is `3.in`, and `1.in` has none.
const SEVEN: &str = "luz(0,2,1,2). luz(1,2,1,0).\n";
const RIGHT: &str = "\"$GRELHA\" run digits";

/// A folder with three cases of `digits`, and these files.
fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    let long = SEVEN.repeat(2);
    let cases = [
        ("cases/1.in", "% slow\n"),
        ("cases/2.in", &long),
        ("cases/3.in", SEVEN),
    ];
    for (name, text) in cases.iter().chain(files) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn grade(class: &TempDir) -> Run {
    let run = grelha(["grade", "digits", "cases"]).within(class);
    run.env("GRELHA", executable())
}

/// Each entrant's rank, name and mark, best first.
fn marks(results: &Value) -> Vec<(u64, &str, f64)> {
    let entrants = results["solvers"].as_array().unwrap().iter();
    let row = |one| {
        let [rank, name, mark]: [&Value; 3] =
            ["rank", "name", "mark"].map(|key| Value::get(one, key).unwrap());
        (
            rank.as_u64().unwrap(),
            name.as_str().unwrap(),
            mark.as_f64().unwrap(),
        )
    };
    entrants.map(row).collect()
}

fn names_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_bad_submission_costs_only_its_own_marks() {
    let config = r#"
        [[entrant]]
        name = "reference"
        run = "sh reference.sh"

        [[entrant]]
        each = "handed-in/*"
        build = 'cp *.sh main && sh -n main'
        run = "sh main"
    "#;
    let slow = format!("grep -q slow \"$GRELHA_INPUT\" && sleep 60; {RIGHT}");
    let tidy = format!("test -f \"$GRELHA_SUBMISSION/data\" && mkdir used && rm data && {RIGHT}");
    let in_files =
        format!("echo chatter; {RIGHT} \"$GRELHA_INPUT\" -o \"$GRELHA_OUTPUT\" < /dev/null");
    let class = class(&[
        (
            "[1]/class.toml",
            &format!("\u{feff}{}", config.replace('\n', "\r\n")),
        ),
        ("[1]/reference.sh", RIGHT),
        ("[1]/handed-in/.DS_Store", ""),
        ("[1]/handed-in/ana.sh", &in_files),
        ("[1]/handed-in/bo.jr/run.sh", &tidy),
        ("[1]/handed-in/bo.jr/data", ""),
        ("[1]/handed-in/cy.sh", &slow),
        ("[1]/handed-in/di.sh", "if then"),
        ("[1]/handed-in/ed.sh", "yes"),
        (
            "[1]/handed-in/flo.sh",
            "head -c 2000000 /dev/zero > \"$GRELHA_OUTPUT\"",
        ),
        ("[1]/handed-in/gil.sh", "echo 'L = [7, 1].'"),
    ]);
    let scratch = tempdir().unwrap();
    let run = grade(&class).args(["--config", "[1]/class.toml", "--timeout", "2", "--json"]);
    let results = run.env("TMPDIR", scratch.path()).run().json();
    let expected = [
        (1, "reference", 3.0),
        (1, "ana", 3.0),
        (1, "bo.jr", 3.0),
        (4, "cy", 2.0),
        (4, "gil", 2.0),
        (6, "di", 0.0),
        (6, "ed", 0.0),
        (6, "flo", 0.0),
    ];
    assert_eq!(marks(&results), expected, "{results:#}");
    let verdicts = [3, 5, 6, 7].map(|index| &results["solvers"][index]["verdict"]);
    assert_eq!(
        verdicts,
        [
            "timed out",
            "does not build",
            "wrong answer",
            "wrong answer"
        ]
    );
    assert_eq!(names_in(&class.path().join("[1]/handed-in/bo.jr")), 2);
    assert_eq!(names_in(scratch.path()), 0);
}

#[test]
fn failures_are_told_smallest_first_and_csv_goes_to_its_file() {
    let class = class(&[]);
    let run = grade(&class).args(["--program", "echo []"]);
    let told = |run: Run| {
        let table = run.run().answer();
        assert!(table.contains("1/3") && !table.contains("stock"), "{table}");
        let inputs = table
            .lines()
            .filter_map(|line| line.split_once("wrong answer on "));
        Vec::from_iter(inputs.map(|(_, input)| input.to_owned()))
    };
    assert_eq!(told(run.clone()), ["cases/3.in"]);
    assert_eq!(
        told(run.clone().arg("--verbose")),
        ["cases/3.in", "cases/2.in"]
    );

    assert_eq!(run.clone().args(["-o", "marks.csv"]).run().answer(), "");
    let csv = fs::read_to_string(class.path().join("marks.csv")).unwrap();
    let marks = csv.lines().map(|row| row.split(',').nth(3).unwrap());
    assert_eq!(Vec::from_iter(marks), ["mark", "1", "0", "0"]);
    for (file, why) in [("cases/2.in", "is the input"), ("marks.svg", "no picture")] {
        let refusal = run.clone().args(["-o", file]).run().refusal();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_timeout_spent_waiting_is_tried_again() {
    let class = class(&[]);
    let hindered = format!("mkdir once && sleep 60; {RIGHT}");
    let run = grade(&class).args(["--timeout", "2", "--json", "--program", &hindered]);
    assert_eq!(marks(&run.run().json()), [(1, &*hindered, 3.0)]);
}

#[test]
fn a_timeout_spent_working_beside_others_is_tried_again() {
    let class = class(&[]);
    let slowed = format!("mkdir once && while :; do :; done; {RIGHT}");
    let run = grade(&class).args(["--timeout", "2", "--jobs", "2", "--json"]);
    let results = run.args(["--program", &slowed]).run().json();
    assert_eq!(marks(&results), [(1, &*slowed, 3.0)]);
}

#[test]
fn a_signal_leaves_no_copy_of_a_submission() {
    let config = "[[entrant]]\neach = '*.sh'\nrun = 'sh $GRELHA_SUBMISSION'";
    let waits = "touch \"$BEGUN\"; sleep 60";
    for signal in [Signal::INT, Signal::HUP, Signal::TERM] {
        let class = class(&[("class.toml", config), ("a.sh", waits), ("b.sh", waits)]);
        let (scratch, begun) = (tempdir().unwrap(), class.path().join("begun"));
        let run = grade(&class).args(["--config", "class.toml"]);
        let run = run
            .env_option("--default-signal=INT,HUP,TERM")
            .env("BEGUN", &begun);
        let mut grading = run.env("TMPDIR", scratch.path()).command().spawn().unwrap();
        eventually(|| begun.exists());
        assert!(names_in(scratch.path()) > 2);
        kill_process(Pid::from_child(&grading), signal).unwrap();
        assert_eq!(grading.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(names_in(scratch.path()), 0);
    }
}

#[test]
fn ctrl_c_ends_a_grading_while_a_program_floods_stderr() {
    let class = class(&[]);
    let floods = "yes >&2 & yes >&2 & sleep 0.2; touch begun; wait";
    let run = grade(&class).args(["--timeout", "120", "--program", floods]);
    let mut grading = run
        .env_option("--default-signal=INT")
        .command()
        .spawn()
        .unwrap();
    eventually(|| class.path().join("begun").exists());
    kill_process(Pid::from_child(&grading), Signal::INT).unwrap();
    eventually(|| grading.try_wait().unwrap().is_some());
    assert_eq!(grading.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn a_program_that_sleeps_through_its_time_is_tried_again_only_once() {
    let class = class(&[]);
    let run = grade(&class).args(["--timeout", "3", "--jobs", "3", "--program"]);
    run.arg("echo >> runs; exec sleep 60").run().answer();
    let runs = fs::read_to_string(class.path().join("runs")).unwrap();
    assert_eq!(runs.len(), 3 + 1);
}

#[test]
fn the_marks_do_not_replace_what_was_handed_in() {
    let config = "[[entrant]]\neach = 'class/*'\nrun = 'sh main.sh'";
    let class = class(&[("class.toml", config), ("class/ana/main.sh", RIGHT)]);
    let run = grade(&class).args(["--config", "class.toml", "-o", "class/ana/main.sh"]);
    assert!(run.run().refusal().contains("belongs to an entrant"));
    let kept = fs::read_to_string(class.path().join("class/ana/main.sh"));
    assert_eq!(kept.unwrap(), RIGHT);
}

#[test]
fn jobs_run_side_by_side() {
    let class = class(&[]);
    let meets =
        format!("touch at.$$; until [ $(ls at.* | wc -l) = 3 ]; do sleep 0.05; done; {RIGHT}");
    let run = grade(&class).args(["--jobs", "3", "--json", "--program", &meets]);
    assert_eq!(marks(&run.run().json()), [(1, &*meets, 3.0)]);
}

#[test]
fn partial_marks_are_for_grading_alone() {
    let corridor = "1 4\n0 1 1 1\n0 0 0 0\n0 1 1 1\n";
    let half = "echo 3  0 0  0 1  0 3  0 1 3  1 0 2  3 2 0";
    let saved = tempdir().unwrap();
    for (command, verdict, mark) in [
        ("grade", "partly correct", 0.5),
        ("race", "wrong answer", 0.0),
    ] {
        let run = grelha([command, "wumpus", "--prune", "--json", "--solver", "stock"]);
        let run = run.args(["--program", half, "--save"]).arg(saved.path());
        let results: Value = serde_json::from_str(&run.stdin(corridor).run().stdout).unwrap();
        let result = &results["solvers"][1]["results"][0];
        assert_eq!(
            (&result["verdict"], &result["mark"]),
            (&verdict.into(), &mark.into())
        );
    }
}

#[test]
fn a_bad_config_is_refused_at_its_place() {
    for (config, words) in [
        (
            "[[entrant]]\nname = 'a'\nrn = 'b'",
            "class.toml:3:1: unknown field `rn`",
        ),
        (
            "[[entrant]]\nrun = 'b'",
            "class.toml:1:1: an entrant has either",
        ),
        (
            "[[entrant]]\neach = 'none/*'\nrun = 'b'",
            "class.toml:2:8: there is no such",
        ),
        ("[[entrant]\n", "class.toml:1:"),
        ("entrant = []", "lists no entrant"),
    ] {
        let class = class(&[("class.toml", config)]);
        let refusal = grade(&class)
            .args(["--config", "class.toml"])
            .run()
            .refusal();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert!(grade(&class(&[])).run().refusal().contains("--config"));
}
