//! Files that could fairly mean something else. The program says which reading it chose, and says
//! nothing of a file that means just what it says.

use grelha_tests::{Run, grelha, workspace};

/// A run among the cases that were made after people's files.
fn run(arguments: &str) -> Run {
    let run = grelha(["run"]).args(arguments.split(' '));
    run.within(workspace().join("tests/cases/reports"))
}

/// The answer starts with the line `first`, and has one warning, which holds `warning`.
#[track_caller]
fn check_warned(run: Run, first: &str, warning: &str) {
    let outcome = run.run();
    let warnings = &outcome.stderr;
    assert!(
        warnings.contains(warning) && warnings.matches("warning").count() == 1,
        "{warnings}"
    );
    assert_eq!(outcome.answer().lines().next(), Some(first));
}

#[track_caller]
fn check_silent(run: Run, first: &str) {
    let outcome = run.run();
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.answer().lines().next(), Some(first));
}

#[test]
fn ordinary_files_are_read_in_silence() {
    check_silent(run("maze plus-S-E.txt"), "3");
    check_silent(run("maze maze-in-comment.txt"), "0");
    check_silent(run("maze water.map --scen water.scen"), "2");
    check_silent(run("maze water.scen"), "2");
    check_silent(run("tour tour-inf.txt"), "14");
    let quoted = "\"0\",\"0\",\"1\",\"0\",\"1\",\"1\"\n\"1\",\"0\",\"1\",\"1\",\"1\",\"0\"";
    check_silent(run("maze --to 0,1").stdin(quoted), "1");
    let commas = "version 1,,,,,,,,\n0,water.map,4,1,0,0,2,0,2\n";
    for problem in ["maze", "route"] {
        check_silent(run(problem).stdin(commas), "2");
    }
}

#[test]
fn a_maze_with_two_gaps_says_how_to_join_them() {
    check_warned(run("maze plus-gaps.txt"), "1", "--from 0,0 --to 1,2");
    check_silent(run("maze plus-gaps.txt --from 0,0 --to 1,2"), "3");
}

#[test]
fn a_blocked_end_is_named() {
    for problem in ["maze", "route"] {
        for (ends, why) in [
            (
                "blocked-end.map --from 0,0 --to 0,2",
                "goal is on a blocked",
            ),
            (
                "blocked-end.map --from 0,2 --to 0,0",
                "start is on a blocked",
            ),
            ("water.map --from 0,3 --to 0,0", "goal is on water"),
            ("water.map --from 0,0 --to 0,3", "goal is on land"),
        ] {
            check_warned(run(&format!("{problem} {ends}")), "unreachable", why);
        }
        let walled_off = format!("{problem} blocked-end.map --from 0,0 --to 0,3");
        check_silent(run(&walled_off), "unreachable");
    }
}

#[test]
fn rows_on_water_and_on_land_share_a_scenario() {
    let rows = ["0 0 2 0 2", "3 0 3 0 0", "2 0 3 0 -1", "3 0 2 0 -1"];
    let rows = String::from_iter(rows.map(|row| format!("0 water.map 4 1 {row}\n")));
    let costs = run("maze").stdin(format!("version 1\n{rows}")).run();
    assert_eq!(costs.answer(), "2\n0\nunreachable\nunreachable\n");
}

#[test]
fn another_maps_scenario_is_answered_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("lake.scen");
    std::fs::write(&scenario, "version 1\n0 old/lake.map 4 1 0 0 2 0 2").unwrap();
    for problem in ["maze", "route"] {
        let run = run(problem).args(["water.map", "--scen"]).arg(&scenario);
        check_warned(run, "2", "`lake.map`");
    }
}

#[test]
fn a_table_six_cells_wide_is_not_silently_a_maze() {
    let outcome = run("maze six-wide.csv").run();
    let why = "a table of cells, which `grelha run route` reads";
    assert!(outcome.stderr.contains(why), "{}", outcome.stderr);
    assert_eq!(outcome.answer(), "0\n\n");
}

