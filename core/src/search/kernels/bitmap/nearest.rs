//! The nearest of some targets, and the route to it, by a search on a bitmap.
//!
//! Each cell keeps one more bit. Until it is found, that says whether it is a target, and after
//! it is the second bit of its distance. Adjacent cells of a bounded terrain are exactly one move
//! apart, so that tells the nearer neighbours from the further.

use super::{Bitmap, Planes, Record, Unfit};
use crate::machine::word::WORD_BITS;
use crate::search::error::output;
use crate::search::frame::Frame;
use crate::search::{Route, SearchError, Targets, Terrain};
use crate::{Cell, Col, Heading, Row, Topology, Word};

/// How far around the start the bitmap is loaded at first, and how many times further each time
/// that the search gets there.
const FIRST_REACH: u32 = 16;
const GROWTH: u32 = 3;

/// A search that has come to a target.
pub(in crate::search) struct Arrived<'a> {
    bitmap: Bitmap<'a, 2>,
    to: Cell,
}

/// Searches from `from`, which is passable, for any of `targets`.
#[inline(always)]
pub(in crate::search) fn search<'a>(
    terrain: &'a Terrain<'a>,
    from: Cell,
    targets: Targets<'_>,
    words: &'a mut [Word],
) -> Result<Option<Arrived<'a>>, Unfit> {
    let mut bitmap = Bitmap::new::<SecondBit>(terrain, words)?;
    let (listed, grid) = match targets {
        Targets::Cells(cells) => (cells, &[][..]),
        Targets::Grid(grid) => (&[][..], grid.into_words()),
    };
    let (mut reach, mut record) = (FIRST_REACH, SecondBit::of(0));
    loop {
        let frame = Frame::around(terrain, &[from], reach);
        bitmap.load(&frame, grid);
        for &cell in listed.iter().filter(|&&cell| frame.index(cell).is_some()) {
            if let Some(([unseen, kept], bit)) = bitmap.at(cell) {
                kept.set(kept.get() | bit & unseen.get());
            }
        }
        if reach == FIRST_REACH && bitmap.seed(from, 0, &mut record)? {
            return Ok(Some(Arrived { bitmap, to: from }));
        }
        // The way back looks at the neighbours of the target too.
        if let Some(place) = bitmap.spread(reach - 1, &mut record)? {
            let row_bits = (bitmap.pitch * WORD_BITS) as Word;
            let row = place.checked_div(row_bits).ok_or(Unfit)?;
            let to = Cell::new(Row(row as u32), Col((place - row * row_bits) as u32));
            return Ok(Some(Arrived { bitmap, to }));
        }
        if bitmap.len == 0 {
            return Ok(None);
        }
        reach = reach.saturating_mul(GROWTH);
    }
}

/// The second bit of a distance, for every cell of a word.
struct SecondBit(Word);

impl SecondBit {
    #[inline(always)]
    fn of(moves: u32) -> Self {
        Self(Word::from(moves >> 1 & 1).wrapping_neg())
    }
}

impl Record<2> for SecondBit {
    const NUMBER_BITS: u32 = Word::BITS;

    #[inline(always)]
    fn steps(&self) -> [Word; 2] {
        [0; 2]
    }

    #[inline(always)]
    fn leave(&mut self, _: &[Word], moves: u32) {
        *self = Self::of(moves + 1);
    }

    #[inline(always)]
    fn enter(&mut self, [_, kept]: &Planes<2>, bit: Word) -> bool {
        if kept.get() & bit != 0 {
            return true;
        }
        kept.set(kept.get() | bit & self.0);
        false
    }
}

impl Arrived<'_> {
    /// The route, written at the start of `moves`.
    #[inline(always)]
    pub(in crate::search) fn route<'m>(
        &self,
        moves: &'m mut [Heading],
    ) -> Result<Route<'m>, SearchError> {
        let moves = output(moves, self.bitmap.moves as usize)?;
        // Routes tend to go straight on.
        let (mut cell, mut back) = (self.to, Heading::North);
        for (nearer, place) in moves.iter_mut().enumerate().rev() {
            for _ in 0..Heading::ALL.len() {
                if let Some(before) = self.step(cell, back, nearer as u32) {
                    (*place, cell) = (back.reverse(), before);
                    break;
                }
                back = back.right();
            }
        }
        Ok(Route { to: self.to, moves })
    }

    /// Where `heading` leads from `cell`, if that is a move nearer the start, at `moves` from it.
    #[inline(always)]
    fn step(&self, cell: Cell, heading: Heading, moves: u32) -> Option<Cell> {
        let terrain = self.bitmap.terrain;
        let next = terrain.size().neighbour(cell, heading, Topology::Bounded)?;
        let ([unseen, kept], bit) = self.bitmap.at(next)?;
        let differences = unseen.get() | (kept.get() ^ SecondBit::of(moves).0);
        // The target's bit still says that it is one.
        (differences & bit == 0 && next != self.to && terrain.joins(cell, heading, next))
            .then_some(next)
    }
}
