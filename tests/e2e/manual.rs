//! The manual's commands do what it shows.
//!
//! In a `console` block, a line that starts with `$ ` is a command, which must succeed. The lines
//! below it are its stdout, where `...` stands for any text, such as a timing or more lines.

use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::{env, fs};

use grelha_plugin::contract::RESERVED_OPTIONS;
use grelha_tests::{executable, grelha, workspace};

fn read(path: &str) -> String {
    fs::read_to_string(workspace().join(path)).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "docs/problems"].map(|folder| workspace().join(folder));
    let files = folders
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut pages: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    pages.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages
}

/// Each command of a page, and what it is shown to print.
fn sessions(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1);
    let blocks = blocks.filter_map(|block| block.split("\n```").next());
    let sessions = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    sessions.map(|session| session.split_once('\n').unwrap_or((session, "")))
}

fn fits(printed: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else {
        return printed == shown;
    };
    printed.strip_prefix(start).is_some_and(|printed| {
        let mut tails = (0..=printed.len()).filter_map(|skipped| printed.get(skipped..));
        tails.any(|tail| fits(tail, rest))
    })
}

#[test]
fn dots_stand_for_any_text_and_nothing_else_does() {
    assert!(fits("took 12 ms\na\nb", "took ... ms\n..."));
    assert!(!fits("took 12 s", "took ... ms") && !fits("a\nb", "a"));
}

#[test]
fn every_command_prints_what_is_shown() {
    let (built, path) = (executable(), env::var("PATH").unwrap());
    let path = format!("{}:{path}", built.parent().unwrap().display());
    let mut commands_run = 0;
    for page in pages() {
        // It looks like the root of a checkout, but what a command writes is thrown away.
        let root = tempfile::tempdir().unwrap();
        for folder in ["core", "docs", "plugins", "tests"] {
            symlink(workspace().join(folder), root.path().join(folder)).unwrap();
        }
        for (command, shown) in sessions(&fs::read_to_string(&page).unwrap()) {
            let script = command.replace("cargo run --release --", "grelha");
            let shell = grelha(["-o", "pipefail", "-c", &script]).using("bash");
            let outcome = shell.within(&root).env("PATH", &path).run();
            assert!(
                outcome.code == Some(0) && fits(outcome.stdout.trim_end(), shown.trim_end()),
                "{}: $ {command}\n{}{}",
                page.display(),
                outcome.stdout,
                outcome.stderr
            );
            commands_run += 1;
        }
    }
    assert!(commands_run > 0);
}

#[test]
fn the_page_on_plugins_quotes_the_code_as_it_is() {
    let page = read("docs/plugins.md");
    assert!(page.contains(&read("tests/fixtures/tally.rs")));
    for name in RESERVED_OPTIONS {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}
