//! The programs that work things out on the chip: the self-test and the micromouse.

use anyhow::{Context, Result, ensure};

use crate::board::Board;
use crate::report::Report;
use crate::{desktop, emulator};

/// What the self-test's commands must include between them.
const SUBJECTS: [&str; 6] = [
    "run turtle",
    "run digits",
    "--prune",
    "gen wumpus",
    "run tour",
    "--score",
];

/// Runs each command of the chip's transcript on the desktop, and compares what they print.
pub fn self_test(board: &Board, report: &mut Report) -> Result<()> {
    let transcript = emulator::run(board, "self_test")?;
    for subject in SUBJECTS {
        ensure!(
            transcript.contains(subject),
            "the self-test has no `{subject}`"
        );
    }
    let exchanges = transcript.split("$ ").skip(1);
    for exchange in exchanges.clone() {
        let (command, chip) = exchange
            .split_once('\n')
            .context("a command is cut short")?;
        let desktop = desktop::answer(command)?;
        ensure!(
            chip == desktop,
            "`{command}` prints\n{desktop}but the chip printed\n{chip}"
        );
    }
    report.pass(
        "self-test",
        format_args!("{} answers, all the desktop's", exchanges.count()),
    );
    Ok(())
}

/// The mouse checks its own routes against the maze that it was not shown.
pub fn mouse(board: &Board, report: &mut Report) -> Result<()> {
    let printed = emulator::run(board, "mouse")?;
    let proofs = printed
        .lines()
        .filter(|line| line.contains("proved"))
        .count();
    ensure!(proofs > 0, "the mouse ran no maze:\n{printed}");
    report.pass(
        "micromouse",
        format_args!("fastest run proved in {proofs} mazes"),
    );
    Ok(())
}
