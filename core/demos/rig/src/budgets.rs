//! What the core may cost on a chip: instructions, RAM and flash, and no panic path.

use anyhow::{Context, Result, bail};

use crate::board::Board;
use crate::emulator;
use crate::report::Report;

const KIB: u64 = 1024;

/// The most instructions, as a multiple of plain BFS's.
const RATIOS: [(&str, Option<f64>); 6] = [
    ("field, perfect", Some(1.0)),
    ("field, open 0.7", Some(0.7)),
    ("reachable, open 0.7", Some(0.25)),
    ("tile field, perfect", None),
    ("tile field, open 0.7", None),
    ("tile reachable, open 0.7", None),
];
const MATRIX_RAM: u64 = 4 * KIB;
/// On the Cortex-M0.
const FIELD_FLASH: u64 = 3 * KIB;
const SOLVER_FLASH: u64 = 40 * KIB;

pub fn search(board: &Board, report: &mut Report) -> Result<()> {
    let printed = emulator::run(board, "budgets")?;
    for (job, limit) in RATIOS {
        for shape in ["bounded", "torus"] {
            let label = format!("{job}, {shape}");
            report.ratio(&label, figures(&printed, &label)?, limit);
        }
    }
    let [ram] = figures(&printed, "contest field")?;
    report.bytes("RAM, field of 16 by 16", ram, None);
    let [ram] = figures(&printed, "matrix")?;
    report.bytes("RAM, matrix of 16 in 32 by 32", ram, Some(MATRIX_RAM));
    Ok(())
}

pub fn flash(board: &Board, report: &mut Report) -> Result<()> {
    let bare = board.flash("bare")?;
    let limit = (board.name == "microbit").then_some(FIELD_FLASH);
    report.bytes(
        "flash, a maze and its field",
        board.flash("field")? - bare,
        limit,
    );
    report.bytes(
        "flash, a maze of any size and field",
        board.flash("any_field")? - bare,
        None,
    );
    Ok(())
}

pub fn solver_flash(board: &Board, report: &mut Report) -> Result<()> {
    report.bytes(
        "flash, the serial solver",
        board.flash("solver")?,
        Some(SOLVER_FLASH),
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

/// The numbers on the line that starts with `label` and a colon.
fn figures<const N: usize>(printed: &str, label: &str) -> Result<[u64; N]> {
    let numbers = |line: &str| -> Option<[u64; N]> {
        let words = line.strip_prefix(label)?.strip_prefix(':')?.split(' ');
        let numbers: Vec<u64> = words.filter_map(|word| word.parse().ok()).collect();
        numbers.try_into().ok()
    };
    let found = printed.lines().find_map(numbers);
    found.with_context(|| format!("no figures for `{label}` in:\n{printed}"))
}
