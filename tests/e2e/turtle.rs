//! The `turtle` problem, from the command line.

use grelha_tests::{Run, cases, check_cases, grelha};
use serde_json::json;

const CORNER: &str = "2 9\nD\nF 99\nR\nF 1\nend\n1 2\n* *\n";

fn run(input: impl AsRef<[u8]>) -> Run {
    grelha(["run", "turtle"]).stdin(input)
}

fn generated(options: &str) -> String {
    let run = grelha(["gen", "turtle"]).args(options.split(' '));
    run.run().answer()
}

#[test]
fn the_cases_pass_from_the_library_and_built_in() {
    check_cases("turtle", &[], "out");
}

#[test]
fn the_textbook_solver_gives_the_same_json() {
    let inputs = cases("turtle").into_iter().map(|case| case.expected("in"));
    let random = [
        "--rows 70 --cols 131",
        "--rows 200 --cols 9",
        "--rows 1 --cols 99",
    ];
    for input in inputs.chain(random.map(|sides| generated(&format!("{sides} --seed 1")))) {
        let stock = run(input).arg("--json");
        let textbook = stock.clone().args(["--solver", "turtle-textbook"]);
        assert_eq!(textbook.run().json(), stock.run().json());
    }
}

#[test]
fn json_has_the_statistics_and_whatever_else_applies() {
    assert_eq!(
        run(format!("0\n{CORNER}")).arg("--json").run().json(),
        json!({
            "percentage": 55, "empty_rows": 0, "empty_cols": 0,
            "matches": 8, "first_match": {"row": 0, "col": 0},
            "drawing": ["*********", "........*"],
        })
    );
    assert_eq!(
        run("2 1 1 end 1 2 ..").arg("--json").run().json(),
        json!({"percentage": 0, "empty_rows": 1, "empty_cols": 1, "matches": 0, "first_match": null})
    );
    assert_eq!(
        run("1 2 3 D end").arg("--json").run().json(),
        json!({"percentage": 16, "empty_rows": 1, "empty_cols": 2})
    );
}

#[test]
fn a_seed_generates_the_same_input_for_good() {
    assert_eq!(
        generated("--rows 5 --cols 9 --steps 8 --flag 2 --seed 7"),
        "2\n5 9\nD\nU\nL\nL\nU\nF 2\nF 3\nU\nend\n3 3\n* * *\n. . .\n. . .\n"
    );
}

#[test]
fn a_file_from_powershell_gives_the_same_answer() {
    let typed = "\u{feff}Pátio\r\n1\r\n2\u{a0}9\r\nd f99 r F1\r\nEND\r\n1 2\r\n**";
    let saved: Vec<_> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(saved).run().answer(), "55 0 0\n");
}

#[test]
fn a_fault_is_shown_in_its_line() {
    let message = run("0\n2 2\nD F -3\nend\n").run().refusal();
    for part in [":3:5", "D F -3", "from 0 up, found `-3`"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_header_past_the_limit_or_the_file_is_refused_before_memory_is_taken() {
    for (input, cause) in [
        ("1\n32768 32769\nend\n", "at most 2^30 cells"),
        ("2\n1 1\nend\n1073741824 1\n*\n", "row 2 of the pattern's"),
    ] {
        let message = run(input).capped().run().refusal();
        assert!(message.contains(cause), "{message}");
    }
    let too_large = grelha(["gen", "turtle", "--rows", "40000", "--cols", "40000"]);
    assert!(too_large.run().refusal().contains("at most 2^30 cells"));
}

#[test]
fn a_thin_grid_is_not_padded_to_a_word_a_row() {
    // That would take 512 MiB.
    let thin = run("1\n67108864 1\nR D F 33554431\nend\n");
    assert_eq!(thin.capped().run().answer(), "50 33554432 0\n");
}

#[test]
fn the_picture_names_the_answer_and_its_parts() {
    let show = grelha(["show", "turtle"]).stdin(format!("2\n{CORNER}"));
    let picture = show.run().answer();
    for part in ["8 matches of the 1 by 2 pattern", "55% marked", "turtle"] {
        assert!(picture.contains(part), "{picture}");
    }
}
