//! The `route` problem, in every format.

use std::fs;

use grelha_tests::{Run, check_cases, grelha, library, workspace};
use serde_json::json;

/// A run among the samples.
fn run(arguments: &str) -> Run {
    let run = grelha(["run", "route"]).args(arguments.split_whitespace());
    run.within(workspace().join("plugins/route/samples"))
}

fn cost(run: &Run) -> String {
    run.run().answer().lines().next().unwrap().into()
}

#[test]
fn the_cases_pass() {
    check_cases("route", &[], "out");
}

#[test]
fn each_rule_has_its_own_costs() {
    const RULES: [&str; 5] = [
        "",
        "--corners cut",
        "--corners squeeze",
        "--moves king",
        "--moves four",
    ];
    for (case, costs) in [
        ("walls.in", "8 6.242641 6.242641 8 8"),
        ("open-ground.txt", "4.414214 3.828427 3.828427 4 5"),
        ("costs.in", "4.414214 4.414214 4.414214 4 5"),
        (
            "sealed.in",
            "unreachable unreachable 2.414214 unreachable unreachable",
        ),
    ] {
        let file = workspace().join("tests/cases/route").join(case);
        let under = |rule| cost(&run(rule).arg(&file));
        assert_eq!(RULES.map(under).join(" "), costs);
    }
}

#[test]
fn a_file_that_an_input_names_is_found_beside_it() {
    let from_afar = |name| grelha(["run", "route"]).arg(format!("plugins/route/samples/{name}"));
    for (run, costs) in [
        (
            from_afar("harbour.scen"),
            "9.414214\n8.414214\nunreachable\n",
        ),
        (from_afar("doors.scen"), "6\nunreachable\n7.656854\n"),
    ] {
        let outcome = run.run();
        assert_eq!(outcome.stderr, "");
        assert_eq!(outcome.answer(), costs);
    }
    let folder = tempfile::tempdir().unwrap();
    let yaml = folder.path().join("alone.yaml");
    fs::copy(workspace().join("plugins/route/samples/office.yaml"), &yaml).unwrap();
    let refusal = run("--from 0,0 --to 1,1").arg(yaml).run().refusal();
    assert!(
        refusal.contains("alone.yaml:1:8") && refusal.contains("office.pgm"),
        "{refusal}"
    );
}

#[test]
fn negative_numbers_are_values_and_not_flags() {
    let across = run("office.yaml --from -1.6,-0.1 --to -0.6,-0.1 --json");
    let place = |col: u32, x: f64| json!({"row": 8, "col": col, "x": x, "y": -0.125});
    assert_eq!(
        across.run().json(),
        json!({"rows": 12, "cols": 20, "unit": "metre", "from": place(1, -1.625),
               "to": place(5, -0.625), "cost": 1, "route": ["E", "E", "E", "E"]})
    );
    assert_eq!(
        cost(&run("--blocked -1 --from 0,0 --to 0,2").stdin("0,0,0")),
        "2"
    );
}

#[test]
fn a_seed_gives_one_map_in_every_style_and_for_good() {
    let generated = |style| {
        let options = "gen route --rows 4 --cols 9 --seed 3 --style".split(' ');
        grelha(options).arg(style).run().answer()
    };
    assert_eq!(
        generated("text"),
        "S........\n...#...##\n..##...#.\n.....#..E\n"
    );
    let answer = |style| cost(&run("--from 0,0 --to 3,8").stdin(generated(style)));
    for style in ["table", "map", "pbm"] {
        assert_eq!(answer(style), answer("text"), "{style}");
    }
}

/// The scenario is long enough for the stock solver to index its map.
#[test]
fn the_textbook_solver_agrees_with_a_generated_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let here = |words: &str| grelha(words.split(' ')).within(&folder);
    for command in [
        "gen route --style map --rows 30 --cols 70 --walls 0.3 --seed 1 -o a.map",
        "gen route --map a.map --queries 400 --seed 1 -o a.scen",
    ] {
        here(command).run().answer();
    }
    let textbook = here("run route a.scen --solver").arg(library("grelha-route-textbook"));
    let outcome = textbook.run();
    assert_eq!(outcome.stderr, "");
    let costs = outcome.answer();
    assert!(costs.lines().count() == 400 && costs.contains("unreachable"));
    assert_eq!(here("run route a.map --scen a.scen").run().answer(), costs);
}

#[test]
fn maze_names_route_when_it_refuses_one_of_its_files() {
    let maze = || grelha(["run", "maze"]).within(workspace());
    let samples = [
        "dungeon.txt",
        "terrain.csv",
        "office.pgm",
        "office.yaml",
        "doors.scen",
    ];
    let samples = samples.map(|name| maze().arg(format!("plugins/route/samples/{name}")));
    let pictures = [
        maze().arg("docs/images/maze.png"),
        maze().stdin(b"P4 2 1\n\x80"),
    ];
    for run in samples.into_iter().chain(pictures) {
        let refusal = run.run().refusal();
        assert!(refusal.contains("`grelha run route"), "{refusal}");
    }
}

#[test]
fn a_size_that_the_file_does_not_hold_takes_no_memory() {
    for (file, why) in [
        ("P5 8192 8192 255\n", "promises"),
        ("P5 8192 8193 255\n", "2^26"),
        ("version 2\nheight 9000\nwidth 9000\n", "2^26"),
    ] {
        let refusal = run("").stdin(file).capped().run().refusal();
        assert!(refusal.contains(why), "{refusal}");
    }
}
