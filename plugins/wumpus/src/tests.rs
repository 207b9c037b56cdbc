//! The plugin's operations, called as the host calls them.

use grelha_core::wire::List;
use grelha_core::wumpus::{Chart, Kill, Position, Role, Score};
use grelha_core::{Cell, Col, Heading, Row};
use grelha_plugin::abi::Status;
use grelha_plugin::contract::Setting;

use super::*;

/// `| . m m . w |`
const CORRIDOR: &str = "1 5\n0 1 1 1 1\n0 0 0 0 0\n0 1 1 0 2\n";

fn parse<'a>(file: &'a str, settings: &[Setting], job: &'a Job) -> Request<'a> {
    Plugin::parse(Input::new(file), &Options::new(settings.to_vec()), job).unwrap()
}

fn written(write: impl FnOnce(&mut Output<'_>) -> Result<()>) -> String {
    String::from_utf8(Output::collect(write).unwrap()).unwrap()
}

fn score<'a>(points: i64, bound: i64, letters: &str, job: &'a Job) -> Answer<'a> {
    let walk = List::pack(letters.chars().filter_map(Heading::from_letter), job.sink()).unwrap();
    Answer::Score(Score {
        points,
        bound,
        walk,
    })
}

#[test]
fn a_whole_matrix_and_a_row_at_a_time_give_the_same_chart() {
    let job = Job::detached();
    for seed in 0..120 {
        let file = written(|out| Plugin::sample(seed, out, &job));
        assert!(Plugin::recognise(Input::new(&file)));
        for settings in [&[][..], &[PRUNE.set(), THROUGH_WALLS.set()]] {
            let request = parse(&file, settings, &job);
            let by_rows = solve::row_by_row(request, 17, &job).unwrap();
            assert_eq!(Plugin::solve(request, &job), Ok(by_rows), "{file}");
        }
    }
}

#[test]
fn a_cave_and_its_transpose_give_the_same_answers() {
    let job = Job::detached();
    for seed in 0..120 {
        let file = written(|out| Plugin::sample(seed, out, &job));
        for settings in [&[][..], &[PRUNE.set()], &[PRUNE.set(), THROUGH_WALLS.set()]] {
            let request = parse(&file, settings, &job);
            let turned = thin::transposed(request, &job, solve::answer);
            assert_eq!(turned, Plugin::solve(request, &job), "{file}");
        }
        let request = parse(&file, &[SCORE.set()], &job);
        let reference = Plugin::solve(request, &job).unwrap();
        let turned = thin::transposed(request, &job, solve::answer).unwrap();
        let verdict = Plugin::judge(&request, &reference, &turned, &job);
        assert_eq!(verdict, Ok(Verdict::Correct), "{file}");
    }
    let is_thin = |rows, cols| thin::is_thin(grelha_core::Size::new(rows, cols).unwrap());
    assert!(is_thin(100_000, 2) && !is_thin(2, 100_000) && !is_thin(100, 2));
}

#[test]
fn too_many_positions_are_refused_but_may_be_pruned() {
    let cells = MAX_POSITIONS + 1;
    let file = format!(
        "1 {cells}\n0 {}{}{}",
        "1 ".repeat(cells - 1),
        "0 ".repeat(cells),
        "1 ".repeat(cells)
    );
    let job = Job::detached();
    let error = Plugin::solve(parse(&file, &[], &job), &job).unwrap_err();
    assert_eq!(error.status(), Status::BAD_INPUT);
    assert!(error.to_string().contains("16385 positions"), "{error}");

    let request = parse(&file, &[PRUNE.set()], &job);
    let answer = Plugin::solve(request, &job).unwrap();
    let text = written(|out| Plugin::write_text(&request, &answer, out, &job));
    assert_eq!(text, "2\n0 0\n0 16384\n0 16384\n16384 0\n");
}

#[test]
fn a_score_shows_its_bound_only_if_unproved() {
    let job = Job::detached();
    let request = parse(CORRIDOR, &[SCORE.set(), TIME_LIMIT.set(0.25)], &job);
    assert_eq!(request.task, Task::Score { time_limit_ms: 250 });
    let text = |answer| written(|out| Plugin::write_text(&request, &answer, out, &job));
    let unproved = score(2996, 12_994, "EEWW", &job);
    assert_eq!(text(score(1000, 1000, "", &job)), "1000\n\n");
    assert_eq!(text(unproved), "2996 (at most 12994)\nEEWW\n");
    assert_eq!(
        written(|out| Plugin::write_json(&request, &unproved, out, &job)),
        "{\"score\":2996,\"at_most\":12994,\"proved\":false,\"walk\":\"EEWW\"}\n"
    );
}

