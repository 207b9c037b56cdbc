//! Rules out most places by looking at a few of the pattern's cells, many strips at a time.
//!
//! The grid is read as one long array of words, so narrow grids fill the vectors as wide ones do.

use super::strip::{Places, Strip};
use crate::grid::span::shifted;
use crate::machine::vector;
use crate::machine::word::{WORD_BITS, low_bits, ones_of};
use crate::{GridRef, Word};

/// Strips sifted together.
const LANES: usize = 16;

/// Cells looked at. On random input one place in 2^16 passes them all.
const PROBES: usize = 16;

/// Probes between two tests for survivors.
const ROUND: usize = 4;

/// One cell of the pattern, as seen from a strip's word.
#[derive(Clone, Copy, Debug, Default)]
struct Probe {
    offset: usize,
    shift: u32,
    /// All ones if the cell is clear.
    negate: Word,
}

/// Yields, in reading order, each strip with the places in it that may match.
#[derive(Debug)]
pub(super) struct Sieve<'a> {
    places: Places<'a>,
    probes: [Probe; PROBES],
    /// Where the next block of strips starts among the grid's words.
    next: usize,
    /// The survivors of the block before that, and which of its lanes are still to be yielded.
    block: [Word; LANES],
    pending: Word,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(places: Places<'a>) -> Self {
        Self {
            places,
            probes: choose_probes(places),
            next: 0,
            block: [0; LANES],
            pending: 0,
        }
    }

    /// Moves on to the next block with a survivor, if there is one.
    #[inline(always)]
    fn sift(&mut self) {
        let words = self.places.grid.words();
        let end = self.places.tops * self.places.grid.size().row_words();
        'blocks: while self.next < end {
            let start = self.next;
            self.next += LANES;
            let mut alive = [Word::MAX; LANES];
            for round in self.probes.as_chunks::<ROUND>().0 {
                for probe in round {
                    let rest = words.get(start + probe.offset..).unwrap_or_default();
                    match rest.first_chunk() {
                        Some(under) => probe.apply(under, &mut alive),
                        None => probe.apply(&padded(rest), &mut alive),
                    }
                }
                if alive.iter().fold(0, |any, lane| any | lane) == 0 {
                    continue 'blocks;
                }
            }
            let lanes = alive.iter().rev();
            let occupied = lanes.fold(0, |bits, &lane| bits << 1 | Word::from(lane != 0));
            (self.block, self.pending) = (alive, occupied & low_bits(end - start));
            return;
        }
    }
}

impl Iterator for Sieve<'_> {
    type Item = (Strip, Word);

    #[inline]
    fn next(&mut self) -> Option<(Strip, Word)> {
        if self.pending == 0 {
            vector::run(
                #[inline(always)]
                || self.sift(),
            );
        }
        let lane = ones_of(self.pending).next()? as usize;
        self.pending &= self.pending - 1;
        let (index, stride) = (
            self.next - LANES + lane,
            self.places.grid.size().row_words(),
        );
        let strip = Strip {
            top: index.checked_div(stride)?,
            word: index.checked_rem(stride)?,
        };
        Some((strip, self.block.get(lane)? & self.places.inside(strip)))
    }
}

impl Probe {
    #[inline(always)]
    fn apply(&self, under: &[Word; LANES + 1], alive: &mut [Word; LANES]) {
        for lane in 0..LANES {
            alive[lane] &= shifted([under[lane], under[lane + 1]], self.shift) ^ self.negate;
        }
    }
}

/// The last words of the grid, filled out to a block.
#[cold]
fn padded(rest: &[Word]) -> [Word; LANES + 1] {
    core::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0))
}

/// Set and clear cells in turn, since either may be the rare kind in the grid, and spread over the
/// pattern, since neighbours in a drawing say much the same.
fn choose_probes(places: Places<'_>) -> [Probe; PROBES] {
    let mut probes = [Probe::default(); PROBES];
    if places.tops == 0 {
        return probes;
    }
    let set = places.pattern.count();
    let clear = places.pattern.size().area() - set;
    let set_probes = match (set, clear) {
        (_, 0) => PROBES,
        _ => set.min(PROBES - clear.min(PROBES / 2)),
    };
    let of_kind = |negate: Word, cells: usize, wanted: usize| {
        (0..wanted).filter_map(move |nth| {
            let share = (cells / wanted).max(1);
            // The square keeps the probes from lining up in one column.
            let rank = (nth * share + nth * nth % share) % cells;
            nth_cell(places.pattern, negate, rank).map(|(row, word, shift)| Probe {
                offset: row * places.grid.size().row_words() + word,
                shift,
                negate,
            })
        })
    };
    let mut set = of_kind(0, set, set_probes);
    let mut clear = of_kind(Word::MAX, clear, PROBES - set_probes);
    for (turn, probe) in probes.iter_mut().enumerate() {
        let chosen = match turn % 2 {
            0 => set.next().or_else(|| clear.next()),
            _ => clear.next().or_else(|| set.next()),
        };
        *probe = chosen.unwrap_or_default();
    }
    probes
}

/// The row, word and bit of the cell that has `rank` cells of its kind before it.
fn nth_cell(pattern: GridRef<'_>, negate: Word, mut rank: usize) -> Option<(usize, usize, u32)> {
    let cols = pattern.size().cols() as usize;
    for (row, words) in pattern.word_rows().enumerate() {
        for (index, word) in words.iter().enumerate() {
            let cells = (word ^ negate) & low_bits(cols - index * WORD_BITS);
            match rank.checked_sub(cells.count_ones() as usize) {
                Some(later) => rank = later,
                None => return Some((row, index, ones_of(cells).nth(rank)?)),
            }
        }
    }
    None
}
