//! The kinds of mark that a search can leave.

use super::{Mark, Marks, Scan};
use crate::Cell;
use crate::search::entry::Entry;
use crate::search::frame::Frame;
use crate::search::kernels::labels::window::Window;
use crate::search::kernels::labels::{Label, Labels, SPAN};

impl Mark for u32 {
    const FIRST: Self = 0;

    #[inline(always)]
    fn next(self) -> Self {
        self + 1
    }
}

impl Mark for Label {
    const FIRST: Self = Self::FIRST;

    #[inline(always)]
    fn next(self) -> Self {
        self.next()
    }
}

/// Distances, for the cells of a frame that the search stays in.
pub(in crate::search) struct Entries<'a, E> {
    pub(in crate::search) frame: Frame,
    pub(in crate::search) entries: &'a mut [E],
}

impl<E: Entry> Marks for Entries<'_, E> {
    type Mark = u32;

    #[inline(always)]
    fn enter(&mut self, cell: Cell, moves: u32, is_open: impl FnOnce() -> bool) -> bool {
        match self.entries.get_mut(self.frame.place(cell)) {
            Some(entry) if *entry == E::NONE && is_open() => {
                *entry = E::of(moves);
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn has(&self, cell: Cell, moves: u32) -> bool {
        let entry = self.frame.index(cell).and_then(|at| self.entries.get(at));
        entry == Some(&E::of(moves))
    }
}

impl Marks for Labels<&mut [u32]> {
    type Mark = Label;

    #[inline(always)]
    fn enter(&mut self, cell: Cell, label: Label, is_open: impl FnOnce() -> bool) -> bool {
        let bit = 1 << (cell.col.0 % SPAN);
        match self.span_mut(cell.row.0, cell.col.0 / SPAN) {
            Some(span) if *span & (bit | bit << SPAN) == 0 && is_open() => {
                *span |= label.on(bit);
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn has(&self, cell: Cell, label: Label) -> bool {
        self.get(cell) == Some(label)
    }
}

/// A cell must be [covered](Window::cover) before it is expanded.
impl Marks for Window<'_> {
    type Mark = Label;

    #[inline(always)]
    fn enter(&mut self, cell: Cell, label: Label, is_open: impl FnOnce() -> bool) -> bool {
        self.labels.enter(cell, label, is_open)
    }

    #[inline(always)]
    fn has(&self, cell: Cell, label: Label) -> bool {
        self.get(cell) == Some(label)
    }
}

/// Labels that know which of their squares of `SPAN` by `SPAN` cells the next search must clear.
pub(in crate::search) struct Tracked<'w> {
    pub(in crate::search) labels: Labels<&'w mut [u32]>,
    pub(in crate::search) dirty: Scan,
}

impl Marks for Tracked<'_> {
    type Mark = Label;

    #[inline(always)]
    fn enter(&mut self, cell: Cell, label: Label, is_open: impl FnOnce() -> bool) -> bool {
        let is_new = self.labels.enter(cell, label, is_open);
        if is_new {
            self.dirty.include(cell.row.0 / SPAN, cell.col.0 / SPAN);
        }
        is_new
    }

    #[inline(always)]
    fn has(&self, cell: Cell, label: Label) -> bool {
        self.labels.has(cell, label)
    }
}
