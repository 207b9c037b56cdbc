//! Random inputs. What a seed gives is promised for good, so the order of the draws is too.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_plugin::options::{Declare, Whole};
use grelha_plugin::{Options, Output, Result};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::facts::MAX_FACTS;

const FACTS: Whole = Whole::new(
    "facts",
    "N",
    0..=MAX_FACTS,
    50,
    "The facts, each of one edge",
);
const SPREAD: Whole = Whole::new(
    "spread",
    "N",
    1..=i64::MAX as u64,
    10,
    "Coordinates run from 0 to this",
);

pub(crate) const OPTIONS: &[&dyn Declare] = &[&FACTS, &SPREAD];

/// Facts that start in a square, which reaches `spread` to the right of `origin` and above it.
struct Recipe {
    facts: u64,
    origin: i64,
    spread: u64,
    longest: u64,
}

pub(crate) fn from_options(options: &Options<'_>, seed: u64, out: &mut Output<'_>) -> Result<()> {
    let recipe = Recipe {
        facts: FACTS.get(options),
        origin: 0,
        spread: SPREAD.get(options),
        longest: 1,
    };
    recipe.write(&mut Xoshiro128PlusPlus::seed_from_u64(seed), out)
}

/// From empty to crowded, around zero and at both ends of the coordinates, with some long facts.
pub(crate) fn sample(seed: u64, out: &mut Output<'_>) -> Result<()> {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    let spread = 2 + below(18, &mut rng);
    let origins = [-(spread as i64) / 2, i64::MAX - spread as i64, i64::MIN];
    let longest = [1, 1, 3, 12][(seed % 4) as usize];
    let recipe = Recipe {
        facts: below(2 + spread * spread / longest, &mut rng),
        origin: origins[(seed % 3) as usize],
        spread,
        longest,
    };
    recipe.write(&mut rng, out)
}

impl Recipe {
    fn write(&self, rng: &mut impl Rng, out: &mut Output<'_>) -> Result<()> {
        for _ in 0..self.facts {
            let start = [(); 2].map(|()| below(self.spread, rng));
            let (mut end, axis) = (start, below(2, rng) as usize);
            end[axis] = (start[axis] + 1 + below(self.longest, rng)).min(self.spread);
            let mut ends = [start, end];
            ends.rotate_left(below(2, rng) as usize);
            for (before, &offset) in ["luz(", ",", ",", ","].iter().zip(ends.as_flattened()) {
                out.text(before)?;
                out.number(self.origin.wrapping_add_unsigned(offset))?;
            }
            out.text(").\n")?;
        }
        Ok(())
    }
}

fn below(bound: u64, rng: &mut impl Rng) -> u64 {
    ((u128::from(rng.next_u64()) * u128::from(bound)) >> 64) as u64
}
