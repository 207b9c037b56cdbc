//! Programs that test a solver at the edges, and on every question.

use std::io::Write;

use grelha_plugin::{Purpose, Result, Trial};

use crate::generate::{Dice, scribble};

pub(crate) fn trial(seed: u64) -> Result<Trial> {
    let (flag, turn) = (seed % 4, (seed / 4) as usize);
    if flag == 3 {
        return edge(turn);
    }
    let size = Trial::AWKWARD_SIZES[turn % Trial::AWKWARD_SIZES.len()];
    let trial = Trial::written(|out| scribble(flag, size, &mut Dice::new(seed), out))?;
    // Only for these is a pattern sent beside the other two questions.
    let purposes = [
        Purpose::Text,
        Purpose::Json,
        Purpose::Text,
        Purpose::Picture,
    ];
    let purpose = if flag == 2 {
        0
    } else {
        (turn + flag as usize) % 4
    };
    Ok(trial.wanted_for(purposes[purpose]).on_grid(size))
}

fn edge(turn: usize) -> Result<Trial> {
    let fill = format!("D {}", "F 300 R F 1 R F 300 L F 1 L ".repeat(150));
    let row = |cols: usize| format!("1 {cols}\n{}.", "* ".repeat(cols - 1));
    let (flag, size, program, pattern) = match turn % 12 {
        0 => (0, "1 300", "D F 256", row(1)),
        1 => (1, "1 66000", "D F 65536", row(1)),
        2 => (1, "66000 1", "R F 65537 D F 3", row(1)),
        3 => (1, "300 300", &*fill, row(1)),
        4 => (2, "300 300", "", row(1)),
        5 => (2, "2 3", "D F 2", row(4)),
        6 => (2, "2 130", "F 3 D F 62", row(64)),
        7 => (2, "2 130", "F 3 D F 63", row(65)),
        8 => (2, "2 130", "D F 63", row(66)),
        9 => (0, "3 4", "D F 0 U F 4294967296 R D F 4294967297", row(1)),
        10 => (2, "2 66000", "F 65990 D F 2", row(4)),
        _ => (0, "300 1", "R F 256 D F 256", row(1)),
    };
    let trial = Trial::written(|out| {
        Ok(writeln!(
            out,
            "{flag}\n{size}\n{}end\n{pattern}",
            lines(program)
        )?)
    })?;
    Ok(trial.large())
}

/// One instruction a line, as the exercise has them.
fn lines(program: &str) -> String {
    let words = program.split_whitespace();
    String::from_iter(words.flat_map(|word| [word, if word == "F" { " " } else { "\n" }]))
}
