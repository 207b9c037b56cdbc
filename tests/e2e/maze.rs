//! The `maze` problem, in every format.

use std::fs;

use grelha_tests::{Run, check_cases, grelha};
use serde_json::json;

const TOWN: &str = "plugins/maze/samples/town.map";
const TOWN_SCENARIO: &str = "plugins/maze/samples/town.scen";

fn run(arguments: &[&str]) -> Run {
    grelha(["run", "maze"]).args(arguments)
}

fn generated(arguments: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze");
    grelha(["gen", "maze"])
        .args(arguments)
        .arg("-o")
        .arg(&file)
        .run()
        .answer();
    fs::read(file).unwrap()
}

fn moves(run: &Run) -> u32 {
    run.run().answer().lines().next().unwrap().parse().unwrap()
}

#[test]
fn the_cases_pass() {
    check_cases("maze", &[], "out");
}

#[test]
fn a_seed_gives_the_same_maze_for_good() {
    let small = ["--rows", "3", "--cols", "5", "--seed", "7"];
    let perfect = "\
o---o---o---o---o---o
|                   |
o---o---o---o---o   o
|   |       |       |
o   o   o   o   o---o
|       |           |
o---o---o---o---o---o
";
    let braided = "\
o---o---o---o---o---o
|                   |
o   o---o---o---o   o
|   |       |       |
o   o   o   o   o   o
|       |           |
o---o---o---o---o---o
";
    assert_eq!(generated(&small), perfect.as_bytes());
    assert_eq!(
        generated(&[&small[..], &["--braid"]].concat()),
        braided.as_bytes()
    );
}

#[test]
fn one_maze_has_one_answer_in_every_format() {
    for (side, kind) in [(16, None), (32, Some("--braid"))] {
        let file = |style| {
            let side = &side.to_string();
            let arguments = [
                "--rows", side, "--cols", side, "--seed", "11", "--style", style,
            ];
            generated(&Vec::from_iter(arguments.into_iter().chain(kind)))
        };
        let to_the_centre = run(&[]).stdin(file("text")).run().answer();
        for style in ["numeric", "binary"] {
            assert_eq!(run(&[]).stdin(file(style)).run().answer(), to_the_centre);
        }
        let across = moves(&run(&["--from", "0,3", "--to", "15,9"]).stdin(file("text")));
        let on_the_map = moves(&run(&["--from", "1,7", "--to", "31,19"]).stdin(file("map")));
        assert_eq!(on_the_map, 2 * across);
    }
}

#[test]
fn a_scenario_gets_a_line_a_row() {
    let scenario = run(&[TOWN, "--scen", TOWN_SCENARIO]);
    assert_eq!(scenario.run().answer(), "3\n12\nunreachable\n");
    let expected = json!({"rows": 12, "cols": 24, "distances": [3, 12, null]});
    assert_eq!(scenario.clone().arg("--json").run().json(), expected);
    assert!(
        scenario
            .args(["--to", "0,0"])
            .run()
            .refusal()
            .contains("--scen")
    );

    let other_map = run(&["plugins/maze/samples/marked.txt", "--scen", TOWN_SCENARIO]);
    let refusal = other_map.run().refusal();
    assert!(
        refusal.contains("town.scen:2:") && refusal.contains("24 wide"),
        "{refusal}"
    );
}

#[test]
fn ends_may_be_equal_or_blocked_but_not_outside_or_absent() {
    let between = |from, to| run(&[TOWN, "--from", from, "--to", to]);
    assert_eq!(between("0,0", "0,0").run().answer(), "0\n\n");
    assert_eq!(between("1,1", "1,1").run().answer(), "unreachable\n");
    assert!(
        between("0,0", "12,0")
            .run()
            .refusal()
            .contains("--to 12,0 is outside")
    );
    assert!(
        run(&[TOWN, "--from", "0,0"])
            .run()
            .refusal()
            .contains("--from and --to")
    );

    let origin = json!({"row": 0, "col": 0});
    assert_eq!(
        between("0,0", "0,2").arg("--json").run().json(),
        json!({"rows": 12, "cols": 24, "from": origin, "to": {"row": 0, "col": 2}, "moves": 2, "route": "EE"})
    );
    assert_eq!(
        between("0,0", "2,15").arg("--json").run().json(),
        json!({"rows": 12, "cols": 24, "from": origin, "to": null, "moves": null, "route": null})
    );
}

#[test]
fn text_may_be_saved_in_any_way() {
    for style in ["text", "numeric", "map"] {
        let clean = generated(&[
            "--rows", "5", "--cols", "6", "--seed", "2", "--style", style,
        ]);
        let clean = String::from_utf8(clean).unwrap();
        let answer = |file: &[u8]| {
            run(&["--from", "1,1", "--to", "3,5"])
                .stdin(file)
                .run()
                .answer()
        };
        let windows = format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n"));
        for file in [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
            clean.replace('\n', "\r").trim_end().into(),
            clean.replace('\n', " \n\n").replace(' ', "\u{a0}").into(),
            clean.replace(' ', "\t").into(),
            clean.replace(' ', "  ").into(),
            [b"Labirinto \xe9pico\n# n\xba 2\n", clean.as_bytes()].concat(),
        ] {
            assert_eq!(answer(&file), answer(clean.as_bytes()), "{style}");
        }
    }
}

#[test]
fn cells_that_disagree_have_a_wall_and_a_warning() {
    let outcome = run(&["--to", "0,1"])
        .stdin("0 0 1 0 1 1\n1 0 1 1 1 1\n")
        .run();
    assert!(outcome.stderr.contains("(0,0) and (0,1) disagree"));
    assert_eq!(outcome.answer(), "unreachable\n");
}

#[test]
fn a_numeric_file_that_lacks_a_whole_column_or_row_has_a_warning() {
    let cells = [
        "0 0 0 0 1 1\n",
        "0 1 1 1 0 1\n",
        "1 0 0 1 1 0\n",
        "1 1 1 1 0 1\n",
    ];
    let warning = |kept: &[usize]| {
        let file: String = kept.iter().map(|&index| cells[index]).collect();
        run(&[]).stdin(file).run().stderr
    };
    assert_eq!(warning(&[0, 1, 2, 3]), "");
    assert!(warning(&[0, 1]).contains("read as 2 by 1, with a gap"));
    assert!(warning(&[0, 2]).contains("read as 1 by 2, with a gap"));
}

#[test]
fn a_size_that_the_file_does_not_hold_takes_no_memory() {
    for (file, why) in [
        (
            "type octile\nheight 8192\nwidth 8192\nmap\n...\n",
            "promises",
        ),
        ("type octile\nheight 8192\nwidth 8193\nmap\n...\n", "2^26"),
        ("0 0 1 1 1 1\n32767 32767 1 1 1 1\n", "missing"),
    ] {
        let refusal = run(&[]).stdin(file).capped().run().refusal();
        assert!(refusal.contains(why), "{refusal}");
    }
    let too_large = grelha([
        "gen", "maze", "--seed", "1", "--rows", "8193", "--cols", "8192",
    ]);
    assert!(too_large.capped().run().refusal().contains("2^26"));
}

#[test]
fn the_samples_are_one_maze() {
    for extension in ["txt", "num", "maz"] {
        let sample = format!("plugins/maze/samples/contest.{extension}");
        assert_eq!(moves(&run(&[&sample])), 25);
    }
}
