//! Patterns with cells that do not matter, in any turn: the hit-or-miss transform.
//!
//! The grid is read as one long array of words, a block at a time. Each cell that matters rules
//! places out of the whole block in one tight loop, and the block shrinks to its live words.

use core::iter;
use core::ops::Range;

use super::strip::{Strip, corners};
use super::total;
use crate::machine::word::{WORD_BITS, low_bits, ones_of};
use crate::{Cell, GridRef, Heading, Size, SizeMismatch, Word};

/// Strips tried together, so that finding where a pattern's cell falls costs little for each.
const LANES: usize = 32;

/// A pattern whose cells may be set, clear or ignored, and which may be turned.
///
/// It is searched for with no memory, in time that grows with the cells that matter. A match lies
/// wholly inside the grid, ignored cells too, and is named by its top left cell as it lies there.
///
/// ```
/// use grelha_core::{Cell, Col, Heading, Row, grid, masked};
///
/// let dead_end = masked!('#', '?';
///     "?#?",
///     "#.#",
///     "?.?",
/// );
/// let walls = grid!('#';
///     "#####",
///     "#...#",
///     "#.###",
/// );
/// assert_eq!(dead_end.count(walls), 0);
/// assert!(dead_end.all_turns(walls).eq([(Cell::new(Row(0), Col(2)), Heading::East)]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Masked<'a> {
    cells: GridRef<'a>,
    /// The size of `cells`.
    ignored: Option<GridRef<'a>>,
    /// Where the top of `cells` faces.
    heading: Heading,
}

/// A [`Masked`](crate::pattern::Masked) pattern drawn in the source and built by the compiler.
///
/// First come the characters for a set cell and for an ignored one, then one string a row.
#[macro_export]
macro_rules! masked {
    ($set:expr, $ignored:expr; $($line:expr),+ $(,)?) => {
        const {
            let cells = $crate::grid!($set; $($line),+);
            match $crate::pattern::Masked::new(cells, $crate::grid!($ignored; $($line),+)) {
                Ok(pattern) => pattern,
                Err(_) => ::core::panic!("one picture has one size"),
            }
        }
    };
}

impl<'a> Masked<'a> {
    /// The pattern that `cells` draw, but for those that are set in `ignored`.
    ///
    /// # Errors
    /// If the two differ in size.
    pub const fn new(cells: GridRef<'a>, ignored: GridRef<'a>) -> Result<Self, SizeMismatch> {
        match cells.size().must_be(ignored.size()) {
            Ok(()) => Ok(Self {
                cells,
                ignored: Some(ignored),
                heading: Heading::North,
            }),
            Err(error) => Err(error),
        }
    }

    /// The pattern turned so that its top, as it was first drawn, faces `heading`.
    #[must_use]
    pub const fn facing(self, heading: Heading) -> Self {
        Self { heading, ..self }
    }

    /// Its rows and columns, as it is turned.
    pub const fn size(self) -> Size {
        match self.heading {
            Heading::North | Heading::South => self.cells.size(),
            Heading::East | Heading::West => self.cells.size().transposed(),
        }
    }

    /// Its first match in `grid`, in reading order.
    pub fn first(self, grid: GridRef<'_>) -> Option<Cell> {
        self.all(grid).next()
    }

    /// The number of its matches in `grid`.
    pub fn count(self, grid: GridRef<'_>) -> usize {
        total(self.matching_strips(grid))
    }

