//! Today's plugins read and write the messages that the release's did.

use std::collections::BTreeMap;
use std::fs;

use grelha_plugin::abi::Operation;
use grelha_plugin::contract::{self, Declaration, Description, Kind};
use grelha_plugin::dialogue::Step;
use grelha_plugin::scene::Scene;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::c_host::CHost;
use super::{extends, frozen};

/// `messages.json`. Messages are in hexadecimal.
#[derive(Deserialize)]
struct Recording {
    descriptions: BTreeMap<String, String>,
    steps: Vec<String>,
    cases: Vec<Case>,
}

/// One input's way through a problem.
#[derive(Clone, Deserialize)]
struct Case {
    problem: String,
    parse: String,
    files: Vec<String>,
    request: String,
    answer: String,
    text: String,
    json: serde_json::Value,
    scene: String,
}

fn recording() -> Recording {
    serde_json::from_slice(&fs::read(frozen("messages.json")).unwrap()).unwrap()
}

fn hex(bytes: impl AsRef<[u8]>) -> String {
    let digits = bytes.as_ref().iter().map(|byte| format!("{byte:02x}"));
    digits.collect()
}

fn unhex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

/// A shared message or a scene, which must be written back as it was.
fn read<M: serde::Serialize + DeserializeOwned>(message: &str) -> M {
    let value = contract::decode(&unhex(message)).unwrap();
    assert_eq!(hex(contract::encode(&value).unwrap()), message);
    value
}

/// The steps of `case` that now go otherwise.
fn changes(host: &CHost, case: &Case) -> Vec<&'static str> {
    const CORRECT: &str = "0100";
    let call = |operation, parts: &[&str]| host.call(&case.problem, operation, parts).stdout;
    let (request, answer, text) = (&*case.request, &*case.answer, hex(&case.text));
    let file = |name| hex(fs::read(frozen("files").join(name)).unwrap());
    let files: Vec<_> = case.files.iter().map(file).collect();
    let input = [&case.parse].into_iter().chain(&files).map(String::as_str);
    // Another of the best answers will do, so the judge compares them.
    let solved = call(Operation::SOLVE, &[request]);
    let json = unhex(&call(Operation::WRITE_JSON, &[request, answer]));
    let json = serde_json::from_slice(&json).unwrap_or_default();
    let steps = [
        (
            "parse",
            call(Operation::PARSE, &Vec::from_iter(input)) == request,
        ),
        (
            "solve",
            call(Operation::JUDGE, &[request, answer, &solved]) == CORRECT,
        ),
        (
            "judge",
            call(Operation::JUDGE, &[request, &solved, answer]) == CORRECT,
        ),
        (
            "judge text",
            call(Operation::JUDGE_TEXT, &[request, &solved, &text]) == CORRECT,
        ),
        (
            "text",
            call(Operation::WRITE_TEXT, &[request, answer]) == text,
        ),
        ("json", extends(&json, &case.json)),
    ];
    let changed = steps.into_iter().filter(|(_, is_same)| !is_same);
    changed.map(|(step, _)| step).collect()
}

#[test]
fn requests_and_answers_mean_what_they_did() {
    let host = CHost::new(0);
    for case in recording().cases {
        assert_eq!(changes(&host, &case), [""; 0], "{:?}", case.files);
    }
}

#[test]
fn another_meaning_is_noticed() {
    let mut cases = recording().cases;
    cases.retain(|case| case.problem == "wumpus");
    let mixed = Case {
        request: cases[1].request.clone(),
        answer: cases[2].answer.clone(),
        ..cases[0].clone()
    };
    let all = ["parse", "solve", "judge", "judge text", "text", "json"];
    assert_eq!(changes(&CHost::new(0), &mixed), all);
}

#[test]
fn scenes_and_dialogues_still_open() {
    let Recording { steps, cases, .. } = recording();
    for step in steps {
        read::<Step>(&step);
    }
    for case in cases {
        assert!(!read::<Scene>(&case.scene).panels.is_empty());
    }
}

/// Whether `new` takes all that `old` did, with the same default.
fn widens(new: &Kind, old: &Kind) -> bool {
    match (new, old) {
        (
            Kind::Whole { min, max, default },
            Kind::Whole {
                min: least,
                max: most,
                default: usual,
            },
        ) => min <= least && max >= most && default == usual,
        (
            Kind::Real { min, max, default },
            Kind::Real {
                min: least,
                max: most,
                default: usual,
            },
        ) => min <= least && max >= most && default == usual,
        (Kind::Choice(new), Kind::Choice(old)) => {
            new.first() == old.first() && old.iter().all(|word| new.contains(word))
        }
        _ => new == old,
    }
}

fn keeps(new: &[Declaration], old: &[Declaration]) -> bool {
    old.iter().all(|old| {
        new.iter()
            .any(|new| new.name == old.name && widens(&new.kind, &old.kind))
    })
}

#[test]
fn each_problem_keeps_its_version_and_its_options() {
    let host = CHost::new(0);
    for (problem, old) in recording().descriptions {
        let new = host.call(&problem, Operation::DESCRIBE, &[]).answer();
        let [new, old] = [new, old].map(|message| read::<Description>(&message));
        assert_eq!(
            (new.problem, new.wire_version),
            (old.problem, old.wire_version)
        );
        let (new, old) = (new.interface.unwrap(), old.interface.unwrap());
        assert!(keeps(&new.run_options, &old.run_options), "{problem}");
        assert!(keeps(&new.gen_options, &old.gen_options), "{problem}");
        assert!(new.dialogue >= old.dialogue, "{problem}");
        assert_eq!(new.draws_beside_file, old.draws_beside_file, "{problem}");
        assert!(!keeps(&old.gen_options[1..], &old.gen_options));
    }
}
