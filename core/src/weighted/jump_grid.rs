//! A bit grid beside its transpose, so that a scan along a column reads words too.
//!
//! Each of the two planes has a clear line before and after it, and a clear cell after each line.
//! A scan therefore stops by itself at the edge of the map:
//!
//! ```text
//! guard | 0 0 0 0 | c c c 0 | c c c 0 | 0 0 0 0 | guard | 0 0 0 | c c 0 | c c 0 | c c 0 | 0 0 0 | guard
//!                   row 0     row 1                               col 0   col 1   col 2
//! ```

use core::fmt;

use super::Direction;
use super::direction::Ways;
use crate::machine::word::{WORD_BITS, WORD_BYTES};
use crate::{Cell, Col, Grid, NoRoom, Offset, Outside, Row, Size, Word};

/// A scan reads eight bytes at a time, in either direction.
const GUARD_WORDS: usize = 8 / WORD_BYTES;

/// The passable neighbours in each [square](JumpGrid::square).
pub(super) static AROUND: [Ways; 512] = {
    let (mut table, mut at) = ([0; 512], 0);
    while at < 8 * 512 {
        let (square, way) = (at / 8, at % 8);
        let (down, right) = Direction::ALL[way].offset();
        table[square] |= ((square >> (4 + 3 * down + right) & 1) as Ways) << way;
        at += 1;
    }
    table
};

/// A copy of a bit grid, laid out for jump point search in about 2 bits a cell.
///
/// [`Roomy`](super::Roomy) searches it by jumps under [`Rules::OCTILE`](super::Rules::OCTILE). A set
/// cell is passable.
///
/// ```
/// use grelha_core::weighted::JumpGrid;
/// use grelha_core::{Cell, GridRef, grid};
///
/// const FLOOR: GridRef = grid!('.'; "..#", "...");
/// let mut map = JumpGrid::new(&FLOOR, [0; JumpGrid::words(FLOOR.size())])?;
/// map.set(Cell::ORIGIN, false)?;
/// assert!(!map.get(Cell::ORIGIN));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct JumpGrid<S> {
    size: Size,
    /// The rows, and then the columns.
    planes: [Plane; 2],
    /// Little-endian on every machine, so that it can be read as bytes.
    storage: S,
}

/// Where the lines of one plane lie, in bits from the start of the storage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    first: usize,
    pub(super) stride: usize,
}

impl Plane {
    /// A plane for `padded`, after `words` words of storage. Also gives the words up to its end.
    const fn after(words: usize, padded: Size) -> (Self, usize) {
        let first = words + GUARD_WORDS + padded.row_words();
        let plane = Self {
            first: first * WORD_BITS,
            stride: padded.row_words() * WORD_BITS,
        };
        (plane, first + padded.words())
    }

    /// The bit of the cell that lies `along` cells into `line`.
    #[inline(always)]
    pub(super) const fn bit(self, line: u32, along: u32) -> usize {
        self.first + line as usize * self.stride + along as usize
    }
}

/// The size with its padding, the planes, and the words that they take. `None` if it is too large.
const fn layout(size: Size) -> Option<(Size, [Plane; 2], usize)> {
    let (rows, cols) = (size.rows() as u64, size.cols() as u64);
    // Bits are then counted in 32 bits, and no jump is long enough to overflow a cost's key.
    if (rows + 128) * (cols + 128) > 1 << 29 {
        return None;
    }
    let Ok(padded) = Size::new(size.rows() + 1, size.cols() + 1) else {
        return None;
    };
    let (rows, words) = Plane::after(0, padded);
    let (cols, words) = Plane::after(words, padded.transposed());
    Some((padded, [rows, cols], words + GUARD_WORDS))
}

impl JumpGrid<()> {
    /// The words of storage for a grid of `size`.
    ///
    /// It is `usize::MAX` if (rows + 128) × (columns + 128) is above 2²⁹: search the grid itself.
    pub const fn words(size: Size) -> usize {
        match layout(size) {
            Some((.., words)) => words,
            None => usize::MAX,
        }
    }
}

impl<S> JumpGrid<S> {
    /// Its rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Gives the storage back.
    pub fn into_storage(self) -> S {
        self.storage
    }

    pub(super) const fn planes(&self) -> [Plane; 2] {
        self.planes
    }

    /// The bit of `cell` among the rows, and among the columns.
    #[inline(always)]
    pub(super) const fn bits(&self, cell: Cell) -> [usize; 2] {
        let ([rows, cols], row, col) = (self.planes, cell.row.0, cell.col.0);
        [rows.bit(row, col), cols.bit(col, row)]
    }
}

