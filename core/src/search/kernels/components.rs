//! Connected components, by labelling runs of cells with a union-find.
//!
//! A run is a stretch of a row with no barrier in it. Runs are numbered in reading order, so a
//! cell's run is a count of bits, and there are never more runs than cells. The forest therefore
//! lies at the start of the output, and the labels are written over it from the end backwards.

use core::iter;

use crate::machine::word::{WORD_BITS, WORD_BYTES, ones_of};
use crate::search::results::Component;
use crate::search::terrain::{Terrain, Ways};
use crate::{Topology, Word};

/// So few passable cells in a word are painted one by one.
const FEW_CELLS: u32 = Word::BITS / 4;

/// Labels every cell of `terrain`, and returns the number of components.
#[inline(always)]
pub(in crate::search) fn label(terrain: &Terrain<'_>, labels: &mut [Option<Component>]) -> usize {
    let mut forest = Forest(labels);
    let (mut above, mut here) = (0, 0);
    for row in 0..terrain.size().rows() as usize {
        (above, here) = (here, forest.add_row(terrain, row, above, here));
    }
    if terrain.topology() == Topology::Torus {
        forest.wrap(terrain, above);
    }
    let count = forest.number(here);
    paint(terrain, labels, here as usize);
    count as usize
}

/// One word of a row.
#[derive(Clone, Copy)]
struct Runs {
    passable: Word,
    /// The first cell of each run.
    starts: Word,
    ways: Ways,
}

impl Runs {
    #[inline(always)]
    fn at(terrain: &Terrain<'_>, row: usize, word: usize) -> Self {
        let (passable, mut ways) = (terrain.cells(row, word), terrain.ways(row, word));
        ways.west &= !Word::from(word == 0);
        Self {
            passable,
            starts: passable & !ways.west,
            ways,
        }
    }

    /// The run of the cell at `bit`, if `before` runs start before this word.
    #[inline(always)]
    fn run(self, before: u32, bit: u32) -> u32 {
        before + (self.starts << (Word::BITS - 1 - bit)).count_ones() - 1
    }

    /// Those of `cells` that are the first of them in a run that starts in this word.
    #[inline(always)]
    fn firsts(self, cells: Word) -> Word {
        let onwards = self.ways.west & !(cells << 1);
        let carried = onwards.wrapping_add(self.starts << 1 & onwards);
        cells & (self.starts | onwards & !carried)
    }
}

/// The parent of each run: an earlier run of its component, or itself.
struct Forest<'a>(&'a mut [Option<Component>]);

impl Forest<'_> {
    #[inline(always)]
    fn get(&self, run: u32) -> u32 {
        self.0
            .get(run as usize)
            .copied()
            .map_or(0, Component::to_count)
    }

    #[inline(always)]
    fn set(&mut self, run: u32, parent: u32) {
        if let Some(entry) = self.0.get_mut(run as usize) {
            *entry = Component::from_count(parent);
        }
    }

    /// Rem's algorithm, with splicing.
    #[inline(always)]
    fn unite(&mut self, mut a: u32, mut b: u32) {
        let (mut over_a, mut over_b) = (self.get(a), self.get(b));
        while over_a != over_b {
            (a, b) = if over_a > over_b { (a, b) } else { (b, a) };
            (over_a, over_b) = (over_a.max(over_b), over_a.min(over_b));
            self.set(a, over_b);
            if a == over_a {
                return;
            }
            (a, over_a) = (over_a, self.get(over_a));
        }
    }

    /// Adds the runs of `row` from number `here` on, and unites them with those of the row before,
    /// which start at `above`. Returns the next free number.
    #[inline(always)]
    fn add_row(&mut self, terrain: &Terrain<'_>, row: usize, mut above: u32, mut here: u32) -> u32 {
        let (first, mut last_way) = (here, 0);
        for word in 0..terrain.size().row_words() {
            let runs = Runs::at(terrain, row, word);
            let next = here + runs.starts.count_ones();
            // A word's worth, whatever is needed: the CPU foresees the end of that loop.
            let fresh = self.0.get_mut(here as usize..).unwrap_or_default();
            for (entry, run) in iter::zip(fresh, here..here + Word::BITS) {
                *entry = Component::from_count(run);
            }
            if row > 0 {
                let (upper, north) = (Runs::at(terrain, row - 1, word), runs.ways.north);
                let repeated = (north << 1 | last_way) & runs.ways.west & upper.ways.west;
                let (links, firsts) = (north & !repeated, runs.firsts(north & !repeated));
                for bit in ones_of(firsts) {
                    self.set(runs.run(here, bit), self.get(upper.run(above, bit)));
                }
                for bit in ones_of(links & !firsts) {
                    self.unite(runs.run(here, bit), upper.run(above, bit));
                }
                last_way = north >> (WORD_BITS - 1);
                above += upper.starts.count_ones();
            }
            here = next;
        }
        if terrain.ways(row, 0).west & 1 == 1 {
            self.unite(first, here - 1);
        }
        here
    }

    /// Unites the first row with the last, whose runs start at `above`.
    fn wrap(&mut self, terrain: &Terrain<'_>, mut above: u32) {
        let (size, mut here) = (terrain.size(), 0);
        for word in 0..size.row_words() {
            let runs = Runs::at(terrain, 0, word);
            let upper = Runs::at(terrain, size.rows() as usize - 1, word);
            for bit in ones_of(runs.ways.north) {
                self.unite(runs.run(here, bit), upper.run(above, bit));
            }
            here += runs.starts.count_ones();
            above += upper.starts.count_ones();
        }
    }

    /// Replaces the parent of each of the `runs` by its label, and returns the number of labels.
    #[inline(always)]
    fn number(&mut self, runs: u32) -> u32 {
        let mut count = 0;
        for run in 0..runs {
            let parent = self.get(run);
            count += u32::from(parent == run);
            // A root finds the new label here, with no branch.
            self.set(run, count);
            self.set(run, self.get(parent));
        }
        count
    }
}