#[test]
fn a_wrong_chart_is_told_its_first_fault() {
    let job = Job::detached();
    let request = parse(CORRIDOR, &[PRUNE.set()], &job);
    let reference = Plugin::solve(request, &job).unwrap();
    let Answer::Chart(right) = reference else {
        panic!("a chart was asked for");
    };
    let judge = |chart| Plugin::judge(&request, &reference, &Answer::Chart(chart), &job).unwrap();
    let listing = |cols: [u32; 3]| {
        let positions = cols.map(|col| Position {
            cell: Cell::new(Row(0), Col(col)),
            role: Role::Mandatory,
        });
        let positions = List::pack(positions, job.sink()).unwrap();
        Chart { positions, ..right }
    };
    let distances = List::pack([0, 2, 3, 2, 0, 7, 3, 1, 0], job.sink()).unwrap();
    assert_eq!(judge(right), Verdict::Correct);
    for (chart, fault) in [
        (
            listing([0, 1, 2]),
            "(0,1) does not belong among the positions",
        ),
        (
            listing([0, 3, 9]),
            "the positions lack (0,2), which is mandatory",
        ),
        (
            listing([0, 3, 2]),
            "the positions are not in row-major order: (0,3) comes before (0,2)",
        ),
        (
            listing([0, 2, 3]),
            "(0,3) is a mere neighbour of the Wumpus, not mandatory",
        ),
        (
            Chart { distances, ..right },
            "the distance from (0,2) to (0,3) is 1, not 7",
        ),
        (
            Chart {
                left_out: List::EMPTY,
                ..right
            },
            "the positions left out lack (0,1), which is mandatory",
        ),
        (
            Chart {
                kill: Kill::Free,
                ..right
            },
            "the kill is `detour`, not `free`",
        ),
    ] {
        assert_eq!(judge(chart), Verdict::wrong(fault));
    }

    let printed = |text| Plugin::judge_text(&request, &reference, Input::new(text), &job).unwrap();
    assert_eq!(
        printed("3 \r\n0 0\n0 2\n0 -3\n0 2 3\n2 0 1\n3 1 0"),
        Verdict::Correct
    );
    for (text, fault) in [
        (
            "2\n0 0\n0 2\n0 2\n2 0",
            "the positions lack (0,3), which is a mere neighbour of the Wumpus",
        ),
        (
            "3\n0 0\n0 2\n0 -3\n0 2 4",
            "the distance from (0,0) to (0,3) is 3, not 4",
        ),
        (
            "3\n0 0\n0 2\n0 -3\n0 2 3",
            "expected the distance from (0,2) to (0,0), found the end",
        ),
    ] {
        assert_eq!(printed(text), Verdict::wrong(fault));
    }

    for misfit in [
        Answer::Chart(listing([0, 3, 9])),
        score(1000, 1000, "", &job),
    ] {
        assert!(Output::collect(|out| Plugin::write_text(&request, &misfit, out, &job)).is_err());
    }
}

#[test]
fn any_walk_as_good_as_the_stock_one_is_right() {
    let job = Job::detached();
    let request = parse("1 4\n1 1 1 1\n0 0 0 0\n0 0 1 0\n", &[SCORE.set()], &job);
    let best = score(1996, 1996, "EEWW", &job);
    let printed = |text| Plugin::judge_text(&request, &best, Input::new(text), &job).unwrap();
    let other = score(1996, 2000, "WWWW", &job);
    assert_eq!(
        Plugin::judge(&request, &best, &other, &job),
        Ok(Verdict::Correct)
    );
    assert_eq!(printed("1996 (at most 2000) \nEEEE\n\n"), Verdict::Correct);
    for (text, fault) in [
        ("1000\n", "its walk scores 1000, but one scores 1996"),
        ("1996\nEW", "its walk scores 998, not 1996"),
        ("1996\nEN", "move 2, N from (0,1), runs into a wall"),
        ("1998\nEE", "the walk ends at (0,2), not at the entrance"),
        (
            "1996 (at most 5)\nEEWW",
            "its walk scores 1996, above its own bound of 5",
        ),
        (
            "1996\nEEww",
            "expected one line of the letters N, E, S and W, found `ww`",
        ),
        ("lots", "line 1: expected a score, found `lots`"),
    ] {
        assert_eq!(printed(text), Verdict::wrong(fault));
    }
    let false_proof = score(1000, 1000, "", &job);
    assert!(Plugin::judge(&request, &false_proof, &best, &job).is_err());
}