    /// Its every match in `grid`, in reading order. The search advances as they are taken.
    pub fn all(self, grid: GridRef<'a>) -> impl Iterator<Item = Cell> + 'a {
        (self.matching_strips(grid)).flat_map(|(strip, found)| strip.cells(found))
    }

    /// Its every match facing north, then east, south and west.
    ///
    /// A pattern that looks the same in several turns matches in each of them.
    pub fn all_turns(self, grid: GridRef<'a>) -> impl Iterator<Item = (Cell, Heading)> + 'a {
        let turned = move |heading| self.facing(heading).all(grid).map(move |at| (at, heading));
        Heading::ALL.into_iter().flat_map(turned)
    }

    /// The strips with a match, and their matches.
    fn matching_strips(self, grid: GridRef<'a>) -> impl Iterator<Item = (Strip, Word)> + 'a {
        let (tops, lefts) = corners(grid.size(), self.size());
        let stride = grid.size().row_words();
        let (words, end) = (grid.into_words(), tops * stride);
        let mut alive = [0; LANES];
        // The first word of the next block, and those of this one that are still to be yielded.
        let (mut start, mut pending) = (0, 0..0);
        let (mut top, mut row_start) = (0, 0);
        iter::from_fn(move || {
            loop {
                for index in pending.by_ref() {
                    let found = alive[index % LANES];
                    if found != 0 {
                        while index - row_start >= stride {
                            (top, row_start) = (top + 1, row_start + stride);
                        }
                        // The places whose pattern runs on into the next row were tried too.
                        let word = index - row_start;
                        let inside = low_bits(lefts.saturating_sub(word * WORD_BITS));
                        return Some((Strip { top, word }, found & inside));
                    }
                }
                let lanes = end.checked_sub(start).filter(|&left| left > 0)?.min(LANES);
                alive = [Word::MAX; LANES];
                let live = self.sift(words.get(start..)?, stride, &mut alive[..lanes]);
                pending = start + live.start..start + live.end;
                start += LANES;
            }
        })
    }

    /// Keeps in `alive` the places that match, of those that start in the first of `words`, and
    /// gives the lanes that may hold one.
    fn sift(&self, words: &[Word], stride: usize, alive: &mut [Word]) -> Range<usize> {
        let live = 0..alive.len();
        let mut block = Block { words, alive, live };
        // Set cells go first, since most grids are mostly clear.
        self.sift_by::<0>(&mut block, stride);
        self.sift_by::<{ Word::MAX }>(&mut block, stride);
        block.live
    }

    /// Tries the cells that differ from `BACKGROUND`, while any place is left.
    #[inline(always)]
    fn sift_by<const BACKGROUND: Word>(&self, block: &mut Block<'_>, stride: usize) {
        let size = self.cells.size();
        let (rows, cols) = (size.rows() as usize, size.cols() as usize);
        let mut ignored = self.ignored.map_or(&[][..], GridRef::into_words).iter();
        let mut at = Strip { top: 0, word: 0 };
        for cells in self.cells.words() {
            let (row, left) = (at.top, at.word * WORD_BITS);
            let matter = !ignored.next().unwrap_or(&0) & low_bits(cols - left);
            for bit in ones_of((cells ^ BACKGROUND) & matter) {
                if block.live.is_empty() {
                    return;
                }
                let col = left + bit as usize;
                let (row, col) = match self.heading {
                    Heading::North => (row, col),
                    Heading::East => (col, rows - 1 - row),
                    Heading::South => (rows - 1 - row, cols - 1 - col),
                    Heading::West => (cols - 1 - col, row),
                };
                block.require::<BACKGROUND>(row * stride + col / WORD_BITS, col % WORD_BITS);
            }
            at = at.next(size.row_words());
        }
    }
}

/// A pattern whose every cell matters, so that it can be turned.
impl<'a> From<GridRef<'a>> for Masked<'a> {
    fn from(cells: GridRef<'a>) -> Self {
        Self {
            cells,
            ignored: None,
            heading: Heading::North,
        }
    }
}

/// Strips that follow one another.
struct Block<'a> {
    /// The grid, from the first strip's word on.
    words: &'a [Word],
    alive: &'a mut [Word],
    /// From the first strip with a live place to the last.
    live: Range<usize>,
}

impl Block<'_> {
    /// Rules out the places that have `BACKGROUND` at `offset` words and `shift` bits from them.
    #[inline(always)]
    fn require<const BACKGROUND: Word>(&mut self, offset: usize, shift: usize) {
        let alive = self.alive.get_mut(self.live.clone()).unwrap_or_default();
        let under = self.words.get(self.live.start + offset..);
        rule_out::<BACKGROUND>(alive, under.unwrap_or_default(), shift as u32);
        let is_dead = |lane: &&Word| **lane == 0;
        let (mut lanes, live) = (alive.iter(), &mut self.live);
        live.start += lanes.by_ref().take_while(is_dead).count();
        live.end -= lanes.rev().take_while(is_dead).count();
    }
}

/// Apart, and with a rotation for two shifts, this loop fits a small processor's registers.
#[inline(never)]
fn rule_out<const BACKGROUND: Word>(alive: &mut [Word], under: &[Word], shift: u32) {
    let [first, following @ ..] = under else {
        return;
    };
    if shift == 0 {
        return (alive.iter_mut().zip(under))
            .for_each(|(alive, cells)| *alive &= cells ^ BACKGROUND);
    }
    let (mut low, from_low) = (first.rotate_right(shift), Word::MAX >> shift);
    for (alive, high) in alive.iter_mut().zip(following) {
        let high = high.rotate_right(shift);
        *alive &= (low ^ high) & from_low ^ high ^ BACKGROUND;
        low = high;
    }
    // No word follows the grid's last.
    if let Some(alive) = alive.get_mut(following.len()) {
        *alive &= low & from_low ^ BACKGROUND;
    }
}
