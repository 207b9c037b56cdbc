use grelha_core::{Cell, Col, Row};

use super::*;

/// The source that `grelha new` hands out, compiled here so that it cannot go stale.
#[path = "../template/lib.rs"]
mod template;

const LOOP: &str = "\
o---o---o---o
|     G     |
o   o   o   o
| S     |   |
o---o---o---o";

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T\n";

fn verdict(maze: &str, options: &Options<'_>, printed: &str) -> Verdict {
    let job = Job::detached();
    let request = Plugin::parse(Input::new(maze), options, &job).unwrap();
    let reference = Plugin::solve(request, &job).unwrap();
    Plugin::judge_text(&request, &reference, Input::new(printed), &job).unwrap()
}

#[test]
fn any_shortest_route_is_right_and_nothing_else() {
    let judge = |printed| verdict(LOOP, &Options::default(), printed);
    for printed in ["2\nNE\n", "2 \r\nEN"] {
        assert_eq!(judge(printed), Verdict::Correct);
    }
    for (printed, fault) in [
        (
            "unreachable",
            "it finds no route, but there is one of length 2",
        ),
        ("", "expected the number of moves, found ``"),
        ("2\nEE", "move 2, E from (1,1), runs into a wall"),
        ("2\nNx", "move 2 is 'x', not N, E, S or W"),
        ("2\nNS", "the route ends at (1,0), which is not a goal"),
        (
            "2\nNEEW",
            "it gives the length 2, but its route has length 4",
        ),
        ("4\nNEEW", "the route has length 4, but the shortest has 2"),
        ("2\nNE\nEN", "expected the end after the answer, found `EN`"),
    ] {
        assert_eq!(judge(printed), Verdict::wrong(fault));
    }
}

#[test]
fn two_drawings_are_not_read_as_one_maze() {
    let job = Job::detached();
    let parse = |file: &str| Plugin::parse(Input::new(file), &Options::default(), &job).map(drop);
    let unmarked = LOOP.replace(['S', 'G'], " ");
    let error = parse(&format!("{unmarked}\n\n{unmarked}")).unwrap_err();
    assert!(error.to_string().contains("a second maze"), "{error}");
    assert_eq!(error.span().unwrap().start, LOOP.len() as u64 + 2);
    for with_a_bare_row in [
        "o---o\n\no---o",
        "o---o\n|   |\no---o\n\no   o\n|   |\no---o",
    ] {
        assert_eq!(parse(with_a_bare_row), Ok(()));
    }
}

#[test]
fn no_moves_and_no_route_are_judged() {
    let between = |col| {
        let cell = Cell::new(Row(0), Col(col));
        Options::new([FROM.set(Cell::ORIGIN), TO.set(cell)])
    };
    assert_eq!(verdict(MAP, &between(0), "0"), Verdict::Correct);
    assert_eq!(verdict(MAP, &between(2), "unreachable\n"), Verdict::Correct);
    assert_ne!(verdict(MAP, &between(2), "2\nEE\n"), Verdict::Correct);
}

#[test]
fn samples_have_routes_and_walled_off_goals() {
    let found = Vec::from_iter((0..60).map(|seed| {
        let job = Job::detached();
        let maze = Output::collect(|out| Plugin::sample(seed, out, &job)).unwrap();
        assert!(Plugin::recognise(Input::new(&maze)));
        let request = Plugin::parse(Input::new(&maze), &Options::default(), &job).unwrap();
        Plugin::solve(request, &job).unwrap() != Answer::Route(None)
    }));
    assert!(found.contains(&true) && found.contains(&false));
}

