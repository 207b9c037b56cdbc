use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A way to save a character.
type Save = fn(char) -> Vec<u8>;

const UTF8: Save = |letter| letter.to_string().into();
const LATIN1: Save = |letter| u8::try_from(letter).map_or_else(|_| UTF8(letter), |byte| vec![byte]);
const UTF16LE: Save = |letter| utf16(letter, u16::to_le_bytes);
const UTF16BE: Save = |letter| utf16(letter, u16::to_be_bytes);

fn utf16(letter: char, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    letter
        .encode_utf16(&mut [0; 2])
        .iter()
        .copied()
        .flat_map(order)
        .collect()
}

/// What is typed, and what a parser should see.
const TOKENS: &[(&str, &str)] = &[
    (
        "0 1 0 1 1 0 1 0 0 1 1 1 0 1 0 1 1 0 1",
        "0 1 0 1 1 0 1 0 0 1 1 1 0 1 0 1 1 0 1",
    ),
    ("conteúdo", "conteúdo"),
    ("迷🐢", "迷🐢"),
    ("\t", "\t"),
    ("\n", "\n"),
    ("\r\n", "\n"),
    ("\rx", "\nx"),
    ("\u{a0}", " "),
    ("\u{202f}\x0c", "  "),
    ("\u{2212}\u{200b}1", "-1"),
    ("\x1ax", "\x1ax"),
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_way_of_saving_gives_the_same_text_and_true_spans(
        tokens in vec(select(TOKENS), 0..12),
        save in select(&[UTF8, LATIN1, UTF16LE, UTF16BE][..]),
        mark in select(&["", "\u{feff}"][..]),
        closing in select(&["", "\x1a", "\x1a\r\n"][..]),
    ) {
        let saved = |typed: &str| typed.chars().flat_map(save).collect::<Vec<_>>();
        let (mut file, mut plain) = (saved(&format!("{mark}ab")), String::from("ab"));
        let mut places = Vec::new();
        for (typed, seen) in tokens {
            let starts = (file.len() as u64, plain.len());
            file.extend(saved(typed));
            plain += seen;
            places.push((starts.0, file.len() as u64, starts.1..plain.len()));
        }
        file.extend(saved(closing));

        let text = Input::new(&file).text().unwrap();
        prop_assert_eq!(text.as_str(), plain);
        for (start, end, seen) in places {
            let (piece, span) = (&text.as_str()[seen], Span { input: 0, start, end });
            prop_assert_eq!(text.error(piece, "").span(), Some(span));
            prop_assert!(std::ptr::eq(text.spanned(span), piece));
        }
    }

    #[test]
    fn any_bytes_are_read_or_refused(
        bytes in vec(prop_oneof![any::<u8>(), select(&b"\0\r\n\x1a\xff\xfe\xd8 ,;#\"-01"[..])], 0..48),
        start in 0..50u64,
    ) {
        let Ok(text) = Input::new(&bytes).text() else { return Ok(()) };
        let mut spaces = text.as_str().matches(char::is_whitespace);
        prop_assert!(spaces.all(|space| " \t\n".contains(space)));
        let piece = text.spanned(Span { input: 0, start, end: start + 2 });
        prop_assert!(text.error(piece, "").span().unwrap().end <= bytes.len() as u64);
        for row in text.rows() {
            if let Row::Numbers(numbers) = row {
                prop_assert!(numbers.filter_map(Result::err).all(|error| error.span().is_some()));
            }
        }
    }

    #[test]
    fn filling_agrees_with_one_number_at_a_time(
        digits in vec(0..=3u8, 1..70),
        separator in select(&[" ", ",", ";", "\t", ", "][..]),
        slip in select(&["", "4", "1", ",", ";", " ", "-", "x", "é"][..]),
        slip_at: prop::sample::Index,
        room in 1..80usize,
    ) {
        let words: Vec<_> = digits.iter().map(u8::to_string).collect();
        let mut line = words.join(separator);
        line.insert_str(slip_at.index(line.len() + 1), slip);
        let text = Input::new(&line).text().unwrap();
        let Some(Row::Numbers(mut fast)) = text.rows().next() else { return Ok(()) };
        let mut plain = fast.clone();

        let mut cells = vec![0; room];
        let filled = fast.fill(&mut cells, 3, "a cell").map(|len| cells[..len].to_vec());
        let expected = (0..room.min(plain.remaining()))
            .map(|_| plain.whole(0..=3, "a cell").map(|cell| cell as u8))
            .collect();
        prop_assert_eq!(&filled, &expected);
        prop_assert!(filled.is_err() || fast.eq(plain));
    }
}

