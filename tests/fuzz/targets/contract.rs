//! The messages that all problems share: scenes and descriptions as the host reads them, and
//! orders, options and dialogues as a plugin does. The case's choice picks one, and a problem.

#![no_main]

// Parts of the host that its library does not offer.
#[path = "../../../host/src/plugin/description.rs"]
mod description;
#[allow(dead_code, unused_imports)]
#[path = "../../../host/src/picture/mod.rs"]
mod picture;

use grelha_core::wire;
use grelha_fuzz::{Case, Stock, plant, reader};
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::{self, Description, Generate, Kind, Parse, Setting, Value};
use grelha_plugin::scene::Scene;
use grelha_plugin::{Language, Purpose};

/// Whose message it is. A scene and a description are replies, and the rest are first parts.
const OPERATIONS: [Operation; 7] = [
    Operation::DRAW_SCENE,
    Operation::DESCRIBE,
    Operation::GENERATE,
    Operation::SAMPLE,
    Operation::PARSE,
    Operation::CONVERSE,
    Operation::TEMPLATE,
];

/// Larger orders only take longer.
const LARGEST_SETTING: u64 = 24;

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    let Case { choice, first, second } = Case::read(input);
    let (problem, rest) = Stock::chosen(choice);
    match OPERATIONS[rest % OPERATIONS.len()] {
        Operation::DRAW_SCENE => render(first, choice),
        Operation::DESCRIBE => drop(description::read(first)),
        Operation::GENERATE if is_large(first) => {}
        operation @ (Operation::GENERATE | Operation::SAMPLE) => {
            if let Ok(file) = problem.call(operation, &[first]) {
                expect_readable(problem, &file);
            }
        }
        operation => drop(problem.call(operation, &[first, second, second])),
    }
});

fn render(message: &[u8], choice: u8) {
    let Ok(scene) = wire::decode::<Scene>(Scene::VERSION, message) else {
        return;
    };
    let drawn = |name: &str| {
        let format = picture::Format::of(name.as_ref()).expect("it is a format");
        picture::render(&scene, &[], format).ok()
    };
    for name in ["scene.txt", "scene.svg"] {
        let text = String::from_utf8(drawn(name).unwrap_or_default()).expect("it is UTF-8");
        let is_harmless = |letter: char| !letter.is_control() || letter == '\n';
        assert!(text.chars().all(is_harmless), "{name}: {text:?}");
    }
    // A PNG has the SVG's layout and takes a hundred times as long, so few choices get one.
    if choice == 0 && message.len().is_multiple_of(16) {
        drawn("scene.png");
    }
}

/// What a problem generates it must read, though a map needs options to give it ends.
fn expect_readable(problem: Stock, file: &[u8]) {
    let plainly = bytes(Parse {
        purpose: Purpose::Text,
        settings: Vec::new(),
    });
    let request = problem.call(Operation::PARSE, &[&plainly, file]);
    assert!(request.is_ok() || file.starts_with(b"type"), "{request:?}");
}

fn bytes(message: impl serde::Serialize) -> Vec<u8> {
    contract::encode(&message).expect("there is memory")
}

fn is_large(order: &[u8]) -> bool {
    let is_large = |set: &Setting| matches!(set.value, Value::Whole(n) if n > LARGEST_SETTING);
    contract::decode(order).is_ok_and(|order: Generate| order.settings.iter().any(is_large))
}

/// A value for each of `options`.
fn settings(options: Vec<contract::Declaration>) -> Vec<Setting> {
    let settings = options.into_iter().map(|option| Setting {
        name: option.name,
        value: match option.kind {
            Kind::Flag => Value::Flag,
            Kind::Whole { max, .. } => Value::Whole(max.min(5)),
            Kind::Real { default, .. } => Value::Real(default),
            Kind::Choice(mut words) => Value::Choice(words.remove(0)),
            Kind::File => Value::File,
            Kind::Cell => Value::Cell(grelha_core::Cell::ORIGIN),
            Kind::Pair => Value::Pair([0.0; 2]),
            Kind::Signed { min, .. } => Value::Signed(min),
            other => panic!("no stock plugin declares {other:?}"),
        },
    });
    settings.collect()
}

fn seed() {
    let mut seeds = Vec::new();
    for (number, problem) in Stock::ALL.into_iter().enumerate() {
        let mut sow = |operation, first: &[u8], second: &[u8]| {
            let place = OPERATIONS.iter().position(|&listed| listed == operation);
            let choice = place.expect("it is listed") * Stock::ALL.len() + number;
            let case = Case {
                choice: choice as u8,
                first,
                second,
            };
            seeds.push(case.bytes());
        };
        let described = problem.demand(Operation::DESCRIBE, &[]).unwrap_or_default();
        sow(Operation::DESCRIBE, &described, &[]);
        let description: Description = contract::decode(&described).expect("it is sound");
        let interface = description.interface.expect("it is a problem");
        let order = Generate {
            seed: 1,
            settings: settings(interface.gen_options),
        };
        sow(Operation::GENERATE, &bytes(order), &[]);
        sow(Operation::SAMPLE, &bytes(1u64), &[]);
        let reading = Parse {
            purpose: Purpose::Json,
            settings: settings(interface.run_options),
        };
        sow(Operation::PARSE, &bytes(reading), &problem.samples()[0]);
        sow(Operation::CONVERSE, &bytes(vec![1u64, 4, 4, 2]), &[]);
        sow(Operation::TEMPLATE, &bytes(Language::Rust), &[]);
        for request in reader::requests(problem).step_by(3) {
            let answer = problem.demand(Operation::SOLVE, &[&request]);
            let solved = [&request[..], &answer.unwrap_or_default()];
            if let Some(scene) = problem.demand(Operation::DRAW_SCENE, &solved) {
                sow(Operation::DRAW_SCENE, &scene, &[]);
            }
        }
    }
    plant("contract", seeds);
}
