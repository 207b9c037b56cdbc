use grelha_core::wumpus::Listing;
use grelha_plugin::Input;
use grelha_plugin::abi::Status;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const CLEAN: &str = "2 3\n0 1 1\n1 0 1\n\n1 0 0\n0 1 0\n\n0 1 0\n3 0 1\n";

fn read<'a>(file: &str, job: &'a Job) -> Result<Request<'a>> {
    let task = Task::Chart(Listing::Full);
    request(&Input::new(file).text()?, Aim::OpenWays, task, job)
}

/// The piece of `file` that is blamed, and why.
fn refusal(file: &str) -> (&str, String) {
    let error = read(file, &Job::detached()).expect_err(file);
    assert_eq!(error.status(), Status::BAD_INPUT, "{error}");
    let span = error.span().expect("a place");
    (
        &file[span.start as usize..span.end as usize],
        error.to_string(),
    )
}

#[test]
fn files_as_people_save_them_are_the_same_cave() {
    let job = Job::detached();
    let clean = read(CLEAN, &job).unwrap();
    assert_eq!(clean.west.bytes(), [0b110, 0b101]);
    assert_eq!(clean.coins.bytes(), [0b010, 0b101]);
    assert_eq!(clean.wumpus.unwrap().to_string(), "(1,0)");
    for file in [
        "2 3 0 1 1 1 0 1 1 0 0 0 1 0 0 1 0 3 0 1",
        "2\n3 0 1\n1 1 0 1 1\n0 0 0 1 0 0 1 0 3\n0\n1",
        "2 3\n0 1 1 1 0 1\n1 0 0 0 1 0\n0 1 0 3 0 1",
        "2 3\n0 1 1   1 0 0   0 1 0\n1 0 1   0 1 0   3 0 1\n",
        "2;3\n0;1;1;;1;0;0;;;0;1;0\n1;0;1;;0;1;0;;;3;0;1",
        "2 3 0 1 1 1 0 0 0 1 0\n1 0 1 0 1 0 3 0 1",
        "2,3,,,,,,,\nleft,,,up,,,content,,\n0,1,1,1,0,0,0,1,0\n1,0,1,0,1,0,3,0,1\n",
        "\u{feff}Cave 7;;\r\n2;3;\r\n0;1;1\r\n1;0;1\r\n;;\r\n1;0;0\r\n0;1;0\r\n;;\r\n0;1;0\r\n3;0;1\r\n\x1a",
        "2\t3 # m n\nesquerda:\n0 1 1\n1 0 1\nCIMA\n1 0 0\n0 1 0\nconteúdo\n0 1 0\n3\u{a0}0  1\nfim",
        &CLEAN.replace('\n', "\r"),
    ] {
        assert_eq!(read(file, &job), Ok(clean), "{file:?}");
    }
    assert_eq!(job.warnings(), [""; 0]);
}

#[test]
fn three_long_lines_are_ambiguous_unless_labels_part_them() {
    let (_, why) = refusal("3 1\n0 1 1\n1 0 1\n0 0 1\n");
    assert!(why.contains("side by side or one matrix a line"), "{why}");
    let job = Job::detached();
    let labelled = read("3 1\nleft\n0 1 1\nup\n1 0 1\ncontent\n0 0 1\n", &job);
    assert_eq!(labelled, read("3 1\n0\n1\n1\n1\n0\n1\n0\n0\n1\n", &job));
    assert_eq!(labelled.unwrap().west.bytes(), [0, 1, 1]);
}

#[test]
fn lines_that_are_nearly_regular_get_a_warning() {
    let job = Job::detached();
    read("4 1\n0 1 1\n1 0 1\n0 0 1\n1 1\n0\n", &job).unwrap();
    assert!(job.warnings()[0].starts_with("but for line 5"));
    let shifted = CLEAN.replacen("1 1\n1 0 1", "1\n1 1 0 1", 1);
    assert_eq!(read(&shifted, &job), read(CLEAN, &job));
    assert!(job.warnings()[1].starts_with("line 2 has 2 numbers where most have 3"));
}

