//! The `digits` problem, from the command line.

use grelha_tests::{Run, cases, check_cases, grelha};
use serde_json::json;

fn run(input: impl AsRef<[u8]>) -> Run {
    grelha(["run", "digits"]).stdin(input)
}

fn generated(options: &str) -> String {
    let run = grelha(["gen", "digits"]).args(options.split(' '));
    run.run().answer()
}

#[test]
fn the_cases_pass_from_the_library_and_built_in() {
    check_cases("digits", &[], "out");
}

#[test]
fn the_textbook_solver_reads_the_same_digits() {
    let inputs = cases("digits").into_iter().map(|case| case.expected("in"));
    let random = (0..4).map(|seed| generated(&format!("--facts 600 --spread 50 --seed {seed}")));
    for input in inputs.chain(random) {
        let stock = run(input);
        let textbook = stock.clone().args(["--solver", "digits-textbook"]);
        assert_eq!(textbook.run().answer(), stock.run().answer());
    }
}

#[test]
fn no_facts_are_no_digits() {
    assert_eq!(run("% nothing\n").run().answer(), "[]\n");
}

#[test]
fn json_gives_each_digit_a_rotation_and_its_segments() {
    let lying_seven = run("luz(-1,6,1,6). luz(-1,5,-1,6).");
    assert_eq!(
        lying_seven.arg("--json").run().json(),
        json!({
            "digits": [1, 7],
            "places": [
                {"digit": 1, "rotation": 90, "segments": [[-1, 6, 0, 6], [0, 6, 1, 6]]},
                {"digit": 7, "rotation": 90, "segments": [[-1, 6, 0, 6], [0, 6, 1, 6], [-1, 5, -1, 6]]},
            ],
        })
    );
}

#[test]
fn a_seed_generates_the_same_input_for_good() {
    assert_eq!(
        generated("--facts 3 --spread 100 --seed 7"),
        "luz(5,33,5,34).\nluz(75,69,75,70).\nluz(46,33,47,33).\n"
    );
}

#[test]
fn other_predicates_get_one_warning_on_stderr() {
    let outcome = run("cor(azul).\nluz(0,0,0,2).\ncor(verde).\n").run();
    assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
    assert!(outcome.stderr.contains("skipped 2 clauses"));
    assert_eq!(outcome.answer(), "[1]\n");
}

#[test]
fn a_diagonal_fact_is_refused_with_its_line() {
    let message = run("luz(0,0,0,1).\n\nluz(0,0,1,1).\n").run().refusal();
    for part in [":3:1", "luz(0,0,1,1).", "diagonal"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn too_much_length_is_refused_before_memory_is_taken() {
    let message = run("luz(0,0,0,100000001).").capped().run().refusal();
    assert!(message.contains("at most 100,000,000 units"), "{message}");
}

#[test]
fn turtle_and_digits_each_name_the_other_for_its_file() {
    let message = run("1\n2 2\nD\nend\n").run().refusal();
    assert!(message.contains("turtle"), "{message}");
    let turtle = grelha(["run", "turtle"]).stdin("luz(0,0,0,1).\nluz(0,1,0,2).\n");
    assert!(turtle.run().refusal().contains("digits"));
}

#[test]
fn the_picture_shows_groups_at_both_ends_of_the_coordinates() {
    let (low, high) = (i64::MIN, i64::MAX);
    let facts = format!("luz({low},0,{low},2). luz({high},0,{high},1).");
    let picture = grelha(["show", "digits"]).stdin(facts).run().answer();
    assert!(picture.contains("Digits found: [1]"), "{picture}");
    assert!(!picture.contains("Only some"), "{picture}");
}
