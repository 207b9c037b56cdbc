use grelha_core::Heading;
use grelha_core::mouse::Times;
use grelha_core::wire::List;

use super::*;

/// The source that `grelha new` hands out, compiled here so that it cannot go stale.
#[path = "../template/lib.rs"]
mod template;

/// Two runs of 380 on the diagonal, and slower ones round the edge.
const HALL: &str = "\
o---o---o---o
|         G |
o   o   o   o
|           |
o   o   o   o
| S         |
o---o---o---o";

fn explored() -> Options<'static> {
    Options::new([parse::EXPLORE.set()])
}

fn written(maze: &str, options: &Options<'_>) -> String {
    let job = Job::detached();
    let request = Plugin::parse(Input::new(maze), options, &job).unwrap();
    let answer = Plugin::solve(request, &job).unwrap();
    let text = Output::collect(|out| Plugin::write_text(&request, &answer, out, &job));
    String::from_utf8(text.unwrap()).unwrap()
}

fn verdict(maze: &str, options: &Options<'_>, printed: &str) -> Verdict {
    let job = Job::detached();
    let request = Plugin::parse(Input::new(maze), options, &job).unwrap();
    let reference = Plugin::solve(request, &job).unwrap();
    Plugin::judge_text(&request, &reference, Input::new(printed), &job).unwrap()
}

#[test]
fn short_runs_keep_their_empty_lines() {
    let to_start = Options::new([TO.set(Cell::ORIGIN), parse::EXPLORE.set()]);
    for (maze, options, text) in [
        (
            "o---o---o\n| S   G |\no---o---o",
            &Options::default(),
            "0\nE\n\n",
        ),
        (
            "o---o---o\n| S   G |\no---o---o",
            &explored(),
            "0\nE\n\nexplored 2 2\n",
        ),
        (
            "o---o---o\n| S   G |\no---o---o",
            &to_start,
            "0\n\n\nexplored 0 1\n",
        ),
        (
            "o---o---o\n| S | G |\no---o---o",
            &Options::default(),
            "unreachable\n",
        ),
        (
            "o---o---o\n| S | G |\no---o---o",
            &explored(),
            "unreachable\nexplored 0 1\n",
        ),
    ] {
        assert_eq!(written(maze, options), text);
        assert_eq!(verdict(maze, options, text), Verdict::Correct);
    }
}

#[test]
fn any_fastest_run_is_right_and_nothing_else() {
    let judge = |printed| verdict(HALL, &Options::default(), printed);
    for printed in ["380\nNENE\nNE3\n", "380 \r\nENEN\r\nNE3"] {
        assert_eq!(judge(printed), Verdict::Correct);
    }
    for (printed, fault) in [
        (
            "unreachable",
            "it finds no run, but there is one that takes 380",
        ),
        ("", "expected the time, found ``"),
        ("380\nNx", "move 2 is 'x', not N, E, S or W"),
        (
            "380\nNNN",
            "move 3 of the run, N from (0,0), runs into a wall",
        ),
        ("380\nNSNENE", "move 2 goes straight back"),
        ("380\nNE", "the run ends at (1,1), which is not a goal"),
        ("380\nNENEW", "move 5 goes straight back"),
        ("380\nNENES", "the run goes on past the goal (0,2)"),
        ("380\nNNEE", "it gives the time 380, but its run takes 620"),
        (
            "620\nNNEE\nN1 NE1 E1",
            "the run takes 620, but the fastest takes 380",
        ),
        ("380\nNENE", "leg 1 of its run is `NE3`, but it gives none"),
        (
            "380\nNENE\nNE3 E1",
            "leg 2 of its run is none, but it gives `E1`",
        ),
        (
            "380\nNENE\nNE3\nexplored 8 5",
            "expected the end after the answer, found `explored 8 5`",
        ),
    ] {
        assert_eq!(judge(printed), Verdict::wrong(fault));
    }
    let judge = |last| verdict(HALL, &explored(), &format!("380\nNENE\nNE3\n{last}"));
    assert_eq!(judge("explored 8 5"), Verdict::Correct);
    for last in [
        "",
        "explored 8",
        "explored 7 5",
        "explored 8 9",
        "explored 12 10",
        "explored 8 1",
    ] {
        assert_ne!(judge(last), Verdict::Correct, "{last}");
    }
}

