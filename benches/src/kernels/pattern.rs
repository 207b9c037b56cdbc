//! All matches of a small pattern in random cells.

use std::rc::Rc;

use grelha_core::pattern::{self, Roomy};
use grelha_core::{Cell, Col, Row};

use super::{Dice, Run, Section, bytes_of, checked, painted, square};
use crate::Scale;

/// The name, the grid's side, the pattern's side, and the set cells in a hundred.
const WORKLOADS: [(&str, u32, u32, u64); 4] = [
    ("8 by 8 in 4096 by 4096", 4096, 8, 50),
    ("8 by 8 in 4096 by 4096, a tenth set", 4096, 8, 10),
    ("3 by 3 in 3000 by 3000", 3000, 3, 50),
    ("100 by 100 in 1000 by 1000", 1000, 100, 50),
];

pub(super) fn section() -> Section {
    Section {
        name: "pattern",
        title: "Pattern search: all matches in random cells",
        entrants: &["Roomy", "Byte a cell", "No workspace"],
        rows: WORKLOADS.map(|(name, ..)| name).into(),
        prepare,
        shows_worst: false,
    }
}

fn prepare(index: usize, scale: Scale, seed: u64) -> Vec<Run> {
    let (_, side, pattern_side, density) = WORKLOADS[index];
    let (side, mut dice) = (scale.pick(side, 200), Dice::new(seed));
    let grid = painted(square(side), |_| dice.below(100) < density);
    let pattern = painted(square(pattern_side), |Cell { row, col }| {
        grid.get(Cell::new(Row(row.0 + side / 3), Col(col.0 + side / 2)))
    });
    let (cells, wanted) = (bytes_of(&grid), bytes_of(&pattern));
    let plain = move || byte_search(&cells, side as usize, &wanted, pattern_side as usize);
    let right = plain();
    assert!(!right.is_empty());

    let mut words = vec![0; Roomy::words(grid.size(), pattern.size())];
    let grids = Rc::new((grid, pattern));
    let shared = Rc::clone(&grids);
    let roomy = move || {
        let mut search = Roomy::new(&mut words);
        let matches = search.all(shared.0.view(), shared.1.view());
        matches.expect("the words are counted").collect()
    };
    let lean = move || pattern::all(grids.0.view(), grids.1.view()).collect();
    vec![
        checked(&right, roomy),
        checked(&right, plain),
        checked(&right, lean),
    ]
}

/// Compares row slices at every place, and leaves a place at its first row that differs.
fn byte_search(grid: &[u8], side: usize, pattern: &[u8], pattern_side: usize) -> Vec<Cell> {
    let mut matches = Vec::new();
    for top in 0..=side - pattern_side {
        for left in 0..=side - pattern_side {
            let mut rows = (top..).zip(pattern.chunks_exact(pattern_side));
            if rows.all(|(row, wanted)| grid[row * side + left..][..pattern_side] == *wanted) {
                matches.push(Cell::new(Row(top as u32), Col(left as u32)));
            }
        }
    }
    matches
}
