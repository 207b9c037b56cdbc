//! Filling, copying, counting and finding within a rectangle of a grid.

use core::ops::Range;

use super::bits::{Grid, GridMut, GridRef};
use super::cell::{Cell, Col, Row};
use super::rect::{Offset, Overlap, Rect};
use super::size::Size;
use super::span::{masks, window};
use crate::Word;
use crate::machine::word::{WORD_BITS, ones_of};

impl<S: AsRef<[Word]>> Grid<S> {
    /// How many cells of `part` are set.
    pub fn count_in(&self, part: Rect) -> usize {
        words_in(self.view(), part)
            .map(|(_, cells)| cells.count_ones() as usize)
            .sum()
    }

    /// The cells of `part` that are set, row after row. They are found as they are taken.
    ///
    /// ```
    /// use grelha_core::{Cell, Col, Rect, Row, Size, grid};
    ///
    /// let ore = grid!('*'; "*...", "*..*", "..*.");
    /// let near = Rect::new(Cell::new(Row(1), Col(1)), Size::of::<9, 9>());
    /// assert_eq!(ore.ones_in(near).next(), Some(Cell::new(Row(1), Col(3))));
    /// assert_eq!(ore.count_in(near), 2);
    /// ```
    pub fn ones_in(&self, part: Rect) -> impl Iterator<Item = Cell> + Clone {
        words_in(self.view(), part).flat_map(|(first, cells)| {
            ones_of(cells).map(move |bit| Cell::new(first.row, Col(first.col.0 + bit)))
        })
    }

    /// The bounding box of the cells that are set, or `None` if none is.
    ///
    /// ```
    /// let ink = grelha_core::grid!('*'; "....", ".*..", "...*");
    /// assert_eq!(ink.bounds().unwrap().to_string(), "2 by 3 at (1,1)");
    /// ```
    pub fn bounds(&self) -> Option<Rect> {
        bounds(self.view())
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// Sets or clears every cell of `part`.
    pub fn fill_rect(&mut self, part: Rect, value: bool) {
        let [rows, cols] = part.clip(self.size);
        fill(self.view_mut(), rows, cols, value);
    }

    /// Copies `part` of `source`, so that its top left cell lands at `to`.
    ///
    /// What lies outside either grid is left out.
    ///
    /// ```
    /// use grelha_core::{Grid, Offset, Size, grid};
    ///
    /// let sprite = grid!('*'; "***", "*.*");
    /// let mut screen = Grid::new(Size::of::<3, 4>(), [0; 3])?;
    /// screen.copy_rect(&sprite, sprite.size().into(), Offset { down: 1, right: -1 });
    /// assert_eq!(screen, grid!('*'; "....", "**..", ".*.."));
    /// # Ok::<(), grelha_core::NoRoom>(())
    /// ```
    pub fn copy_rect(&mut self, source: &Grid<impl AsRef<[Word]>>, part: Rect, to: Offset) {
        self.blend_rect(source, part, to, |_, theirs| theirs);
    }

    /// [`Grid::copy_rect`], with the new cells given by a bitwise `rule` of ours and the source's.
    ///
    /// `|ours, theirs| ours | theirs` draws a sprite whose clear cells are transparent.
    pub fn blend_rect(
        &mut self,
        source: &Grid<impl AsRef<[Word]>>,
        part: Rect,
        to: Offset,
        rule: impl Fn(Word, Word) -> Word,
    ) {
        let Some([rows, cols]) = Overlap::of(source.size, part, self.size, to) else {
            return;
        };
        for row in rows.target.clone() {
            let theirs = source.row_words(rows.source_row(row)).unwrap_or_default();
            let ours = self.row_words_mut(Row(row as u32)).unwrap_or_default();
            for (index, mask) in masks(&cols.target) {
                if let Some(word) = ours.get_mut(index) {
                    *word ^= (*word ^ rule(*word, window(theirs, index, cols.to_source))) & mask;
                }
            }
        }
    }
}

/// Sets or clears the cells in `rows` and `cols`, which lie inside `grid`.
pub(super) fn fill(mut grid: GridMut<'_>, rows: Range<usize>, cols: Range<usize>, value: bool) {
    let cells = if value { Word::MAX } else { 0 };
    for row in rows {
        let words = grid.row_words_mut(Row(row as u32)).unwrap_or_default();
        for (index, mask) in masks(&cols) {
            if let Some(word) = words.get_mut(index) {
                *word ^= (*word ^ cells) & mask;
            }
        }
    }
}

/// Each word that `part` reaches into: its first cell, and its set cells that lie in `part`.
fn words_in(grid: GridRef<'_>, part: Rect) -> impl Iterator<Item = (Cell, Word)> + Clone {
    let [rows, cols] = part.clip(grid.size);
    let (stride, words) = (grid.size.row_words(), grid.into_words());
    rows.flat_map(move |row| {
        masks(&cols).map(move |(index, mask)| {
            let first = Cell::new(Row(row as u32), Col((index * WORD_BITS) as u32));
            let word = words.get(row * stride + index);
            (first, word.map_or(0, |word| word & mask))
        })
    })
}

fn bounds(grid: GridRef<'_>) -> Option<Rect> {
    let (mut top, mut bottom) = (None, 0);
    // The outermost words with a cell, and the cells that any row has in each.
    let (mut left, mut right) = ((usize::MAX, 0), (0, 0));
    for (row, words) in (0..).zip(grid.word_rows()) {
        let mut occupied = words.iter().copied().enumerate().filter(|at| at.1 != 0);
        let Some(first) = occupied.next() else {
            continue;
        };
        let last = occupied.next_back().unwrap_or(first);
        (top, bottom) = (top.or(Some(row)), row);
        if first.0 <= left.0 {
            left = (
                first.0,
                first.1 | if first.0 == left.0 { left.1 } else { 0 },
            );
        }
        if last.0 >= right.0 {
            right = (last.0, last.1 | if last.0 == right.0 { right.1 } else { 0 });
        }
    }
    let top = top?;
    let left = left.0 as u32 * Word::BITS + left.1.trailing_zeros();
    let end = (right.0 as u32 + 1) * Word::BITS - right.1.leading_zeros();
    let size = Size::new(bottom + 1 - top, end - left).ok()?;
    Some(Rect::new(Cell::new(Row(top), Col(left)), size))
}