impl<S: AsRef<[Word]>> JumpGrid<S> {
    /// Borrows it.
    #[inline(always)]
    pub fn view(&self) -> JumpGrid<&[Word]> {
        JumpGrid {
            size: self.size,
            planes: self.planes,
            storage: self.storage.as_ref(),
        }
    }

    /// Whether `cell` is passable. A cell outside is not.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.size.contains(cell) && {
            let [bit, _] = self.bits(cell);
            (self.bytes().get(bit / 8)).is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
        }
    }

    /// At least nine bits from `bit` on.
    #[inline(always)]
    pub(super) fn bits_from(&self, bit: usize) -> usize {
        let bytes = self
            .bytes()
            .get(bit / 8..bit / 8 + 2)
            .and_then(<[u8]>::first_chunk);
        usize::from(bytes.map_or(0, |&bytes| u16::from_le_bytes(bytes))) >> (bit % 8)
    }

    /// The 3 by 3 cells around a bit of the rows, row after row from the lowest bit.
    #[inline(always)]
    pub(super) fn square(&self, bit: usize) -> usize {
        let (three, stride) = (
            |bit: usize| self.bits_from(bit - 1) & 7,
            self.planes[0].stride,
        );
        three(bit - stride) | three(bit) << 3 | three(bit + stride) << 6
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self.view().into_bytes()
    }
}

impl<'a> JumpGrid<&'a [Word]> {
    #[inline(always)]
    pub(super) fn into_bytes(self) -> &'a [u8] {
        bytemuck::try_cast_slice(self.storage).unwrap_or_default()
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> JumpGrid<S> {
    /// Copies `passable` into the first [`JumpGrid::words`] words of `storage`.
    ///
    /// # Errors
    /// If the storage is shorter than that.
    pub fn new(passable: &Grid<impl AsRef<[Word]>>, mut storage: S) -> Result<Self, NoRoom> {
        let size = passable.size();
        let (padded, planes, words) = layout(size).ok_or(NoRoom)?;
        let words = storage.as_mut().get_mut(..words).ok_or(NoRoom)?;
        words.fill(0);
        let [rows_at, cols_at] = planes.map(|plane| plane.first / WORD_BITS);
        let (rows, cols) = words.split_at_mut_checked(cols_at).ok_or(NoRoom)?;
        let mut rows = Grid::new(padded, rows.get_mut(rows_at..).ok_or(NoRoom)?)?;
        rows.copy_rect(passable, size.into(), Offset { down: 0, right: 0 });
        let mut cols = Grid::new(padded.transposed(), cols)?;
        rows.transpose_into(&mut cols).map_err(|_| NoRoom)?;
        words.iter_mut().for_each(|word| *word = word.to_le());
        Ok(Self {
            size,
            planes,
            storage,
        })
    }

    /// Opens or blocks `cell`.
    ///
    /// # Errors
    /// If it lies outside.
    #[inline]
    pub fn set(&mut self, cell: Cell, passable: bool) -> Result<(), Outside> {
        self.size.index(cell)?;
        for bit in self.bits(cell) {
            if let Some(word) = self.storage.as_mut().get_mut(bit / WORD_BITS) {
                let mask = Word::to_le(1 << (bit % WORD_BITS));
                *word = (*word & !mask) | (Word::from(passable) * mask);
            }
        }
        Ok(())
    }

    /// Lays `patch` over the map with its top left cell at `corner`, in time that follows the patch.
    ///
    /// # Errors
    /// If any of it lies outside. Nothing is changed then.
    pub fn patch(&mut self, corner: Cell, patch: &Grid<impl AsRef<[Word]>>) -> Result<(), Outside> {
        self.size.index(corner)?;
        let place = |row, col| Cell::new(Row(corner.row.0 + row), Col(corner.col.0 + col));
        let size = patch.size();
        self.size.index(place(size.rows() - 1, size.cols() - 1))?;
        (size.cells()).try_for_each(|cell| self.set(place(cell.row.0, cell.col.0), patch.get(cell)))
    }
}

impl<S: AsRef<[Word]>, T: AsRef<[Word]>> PartialEq<JumpGrid<T>> for JumpGrid<S> {
    fn eq(&self, other: &JumpGrid<T>) -> bool {
        let bytes = ..JumpGrid::words(self.size) * WORD_BYTES;
        self.size == other.size && self.bytes().get(bytes) == other.bytes().get(bytes)
    }
}

impl<S: AsRef<[Word]>> Eq for JumpGrid<S> {}

impl<S> fmt::Debug for JumpGrid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} jump grid", self.size)
    }
}