/// Spreads the labels of the `runs`, at the start of `labels`, over their cells.
#[inline(always)]
fn paint(terrain: &Terrain<'_>, labels: &mut [Option<Component>], mut runs: usize) {
    let (size, mut end) = (terrain.size(), labels.len());
    // No label, that of the run which enters a word, and those of the runs that start in it.
    let mut palette = [None; 2 * WORD_BITS];
    for row in (0..size.rows() as usize).rev() {
        let row_start = row * size.cols() as usize;
        for word in (0..size.row_words()).rev() {
            let Runs {
                passable, starts, ..
            } = Runs::at(terrain, row, word);
            runs -= starts.count_ones() as usize;
            palette[1] = labels.get(runs.wrapping_sub(1)).copied().flatten();
            let own = labels.get(runs..).unwrap_or_default();
            iter::zip(&mut palette[2..2 + WORD_BITS], own)
                .for_each(|(entry, &label)| *entry = label);

            let start = row_start + word * WORD_BITS;
            let cells = labels.get_mut(start..end).unwrap_or_default();
            end = start;
            if passable & !starts == Word::MAX {
                cells.fill(palette[1]);
            } else if passable.count_ones() <= FEW_CELLS {
                cells.fill(None);
                let mut shade = 1;
                for bit in ones_of(passable) {
                    shade += (starts >> bit & 1) as usize;
                    if let Some(cell) = cells.get_mut(bit as usize) {
                        *cell = palette[shade % palette.len()];
                    }
                }
            } else {
                for (cell, shade) in iter::zip(cells, shades(passable, starts).as_flattened()) {
                    *cell = palette[usize::from(*shade) % palette.len()];
                }
            }
        }
    }
}

/// The place in the palette of each cell of a word, counted a byte a cell and a word at a time.
#[inline(always)]
fn shades(passable: Word, starts: Word) -> [[u8; WORD_BYTES]; 8] {
    const ONES: Word = Word::MAX / 0xff;
    const DIAGONAL: Word = 0x8040_2010_0804_0201_u64 as Word;
    let mut before = 1;
    core::array::from_fn(|piece| {
        let [passable, starts] = [passable, starts].map(|bits| {
            let bits = ((bits >> (piece * WORD_BYTES) & 0xff) * ONES) & DIAGONAL;
            (bits + 0x7f * ONES) >> 7 & ONES
        });
        let shades = (starts + before).wrapping_mul(ONES);
        before = shades >> (WORD_BITS - 8);
        (shades & (passable * 0xff)).to_le_bytes()
    })
}