#[test]
fn a_tour_says_what_it_made_of_the_matrix() {
    let why = "2 legs go by way of other positions, and so are shorter than typed";
    check_warned(run("tour tour-shortcut.txt"), "6", why);
    let pair = |second: &str, apart: u32| {
        run("tour").stdin(format!("2\n0 0\n{second}\n0 {apart}\n{apart} 0\n"))
    };
    check_warned(pair("1 1", 0), "0", "write `inf`");
    check_warned(pair("1 -1", 2), "4", "not read as a negative coordinate");
    check_silent(pair("-1 1", 2), "4");
}

#[test]
fn a_known_format_that_is_not_read_is_refused_by_its_name() {
    for (run, name) in [
        (run("tour four.tsp"), "a TSPLIB file"),
        (
            run("tour tour-bare-matrix.txt"),
            "a matrix without its count and positions",
        ),
        (run("route").stdin(b"\xff\xd8\xff\xe0\0\x10JFIF\0"), "Jpeg"),
        (run("route").stdin(b"GIF89a\x01\0\x01\0"), "Gif"),
        (run("route").stdin(b"\x93NUMPY\x01\0"), "NumPy"),
        (run("route").stdin(b"PK\x03\x04\x14\0"), "workbook"),
    ] {
        let refusal = run.run().refusal();
        assert!(refusal.contains(name), "{refusal}");
    }
}

#[test]
fn digits_says_when_it_has_not_seen_the_facts() {
    let digits = |file| run("digits").stdin(file);
    check_warned(digits(""), "[]", "no luz/4 fact");
    check_warned(digits(":- include(more).\nluz(0,0,0,2)."), "[1]", "not run");
    check_silent(digits(":- dynamic(luz/4).\nluz(0,0,0,2)."), "[1]");
}

#[test]
fn a_cave_that_seems_turned_or_reordered_has_a_warning() {
    let cave = |file: String| run("wumpus").stdin(file);
    let (wide, tall) = ("0 0 0 0\n".repeat(2), "0 0\n".repeat(4));
    check_silent(cave(format!("2 4\n{wide}\n{wide}\n{wide}")), "1");
    check_warned(
        cave(format!("2 4\n{tall}\n{tall}\n{tall}")),
        "1",
        "rows first",
    );
    let reordered = format!("2 4\nmatrix up\n{wide}\n{wide}\n{wide}");
    check_warned(cave(reordered), "1", "read as `left`, `up`, `content`");
}

#[test]
fn a_drawing_that_has_lost_its_last_lines_is_doubted() {
    let whole = "o---o---o---o\n|           |\no   o   o   o\n|           |\no---o---o---o\n";
    check_silent(run("maze --to 0,0 --from 0,2").stdin(whole), "2");
    let cut = run("maze --to 0,0 --from 0,2").stdin(&whole[..3 * 14]);
    check_warned(cut, "2", "3 gaps in its outer wall");
}

#[test]
fn a_scenario_row_that_a_spreadsheet_has_spoilt_is_named() {
    let scenario = |bucket| {
        format!("version 1\n0,water.map,4,1,0,0,2,0,2\n{bucket},water.map,4,1,0,0,1,0,1\n")
    };
    for problem in ["maze", "route"] {
        check_warned(run(problem).stdin(scenario("#N/A")), "2", "line 3");
        check_silent(run(problem).stdin(scenario("#0")), "2");
    }
}

#[test]
fn comments_that_name_the_matrices_in_another_order_are_doubted() {
    let cave = |[first, second]: [&str; 2]| {
        let cave = format!("2 2\n# {first}\n0 0\n1 1\n# {second}\n0 1\n0 1\n# content\n0 1\n0 2\n");
        run("wumpus --score").stdin(cave)
    };
    check_warned(cave(["up", "left"]), "1000", "the comment on line 5");
    check_silent(cave(["left", "up"]), "1000");
}

#[test]
fn every_directive_that_loads_a_file_is_named() {
    let facts = |directive| run("digits").stdin(format!("luz(1,0,1,2).\n{directive}\n"));
    for directive in [":- [more].", "?- ['more.pl'].", ":- ensure_loaded(more)."] {
        check_warned(facts(directive), "[1]", "on line 2 could change the facts");
    }
    check_silent(facts(":- member(X, [1]), write(X)."), "[1]");
}
