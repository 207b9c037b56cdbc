//! The `wumpus` problem, as its users meet it.

use std::fs;

use grelha_tests::{Run, Terminal, cases, check_cases, grelha, workspace};
use serde_json::json;

const EXAMPLE: &str = "plugins/wumpus/samples/example.txt";

fn example(extension: &str) -> String {
    let path = workspace().join("tests/cases/wumpus/example");
    fs::read_to_string(path.with_extension(extension)).unwrap()
}

fn wumpus(verb: &str, arguments: &str) -> Run {
    grelha([verb, "wumpus"]).args(arguments.split_whitespace())
}

#[test]
fn the_cases_give_their_positions() {
    check_cases("wumpus", &[], "out");
    assert_eq!(wumpus("run", EXAMPLE).run().answer(), example("out"));
}

#[test]
fn the_cases_give_their_pruned_positions() {
    check_cases("wumpus", &["--prune"], "prune");
}

#[test]
fn a_wumpus_behind_a_wall_has_neighbours_only_through_walls() {
    let cave = "tests/cases/wumpus/wumpus-behind-a-wall.in";
    let run = |options| wumpus("run", options).arg(cave).run();
    assert_eq!(
        run("--through-walls").answer(),
        "3\n0 0\n0 1\n0 -2\n0 1 2\n1 0 1\n2 1 0\n"
    );
    // The entrance is beside it, round the back of the torus.
    assert_eq!(
        run("--through-walls --prune").answer(),
        "2\n0 0\n0 1\n0 1\n1 0\n"
    );
    assert_eq!(run("--through-walls --json").json()["kill"], "free");
    assert_eq!(run("--json").json()["kill"], "impossible");
}

#[test]
fn json_gives_roles_and_why_positions_were_left_out() {
    let cave = "1 6\n0 1 1 1 1 1\n0 0 0 0 0 0\n1 1 0 2 1 0\n";
    assert_eq!(
        wumpus("run", "--prune --json").stdin(cave).run().json(),
        json!({
            "positions": [
                {"row": 0, "col": 0, "roles": ["entrance", "coin"]},
                {"row": 0, "col": 4, "roles": ["coin", "neighbour"]},
            ],
            "distances": [[0, 4], [4, 0]],
            "reachable_coins": 3,
            "kill": "free",
            "left_out": [
                {"row": 0, "col": 1, "roles": ["coin"], "reason": "on_the_way"},
                {"row": 0, "col": 2, "roles": ["neighbour"], "reason": "free_kill"},
            ],
        })
    );
}

#[test]
fn the_cave_is_drawn_while_the_positions_go_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("positions.txt");
    let drawn = wumpus("run", EXAMPLE).arg("-o").arg(&file).run();
    assert_eq!(drawn.answer(), example("picture"));
    assert_eq!(fs::read_to_string(&file).unwrap(), example("out"));
    assert_eq!(wumpus("show", EXAMPLE).run().answer(), example("picture"));
    assert_eq!(
        wumpus("show", "").stdin("1 2 1 0 0 1 3 0").run().answer(),
        "--- -\n W|\n--- -\n"
    );
}

