//! The plugin's steps, called as the host calls them.

use grelha_core::wire::Message;
use proptest::prelude::*;

use super::*;

#[path = "../template/lib.rs"]
mod template;

const ERRANDS: &str = include_str!("../samples/errands.txt");
const PAIR: &str = "2\n0 0\n0 -2\n0 3\n3 0\n";

fn parsed<'a>(file: &'a [u8], job: &'a Job) -> Result<Request<'a>> {
    Plugin::parse(Input::new(file), &Options::default(), job)
}

fn printed(file: &str) -> Result<String> {
    let job = &Job::detached();
    let request = parsed(file.as_bytes(), job)?;
    let answer = Plugin::solve(request, job)?;
    Plugin::draw_scene(&request, &answer, job)?.check()?;
    let text = Output::collect(|out| Plugin::write_text(&request, &answer, out, job))?;
    Ok(String::from_utf8(text).unwrap())
}

#[test]
fn positions_are_printed_as_they_were_written() {
    for (file, walk) in [
        ("1\n4 5\n0", "0\n4 5\n4 5\n"),
        (PAIR, "6\n0 0\n0 -2\n0 0\n"),
        ("2\n0 0\n7 -2\n0 3\n3 0", "6\n0 0\n7 -2\n0 0\n"),
        (
            "2\n0 0\n-4294967295 -2\n0 3\n3 0",
            "6\n0 0\n-4294967295 -2\n0 0\n",
        ),
        // The first position is the optional one, so the other is not needed.
        ("2\n-0 0\n0 -2\n0 3\n3 0", "0\n-0 0\n-0 0\n"),
    ] {
        assert_eq!(printed(file).unwrap(), walk);
    }
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    for file in [
        "\u{feff}2\r\n0 0\r\n0 \u{2212}2\r\n\r\n0\t3\r\n3\u{a0} 0\u{1a}",
        "Cave 7;;\n2;;\npositions;;\n0;0;\n0;-2;\n;;\ndistances;;\n0;3;\n3;0;\n",
        "# two\n2\n0,0 # home\n0, -2\n0,3\n3,0\nthe end\n",
    ] {
        assert_eq!(printed(file), printed(PAIR), "{file}");
        assert!(Plugin::recognise(Input::new(file)), "{file}");
    }
    for other in [
        "",
        "1 2\n0 1\n0 0\n0 2\n",
        "0\n10 10\nF 4\n",
        "2\n5 5\n1 1\n",
    ] {
        assert!(!Plugin::recognise(Input::new(other)), "{other}");
    }
}

#[test]
fn a_faulty_file_is_refused_at_its_fault() {
    // The fault starts at the `^`.
    for (marked, message) in [
        (
            "^",
            "expected the number of positions, found the end of the file",
        ),
        (
            "^6 6\n",
            "expected the number of positions, alone on its line",
        ),
        ("^0\n", "the number of positions, from 1 to 2048"),
        ("^2049\n0 0\n", "the number of positions, from 1 to 2048"),
        ("2048\n0 0^\n", "expected position 2 of 2048, found the end"),
        (
            "3\n0 0\n1 1\n^0 1 2\n",
            "expected position 3 of 3, as its row and its column",
        ),
        (
            "2\n0 0\n^and so on\n1 1\n",
            "expected position 2 of 2, found `and so on`",
        ),
        ("1\n0 ^4294967296\n0", "must be below 2^32"),
        (
            "2\n0 0\n1 1\n0 3\n3^\n",
            "row 2, column 2 is missing: the matrix must be square",
        ),
        (
            "2\n0 0\n1 1\n0 3 ^4\n3 0\n",
            "row 1, column 3 is one too many",
        ),
        ("2\n0 0\n1 1\n0 3^\n", "expected row 2 of the 2 by 2 matrix"),
        ("2\n0 0\n1 1\n0 3\n3 0\n^1 1", "not square: this is row 3"),
        (
            "2\n0 0\n-1 1\n0 3\n^4 0\n",
            "row 2, column 1 (from `-1 1` to `0 0`) is 4, but row 1, column 2 is 3",
        ),
        (
            "2\n0 0\n1 1\n0 3\n3 ^1\n",
            "is 1, but the diagonal must be 0",
        ),
        (
            "2\n0 0\n1 1\n0 ^-3\n-3 0\n",
            "is -3, but a distance is from 0 to 1073741824",
        ),
        ("2\n0 0\n1 1\n0 ^2.5\n2.5 0\n", "expected a whole number"),
    ] {
        let error = printed(&marked.replace('^', "")).unwrap_err();
        assert!(error.to_string().contains(message), "{marked}: {error}");
        let start = error.span().map(|span| span.start as usize);
        assert_eq!(start, marked.find('^'), "{marked}");
    }
}

#[test]
fn positions_that_are_written_alike_get_a_warning() {
    let job = Job::detached();
    parsed(b"2\n1 1\n-1 1\n0 3\n3 0", &job).unwrap();
    assert_eq!(job.warnings(), ["positions 1 and 2 are both (1,1)"]);
}

