//! What the searches of a control loop cost on the chip, at sizes that have no kernel of their own.
//!
//! Each figure is over seeded maps, and every answer is checked.

#![no_std]
#![no_main]

mod fields;
mod maps;
mod plain;
mod routes;

use firmware::{Fault, board, meter};

const MAPS: u32 = 12;

firmware::start!(run);

fn run() -> Result<(), Fault> {
    meter::calibrate()?;
    fields::run()?;
    routes::run()
}

/// Whether the board has the RAM for a job and its baseline.
const fn fits(bytes: usize) -> bool {
    board::RAM_BYTES >= bytes
}

/// The mean of each count that `job` gives for a seed.
#[inline(never)]
fn mean<const N: usize>(job: impl Fn(u64) -> Result<[u32; N], Fault>) -> Result<[u32; N], Fault> {
    let mut totals = [0; N];
    for seed in 0..MAPS {
        let counts = job(seed.into())?;
        totals = core::array::from_fn(|index| totals[index] + counts[index]);
    }
    Ok(totals.map(|total| total / MAPS))
}

/// The largest count that `job` gives for a seed.
#[inline(never)]
fn worst(job: impl Fn(u64) -> Result<u32, Fault>) -> Result<u32, Fault> {
    (0..MAPS).try_fold(0, |most, seed| Ok(job(seed.into())?.max(most)))
}
