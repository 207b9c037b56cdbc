//! Kernels for the small mazes of firmware, where a row is one word.
//!
//! They are measured in instructions, on a CPU with eight registers and no divide or bit scan,
//! and have no tiles to load. The fields are compiled for the two sizes of micromouse contests:
//! with a side that is a constant power of two, no index needs a check or a test for wrapping.

pub(in crate::search) mod classic;
pub(in crate::search) mod folded;
pub(in crate::search) mod linked;
pub(in crate::search) mod reach;
pub(in crate::search) mod tiny;

use crate::search::Terrain;
use crate::{Topology, Word};

/// The planes of a maze of `SIDE` by `SIDE` cells, with `SIDE` a power of two up to 32.
#[derive(Clone, Copy)]
pub(in crate::search) struct Square<'a, const SIDE: usize> {
    west: &'a [Word; SIDE],
    north: &'a [Word; SIDE],
    wraps: bool,
}

impl<'a, const SIDE: usize> Square<'a, SIDE> {
    /// The terrain, if it is a maze of this size.
    #[inline(always)]
    pub(in crate::search) fn of(terrain: &Terrain<'a>) -> Option<Self> {
        let size = terrain.size();
        if (size.rows() as usize, size.cols() as usize) != (SIDE, SIDE) {
            return None;
        }
        let [west, north] = terrain.planes()?;
        Some(Self {
            west: west.first_chunk()?,
            north: north.first_chunk()?,
            wraps: terrain.topology() == Topology::Torus,
        })
    }

    /// The open ways to the west in `row`.
    #[inline(always)]
    fn west(&self, row: usize) -> u32 {
        low_half(self.west[row % SIDE]) & !u32::from(!self.wraps)
    }

    /// The open ways to the north in `row`. The row after the last is the first.
    #[inline(always)]
    fn north(&self, row: usize) -> u32 {
        if self.wraps || !row.is_multiple_of(SIDE) {
            low_half(self.north[row % SIDE])
        } else {
            0
        }
    }
}

#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "a word may be wider")]
fn low_half(row: Word) -> u32 {
    row as u32
}