#[test]
fn an_exploration_must_prove_its_run() {
    let judge = |maze, run: &str, walk: &str| {
        let job = Job::detached();
        let request = Plugin::parse(Input::new(maze), &explored(), &job).unwrap();
        let reference = Plugin::solve(request, &job).unwrap();
        let [run, walk] = [run, walk].map(|letters| {
            Some(List::pack(letters.chars().filter_map(Heading::from_letter), job.sink()).unwrap())
        });
        Plugin::judge(&request, &reference, &Answer { run, walk }, &job).unwrap()
    };
    assert_eq!(judge(HALL, "NENE", "NENEWSWS"), Verdict::Correct);
    let ring = "o---o---o---o\n|         G |\no   o---o   o\n|   |   |   |\no   o---o   o\n| S         |\no---o---o---o";
    let wide = "o---o---o---o---o\n|             G |\no   o   o   o   o\n|               |\no   o   o   o   o\n|               |\no   o   o   o   o\n| S             |\no---o---o---o---o";
    for (maze, run, walk, fault) in [
        (
            HALL,
            "NENE",
            "NENE",
            "the exploration ends at (0,2), not at the start",
        ),
        (HALL, "NENE", "NS", "the exploration reaches no goal"),
        (
            wide,
            "ENENEN",
            "NNNEEEWWWSSS",
            "the run goes N from (3,1), a way that it never saw",
        ),
        (
            ring,
            "NNEE",
            "NNEEWWSS",
            "it stops exploring while the walls that it saw allow a run of 380",
        ),
    ] {
        assert_eq!(judge(maze, run, walk), Verdict::wrong(fault));
    }
}

#[test]
fn times_are_read_however_they_were_saved() {
    let expected = Times::new(&[1200, 90], &[140, 100, 80, 70], 0, 110).unwrap();
    for file in [
        "straight 1200 90\nturn45 0",
        "\u{feff}# mine\r\n\r\n  TURN45\t0 # free\r\nstraight  1200, 90\r\n",
        "straight,1200,90\nturn45,0,\n,,\n",
        "\"straight\";\"1200\";\"90\"\n\"turn45\";\"0\";\"\"",
    ] {
        assert_eq!(
            times::read(&Input::new(file).text().unwrap()).as_ref(),
            Ok(&expected),
            "{file}"
        );
    }
}

#[test]
fn bad_times_are_refused_at_their_place() {
    let too_many = format!("diagonal{} 7", " 1".repeat(32));
    for (file, blamed, message) in [
        (
            "turn45 1\nstrait 5",
            "strait",
            "expected `straight`, `diagonal`",
        ),
        ("straight 5 0", "0", "the time of a step, from 1 to 65535"),
        (
            "turn90 65536",
            "65536",
            "the time of a turn, from 0 to 65535",
        ),
        ("turn90 -1", "-1", "the time of a turn"),
        ("straight 1,200", "1,200", "the time of a step"),
        ("straight;1,5;2", "1,5", "the time of a step"),
        ("straight 1.5", "1.5", "the time of a step"),
        ("straight,1,,2", "", "the time of a step"),
        ("diagonal # none", "", "expected the time of a step"),
        ("turn45 1 2", "2", "`turn45` takes one time"),
        (&too_many, "7", "`diagonal` takes at most 32 times"),
        (
            "\nturn45 1\nTurn45 1",
            "Turn45",
            "`turn45` was already given on line 2",
        ),
    ] {
        let text = Input::new(file).text().unwrap();
        let error = times::read(&text).unwrap_err();
        assert_eq!(text.spanned(error.span().unwrap()), blamed, "{file}");
        assert!(error.to_string().contains(message), "{error}");
    }
}
