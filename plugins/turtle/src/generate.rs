//! Random inputs. What a seed gives is promised for good, so the order of the draws is too.

use grelha_core::Size;
use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_plugin::options::{Declare, Whole};
use grelha_plugin::{Error, Options, Output, Result};
use rand_xoshiro::Xoshiro128PlusPlus;

const MAX_SIDE: u64 = Size::MAX_CELLS as u64;

const ROWS: Whole = Whole::new("rows", "N", 1..=MAX_SIDE, 16, "The grid's rows");
const COLS: Whole = Whole::new("cols", "N", 1..=MAX_SIDE, 32, "The grid's columns");
const STEPS: Whole = Whole::new("steps", "N", 0..=100_000_000, 100, "The instructions");
const FLAG: Whole = Whole::new(
    "flag",
    "FLAG",
    0..=2,
    0,
    "Ask for the drawing (0), its statistics (1) or the pattern (2)",
);

pub(crate) const OPTIONS: &[&dyn Declare] = &[&ROWS, &COLS, &STEPS, &FLAG];

struct Recipe {
    flag: u64,
    size: Size,
    steps: u64,
    longest_move: u32,
    pattern: [u32; 2],
}

pub(crate) struct Dice(Xoshiro128PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }
}

pub(crate) fn from_options(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let (rows, cols) = (ROWS.get(options) as u32, COLS.get(options) as u32);
    let size = Size::new(rows, cols)
        .map_err(|error| Error::bad_input(format!("{rows} by {cols} is too large: {error}")))?;
    let recipe = Recipe {
        flag: FLAG.get(options),
        size,
        steps: STEPS.get(options),
        longest_move: rows.max(cols).div_ceil(2).min(500),
        pattern: [3, 3],
    };
    recipe.write(&mut Dice::new(seed), out)
}

/// Each flag in turn, with sides around the borders of bytes and words.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    const SIDES: [u32; 10] = [1, 2, 5, 8, 9, 20, 33, 64, 65, 130];
    let mut dice = Dice::new(seed);
    let [rows, cols] = [(); 2].map(|()| SIDES[dice.below(SIDES.len() as u32) as usize]);
    let size = Size::new(rows, cols).map_err(Error::failed)?;
    scribble(seed % 3, size, &mut dice, out)
}

/// A short program and a small pattern, on a grid of `size`.
pub(crate) fn scribble(flag: u64, size: Size, dice: &mut Dice, out: &mut Output<'_>) -> Result<()> {
    let longer_side = size.rows().max(size.cols());
    let recipe = Recipe {
        flag,
        size,
        steps: dice.below(200).into(),
        longest_move: [3, longer_side, u32::MAX][(dice.below(5) / 2) as usize],
        pattern: [(); 2].map(|()| 1 + dice.below(4)),
    };
    recipe.write(dice, out)
}

impl Recipe {
    fn write(&self, dice: &mut Dice, out: &mut Output<'_>) -> Result<()> {
        out.row([self.flag])?;
        out.row([self.size.rows(), self.size.cols()])?;
        for _ in 0..self.steps {
            match dice.below(16) {
                0 => out.text("U\n")?,
                1..=3 => out.text("D\n")?,
                4 | 5 => out.text("L\n")?,
                6..=8 => out.text("R\n")?,
                _ => {
                    out.text("F ")?;
                    out.row([1 + dice.below(self.longest_move)])?;
                }
            }
        }
        out.text("end\n")?;
        self.write_pattern(dice, out)
    }

    /// A stroke each way, or only one, or none: what a turtle's drawing may well hold.
    fn write_pattern(&self, dice: &mut Dice, out: &mut Output<'_>) -> Result<()> {
        let [rows, cols] = self.pattern;
        let (marked_row, marked_col) = (dice.below(rows + 1), dice.below(cols + 1));
        out.row(self.pattern)?;
        for row in 0..rows {
            for col in 0..cols {
                let is_marked = row == marked_row || col == marked_col;
                out.byte(if is_marked { b'*' } else { b'.' })?;
                out.byte(if col + 1 < cols { b' ' } else { b'\n' })?;
            }
        }
        Ok(())
    }
}
