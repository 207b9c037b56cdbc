//! What a race tells a benchmarker: figures for each input, allocations, quality and a chart.

use std::fs;
use std::path::Path;

use grelha_tests::{executable, fixture, grelha};
use tempfile::tempdir;

use super::{EXAMPLE, race, results, solver};
use crate::misbehaving::folder_of;

/// A map with no walls, and a scenario of `rows` with the same cell at both ends of some.
fn open_ground(folder: &Path, name: &str, rows: usize, same_cell: usize) {
    let map = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n";
    fs::write(folder.join("open.map"), map).unwrap();
    let row = |ends| format!("0 maps/open.map 3 2 0 0 {ends} 0\n");
    let rows = row("2 1").repeat(rows - same_cell) + &row("0 0").repeat(same_cell);
    fs::write(folder.join(name), format!("version 1\n{rows}")).unwrap();
}

#[test]
fn each_scenario_of_a_folder_is_an_input_and_a_program_gets_both_files() {
    let folder = tempdir().unwrap();
    open_ground(folder.path(), "open.map.scen", 2, 1);
    open_ground(folder.path(), "other.scen", 1, 0);
    for (problem, ends) in [("maze", "(0,0) to (1,2)"), ("route", "0,0 to 1,2")] {
        let programs = [
            format!("\"$GRELHA\" run {problem} --scen \"$GRELHA_SCEN\""),
            format!("\"$GRELHA\" run {problem} \"$GRELHA_INPUT\" --scen \"$GRELHA_SCEN\""),
        ];
        let race = grelha(["race", problem, ".", "--repeat", "1", "--program", "echo 9"]);
        let race = race.args(programs.iter().flat_map(|command| ["--program", command]));
        let results = results(race.env("GRELHA", executable()).within(&folder), 1);
        assert_eq!(results["inputs"], 2);
        for command in &programs {
            assert_eq!(solver(&results, command)["passed"], 2, "{results:#}");
        }
        let fault = &solver(&results, "echo 9")["fault"];
        assert!(super::text(&fault["detail"]).contains(ends), "{fault}");
        let replay = "(export GRELHA_SCEN=./open.map.scen; echo 9) < ./open.map";
        assert_eq!(fault["replay"], replay);
    }

    fs::write(
        folder.path().join("open.map.scen"),
        "version 1\n0 open.map 3 2 0 0 7 7 0",
    )
    .unwrap();
    fs::remove_file(folder.path().join("other.scen")).unwrap();
    let refusal = grelha(["race", "maze", "."])
        .within(&folder)
        .run()
        .refusal();
    assert!(refusal.contains("open.map.scen:2:"), "{refusal}");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn only_a_solvers_own_allocations_are_counted() {
    let folder = tempdir().unwrap();
    open_ground(folder.path(), "1.scen", 5000, 0);
    open_ground(folder.path(), "2.scen", 5000, 7);
    let in_rust = grelha(["race", "maze", "--repeat", "2", "--solver"]).arg(fixture("manhattan"));
    let in_rust = results(in_rust.arg(folder.path()), 0);
    let counted = &solver(&in_rust, "manhattan")["results"];
    assert_eq!(
        [&counted[0]["allocations"], &counted[1]["allocations"]],
        [0, 7]
    );

    // It has five arrays of its own.
    let in_c = folder_of(["honest"]);
    let table = race()
        .args([EXAMPLE, "--solver"])
        .arg(in_c.path())
        .run()
        .answer();
    let row = table.lines().find(|row| row.contains("honest")).unwrap();
    assert!(table.contains("ALLOCATIONS"));
    assert_eq!(row.split_whitespace().nth_back(1), Some("5"), "{table}");
}

#[test]
fn csv_has_a_row_for_each_entrant_and_input() {
    let race = race().args([EXAMPLE, EXAMPLE, "--format", "csv", "--solver", "stock"]);
    let outcome = race.args(["--program", "=1;echo \"a,b\""]).run();
    assert_eq!(outcome.code, Some(1));
    let rows = Vec::from_iter(outcome.stdout.lines());
    let header =
        "entrant,input,verdict,mark,seconds,cpu_seconds,peak_memory_bytes,allocations,detail";
    assert_eq!((rows[0], rows.len()), (header, 5));
    let stock = Vec::from_iter(rows[1].split(','));
    assert_eq!(stock[..4], ["stock", EXAMPLE, "correct", "1"]);
    assert!(stock[4..7].iter().all(|cell| cell.parse::<f64>().is_ok()));
    let start = format!("\"'=1;echo \"\"a,b\"\"\",{EXAMPLE},wrong answer,0,");
    let end = ",,\"expected the number of positions, found `a,b`\"";
    assert!(
        rows[3].starts_with(&start) && rows[3].ends_with(end),
        "{}",
        rows[3]
    );
}

#[test]
fn a_better_answer_ranks_above_a_faster_one() {
    let program = "sleep 0.2; cat race-better-answer.best";
    let race = grelha([
        "race",
        "tour",
        "race-better-answer.txt",
        "--time-limit",
        "0",
    ]);
    let race = race.args(["--repeat", "1", "--program", program]);
    let table = race
        .within(grelha_tests::workspace().join("tests/cases/reports"))
        .run()
        .answer();
    let first = table.lines().nth(3).unwrap();
    assert!(
        first.starts_with("   1  sleep") && first.contains(" 280 "),
        "{table}"
    );
    assert!(
        table.contains("its tour, 280, is shorter than the stock solver's"),
        "{table}"
    );
}

#[test]
fn verbose_shows_what_a_correct_solver_printed() {
    let folder = folder_of(["prints"]);
    let race = race().args([EXAMPLE, "--solver"]).arg(folder.path());
    assert!(!race.run().answer().contains("debugging"));
    assert!(race.arg("--verbose").run().answer().contains("| debugging"));
}

#[test]
fn a_chart_names_each_solver_and_input_and_the_table_is_still_shown() {
    let folder = tempdir().unwrap();
    let race = race().args([EXAMPLE, "--program", "echo '<b>&'", "-o"]);
    let drawn = |name| {
        let outcome = race.clone().arg(folder.path().join(name)).run();
        assert!(
            outcome.code == Some(1) && outcome.stdout.contains("RANK"),
            "{outcome:?}"
        );
        fs::read(folder.path().join(name)).unwrap()
    };
    assert!(drawn("race.png").starts_with(b"\x89PNG"));
    let svg = String::from_utf8(drawn("race.svg")).unwrap();
    for words in [
        ">stock<",
        ">wumpus-textbook<",
        "example.in<",
        "&lt;b&gt;&amp;",
        "s<",
    ] {
        assert!(svg.contains(words), "{words} in {svg}");
    }
}
