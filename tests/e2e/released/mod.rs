//! What worked with the release still works. The fixtures are in `tests/released/`.

mod abi;
mod c_host;
mod commands;
mod messages;

use std::path::PathBuf;

use grelha_tests::workspace;
use serde_json::{Value, json};

fn frozen(path: &str) -> PathBuf {
    workspace().join("tests/released").join(path)
}

/// Whether `new` is `old`, but for keys that its objects have gained.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| extends(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn json_may_gain_keys_and_nothing_else() {
    let old = json!({"a": [{"b": null}]});
    assert!(extends(&json!({"a": [{"b": null, "c": 1}], "d": 2}), &old));
    for broken in [json!([{}]), json!([{"b": 0}]), json!([{"b": null}, 1])] {
        assert!(!extends(&json!({"a": broken}), &old));
    }
}