#[test]
fn any_shortest_walk_is_correct_and_no_other() {
    let job = &Job::detached();
    let request = parsed(ERRANDS.as_bytes(), job).unwrap();
    let best = Plugin::solve(request, job).unwrap();
    for (walk, fault) in [
        ("26|0 0|-1 3|2 7|6 4|0 0", None),
        ("26 (at least 20)|0 0|6 4|2 7|-1 3|0 0 |", None),
        (
            "25|0 0|-1 3|2 7|6 4|0 0",
            Some("the walk is 26 long, not 25"),
        ),
        (
            "28|0 0|2 7|6 4|-7 1|0 0",
            Some("the walk is 28 long, but there is one of 26"),
        ),
        (
            "26 (at least 27)|0 0|-1 3|2 7|6 4|0 0",
            Some("below its own bound of 27"),
        ),
        (
            "26|0 0|2 7|6 4|0 0",
            Some("none of the positions with a minus sign"),
        ),
        ("18|0 0|-1 3|2 7|0 0", Some("the walk misses `6 4`")),
        (
            "26|0 0|-1 3|2 7|6 4|6 4|0 0",
            Some("the walk lists `6 4` twice"),
        ),
        (
            "26|0 0|2 7|2 7|2 7|2 7|2 7|2 7|2 7|0 0",
            Some("the walk lists `2 7` twice"),
        ),
        ("26|0 0|1 3|2 7|6 4|0 0", Some("`1 3` is not a position")),
        ("26|0 0|-1 3|2 7|6 4", Some("must start and end with `0 0`")),
        ("", Some("expected the length")),
    ] {
        let walk = walk.replace('|', "\n");
        match (
            Plugin::judge_text(&request, &best, Input::new(&walk), job).unwrap(),
            fault,
        ) {
            (Verdict::Wrong(found), Some(fault)) => assert!(found.contains(fault), "{found}"),
            (verdict, fault) => assert_eq!((verdict, fault), (Verdict::Correct, None)),
        }
    }
}

#[test]
fn a_walk_through_positions_written_alike_is_not_called_wrong_on_a_guess() {
    // A ring of unit legs, on which the third position comes before its twin, the second.
    const TWINS: &str = "5\n0 0\n1 1\n1 1\n2 2\n3 3\n\
        0 2 1 2 1\n2 0 2 1 1\n1 2 0 1 2\n2 1 1 0 2\n1 1 2 2 0";
    let job = &Job::detached();
    let request = parsed(TWINS.as_bytes(), job).unwrap();
    let judge = |order: [u32; 5], walk: &str| {
        let order = grelha_core::wire::List::pack(order, job.sink()).unwrap();
        let (length, bound) = (5, 5);
        let best = Answer {
            length,
            bound,
            order,
        };
        Plugin::judge_text(&request, &best, Input::new(&walk.replace('|', "\n")), job)
    };
    let (forwards, backwards) = ([0, 2, 3, 1, 4], [0, 4, 1, 3, 2]);
    let walk = "5|0 0|1 1|2 2|1 1|3 3|0 0";
    assert_eq!(judge(forwards, walk), Ok(Verdict::Correct));
    let doubt = judge(backwards, walk).unwrap_err().to_string();
    assert!(doubt.contains("two positions are written `1 1`"), "{doubt}");
    let too_short = judge(forwards, &walk.replacen('5', "4", 1));
    assert_eq!(too_short, Ok(Verdict::wrong("the walk is 5 long, not 4")));
}

#[test]
fn an_answer_that_names_no_position_is_neither_printed_nor_accepted() {
    let job = &Job::detached();
    let request = parsed(PAIR.as_bytes(), job).unwrap();
    let best = Plugin::solve(request, job).unwrap();
    let order = grelha_core::wire::List::pack([0, 2], job.sink()).unwrap();
    let stray = Answer { order, ..best };
    assert!(Output::collect(|out| Plugin::write_text(&request, &stray, out, job)).is_err());
    assert_ne!(
        Plugin::judge(&request, &best, &stray, job),
        Ok(Verdict::Correct)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sample_is_solved_and_its_printed_walk_is_judged_correct(seed: u64) {
        let job = &Job::detached();
        let file = Output::collect(|out| Plugin::sample(seed, out, job)).unwrap();
        let request = parsed(&file, job).unwrap();
        let best = Plugin::solve(request, job).unwrap();
        let walk = printed(str::from_utf8(&file).unwrap()).unwrap();
        prop_assert!(request.positions.len() <= 12 && best.bound == best.length);
        let verdict = Plugin::judge_text(&request, &best, Input::new(&walk), job);
        prop_assert_eq!(verdict, Ok(Verdict::Correct));
    }

    #[test]
    fn a_damaged_file_is_solved_or_refused_as_bad_input(
        at in 0..ERRANDS.len(),
        cut in 0..4usize,
        patch in "[-0-9 ,;#a\n]{0,3}",
    ) {
        let mut file = ERRANDS.to_owned();
        file.replace_range(at..file.len().min(at + cut), &patch);
        if let Err(error) = printed(&file) {
            prop_assert!(error.span().is_some(), "{error}");
        }
    }
}