#[test]
fn a_clean_file_is_not_copied() {
    for clean in ["1\t2\n", "\u{feff}conteúdo\n1\n\x1a"] {
        let text = Input::new(clean).text().unwrap();
        let file = clean.as_bytes().as_ptr_range();
        assert!(file.contains(&text.as_str().as_ptr()));
    }
}

#[test]
fn what_cannot_be_decoded_is_refused() {
    for (bytes, why) in [
        (&b"\xff\xfe\x00\x001\x00\x00\x00"[..], "UTF-32"),
        (b"\xff\xfe1\x002", "half"),
    ] {
        assert!(
            Input::new(bytes)
                .text()
                .unwrap_err()
                .to_string()
                .contains(why)
        );
    }
}

/// Each row as `label`, its numbers, or its error.
fn rows(file: &str) -> Vec<String> {
    let text = Input::new(file).text().unwrap();
    let read = |row| match row {
        Row::Label(_) => "label".into(),
        Row::Numbers(numbers) => numbers
            .map(|number| number.map(|number| number.value.to_string()))
            .collect::<Result<Vec<_>>>()
            .map_or_else(|error| error.to_string(), |numbers| numbers.join(" ")),
    };
    text.rows().map(read).collect()
}

#[test]
fn typed_and_spreadsheet_rows_are_the_same() {
    let file = "# note\n 1  -2\t3\n\n1,-2,3,,\n;;;\n\"1\"; -2 ;+3;# 4\n01 -2 3";
    assert_eq!(rows(file), ["1 -2 3"; 4]);
    let by_programs = "1.0,-2.00,3.0\n1E+00 -2.000e+00 0.3e+1\n\"\",\"\"\n1,-2,\"3\",\"\",\"\"";
    assert_eq!(rows(by_programs), ["1 -2 3"; 3]);
}

#[test]
fn words_are_labels_but_a_slip_is_an_error() {
    for label in [
        "esquerda",
        "Cave 7;;",
        "Q1",
        "2nd try",
        "2024 exam",
        "A:",
        "-----",
        "迷路",
    ] {
        assert_eq!(rows(label), ["label"], "{label}");
    }
    for (slip, why) in [
        ("l 0 1", "found `l`"),
        ("1 O 1", "found `O`"),
        ("1 0 oops", "found `oops`"),
        ("1 0.5", "found `0.5`"),
        ("1e3", "found `1e3`"),
        ("1.000", "found `1.000`"),
        ("1e+30", "found `1e+30`"),
        ("1,,0", "empty cell"),
        (",1,0", "empty cell"),
        ("1,5;2,5", "commas and semicolons"),
        ("9223372036854775808", "too large"),
    ] {
        assert!(rows(slip)[0].contains(why), "{slip}: {:?}", rows(slip));
    }
}

#[test]
fn only_a_title_may_be_mostly_numbers() {
    for title in ["10 x 13 cave", "A 10 x 13 cave", "O exemplo 1 de 2024 (v2)"] {
        assert_eq!(rows(&format!("# note\n{title}\n1")), ["label", "1"]);
        assert!(rows(&format!("1\n{title}"))[1].contains("expected a whole number"));
    }
}

#[test]
fn something_missing_is_blamed_on_where_it_should_be() {
    let text = Input::new("a\n\n b \n\n").text().unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines, ["a", "b"]);
    let missing = |piece| text.expected(piece, "c").to_string();
    assert_eq!(
        missing(&lines[0][1..]),
        "expected c, found the end of the line"
    );
    assert_eq!(missing(text.end()), "expected c, found the end of the file");
    assert_eq!(text.line_number(text.end()), 3);
    assert_eq!(text.error("from elsewhere", "").span(), None);
}
