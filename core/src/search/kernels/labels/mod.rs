//! Two bits a cell: whether a search has found it and, if so, a count modulo 3.
//!
//! Adjacent cells are at most one move apart, so that is enough to tell which neighbour is nearer
//! a source. A span is 16 cells of a row, and its labels are one `u32`:
//!
//! ```text
//!            bit 16 + c   bit c
//! not found      0          0
//! 0, 3, 6..      0          1
//! 1, 4, 7..      1          0
//! 2, 5, 8..      1          1
//! ```
//!
//! Spans are stored column after column, so a square of cells is a few runs of memory on any map.

pub(in crate::search) mod window;

use crate::machine::room::words_for;
use crate::search::Terrain;
use crate::{Cell, Heading, Size, Word};

/// The cells in a span.
pub(in crate::search) const SPAN: u32 = 16;

/// A count modulo 3, as the bits that it sets for the first cell of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Label(u32);

impl Label {
    pub(in crate::search) const FIRST: Self = Self(1);
    const SECOND: Self = Self(1 << SPAN);
    const THIRD: Self = Self(1 << SPAN | 1);

    #[inline(always)]
    pub(in crate::search) fn next(self) -> Self {
        match self {
            Self::FIRST => Self::SECOND,
            Self::SECOND => Self::THIRD,
            _ => Self::FIRST,
        }
    }

    #[inline(always)]
    pub(in crate::search) fn previous(self) -> Self {
        Self(self.0 ^ self.next().0)
    }

    /// The bits that give it to `cells` of a span.
    #[inline(always)]
    pub(in crate::search) fn on(self, cells: u32) -> u32 {
        self.0.wrapping_mul(cells)
    }
}

/// The labels of a terrain, in `S`: a slice of `u32`.
#[derive(Debug)]
pub(in crate::search) struct Labels<S> {
    spans: S,
    rows: usize,
}

/// The spans in a row of `size`.
#[inline(always)]
pub(in crate::search) const fn row_spans(size: Size) -> u32 {
    size.cols().div_ceil(SPAN)
}

/// The spans of `size`.
#[inline(always)]
pub(in crate::search) const fn spans(size: Size) -> usize {
    size.rows() as usize * row_spans(size) as usize
}

/// The words that the labels of `size` fill. It is never more than tiles need.
#[inline(always)]
pub(in crate::search) const fn words(size: Size) -> usize {
    words_for::<u32>(spans(size))
}

impl<'w> Labels<&'w [u32]> {
    /// The labels at the start of `words`, if they fit.
    #[inline(always)]
    pub(in crate::search) fn read(size: Size, words: &'w [Word]) -> Option<Self> {
        Some(Self {
            spans: bytemuck::try_cast_slice(words).ok()?.get(..spans(size))?,
            rows: size.rows() as usize,
        })
    }
}

impl<'w> Labels<&'w mut [u32]> {
    /// Labels at the start of `words`, whatever those hold, if they fit.
    #[inline(always)]
    pub(in crate::search) fn over(size: Size, words: &'w mut [Word]) -> Option<Self> {
        Some(Self {
            spans: bytemuck::try_cast_slice_mut(words)
                .ok()?
                .get_mut(..spans(size))?,
            rows: size.rows() as usize,
        })
    }

    #[inline(always)]
    pub(in crate::search) fn span_mut(&mut self, row: u32, span: u32) -> Option<&mut u32> {
        let index = self.index(row, span);
        self.spans.get_mut(index)
    }

    /// Makes up to `rows` spans of a column "not found", from `row` down.
    #[inline(always)]
    pub(in crate::search) fn clear(&mut self, row: u32, span: u32, rows: u32) {
        let start = self.index(row, span);
        let rows = (rows as usize).min(self.rows - row as usize);
        if let Some(spans) = self.spans.get_mut(start..start + rows) {
            spans.fill(0);
        }
    }
}

impl<S: AsRef<[u32]>> Labels<S> {
    #[inline(always)]
    fn index(&self, row: u32, span: u32) -> usize {
        span as usize * self.rows + row as usize
    }

    /// The labels of a span.
    #[inline(always)]
    pub(in crate::search) fn span(&self, row: u32, span: u32) -> u32 {
        let labels = self.spans.as_ref().get(self.index(row, span));
        labels.copied().unwrap_or(0)
    }

    /// The label of `cell`, which is inside, if it has been found.
    #[inline(always)]
    pub(in crate::search) fn get(&self, Cell { row, col }: Cell) -> Option<Label> {
        let bits = self.span(row.0, col.0 / SPAN) >> (col.0 % SPAN) & Label::THIRD.0;
        (bits != 0).then_some(Label(bits))
    }

    /// Where labels count moves, the first move from `cell` that leads nearer a source.
    pub(in crate::search) fn step(
        &self,
        terrain: &Terrain<'_>,
        cell: Cell,
    ) -> Option<(Heading, Cell)> {
        let nearer = Some(self.get(cell)?.previous());
        Heading::ALL.iter().find_map(|&heading| {
            let next = terrain
                .size()
                .neighbour(cell, heading, terrain.topology())?;
            (self.get(next) == nearer && terrain.joins(cell, heading, next))
                .then_some((heading, next))
        })
    }
}