#[test]
fn a_bad_cave_is_pointed_at_and_no_file_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("positions.txt");
    fs::write(&file, "as it was").unwrap();
    let cave = "1 3\n1 1 1\n0 0 0\n2 0 3\n";
    let refusal = wumpus("run", "-o").arg(&file).stdin(cave).run().refusal();
    for part in [":4:5", "2 0 3", "one at (0,0) and another at (0,2)"] {
        assert!(refusal.contains(part), "{refusal}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "as it was");
}

#[test]
fn a_cave_saved_by_powershell_or_a_spreadsheet_gives_the_same_positions() {
    for case in cases("wumpus") {
        let clean = fs::read_to_string(&case.input).unwrap();
        let sheet =
            format!("\u{feff}Caverna;;\n{}", clean.replace(' ', ";")).replace('\n', ";;\r\n");
        let utf16: Vec<u8> = sheet.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(
            wumpus("run", "").stdin(utf16).run().answer(),
            case.expected("out")
        );
    }
}

#[test]
fn a_cave_given_to_another_problem_is_recognised() {
    let refusal = grelha(["run", "maze", "-"])
        .stdin(example("in"))
        .run()
        .refusal();
    assert!(refusal.contains("wumpus"), "{refusal}");
}

#[test]
fn limits_are_met_before_memory_is_taken() {
    let refusal = |cave: &str| wumpus("run", "").stdin(cave).capped().run().refusal();
    assert!(refusal("8192 8193\n").contains("the limit is 67108864 cells"));
    assert!(refusal("1 67108864\n0 1 1 0\n").contains("too few numbers"));
    let crowded = wumpus(
        "gen",
        "--rows 200 --cols 200 --coins 40000 --open 1 --seed 1",
    )
    .run()
    .answer();
    assert!(refusal(&crowded).contains("40000 positions"));
    let drawn = wumpus("show", "").stdin(crowded).capped().run().answer();
    assert_eq!(drawn.matches(['m', 'W']).count(), 40_000);
}

#[test]
fn a_cave_with_no_room_for_the_roomy_workspace_is_still_solved() {
    // The roomy workspace alone would pass the cap. Few ways are open, so the search is short.
    let cave = wumpus(
        "gen",
        "--rows 3000 --cols 3000 --coins 900000 --open 0.4 --seed 2",
    )
    .run()
    .answer();
    let run = wumpus("run", "").stdin(cave);
    let capped = run.clone().capped().run().answer();
    assert!(!capped.starts_with("1\n"));
    assert_eq!(capped, run.run().answer());
}

#[test]
fn a_seed_generates_this_file() {
    let generate = |options| {
        wumpus("gen", "--rows 3 --cols 9 --coins 4 --open 0.4 --seed 7")
            .args(options)
            .run()
            .answer()
    };
    let content = "0 0 0 0 0 0 0 1 0\n1 0 0 1 2 1 0 0 0\n0 0 0 0 0 0 0 0 0\n";
    assert_eq!(
        generate(Some("--connected")),
        format!(
            "3 9\n1 1 1 1 1 0 1 0 0\n1 1 0 0 0 1 0 1 1\n1 1 0 0 0 1 0 1 1\n\n\
             0 0 1 0 0 1 0 0 0\n0 0 1 1 1 0 1 1 1\n1 0 0 1 0 0 0 1 1\n\n{content}"
        )
    );
    assert!(generate(None).ends_with(content));
}

#[test]
fn gen_keeps_to_what_fits() {
    let tiny = wumpus("gen", "--rows 1 --cols 1 --open 0 --seed 1");
    assert_eq!(tiny.run().answer(), "1 1\n0\n\n0\n\n1\n");
    let refusal = tiny.args(["--coins", "2"]).run().refusal();
    assert!(
        refusal.contains("2 coins do not fit in a 1 by 1 cave"),
        "{refusal}"
    );
    let refusal = wumpus("gen", "--rows 9000 --cols 9000").run().refusal();
    assert!(refusal.contains("too large"), "{refusal}");

    let joined = wumpus(
        "gen",
        "--rows 30 --cols 70 --coins 50 --open 0.1 --connected",
    )
    .run()
    .answer();
    assert_eq!(
        wumpus("run", "--json").stdin(joined).run().json()["reachable_coins"],
        50
    );
}

#[test]
fn the_dialogue_reads_a_file_on_a_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("positions.txt");
    let mut terminal = Terminal::start(&wumpus("run", ""));
    terminal.expect("Which cave?").send("1");
    terminal.expect("read the cave from").send(EXAMPLE);
    terminal
        .expect("write the positions to")
        .send(file.to_str().unwrap());
    let (code, shown) = terminal.finish();
    assert_eq!(code, Some(0));
    assert!(
        shown.replace('\r', "").ends_with(&example("picture")),
        "{shown}"
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), example("out"));
}

#[test]
fn the_dialogue_makes_a_random_cave_and_asks_again_until_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("positions.txt");
    let mut terminal = Terminal::start(&wumpus("run", "--interactive"));
    terminal.expect("Which cave?").send("random");
    terminal.expect("Rows").send("0").expect("Rows").send("2");
    terminal.expect("Columns").send("3");
    terminal.expect("Coins").send("7").expect("Coins").send("6");
    terminal
        .expect("write the positions to")
        .send(file.to_str().unwrap());
    let (code, shown) = terminal.finish();
    assert_eq!(code, Some(0));
    let drawing: String = shown.lines().rev().take(5).collect();
    assert_eq!(
        (drawing.matches('m').count(), drawing.matches('W').count()),
        (5, 1),
        "{shown}"
    );
    assert_eq!(
        fs::read_to_string(&file).unwrap().lines().nth(1),
        Some("0 0")
    );
}
