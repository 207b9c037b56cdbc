//! A terrain in the form that the contenders take: a byte of wall bits a cell.

use std::iter;

use grelha_core::{Heading, Topology};

use super::Map;

/// The open ways of every cell. A cell is its index, row after row.
#[derive(Clone, Debug)]
pub struct Ways {
    /// Bits 0 to 3 are the ways north, east, south and west. Bits 4 to 7 stand in for them where
    /// the way wraps round a torus, so that no move needs a division.
    pub bits: Vec<u8>,
    /// What the move of each bit adds to a cell, wrapping.
    pub moves: [u32; 8],
    rows: u32,
    cols: u32,
    wraps: bool,
}

impl Ways {
    pub(super) fn new(ground: &Map) -> Self {
        let (size, terrain) = (ground.size(), ground.terrain());
        let (rows, cols) = (size.rows(), size.cols());
        let bit = |cell, heading| match size.neighbour(cell, heading, Topology::Bounded) {
            Some(_) => 1 << heading as u8,
            None => 16 << heading as u8,
        };
        let bits = size.cells().map(|cell| {
            (Heading::ALL.into_iter())
                .filter(|&heading| terrain.step(cell, heading).is_some())
                .map(|heading| bit(cell, heading))
                .sum()
        });
        let (down, across) = ((rows - 1) * cols, cols - 1);
        let back = u32::wrapping_neg;
        Self {
            bits: bits.collect(),
            moves: [
                back(cols),
                1,
                cols,
                back(1),
                down,
                back(across),
                back(down),
                across,
            ],
            rows,
            cols,
            wraps: terrain.topology() == Topology::Torus,
        }
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.bits.len()
    }

    /// The cells one move from `cell`.
    #[inline]
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<'_> {
        let mut bits = self.bits[cell as usize];
        iter::from_fn(move || {
            let step = self.moves.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(cell.wrapping_add(*step))
        })
    }

    /// The heuristic for A*: the moves from a cell to `goal` if there were no walls.
    #[inline]
    pub fn moves_to(&self, goal: u32) -> impl Fn(u32) -> u32 + use<'_> {
        let (row, col) = (goal / self.cols, goal % self.cols);
        let gap = |gap: u32, side: u32| if self.wraps { gap.min(side - gap) } else { gap };
        move |cell| {
            gap(row.abs_diff(cell / self.cols), self.rows)
                + gap(col.abs_diff(cell % self.cols), self.cols)
        }
    }
}
