//! Labels that are cleared only around what a search touches.
//!
//! The words hold rubbish outside a rectangle, which grows by half whenever the search comes to its
//! side. So a search needs nothing from the one before it, and leaves nothing to tidy. The
//! rectangle always wraps: on a bounded terrain that only clears a few spans for nothing.

use super::{Label, Labels, SPAN, row_spans};
use crate::{Cell, Size};

/// The fewest rows to clear at once, either way.
const ROWS_AT_ONCE: u32 = 8;

/// A run of rows, or of columns of spans, round a ring of `side`.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: u32,
    len: u32,
    side: u32,
}

impl Run {
    /// Just the place `at`.
    #[inline(always)]
    fn at(at: u32, side: u32) -> Self {
        Self {
            start: at,
            len: 1,
            side,
        }
    }

    /// How far `at` is past the start.
    #[inline(always)]
    fn offset(self, at: u32) -> u32 {
        let offset = at.wrapping_sub(self.start);
        offset.min(offset.wrapping_add(self.side))
    }

    #[inline(always)]
    fn contains(self, at: u32) -> bool {
        self.offset(at) < self.len
    }

    /// The place that is `offset` past the start, which is at most a lap.
    #[inline(always)]
    fn place(self, offset: u32) -> u32 {
        let at = self.start + offset;
        at.min(at.wrapping_sub(self.side))
    }

    /// With more places `before` and `after`, as far as the ring has any.
    #[inline(always)]
    fn widened(self, before: u32, after: u32) -> Self {
        let before = before.min(self.side - self.len);
        Self {
            start: self.place(self.side - before),
            len: (self.len + before + after).min(self.side),
            ..self
        }
    }

    /// With at least `least` more places at the end that `at` lies just beyond.
    #[inline(always)]
    fn towards(self, at: u32, least: u32) -> Self {
        let more = least.max(self.len / 2);
        if self.offset(at) == self.len {
            self.widened(0, more)
        } else {
            self.widened(more, 0)
        }
    }

    /// The places that are not in `part`, with which it shares an end.
    #[inline(always)]
    fn without(self, part: Self) -> Self {
        let len = self.len - part.len;
        let before = Self { len, ..self };
        if len == 0 || !part.contains(self.start) {
            return before;
        }
        Self {
            start: part.place(part.len),
            ..before
        }
    }
}

/// Labels, and the rectangle in which they mean something.
#[derive(Debug)]
pub(in crate::search) struct Window<'w> {
    pub(in crate::search) labels: Labels<&'w mut [u32]>,
    /// The rows and the columns of the spans that are clear together with those all round them.
    covered: [Run; 2],
}

impl<'w> Window<'w> {
    /// Labels for `size` with nothing found, which cover `start`.
    #[inline(always)]
    pub(in crate::search) fn new(labels: Labels<&'w mut [u32]>, size: Size, start: Cell) -> Self {
        let covered = [
            Run::at(start.row.0, size.rows()).widened(ROWS_AT_ONCE, ROWS_AT_ONCE),
            Run::at(start.col.0 / SPAN, row_spans(size)),
        ];
        let mut window = Self { labels, covered };
        window.clear(window.cleared());
        window
    }

    /// Makes sure that a span and its neighbours can be used. It must be, or be next to, a covered one.
    #[inline(always)]
    pub(in crate::search) fn cover(&mut self, row: u32, span: u32) {
        if !(self.covered[0].contains(row) & self.covered[1].contains(span)) {
            self.grow(row, span);
        }
    }

    /// The label of any cell of the terrain, if it has been found.
    #[inline]
    pub(in crate::search) fn get(&self, cell: Cell) -> Option<Label> {
        let [rows, spans] = self.cleared();
        (rows.contains(cell.row.0) && spans.contains(cell.col.0 / SPAN))
            .then(|| self.labels.get(cell))?
    }

    #[inline(always)]
    fn cleared(&self) -> [Run; 2] {
        [self.covered[0].widened(1, 1), self.covered[1].widened(1, 1)]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, row: u32, span: u32) {
        let [rows, spans] = self.cleared();
        if self.covered[0].contains(row) {
            self.covered[1] = self.covered[1].towards(span, 1);
            self.clear([rows, self.cleared()[1].without(spans)]);
        } else {
            self.covered[0] = self.covered[0].towards(row, 2 * ROWS_AT_ONCE);
            self.clear([self.cleared()[0].without(rows), spans]);
        }
    }

    fn clear(&mut self, [rows, spans]: [Run; 2]) {
        let wrapped = (rows.start + rows.len).saturating_sub(rows.side);
        for offset in 0..spans.len {
            let span = spans.place(offset);
            self.labels.clear(rows.start, span, rows.len);
            if wrapped > 0 {
                self.labels.clear(0, span, wrapped);
            }
        }
    }
}
