//! A problem's text reader. A file is refused with its place, or else solved like any other.
//!
//! The case's choice picks the options. Its second part is the file of an option that takes one,
//! and is also judged as a program's printed answer.

use grelha_core::{Cell, Col, Row};
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::{self, Parse, Setting, Value};

use crate::{Case, Refusal, Stock, plant};

const SCENARIO: &[u8] = include_bytes!("../../../plugins/maze/samples/town.scen");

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
    problem.call(Operation::PARSE, &parts)
}

/// Each sample of `problem` in each reading, with the request that it gives if it gives one.
fn examples(problem: Stock) -> Vec<(Vec<u8>, Option<Vec<u8>>)> {
    let mut examples = Vec::new();
    for sample in problem.samples() {
        for (choice, reading) in (0..).zip(readings(problem)) {
            let mut case = Case {
                choice,
                first: &sample,
                second: SCENARIO,
            };
            let request = parse(problem, case).ok();
            let printed = request.as_deref().and_then(|request| {
                let answer = problem.demand(Operation::SOLVE, &[request])?;
                problem.demand(Operation::WRITE_TEXT, &[request, &answer])
            });
            if reading.settings.iter().all(|set| set.value != Value::File) {
                case.second = printed.as_deref().unwrap_or_default();
            }
            examples.push((case.bytes(), request));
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

/// A plain ASCII `file` in UTF-16 with CRLF line ends, unless it could pass for a binary maze.
fn as_powershell_saves(file: &[u8]) -> Option<Vec<u8>> {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || b" \t\n".contains(byte);
    let text = str::from_utf8(file).ok()?;
    if [256, 1024].contains(&file.len()) || !file.iter().all(is_plain) {
        return None;
    }
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
}
