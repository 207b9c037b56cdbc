//! What is packed, and what a checkout needs of its file system.

use std::fs;
use std::path::Path;
use std::process::Command;

use grelha_tests::workspace;
use serde_json::Value;

fn packages() -> Vec<Value> {
    let told = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1", "--no-deps", "--offline"])
        .current_dir(workspace())
        .output();
    let told: Value = serde_json::from_slice(&told.unwrap().stdout).unwrap();
    told["packages"].as_array().unwrap().clone()
}

/// Each then runs once, at a small size, and checks its answers.
#[test]
fn every_benchmark_is_among_the_tests() {
    let packages = packages();
    let targets = packages
        .iter()
        .flat_map(|it| it["targets"].as_array().unwrap());
    let benchmarks = Vec::from_iter(targets.filter(|it| it["kind"][0] == "bench"));
    assert!(!benchmarks.is_empty());
    for benchmark in benchmarks {
        assert_eq!(
            benchmark["test"], true,
            "{} needs `test = true`",
            benchmark["name"]
        );
    }
}

/// A crate holds only what is in its folder, so each has copies.
#[test]
fn every_published_crate_has_the_licences_and_a_readme() {
    let packages = packages().into_iter();
    let published = Vec::from_iter(packages.filter(|it| it["publish"].is_null()));
    assert!(published.iter().any(|it| it["name"] == "grelha-core"));
    for package in published {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        assert!(
            package["readme"].is_string(),
            "{manifest:?} needs `readme.workspace = true`"
        );
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            let copy = manifest.with_file_name(licence);
            let is_same = fs::read(&copy).ok() == fs::read(workspace().join(licence)).ok();
            assert!(is_same, "{copy:?} must be a copy of the one at the top");
        }
    }
}

/// Git on some systems checks one out as a file that holds its target's name.
#[test]
fn no_source_is_a_symbolic_link() {
    let mut paths = Vec::from(["core", "host", "plugins"].map(|it| workspace().join(it)));
    while let Some(path) = paths.pop() {
        assert!(!path.is_symlink(), "{path:?}");
        if path.is_dir() && !path.ends_with("target") {
            paths.extend(fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
        }
    }
}
