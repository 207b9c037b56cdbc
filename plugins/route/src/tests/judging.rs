//! The judge, and the inputs that it is given.

use grelha_core::weighted::Direction;
use grelha_core::wire::{List, Message};

use super::*;

#[track_caller]
fn check_faults(run: &Run, faults: &[(&str, &str)]) {
    for &(printed, fault) in faults {
        assert_eq!(run.verdict(printed), Verdict::wrong(fault), "{printed}");
    }
}

#[test]
fn any_cheapest_route_is_right_and_nothing_else() {
    let open = run("S..\n..E\n#..");
    for printed in ["2.414214\nE SE\n", "2.41421356 \r\nSE  E"] {
        assert_eq!(open.verdict(printed), Verdict::Correct);
    }
    check_faults(
        &open,
        &[
            (
                "unreachable",
                "it finds no route, but there is one that costs 2.414214",
            ),
            (
                "2.4\nE SE",
                "its route's cost is 2.414214, but it gives `2.4`",
            ),
            ("3\nE E S", "the route costs 3, but the cheapest 2.414214"),
            ("3\nS SE NE", "move 2, SE from 1,0, is not allowed"),
            ("1\nE", "it ends at 0,1, which is not a goal"),
            ("3\nEES", "expected a move such as N or SE, found `EES`"),
            (
                "2.414214\nE SE\nN",
                "expected the end after the answer, found `N`",
            ),
        ],
    );
    assert_eq!(run("S#E").verdict("unreachable"), Verdict::Correct);
    check_faults(
        &run("S#E"),
        &[("2\nE E", "there is no route, but it gives `2`")],
    );
}

#[test]
fn a_line_of_waypoints_must_keep_every_rule() {
    let run = run("S#E\n...\n...").with(WAYPOINTS.set());
    assert_eq!(run.verdict("4.0\n0,0\n1, 0\n1,2\n0,2"), Verdict::Correct);
    check_faults(
        &run,
        &[
            ("4", "the line must begin at 0,0"),
            ("1\n0,0\n1,0", "it ends at 1,0, which is not a goal"),
            (
                "2.828427\n0,0\n1,1\n0,2",
                "the leg from 0,0 to 1,1 touches a blocked cell",
            ),
            (
                "4\n0,0\n1,0\n1,1\n1,2\n0,2",
                "the waypoint 1,1 could be dropped",
            ),
            (
                "4.472136\n0,0\n2,1\n0,2",
                "the line's length is 4.472136, but the octile route's is only 4",
            ),
            (
                "3\n0,0\n1,0\n1,2\n0,2",
                "its line's length is 4, but it gives `3`",
            ),
        ],
    );
}

#[test]
fn a_wrong_row_is_named_with_its_ends() {
    let run = run("version 1\n0 a 3 1 0 0 1 0 1\n0 a 3 1 0 0 2 0 0").beside("a", "..#");
    assert_eq!(run.verdict("1.000000\nunreachable"), Verdict::Correct);
    check_faults(
        &run,
        &[
            (
                "2\nunreachable",
                "row 1: the cost from 0,0 to 0,1 is 1, but it gives `2`",
            ),
            (
                "1",
                "row 2: there is no route from 0,0 to 0,2, but it gives no more lines",
            ),
        ],
    );
}

#[test]
fn a_librarys_answer_is_walked_too() {
    let run = run("S.\n.E");
    let (request, job) = (run.request().unwrap(), &run.job);
    let best = Plugin::solve(request, job).unwrap();
    let long = List::pack([Direction::East, Direction::South], job.sink()).unwrap();
    for (answer, fault) in [
        (
            Answer::Route(Some(long)),
            "the route costs 2, but the cheapest 1.414214",
        ),
        (
            Answer::Route(Some(List::EMPTY)),
            "it ends at 0,0, which is not a goal",
        ),
        (
            Answer::Costs(List::EMPTY),
            "the answer is to another kind of task",
        ),
    ] {
        assert_eq!(
            Plugin::judge(&request, &best, &answer, job),
            Ok(Verdict::wrong(fault))
        );
    }
}

#[test]
fn the_stock_answer_to_each_trial_and_sample_is_written_drawn_and_judged_right() {
    let sample = |seed| Trial::written(|out| generate::sample(seed, out));
    let line = |seed| Ok(sample(3 * seed)?.with([WAYPOINTS.set()]));
    let trials =
        (0..Trial::CHECKED).flat_map(|seed| [generate::trial(seed), sample(seed), line(seed)]);
    for trial in trials.map(Result::unwrap) {
        let add = |job: Job, (name, bytes): &(String, Vec<u8>)| job.with_file(name, &bytes[..]);
        let job = &trial.named.iter().fold(Job::detached(), add);
        let files = Vec::from_iter(trial.files.iter().map(Vec::as_slice));
        let options = Options::new(trial.settings.clone()).with_files(&files);
        let request = Plugin::parse(Input::new(&trial.input), &options, job).unwrap();
        let answer = Plugin::solve(request, job).unwrap();
        let text = Output::collect(|out| Plugin::write_text(&request, &answer, out, job)).unwrap();
        let verdict = Plugin::judge_text(&request, &answer, Input::new(&text), job);
        assert_eq!(verdict, Ok(Verdict::Correct));
        if !trial.is_large {
            assert_eq!(
                Plugin::draw_scene(&request, &answer, job).unwrap().check(),
                Ok(())
            );
        }
    }
}
