//! These bytes are promised. `docs/plugins.md` specifies them.

use std::fmt::Debug;

use grelha_core::{Cell, Col, Row};
use serde::de::DeserializeOwned;

use super::*;
use crate::dialogue::Step;
use crate::options::{Choice, Declare, File, Flag, Pair, Place, Real, Signed, Whole};
use crate::{Language, Purpose, Quality, Trial, Verdict};

const FLAG: Flag = Flag::new("f", "H");
const WHOLE: Whole = Whole::new("w", "N", 1..=300, 9, "");
const REAL: Real = Real::new("r", "P", 0.0..=1.0, 0.5, "");
const CHOICE: Choice<u8> = Choice::new("c", "K", &[("x", 0), ("y", 1)], "");
const FILE: File = File::new("i", "");
const PLACE: Place = Place::new("p", "");
const PAIR: Pair = Pair::new("a", "X,Y", "");
const SIGNED: Signed = Signed::new("s", "N", -2..=3, "");

#[track_caller]
fn pinned<M: Serialize + DeserializeOwned + PartialEq + Debug>(message: M, bytes: &[u8]) {
    assert_eq!(encode(&message).unwrap(), bytes);
    assert_eq!(decode(bytes), Ok(message));
    assert_eq!(
        decode::<M>(&[bytes, &[0]].concat()),
        Err(WireError::Trailing)
    );
    for len in 0..bytes.len() {
        assert_eq!(decode::<M>(&bytes[..len]), Err(WireError::Truncated));
    }
}

#[test]
fn descriptions() {
    let solver = Description {
        name: "quick".into(),
        version: "0.1".into(),
        problem: "life".into(),
        wire_version: 2,
        interface: None,
    };
    pinned(solver.clone(), b"\x01\x05quick\x030.1\x04life\x02\x00");
    let interface = Some(Interface {
        summary: "S".into(),
        run_options: vec![FLAG.declare()],
        gen_options: Vec::new(),
        dialogue: true,
        draws_beside_file: false,
    });
    pinned(
        Description {
            interface,
            ..solver
        },
        b"\x01\x05quick\x030.1\x04life\x02\x01\x01S\x01\x01f\x00\x01H\x00\x00\x01\x00",
    );
}

#[test]
fn options() {
    pinned(WHOLE.declare(), b"\x01\x01w\x01N\x00\x01\x01\xac\x02\x09");
    pinned(
        REAL.declare().kind,
        b"\x01\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\xe0\x3f",
    );
    pinned(CHOICE.declare().kind, b"\x01\x03\x02\x01x\x01y");
    pinned(FILE.declare().kind, b"\x01\x04");
    pinned(PLACE.declare().kind, b"\x01\x05");
    pinned(PAIR.declare().kind, b"\x01\x06");
    pinned(SIGNED.declare().kind, b"\x01\x07\x03\x06");

    pinned(FLAG.set(), b"\x01\x01f\x00");
    pinned(WHOLE.set(300), b"\x01\x01w\x01\xac\x02");
    pinned(REAL.set(0.5), b"\x01\x01r\x02\0\0\0\0\0\0\xe0\x3f");
    pinned(CHOICE.set("y"), b"\x01\x01c\x03\x01y");
    pinned(FILE.set(), b"\x01\x01i\x04");
    pinned(
        PLACE.set(Cell::new(Row(3), Col(4))),
        b"\x01\x01p\x05\x03\x04",
    );
    pinned(
        PAIR.set([0.5, -2.0]),
        b"\x01\x01a\x06\0\0\0\0\0\0\xe0\x3f\0\0\0\0\0\0\0\xc0",
    );
    pinned(SIGNED.set(-1), b"\x01\x01s\x07\x01");
}

#[test]
fn what_the_host_sends() {
    let settings = || vec![FLAG.set()];
    for (purpose, tag) in [
        (Purpose::Text, 0),
        (Purpose::Json, 1),
        (Purpose::Picture, 2),
    ] {
        pinned(
            Parse {
                purpose,
                settings: settings(),
            },
            &[1, tag, 1, 1, b'f', 0],
        );
    }
    pinned(
        Generate {
            seed: 300,
            settings: settings(),
        },
        b"\x01\xac\x02\x01\x01f\x00",
    );
    pinned(300u64, b"\x01\xac\x02");
    pinned(vec![1u64, 12], b"\x01\x02\x01\x0c");
    pinned(Language::Rust, b"\x01\x00");
    pinned(Language::C, b"\x01\x01");
}

#[test]
fn what_a_problem_replies() {
    pinned(
        Span {
            input: 1,
            start: 7,
            end: 9,
        },
        b"\x01\x01\x07\x09",
    );
    pinned(Verdict::Correct, b"\x01\x00");
    pinned(Verdict::wrong("no"), b"\x01\x01\x02no");
    pinned(true, b"\x01\x01");
    let (path, text) = ("p".into(), "t".into());
    pinned(vec![SourceFile { path, text }], b"\x01\x01\x01p\x01t");

    pinned(
        Step::choose("?", &["x", "y"]),
        b"\x01\x00\x01?\x02\x01x\x01y",
    );
    pinned(Step::whole("?", 1..=9), b"\x01\x01\x01?\x01\x09");
    pinned(Step::InputFile("?".into()), b"\x01\x02\x01?");
    pinned(Step::OutputFile("?".into()), b"\x01\x03\x01?");
    pinned(Step::Read, b"\x01\x04");
    pinned(Step::Generate(vec![FLAG.set()]), b"\x01\x05\x01\x01f\x00");
}

#[test]
fn settings_that_were_not_declared_are_refused() {
    let declared: &[&dyn Declare] = &[&WHOLE, &REAL, &CHOICE, &FILE, &PAIR, &SIGNED];
    let is_taken = |setting| crate::Options::new([setting]).checked(declared).is_ok();
    assert!(is_taken(WHOLE.set(300)) && is_taken(CHOICE.set("x")));
    assert!(is_taken(PAIR.set([-1.5, 2.0])) && is_taken(SIGNED.set(-2)));
    for setting in [
        PAIR.set([0.0, f64::INFINITY]),
        SIGNED.set(-3),
        WHOLE.set(301),
        REAL.set(f64::NAN),
        CHOICE.set("z"),
        FILE.set(),
        FLAG.set(),
    ] {
        assert!(!is_taken(setting.clone()), "{setting:?}");
    }
}

#[test]
fn trials_and_qualities() {
    let trial = Trial::written(|out| out.text("in")).unwrap();
    pinned(trial.clone(), b"\x01\x02in\x00\x00\x00\x00\x00");
    let trial = trial.with_file(&FILE, b"x".into()).beside("n", b"y".into());
    pinned(
        trial.wanted_for(Purpose::Json).large(),
        b"\x01\x02in\x01\x01\x01i\x04\x01\x01x\x01\x01n\x01y\x01",
    );
    pinned(
        Some(Quality::gain("s", "c", 2.0)),
        b"\x01\x01\x01s\x01c\0\0\0\0\0\0\0\x40\x01",
    );
}
