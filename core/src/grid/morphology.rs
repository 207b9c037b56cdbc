//! Growing and shrinking: dilation and erosion by a [`Shape`].
//!
//! A shape narrows from its middle row outwards, so a grown row is built as a polynomial is by
//! Horner's rule: take the source's row, widen it by what the shape loses on the way to its next
//! rows, add the source's next rows, and so on. No scratch memory is needed.
//!
//! ```text
//! . . * . .    row ± 2, as it is
//! . * * * .    row ± 1, widened once
//! * * * * *    the row itself, widened twice
//! ```

use core::ops::Range;

use super::bits::{Grid, GridMut, GridRef};
use super::shape::Shape;
use super::size::{Size, SizeMismatch};
use crate::Word;
use crate::machine::vector;

/// The fewest words that are finished together. They stay in a desktop's first cache meanwhile.
const BAND_WORDS: usize = 1024;

impl<S: AsRef<[Word]>> Grid<S> {
    /// Writes to `target` the cells that have a set cell within `shape` of them.
    ///
    /// What lies outside the grid counts as clear. The time grows with the words and the radius.
    ///
    /// ```
    /// use grelha_core::{Grid, Shape, grid};
    ///
    /// let posts = grid!('*'; ".....", ".*...", "....*");
    /// let mut too_near = Grid::new(posts.size(), [0; 3])?;
    /// posts.grow_into(Shape::Diamond(1), &mut too_near)?;
    /// assert_eq!(too_near, grid!('*'; ".*...", "***.*", ".*.**"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the grids differ in size.
    pub fn grow_into(
        &self,
        shape: Shape,
        target: &mut Grid<impl AsRef<[Word]> + AsMut<[Word]>>,
    ) -> Result<(), SizeMismatch> {
        spread::<0>(self.view(), shape, target.view_mut())
    }

    /// Writes to `target` the cells that have no clear cell within `shape` of them.
    ///
    /// What lies outside the grid counts as set, so shrinking a floor is growing its obstacles.
    ///
    /// # Errors
    /// If the grids differ in size.
    pub fn shrink_into(
        &self,
        shape: Shape,
        target: &mut Grid<impl AsRef<[Word]> + AsMut<[Word]>>,
    ) -> Result<(), SizeMismatch> {
        spread::<{ Word::MAX }>(self.view(), shape, target.view_mut())
    }

    /// Writes to `target` the set cells that have one of `other`'s within `shape` of them.
    ///
    /// ```
    /// use grelha_core::{Grid, Shape, grid};
    ///
    /// let free = grid!('.'; "..??", ".#??", "...?");
    /// let unknown = grid!('?'; "..??", ".#??", "...?");
    /// let mut frontier = Grid::new(free.size(), [0; 3])?;
    /// free.border_into(&unknown, Shape::Diamond(1), &mut frontier)?;
    /// assert_eq!(frontier, grid!('*'; ".*..", "....", "..*."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the grids differ in size. The target is then unchanged.
    pub fn border_into(
        &self,
        other: &Grid<impl AsRef<[Word]>>,
        shape: Shape,
        target: &mut Grid<impl AsRef<[Word]> + AsMut<[Word]>>,
    ) -> Result<(), SizeMismatch> {
        self.size.must_be(other.size)?;
        other.grow_into(shape, target)?;
        target.and(self)
    }
}

/// Spreads the cells of `source` that differ from `BACKGROUND`, which is all zeros or all ones.
fn spread<const BACKGROUND: Word>(
    source: GridRef<'_>,
    shape: Shape,
    mut target: GridMut<'_>,
) -> Result<(), SizeMismatch> {
    let size = source.size;
    size.must_be(target.size)?;
    let mut band_words = size.row_words().max(1);
    while band_words < BAND_WORDS {
        band_words *= 2;
    }
    let mut start = 0;
    for words in target.words_mut().chunks_mut(band_words.max(1)) {
        let mut band = Band::<BACKGROUND> { size, start, words };
        vector::run(
            #[inline(always)]
            || band.fill(source.words(), shape),
        );
        start += band_words;
    }
    Ok(())
}

/// Whole rows of the target.
struct Band<'a, const BACKGROUND: Word> {
    size: Size,
    /// The index of its first word in the grid.
    start: usize,
    words: &'a mut [Word],
}

