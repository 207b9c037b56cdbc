//! The program behind `core/demos/check`: builds the firmware, boots it, and judges it.

mod answers;
mod board;
mod budgets;
mod desktop;
mod emulator;
mod report;
mod screen;
mod serial;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use board::{BOARDS, Board};
use report::Report;

/// One part of the check, on one board.
type Part = fn(&Board, &mut Report) -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("self-test", answers::self_test),
    ("mouse", answers::mouse),
    ("mouse-budgets", budgets::mouse),
    ("display", screen::display),
    ("serial", serial::solver),
    ("search", budgets::search),
    ("control", budgets::control),
    ("grids", |board, report| {
        budgets::stated(board, report, "grids")
    }),
    ("dungeon", |board, report| {
        budgets::stated(board, report, "dungeon")
    }),
    ("flash", budgets::flash),
    ("solver-flash", budgets::solver_flash),
    ("no-panic", budgets::no_panic),
];

fn main() -> ExitCode {
    let words: Vec<String> = env::args().skip(1).collect();
    let boards: Vec<&str> = BOARDS.iter().map(|board| board.name).collect();
    let parts: Vec<&str> = PARTS.iter().map(|&(name, _)| name).collect();
    let is_known = |word: &String| boards.contains(&&**word) || parts.contains(&&**word);
    if !words.iter().all(is_known) {
        eprintln!("Usage: core/demos/check [BOARD]... [PART]...   (by default, all of each)");
        eprintln!("Boards: {}\nParts:  {}", boards.join(" "), parts.join(" "));
        return ExitCode::from(if words == ["--help"] { 0 } else { 2 });
    }
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let is_chosen = |name, kind: &[&str]| is_named(name) || !kind.iter().any(|name| is_named(name));

    let mut report = Report::default();
    for board in BOARDS.iter().filter(|board| is_chosen(board.name, &boards)) {
        println!("{} ({})", board.name, board.target);
        for (name, part) in PARTS.iter().filter(|(name, _)| is_chosen(name, &parts)) {
            if let Err(error) = part(board, &mut report) {
                report.fail(name, &error);
            }
        }
    }
    report.close()
}

/// The folder `core/demos`.
fn demos() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."))
}
