//! The questions for a user who named no cave.

use grelha_plugin::dialogue::Step;

use crate::MAX_CELLS;
use crate::generate::{COINS, COLS, ROWS};

const FROM_A_FILE: u64 = 0;

pub(crate) fn converse(replies: &[u64]) -> Step {
    let output = || Step::OutputFile("File to write the positions to".into());
    match *replies {
        [] => Step::choose(
            "Which cave?",
            &["read one from a file", "make a random one"],
        ),
        [FROM_A_FILE] => Step::InputFile("File to read the cave from".into()),
        [FROM_A_FILE, _] => output(),
        [FROM_A_FILE, ..] => Step::Read,
        [_] => Step::whole("Rows (m)", 1..=MAX_CELLS),
        [_, rows] => Step::whole("Columns (n)", 1..=MAX_CELLS / rows.max(1)),
        [_, rows, cols] => Step::whole("Coins", 0..=rows.saturating_mul(cols)),
        [_, _, _, _] => output(),
        [_, rows, cols, coins, ..] => {
            Step::Generate(vec![ROWS.set(rows), COLS.set(cols), COINS.set(coins)])
        }
    }
}
