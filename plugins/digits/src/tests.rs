use grelha_core::digits::{Place, Point, Rotation};
use grelha_core::wire::Message;
use proptest::prelude::*;

use super::*;

const SEVEN: &str = "luz(0,2,1,2).\nluz(1,2,1,-1).\n";

fn parse<'a>(input: &'a str, job: &'a Job) -> Result<Request<'a>> {
    Plugin::parse(Input::new(input), &Options::default(), job)
}

#[test]
fn layout_comments_and_directives_change_nothing() {
    let job = Job::detached();
    for input in [
        "luz(1,2,0,2).luz(1,-1,+1,002).",
        "luz( 0 ,2,\n 1, % luz(9,9,9,9).\n 2 ) . 'luz'(1,/* a. b */2,1,\u{2212}1).%",
        "/*/ luz(5,5,5,6). **/luz(0,2,1,2).\r\nluz(1,2,1,-1).\r\n\u{1a}",
        ":- dynamic luz/4.\n?- luz(A,B,C,D), write('a. luz(').\nluz(0,2,1,2). luz(1,2,1,-1).",
        ":-X =.. [a], Y is 1.5e3, Z = 0'., W = 0''', V = 0'\\', U = 16'ff./**/luz(0,2,1,2). luz(1,2,1,-1).",
        r#":- p("a\". ", 'it''s. %', '\x41\', `. `). luz(0,2,1,2). luz(1,2,1,-1)."#,
    ] {
        assert_eq!(parse(input, &job), parse(SEVEN, &job), "{input:?}");
        assert!(Plugin::recognise(Input::new(input)), "{input:?}");
    }
    assert_eq!(job.warnings(), [""; 0]);
}

#[test]
fn other_predicates_are_skipped_with_one_warning() {
    let job = Job::detached();
    let others = "luzes(1,1,1,2).\nacesa(X) :-\n  luz(X,_,_,_),\n  \\+ luz(0,0,0,X), !.\nX é Y.\n";
    let input = format!("{SEVEN}{others}");
    assert_eq!(parse(&input, &job), parse(SEVEN, &job));
    assert_eq!(
        job.warnings(),
        ["skipped 3 clauses that are not of luz/4, from `luzes` on line 3"]
    );
}

#[test]
fn faults_are_refused_with_their_place_and_cause() {
    // A `|` marks the place to blame.
    for (marked, cause) in [
        ("luz(0,0,0,1).\n|luz(0,0,1,1).", "diagonal"),
        ("|luz(3,3,3,3).", "coincide"),
        ("luz(0,0,1|).", "four integers, found `)`"),
        ("luz(0,0,0,1|,2).", "four integers, found `,`"),
        ("luz(0,|X,0,1).", "an integer of at most 64 bits, found `X`"),
        ("luz(0,|-1.5,0,1).", "found `-1.5`"),
        ("luz(0,|0x1f,0,1).", "found `0x1f`"),
        ("luz(0,1|+1,0,1).", "found `+1`"),
        ("luz(0,0,0,|9223372036854775808).", "64 bits"),
        ("luz(0,0,0,|-9223372036854775809).", "64 bits"),
        ("luz(0,0,0,1) |:- true.", "not a rule, found `:-`"),
        ("luz(0,0,0,1)\n|luz(0,1,0,2).", "a full stop"),
        ("luz(0,0,0,1)|\n", "found the end of the file"),
        ("|luz (0,0,0,1).", "straight after"),
        ("|luz.", "four integers"),
        ("|Luz(0,0,0,1).", "found `Luz`"),
        ("luz(0,0,0,1).|.", "a fact such as"),
        ("luz(0,0,0,99999999). |luz(0,0,2,0).", "100,000,000 units"),
        (
            "|luz(-9223372036854775808,0,9223372036854775807,0).",
            "100,000,000 units",
        ),
        ("|/* luz(0,0,0,1).", "no `*/`"),
        // Each of these would otherwise hide a fact.
        ("my facts:\n|luz(0,0,0,1).", "before this fact"),
        ("cor(azul)\n|luz(0,0,0,1).", "before this fact"),
        (":- dynamic luz/4\n|luz(0,0,0,1).", "before this fact"),
        (":- main\n|luz(0,0,0,1).", "before this fact"),
        (":- main.|luz(0,0,0,1).", "before this fact"),
        ("cor(azul\nluz(0,0,0,1)|.", "a closing bracket"),
        ("it|'s here.\nluz(0,0,0,1).\nit's not.", "not closed"),
        // A turtle's input can end with a full stop too.
        ("2\n|1 1\nend\n1 1\n.\n", "an operator or a full stop"),
    ] {
        let input = marked.replace('|', "");
        let error = parse(&input, &Job::detached()).unwrap_err();
        assert!(error.to_string().contains(cause), "{marked:?}: {error}");
        let blamed = error.span().map(|span| span.start as usize);
        assert_eq!(blamed, marked.find('|'), "{marked:?}: {error}");
    }
}

