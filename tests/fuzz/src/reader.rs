//! A problem's text reader. A file is refused with its place, or else solved like any other.
//!
//! The case's choice picks the options. Its second part is the file of an option that takes one,
//! or any that the input names, and is also judged as a program's printed answer.

use grelha_core::{Cell, Col, Row};
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::{self, Parse, Setting, Value};

use crate::{Case, Refusal, Stock, plant};

/// The ways to read a file of `problem`.
fn readings(problem: Stock) -> Vec<Parse> {
    let set = |name: &str, value| Setting {
        name: name.into(),
        value,
    };
    let flag = |name| set(name, Value::Flag);
    let place = |name, row, col| {
        let (row, col) = (Row(row), Col(col));
        set(name, Value::Cell(Cell { row, col }))
    };
    let ends = || [("from", 0.0), ("to", 1.0)].map(|(end, at)| set(end, Value::Pair([at; 2])));
    let between = |more: &[Setting]| [&ends(), more].concat();
    let choice = |name, word: &str| set(name, Value::Choice(word.into()));
    let options = match problem {
        Stock::Turtle | Stock::Digits | Stock::Tour => vec![],
        Stock::Wumpus => vec![
            vec![flag("prune")],
            vec![flag("prune"), flag("through-walls")],
            vec![flag("score")],
            vec![flag("score"), flag("through-walls")],
        ],
        Stock::Maze => vec![
            vec![place("from", 0, 0), place("to", 1, 2)],
            vec![set("scen", Value::File)],
        ],
        Stock::Mouse => vec![
            vec![flag("explore")],
            vec![place("from", 0, 0), place("to", 1, 2)],
            vec![set("times", Value::File)],
        ],
        Stock::Route => vec![
            between(&[]),
            between(&[flag("waypoints"), choice("unknown", "free")]),
            between(&[set("blocked", Value::Signed(1)), choice("moves", "king")]),
            vec![set("clearance", Value::Real(1.5)), choice("corners", "cut")],
            vec![set("scen", Value::File)],
        ],
    };
    let plain = [Purpose::Text, Purpose::Picture].map(|purpose| (purpose, vec![]));
    let options = options.into_iter().map(|given| (Purpose::Text, given));
    let all = plain.into_iter().chain(options);
    all.map(|(purpose, settings)| Parse { purpose, settings })
        .collect()
}

fn parse(problem: Stock, case: Case<'_>) -> Result<Vec<u8>, Refusal> {
    let readings = readings(problem);
    let reading = &readings[usize::from(case.choice) % readings.len()];
    let message = contract::encode(reading).expect("there is memory");
    let mut parts = vec![&message[..], case.first];
    if reading.settings.iter().any(|set| set.value == Value::File) {
        parts.push(case.second);
    }
    problem.call_beside(case.second, Operation::PARSE, &parts)
}

/// Each sample of `problem` in each reading, with the request that it gives if it gives one.
fn examples(problem: Stock) -> Vec<(Vec<u8>, Option<Vec<u8>>)> {
    let (samples, mut examples) = (problem.samples(), Vec::new());
    for first in &samples {
        for choice in 0..readings(problem).len() as u8 {
            let with = |second| Case {
                choice,
                first,
                second,
            };
            if let Ok(request) = parse(problem, with(&[])) {
                let answer = problem.demand(Operation::SOLVE, &[&request]);
                let printed =
                    answer.and_then(|it| problem.demand(Operation::WRITE_TEXT, &[&request, &it]));
                let second = &printed.unwrap_or_default();
                examples.push((
                    Case {
                        choice,
                        first,
                        second,
                    }
                    .bytes(),
                    Some(request),
                ));
            } else {
                // Another sample may be the file that it needs.
                let mut cases = samples.iter().map(|second| with(second));
                let case = cases
                    .find(|&case| parse(problem, case).is_ok())
                    .unwrap_or(with(&[]));
                examples.push((case.bytes(), parse(problem, case).ok()));
            }
        }
    }
    examples
}

/// The requests that the samples of `problem` give.
pub fn requests(problem: Stock) -> impl Iterator<Item = Vec<u8>> {
    let examples = examples(problem).into_iter();
    examples.filter_map(|(_, request)| request)
}

/// Starts the corpus of `problem` from its samples.
pub fn seed(problem: Stock) {
    let examples = examples(problem).into_iter();
    plant(problem.name(), examples.map(|(case, _)| case));
}

/// Tries one input.
pub fn fuzz(problem: Stock, input: &[u8]) {
    let case = Case::read(input);
    problem.demand(Operation::RECOGNISE, &[case.first]);
    if problem == Stock::Route && may_declare_a_huge_map(case.first) {
        return;
    }
    let outcome = parse(problem, case);
    if let Some(saved) = as_powershell_saves(case.first) {
        let first = &saved;
        let again = parse(problem, Case { first, ..case });
        let (request, again) = (outcome.as_ref().ok(), again.ok());
        assert_eq!(request, again.as_ref(), "the encoding matters");
    }
    match outcome {
        Ok(request) => {
            if problem.is_quick(&request).expect("the request is sound")
                && let Some(answer) = problem.solve(&request)
            {
                problem.demand(Operation::JUDGE_TEXT, &[&request, &answer, case.second]);
            }
        }
        Err(refusal) => {
            assert_eq!(refusal.status, Status::BAD_INPUT, "{refusal:?}");
            if let Some(span) = refusal.span {
                let file = [case.first, case.second][span.input as usize];
                let is_inside = span.start <= span.end && span.end <= file.len() as u64;
                assert!(is_inside, "{refusal:?}");
            }
        }
    }
}

/// A changing map starts open, so its header may fairly ask for any size.
fn may_declare_a_huge_map(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file)
        .replace('\0', "")
        .to_lowercase();
    text.split_once("commands").is_some_and(|(header, _)| {
        let mut words = header.split(|letter: char| !letter.is_ascii_digit());
        words.any(|digits| digits.len() > 3)
    })
}

/// A plain ASCII `file` in UTF-16 with CRLF line ends, unless it could pass for a binary maze or
/// picture.
fn as_powershell_saves(file: &[u8]) -> Option<Vec<u8>> {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || b" \t\n".contains(byte);
    let text = str::from_utf8(file).ok()?;
    let is_picture = matches!(file, [b'P', b'4'..=b'7', ..]);
    if is_picture || [256, 1024].contains(&file.len()) || !file.iter().all(is_plain) {
        return None;
    }
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
}
