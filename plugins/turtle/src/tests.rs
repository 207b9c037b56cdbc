use grelha_core::turtle::Matches;
use grelha_core::{Cell, Col, Row, Size};
use grelha_plugin::Purpose;
use proptest::prelude::*;

use super::*;

const CLEAN: &str = "2\n3 4\nD\nF 2\nR\nF 9\nend\n2 2\n* *\n. *\n";

fn parse<'a>(input: &'a str, job: &'a Job) -> Result<Request<'a>> {
    let options = Options::default().with_purpose(Purpose::Json);
    Plugin::parse(Input::new(input), &options, job)
}

fn written(write: impl FnOnce(&mut Output<'_>) -> Result<()>) -> String {
    String::from_utf8(Output::collect(write).unwrap()).unwrap()
}

#[test]
fn files_as_people_type_them_give_the_same_request() {
    let job = Job::detached();
    for input in [
        "My drawing\n2\n3 4\nD\nF 2\nR\nF 9\nend\n2 2\n* *\n. *\n",
        "2 corners\n2\n3 4\nD\nF 2\nR\nF 9\nend\n2 2\n* *\n. *\n",
        "2\n3 4\nD, F 2, R,F9,end\n2 2\n**\n.*",
        "2\n3 4\nD; F 2;\nR; F 9;\nend;\n2 2\n**\n.*",
        "2\n3 4\nDF2rf9\nend\n2 2\n**\n.*",
        "2 3 4 d f2 r F9 END 2 2\n**\n.*",
        "\n\n2\r\n3\t4\r\n\r\nD  F\u{a0}+002\r\nR F\r\n9\r\nEnd\r\n2 2\r\n *  * \r\n\r\n. *\r\n\u{1a}",
    ] {
        assert_eq!(parse(input, &job), parse(CLEAN, &job), "{input:?}");
        assert!(Plugin::recognise(Input::new(input)), "{input:?}");
    }
}

#[test]
fn faults_are_refused_with_their_place_and_cause() {
    // A `|` marks the place to blame.
    for (marked, cause) in [
        ("|", "the flag, from 0 to 2, found the end of the file"),
        ("|3\n1 1\nend", "the flag, from 0 to 2, found `3`"),
        ("Title\n|Another\n0\n1 1\nend", "the flag"),
        ("0\n1 |0\nend", "the grid's columns, from 1 to"),
        ("0\n2\n|D\nend", "the grid's columns"),
        ("0\n|32768 32769\nend", "at most 2^30 cells"),
        ("0\n2 2 |2\nend", "an instruction"),
        ("0\n2 2\nD|\n", "or `end`, found the end of the file"),
        ("2\n2 2\nD\n|1 1\n*", "or `end`, found `1`"),
        ("0\n2 2\n|FD 10\nend", "found `FD`"),
        ("0\n2 2\n|Left\nend", "found `Left`"),
        ("0\n2 2\nU,|Draw\nend", "found `Draw`"),
        ("0\n2 2\nF 1,|000\nend", "found `000`"),
        ("0 |(draw)\n2 2\nend", "the grid's rows"),
        ("0\n2 2\nR |90\nend", "found `90`"),
        ("0\n2 2\n|é\nend", "found `é`"),
        ("0\n2 2\nF |-1\nend", "from 0 up, found `-1`"),
        ("0\n2 2\nF|1.5\nend", "found `1.5`"),
        ("0\n2 2\nF\n|end", "cells to go forward"),
        ("2\n2 2\nend|\n", "the pattern's rows"),
        ("0\n2 2\nend\n|D", "the pattern's rows"),
        (
            "1\n2 2\nend\n2 2\n*|\n* * *",
            "cell 2 of this row's 2, found the end of the line",
        ),
        ("1\n2 2\nend\n2 2\n* * |*\n*", "to end after cell 2"),
        ("1\n2 2\nend\n1 2\n* |x", "found `x`"),
        (
            "1\n2 2\nend\n1 1\n*\n|*",
            "nothing after the 1 by 1 pattern",
        ),
        (
            "2\n2 2\nend\n1073741824 1\n*|",
            "row 2 of the pattern's 1073741824",
        ),
    ] {
        let error = parse(&marked.replace('|', ""), &Job::detached()).unwrap_err();
        assert!(error.to_string().contains(cause), "{marked:?}: {error}");
        let place = error.span().map(|span| span.start as usize);
        assert_eq!(place, marked.find('|'), "{marked:?}: {error}");
    }
}

#[test]
fn other_problems_are_not_recognised() {
    for input in ["", "luz(0,0,0,1).", "2 2\n1 1\n1 1\n", "2\n0 1\n1 0\n"] {
        assert!(!Plugin::recognise(Input::new(input)), "{input:?}");
    }
}

#[test]
fn the_judge_names_the_first_difference() {
    let (job, input) = (Job::detached(), CLEAN.replacen('2', "0", 1));
    let request = parse(&input, &job).unwrap();
    let right = Plugin::solve(request, &job).unwrap();
    let verdict = |change: fn(&mut Answer<'_>)| {
        let mut answer = right;
        change(&mut answer);
        match Plugin::judge(&request, &right, &answer, &job).unwrap() {
            Verdict::Correct => "correct".into(),
            Verdict::Wrong(difference) => difference,
        }
    };
    const ELSEWHERE: Matches = Matches {
        count: 1,
        first: Some(Cell::new(Row(1), Col(1))),
    };
    assert_eq!(verdict(|_| {}), "correct");
    assert_eq!(
        verdict(|answer| answer.drawing = None),
        "the answer has no drawing"
    );
    assert_eq!(
        verdict(|answer| answer.drawing = Plane::new(Size::of::<3, 4>(), &[7, 4, 12]).ok()),
        "cell (2,3) should be blank"
    );
    assert_eq!(
        verdict(|answer| answer.statistics.empty_cols = 0),
        "the number of columns with no mark is 1, not 0"
    );
    assert_eq!(
        verdict(|answer| answer.matches = Some(Matches::default())),
        "the number of matches is 1, not 0"
    );
    assert_eq!(
        verdict(|answer| answer.matches = Some(ELSEWHERE)),
        "the first match is at (0,1), not (1,1)"
    );
}

#[test]
fn an_answer_that_does_not_fit_is_not_written() {
    let job = Job::detached();
    let request = parse(CLEAN, &job).unwrap();
    let mut answer = Plugin::solve(request, &job).unwrap();
    answer.matches = None;
    let text = Output::collect(|out| Plugin::write_text(&request, &answer, out, &job));
    assert_eq!(
        text,
        Err(Error::failed("the answer says nothing of the pattern"))
    );
}

#[test]
fn samples_are_valid_and_ask_everything() {
    let mut first_words = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let job = Job::detached();
        let input = written(|out| Plugin::sample(seed, out, &job));
        let request = parse(&input, &job).unwrap();
        let answer = Plugin::solve(request, &job).unwrap();
        let text = written(|out| Plugin::write_text(&request, &answer, out, &job));
        first_words.extend(text.split_whitespace().next().map(String::from));
        let scene = Plugin::draw_scene(&request, &answer, &job).unwrap();
        assert_eq!(grelha_core::wire::Message::check(&scene), Ok(()));
    }
    for word in ["Sim", "Nao", "*", "."] {
        assert!(first_words.contains(word), "{first_words:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_solved_or_refused_at_a_place(
        at in 0..CLEAN.len(),
        removed in 0..4usize,
        added in "[ \n0-3*.FfUDendé+-]{0,3}",
    ) {
        let (job, mut input) = (Job::detached(), CLEAN.to_string());
        input.replace_range(at..(at + removed).min(CLEAN.len()), &added);
        match parse(&input, &job) {
            Ok(request) => prop_assert!(Plugin::solve(request, &job).is_ok()),
            Err(error) => prop_assert!(error.span().is_some(), "{error}"),
        }
    }
}