impl<const BACKGROUND: Word> Band<'_, BACKGROUND> {
    #[inline(always)]
    fn fill(&mut self, source: &[Word], shape: Shape) {
        if let Some(own) = after(source, self.start).get(..self.words.len()) {
            self.words.copy_from_slice(own);
        }
        let mut width = shape.half_width(0, self.size.cols() - 1).unwrap_or(0);
        for rows in 1.. {
            let narrower = (shape.half_width(rows, width)).filter(|_| rows < self.size.rows());
            self.widen(width - narrower.unwrap_or(0));
            let Some(narrower) = narrower else { break };
            self.add(source, rows as usize * self.size.row_words());
            width = narrower;
        }
    }

    /// Takes in the rows of `source` that lie `apart` words above and below.
    #[inline(always)]
    fn add(&mut self, source: &[Word], apart: usize) {
        let above = after(source, self.start.saturating_sub(apart));
        let below = after(source, self.start + apart);
        // The rows near the top have none above them, and those near the bottom none below.
        let top = apart.saturating_sub(self.start);
        let bottom = below.len().max(top);
        let lowest = after(above, bottom - top);
        self.join(0..top, [below; 2]);
        self.join(top..bottom, [above, after(below, top)]);
        self.join(bottom..usize::MAX, [lowest; 2]);
    }

    #[inline(always)]
    fn join(&mut self, part: Range<usize>, [one, other]: [&[Word]; 2]) {
        let part = part.start..part.end.min(self.words.len());
        join::<BACKGROUND>(self.words.get_mut(part).unwrap_or_default(), one, other);
    }

    /// Spreads each row by `cols` to either side.
    #[inline(always)]
    fn widen(&mut self, cols: u32) {
        let mut done = 0;
        while done < cols {
            // A longer step would leave a gap beside a run that the grid's edge has cut short.
            let step = (done + 1).min(cols - done).min(Word::BITS / 2);
            // The commonest step is much cheaper as a constant.
            match step {
                1 => smear::<BACKGROUND, true>(self.words, self.size, 1),
                _ => smear::<BACKGROUND, false>(self.words, self.size, step),
            }
            done += step;
        }
    }
}

#[inline(always)]
fn after(words: &[Word], start: usize) -> &[Word] {
    words.get(start..).unwrap_or_default()
}

// The two loops below must be inlined to use a desktop's vectors. On a microcontroller they must
// not be, or they share its few registers with their caller.

#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn join<const BACKGROUND: Word>(words: &mut [Word], one: &[Word], other: &[Word]) {
    for ((word, one), other) in words.iter_mut().zip(one).zip(other) {
        *word = (*word ^ BACKGROUND | one ^ BACKGROUND | other ^ BACKGROUND) ^ BACKGROUND;
    }
}

/// Spreads each cell to the two that are `step` beside it: from 1 to half a word.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn smear<const BACKGROUND: Word, const BY_ONE: bool>(mut rows: &mut [Word], size: Size, step: u32) {
    let step = if BY_ONE { 1 } else { step };
    let (back, last_cells) = (Word::BITS - step, size.last_word_cells());
    let smeared = |cells: Word| cells << step | cells | cells >> step;
    // The padding counts as background while a row is read, and ends as zero.
    let padding = BACKGROUND & !last_cells;
    if size.row_words() == 1 {
        for word in rows {
            *word = (smeared((*word | padding) ^ BACKGROUND) ^ BACKGROUND) & last_cells;
        }
        return;
    }
    let last = size.row_words().saturating_sub(1);
    while let Some((row, below)) = rows.split_at_mut_checked(last + 1) {
        row[last] |= padding;
        // Only a word as it was read passes to the next round, or the loop would not be vectorised.
        let mut before = 0;
        for index in 0..last {
            let (cells, next) = (row[index] ^ BACKGROUND, row[index + 1] ^ BACKGROUND);
            row[index] = (before >> back | smeared(cells) | next << back) ^ BACKGROUND;
            before = cells;
        }
        row[last] = ((before >> back | smeared(row[last] ^ BACKGROUND)) ^ BACKGROUND) & last_cells;
        rows = below;
    }
}