#[test]
fn the_judge_takes_any_true_place() {
    let job = Job::detached();
    let request = parse(SEVEN, &job).unwrap();
    let right = Plugin::solve(request, &job).unwrap();
    let with = |digit: usize, corner: Option<Point>| {
        let (mut answer, rotation) = (right, Rotation::Upright);
        answer.places[digit] = corner.map(|corner| Place { corner, rotation });
        answer
    };
    let verdict = |answer| Plugin::judge(&request, &right, &answer, &job).unwrap();
    for y in [-1, 0] {
        assert_eq!(verdict(with(1, Some(Point::new(1, y)))), Verdict::Correct);
    }
    assert_eq!(
        verdict(with(1, Some(Point::new(1, 1)))),
        Verdict::wrong("there is no 1 at (1,1), turned 0 degrees: edge (1,2)-(1,3) is not lit")
    );
    assert_eq!(
        verdict(with(7, None)),
        Verdict::wrong("it misses the 7 at (0,0), turned 0 degrees")
    );
    let blamed_on_us = Plugin::judge(&request, &with(7, None), &right, &job).unwrap_err();
    assert!(
        blamed_on_us
            .to_string()
            .starts_with("the stock solver misses the 7")
    );
}

#[test]
fn samples_are_valid_and_varied() {
    let mut counts = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let job = Job::detached();
        let input = Output::collect(|out| Plugin::sample(seed, out, &job)).unwrap();
        let request = Plugin::parse(Input::new(&input), &Options::default(), &job).unwrap();
        let answer = Plugin::solve(request, &job).unwrap();
        assert_eq!(
            Plugin::judge(&request, &answer, &answer, &job),
            Ok(Verdict::Correct)
        );
        assert_eq!(
            Plugin::draw_scene(&request, &answer, &job).unwrap().check(),
            Ok(())
        );
        counts.insert(answer.digits().count());
    }
    assert!(counts.len() >= 7, "{counts:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        failure_persistence: None,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_or_refused_at_a_place(
        input in r#"(luz\(|0,1,0,2|\)\.|:-|/\*|\*/|0'|[ \n%'"\\(),.aéX1x-]){0,12}"#,
    ) {
        if let Err(error) = parse(&input, &Job::detached()) {
            prop_assert!(error.span().is_some(), "{error}");
        }
    }
}

#[test]
fn a_printed_list_is_judged_by_its_digits() {
    let job = Job::detached();
    let judge = |facts, printed| {
        let request = parse(facts, &job).unwrap();
        let reference = Plugin::solve(request, &job).unwrap();
        Plugin::judge_text(&request, &reference, Input::new(printed), &job).unwrap()
    };
    let seven = "luz(0,2,1,2). luz(1,2,1,0).";
    for printed in [
        "[1,7]",
        "[7,1]\n",
        " [ 1, 7 ]",
        "L = [7,1].\n\n",
        "L=[1,\n7] .",
    ] {
        assert_eq!(judge(seven, printed), Verdict::Correct, "{printed}");
    }
    assert_eq!(judge("", "L = [ ]."), Verdict::Correct);
    for (printed, fault) in [
        ("[1,7,1]", "it lists the 1 twice"),
        ("[1,7,4]", "there is no 4"),
        ("[1]", "it misses the 7 at"),
        ("[1,7,]", "expected a digit"),
        ("[1 7]", "expected a digit"),
        ("[17]", "expected a digit"),
        ("1,7", "expected a list"),
        ("[1,7] [1]", "expected a list"),
        ("no [1,7]", "expected a list"),
    ] {
        let verdict = judge(seven, printed);
        let is_told = matches!(&verdict, Verdict::Wrong(why) if why.starts_with(fault));
        assert!(is_told, "{printed}: {verdict:?}");
    }
}
