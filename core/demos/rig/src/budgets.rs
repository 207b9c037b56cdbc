//! What the core may cost on a chip: instructions, RAM and flash, and no panic path.

use anyhow::{Result, bail, ensure};

use crate::board::Board;
use crate::emulator;
use crate::report::Report;

const KIB: u64 = 1024;

/// What a probe may add to an empty program, on the Cortex-M0.
const FLASH: [(&str, &str, u64); 4] = [
    ("flash, a maze and its field", "field", 3 * KIB),
    ("flash, any size, compact_field", "compact_field", 3 * KIB),
    ("flash, any size, field", "any_field", 5 * KIB),
    ("flash, distance on a grid", "pair", 7 * KIB),
];
const MOUSE_FLASH: u64 = 8 * KIB;

/// On every board.
const SOLVER_FLASH: u64 = 40 * KIB;
const SOLVER_WITH_MOUSE_FLASH: u64 = 56 * KIB;

pub fn search(board: &Board, report: &mut Report) -> Result<()> {
    stated(board, report, "budgets")
}

pub fn control(board: &Board, report: &mut Report) -> Result<()> {
    stated(&board.roomiest(), report, "control")
}

/// Runs `program`, and judges each figure that it prints through `firmware::budget`.
pub fn stated(board: &Board, report: &mut Report, program: &str) -> Result<()> {
    let printed = emulator::run(board, program)?;
    let lines: Vec<&str> = printed
        .lines()
        .filter_map(|line| line.strip_prefix("budget|"))
        .collect();
    ensure!(!lines.is_empty(), "no figures in:\n{printed}");
    for line in lines {
        let [label, unit, figure, plain, limit] = line.split('|').collect::<Vec<_>>()[..] else {
            bail!("`{line}` is not a budget");
        };
        let (figure, limit) = (figure.parse()?, Some(limit.parse()?).filter(|&n| n > 0));
        match unit {
            "percent" => {
                let limit = limit.map(|percent: u64| percent as f64 / 100.0);
                report.ratio(label, [figure, plain.parse()?], limit);
            }
            "instructions" => report.instructions(label, figure, limit),
            "bytes" => report.bytes(label, figure, limit),
            _ => bail!("`{line}` has an unknown unit"),
        }
    }
    Ok(())
}

pub fn flash(board: &Board, report: &mut Report) -> Result<()> {
    let bare = board.flash("bare")?;
    for (label, program, most) in FLASH {
        let limit = (board.name == "microbit").then_some(most);
        report.bytes(label, board.flash(program)? - bare, limit);
    }
    Ok(())
}

pub fn mouse(board: &Board, report: &mut Report) -> Result<()> {
    let flash = board.flash("explorer")? - board.flash("bare")?;
    let limit = (board.name == "microbit").then_some(MOUSE_FLASH);
    report.bytes("flash, explorer and planner", flash, limit);
    stated(&board.roomiest(), report, "mouse_budgets")
}

pub fn solver_flash(board: &Board, report: &mut Report) -> Result<()> {
    report.bytes(
        "flash, the serial solver",
        board.flash_with("solver", &["--cfg", "without_mouse"])?,
        Some(SOLVER_FLASH),
    );
    report.bytes(
        "flash, the same with the mouse",
        board.flash("solver")?,
        Some(SOLVER_WITH_MOUSE_FLASH),
    );
    Ok(())
}

pub fn no_panic(board: &Board, report: &mut Report) -> Result<()> {
    // On a failure, the linker then names the calls that lead to the panic.
    board.build_with("no_panic", &["-Clink-arg=--why-live=*rust_begin_unwind*"])?;
    match board.build_with("no_panic", &["--cfg", "control"]) {
        Ok(_) => bail!("the control links, though it can panic"),
        Err(error) if !error.to_string().contains("undefined symbol: a_panic_path") => Err(error),
        Err(_) => {
            report.pass("no panic path", "links, and its control does not");
            Ok(())
        }
    }
}