#[test]
fn the_scene_marks_what_is_superfluous_or_else_the_walk() {
    use grelha_plugin::scene::{Marker, Shape};

    let job = Job::detached();
    let layer = |scene: &Scene, name: &str| {
        let mut layers = scene.panels[0].layers.iter();
        layers
            .find(|layer| layer.name == name)
            .unwrap()
            .shape
            .clone()
    };
    let plain = scene::draw(&parse(CORRIDOR, &[], &job), None).unwrap();
    assert_eq!(
        plain.title,
        "4 interesting positions, 1 of them superfluous"
    );
    let first_coin = Cell::new(Row(0), Col(1));
    assert_eq!(
        layer(&plain, "superfluous"),
        Shape::markers(Marker::Cross, [first_coin])
    );

    let answer = score(12_994, 12_994, "EEEWWW", &job);
    let scored = Plugin::draw_scene(&parse(CORRIDOR, &[SCORE.set()], &job), &answer, &job).unwrap();
    assert_eq!(scored.title, "The best score is 12994, in 6 moves");
    assert!(layer(&scored, "superfluous").is_empty() && !layer(&scored, "walk").is_empty());
    assert_eq!(
        scored.text.unwrap(),
        "-----------\n|  m m   w|\n-----------\n"
    );
}

#[test]
fn a_printed_chart_may_have_any_order_and_layout() {
    let job = Job::detached();
    let request = parse(CORRIDOR, &[PRUNE.set()], &job);
    let reference = Plugin::solve(request, &job).unwrap();
    let printed = |text| Plugin::judge_text(&request, &reference, Input::new(text), &job).unwrap();
    for text in [
        "  3\n  0   0\n  0   2\n  0  -3\n\n  0\t2\t3\n  2\t0\t1\n  3\t1\t0\n",
        "3  0 -3  0 0  0 2  0 3 1  3 0 2  1 2 0",
    ] {
        assert_eq!(printed(text), Verdict::Correct, "{text}");
    }
    for (text, fault) in [
        (
            "3  0 -3  0 0  0 2  0 2 3  2 0 1  3 1 0",
            "the distance from (0,3) to (0,0) is 3, not 2",
        ),
        (
            "3  0 0  0 2  0 3",
            "(0,3) is a mere neighbour of the Wumpus, not mandatory",
        ),
        (
            "3  0 0  0 2  -0 3",
            "the minus sign of (0,3) is misplaced: it is written `0 -3`",
        ),
        ("4  0 0  0 2  0 -3  0 2", "(0,2) is listed twice"),
        (
            "3  0 0  0 2  0 -3  0 2 3  2 0 1  3 1 0  7",
            "expected the end, found `7`",
        ),
        ("3  0 0  0 x", "expected a column, found `x`"),
        ("99999999999  0 0", "expected a row, found the end"),
    ] {
        assert_eq!(printed(text), Verdict::wrong(fault));
    }
}

#[test]
fn pruning_in_part_earns_that_share() {
    let job = Job::detached();
    let coins = "1 5\n0 1 1 1 1\n0 0 0 0 0\n0 1 1 1 1\n";
    let request = parse(coins, &[PRUNE.set()], &job);
    let reference = Plugin::solve(request, &job).unwrap();
    let mark = |wrong| Plugin::mark(&request, &reference, wrong, &job).unwrap();
    let printed = |text| mark(Submission::Printed(Input::new(text)));
    assert_eq!(printed("3  0 4  0 0  0 1  0 4 3  4 0 1  3 1 0"), 2.0 / 3.0);
    for earns_nothing in [
        "3  0 4  0 0  0 1  0 4 3  4 0 1  3 2 0",
        "2  0 0  0 1  0 1  1 0",
        "3  0 4  0 0  7 7  0 4 3  4 0 1  3 1 0",
        "",
    ] {
        assert_eq!(printed(earns_nothing), 0.0, "{earns_nothing}");
    }

    let Answer::Chart(right) = reference else {
        panic!("a chart was asked for");
    };
    let listing = |cols: &[u32]| {
        let position = |&col| Position {
            cell: Cell::new(Row(0), Col(col)),
            role: Role::Mandatory,
        };
        List::pack(cols.iter().map(position), job.sink()).unwrap()
    };
    let partly = Chart {
        positions: listing(&[0, 1, 4]),
        left_out: listing(&[2, 3]),
        distances: List::pack([0, 1, 4, 1, 0, 3, 4, 3, 0], job.sink()).unwrap(),
        ..right
    };
    assert_eq!(mark(Submission::Answer(Answer::Chart(partly))), 2.0 / 3.0);
    let left_out = right.left_out;
    let boasting = Answer::Chart(Chart { left_out, ..partly });
    assert_eq!(mark(Submission::Answer(boasting)), 0.0);
}
