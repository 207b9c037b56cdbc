//! Each line of `commands.txt` writes the file that the release wrote.

use std::fs;

use grelha_tests::grelha;

use super::{extends, frozen};

fn writes_as_released(line: &str) -> bool {
    let (command, name) = line.split_once(" -o ").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let written = folder.path().join(name);
    let run = grelha(command.split(' '))
        .built_in()
        .arg("-o")
        .arg(&written);
    run.within(frozen("files")).run().answer();
    let [new, old] = [written, frozen("files").join(name)].map(|file| fs::read(file).unwrap());
    if name.ends_with(".json") {
        let [new, old] = [new, old].map(|json| serde_json::from_slice(&json).unwrap());
        return extends(&new, &old);
    }
    new == old
}

#[test]
fn the_same_commands_write_the_same_files() {
    for line in fs::read_to_string(frozen("commands.txt")).unwrap().lines() {
        assert!(writes_as_released(line), "{line}");
    }
}

#[test]
fn another_file_is_noticed() {
    assert!(!writes_as_released("gen maze --seed 1 -o maze-default.gen"));
    assert!(!writes_as_released(
        "run wumpus wumpus.gen --json -o wumpus.json"
    ));
}