#[test]
fn what_is_wrong_is_named_and_pointed_at() {
    let with = |from, to| CLEAN.replacen(from, to, 1);
    for (file, piece, why) in [
        (
            String::new(),
            "",
            "expected the number of rows, found the end",
        ),
        ("7".into(), "", "expected the number of columns"),
        (with("2 3", "0 3"), "0", "the number of rows, from 1 to"),
        (
            with("2 3", "2 -3"),
            "-3",
            "the number of columns, from 1 to",
        ),
        (
            with("2 3", "8192 8193"),
            "8192 8193",
            "the limit is 67108864 cells",
        ),
        (
            "8192 8192\n0 1 1".into(),
            "",
            "have 201326592 numbers, and this file has 3",
        ),
        (with("1 0 1", "1 2 1"), "2", "`left` matrix, from 0 to 1"),
        (with("1 0 0", "1 0 3"), "3", "`up` matrix, from 0 to 1"),
        (with("3 0 1", "3 0 4"), "4", "`content` matrix, from 0 to 3"),
        (
            with("3 0 1", "3 0 2"),
            "2",
            "one at (1,0) and another at (1,2)",
        ),
        (with("1 0 1", "1 O 1"), "O", "expected a whole number"),
        (with("1 0 1", "1,,1"), ",", "an empty cell"),
        (
            with("1 0 0", "1 0"),
            "1 0",
            "too few numbers: expected 3 on this line",
        ),
        (
            with("1 0 0", "1 0 0 1"),
            "1 0 0 1",
            "too many numbers: expected 3 on this line",
        ),
        (with("3 0 1\n", ""), "", "too few numbers"),
        (with("3 0 1\n", "3 0 1\n1 0 0"), "1", "too many numbers"),
        (
            with("1 0 1\n", "cima\n1 0 1\n"),
            "cima",
            "which has 3 of its 6 numbers",
        ),
        (
            with("0 1 1", "Cima:\n0 1 1"),
            "Cima:",
            "the `left` matrix belongs here",
        ),
        (
            "5 1\n0 0 0\n0 0\n0 0 0\n1 1 1 1\n0 0 0".into(),
            "0 0",
            "expected 3 on this line",
        ),
    ] {
        let found = refusal(&file);
        assert!(
            found.0 == piece && found.1.contains(why),
            "{file:?}: {found:?}"
        );
    }
}

#[test]
fn only_caves_are_recognised() {
    let recognised = |file: &str| looks_like_a_cave(&Input::new(file).text().unwrap());
    assert!(recognised(CLEAN));
    assert!(recognised(&format!(
        "1000 1000\n{}",
        "0 1\n".repeat(1 << 17)
    )));
    for other in [
        "",
        "2\n0 0\n0 1\n0 1\n1 0\n",
        "0\n10 10\nF 4\nend\n",
        "2 3\n0 1 1\n",
    ] {
        assert!(!recognised(other), "{other:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_entry_lands_in_its_cell(
        (rows, cols, entries) in (1..5usize, 1..70usize).prop_flat_map(|(rows, cols)| {
            (Just(rows), Just(cols), prop::collection::vec(0..2u8, 3 * rows * cols))
        }),
        side_by_side: bool,
        separator in prop::sample::select(&[" ", ",", "; ", "\t", "\n"][..]),
    ) {
        let side_by_side = side_by_side && rows != 3 && separator != "\n";
        let mut file = format!("{rows} {cols}\n");
        let row = |matrix, row| &entries[(matrix * rows + row) * cols..][..cols];
        let lines: Vec<Vec<u8>> = if side_by_side {
            (0..rows).map(|at| [row(0, at), row(1, at), row(2, at)].concat()).collect()
        } else {
            entries.chunks(cols).map(Vec::from).collect()
        };
        for line in lines {
            file += &Vec::from_iter(line.iter().map(u8::to_string)).join(separator);
            file += "\n";
        }
        let job = Job::detached();
        let cave = read(&file, &job).unwrap();
        let planes = [cave.west, cave.north, cave.coins].into_iter();
        let found = planes.flat_map(|plane| plane.size().cells().map(move |cell| u8::from(plane.get(cell))));
        prop_assert_eq!(Vec::from_iter(found), entries);
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place(file in "[1-3] [1-2]([ \n,;#]{1,2}[0-3]|up|é){0,20}") {
        if let Err(error) = read(&file, &Job::detached()) {
            prop_assert!(error.status() == Status::BAD_INPUT && error.span().is_some(), "{}", error);
        }
    }
}
