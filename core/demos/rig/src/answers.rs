//! The programs that work things out on the chip: the self-test and the micromouse.

use anyhow::{Result, ensure};

use crate::board::Board;
use crate::emulator;
use crate::report::Report;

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
        format_args!("shortest route proved in {proofs} mazes"),
    );
    Ok(())
}