#[test]
fn a_bad_map_or_scenario_is_blamed_where_it_goes_wrong() {
    let head = "type octile\nheight 2\nwidth 3\n";
    // `^` marks where the blame starts.
    let maps = [
        ("type ^hex\nheight 1\nwidth 1\nmap\n.".into(), "type `hex`"),
        (
            "type octile\nheight ^0\nwidth 1\nmap\n".into(),
            "the height",
        ),
        ("type octile\nheight 1\n^map\n.".into(), "`width`"),
        ("type octile\nheight 9000\nwidth ^9000\nmap".into(), "2^26"),
        (
            "type octile\nheight 8000\nwidth 8000\nmap\n..^\n".into(),
            "promises",
        ),
        (format!("{head}^...\n...\n"), "`map`"),
        (format!("{head}map\n...\n..^\n"), "has 2 cells"),
        (format!("{head}map\n...^.\n...\n"), "has 4 cells"),
        (format!("{head}map\n...^\n\n\n\n"), "row 2 of 2"),
        (format!("{head}map\n...\n.^é.\n"), "found `é`"),
        (format!("{head}map\n...\n...\n^...\n"), "to end"),
        ("version 1^\n".into(), "--scen"),
        ("^".into(), "a Moving AI map"),
        ("o---o\n| ^é |\no---o".into(), "`S`, `G`"),
    ];
    let scenarios = [
        ("^0 m 3 2 0 0 1 1 2", "`version 1`"),
        ("^0 m 3 2 0 0 1 1 2\nversion 1", "above the first row"),
        ("^version 2", "`grelha run route`"),
        ("version ^3", "version 1"),
        ("version 1\n^0 m 3 2 0 0 1 1", "`bucket map"),
        ("version 1\n0 m ^2 3 0 0 1 1 2", "2 wide and 3 high"),
        ("version 1\n0 m 3 2 0 0 1 ^2 2", "y, a row"),
        ("version 1\n0 m 3 2 0 0 1 1 ^far", "length"),
    ];
    let check = |marked: &str, message: &str, error: grelha_plugin::Error| {
        assert!(error.to_string().contains(message), "{marked}: {error}");
        assert_eq!(
            error.span().map(|span| span.start as usize),
            marked.find('^'),
            "{marked}"
        );
    };
    let job = Job::detached();
    for (marked, message) in maps {
        let file = marked.replace('^', "");
        let refusal = Plugin::parse(Input::new(&file), &Options::default(), &job);
        check(&marked, message, refusal.unwrap_err());
    }
    for (marked, message) in scenarios {
        let file = marked.replace('^', "");
        let files = [file.as_bytes()];
        let options = Options::new([parse::SCEN.set()]).with_files(&files);
        check(
            marked,
            message,
            Plugin::parse(Input::new(MAP), &options, &job).unwrap_err(),
        );
    }
}

#[test]
fn other_problems_files_are_not_claimed() {
    for file in [
        "",
        "2 3\n1 1 1 1 1 1\n",
        "1 2 3 4 5 6\n7\n",
        "+1\n",
        "luz(0,0,1,0).",
        "0\n4 4\nend\n",
    ] {
        assert!(!Plugin::recognise(Input::new(file)), "{file}");
    }
}

#[test]
fn a_wrong_distance_names_its_two_cells() {
    let files = [&b"version 1\n0 m 3 2 0 0 1 1 0\n0 m 3 2 0 0 2 0 0"[..]];
    let options = Options::new([parse::SCEN.set()]).with_files(&files);
    let judge = |printed| verdict(MAP, &options, printed);
    assert_eq!(judge("   2\n\n unreachable"), Verdict::Correct);
    for (printed, fault) in [
        (
            "3",
            "row 1: the distance from (0,0) to (1,1) is 2, but it gives `3`",
        ),
        (
            "2\n2",
            "row 2: there is no route from (0,0) to (0,2), but it gives `2`",
        ),
        (
            "",
            "row 1: the distance from (0,0) to (1,1) is 2, but it gives no more lines",
        ),
        (
            "2\nunreachable\n0",
            "expected the end after the answer, found `0`",
        ),
    ] {
        assert_eq!(judge(printed), Verdict::wrong(fault));
    }
}
