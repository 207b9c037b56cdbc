//! Patterns with cells that do not matter, in any turn: the hit-or-miss transform.
//!
//! The grid is read as one long array of words, a block at a time. Each cell that matters rules
//! places out of the whole block in one tight loop, and the block shrinks to its live words.

use core::iter;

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
        let mut block = [0; LANES];
        let (mut next, mut index) = (Strip { top: 0, word: 0 }, 0);
        iter::from_fn(move || {
            while next.top < tops {
                if index % LANES == 0 {
                    block = [Word::MAX; LANES];
                    let alive = block.get_mut(..(tops * stride - index).min(LANES))?;
                    self.sift(grid.words().get(index..)?, stride, alive);
                }
                let (strip, found) = (next, block[index % LANES]);
                (index, next) = (index + 1, next.next(stride));
                if found != 0 {
                    // The places whose pattern runs on into the next row were tried too.
                    let inside = low_bits(lefts.saturating_sub(strip.word * WORD_BITS));
                    return Some((strip, found & inside));
                }
            }
            None
        })
    }

    /// Keeps in `alive` the places that match, of those that start in the first of `words`.
    fn sift(&self, words: &[Word], stride: usize, alive: &mut [Word]) {
        let mut block = Block { words, alive };
        // Set cells go first, since most grids are mostly clear.
        let _ = self.sift_by::<0>(&mut block, stride)
            && self.sift_by::<{ Word::MAX }>(&mut block, stride);
    }

    /// Tries the cells that differ from `BACKGROUND`, and says whether any place is left.
    #[inline(always)]
    fn sift_by<const BACKGROUND: Word>(&self, block: &mut Block<'_>, stride: usize) -> bool {
        let size = self.cells.size();
        let (rows, cols) = (size.rows() as usize, size.cols() as usize);
        let mut ignored = self.ignored.map_or(&[][..], GridRef::into_words).iter();
        let mut at = Strip { top: 0, word: 0 };
        for cells in self.cells.words() {
            let (row, left) = (at.top, at.word * WORD_BITS);
            let matter = !ignored.next().unwrap_or(&0) & low_bits(cols - left);
            for bit in ones_of((cells ^ BACKGROUND) & matter) {
                let col = left + bit as usize;
                let (row, col) = match self.heading {
                    Heading::North => (row, col),
                    Heading::East => (col, rows - 1 - row),
                    Heading::South => (rows - 1 - row, cols - 1 - col),
                    Heading::West => (cols - 1 - col, row),
                };
                block.require::<BACKGROUND>(row * stride + col / WORD_BITS, col % WORD_BITS);
                if block.alive.is_empty() {
                    return false;
                }
            }
            at = at.next(size.row_words());
        }
        true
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

/// Strips that follow one another, from the first with a live place to the last.
struct Block<'a> {
    /// The grid, from the first strip's word on.
    words: &'a [Word],
    alive: &'a mut [Word],
}

impl Block<'_> {
    /// Rules out the places that have `BACKGROUND` at `offset` words and `shift` bits from them.
    #[inline(never)]
    fn require<const BACKGROUND: Word>(&mut self, offset: usize, shift: usize) {
        let mut alive = core::mem::take(&mut self.alive);
        let under = self.words.get(offset..).unwrap_or_default();
        let (under, after) = under.split_at(alive.len().min(under.len()));
        let lanes = alive.iter_mut().zip(under);
        if shift == 0 {
            lanes.for_each(|(alive, cells)| *alive &= cells ^ BACKGROUND);
        } else {
            let mut carry = after.first().unwrap_or(&0) << (WORD_BITS - shift);
            for (alive, cells) in lanes.rev() {
                *alive &= (cells >> shift | carry) ^ BACKGROUND;
                carry = cells << (WORD_BITS - shift);
            }
        }
        while let [rest @ .., 0] = alive {
            alive = rest;
        }
        while let ([0, ..], [_, words @ ..]) = (&*alive, self.words) {
            (alive, self.words) = (alive.get_mut(1..).unwrap_or_default(), words);
        }
        self.alive = alive;
    }
}
