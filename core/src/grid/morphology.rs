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
        grow(self.view(), shape, target.view_mut())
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
        shrink(self.view(), shape, target.view_mut())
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

fn grow(source: GridRef<'_>, shape: Shape, mut target: GridMut<'_>) -> Result<(), SizeMismatch> {
    dilate::<0>(source, shape, target.view_mut())?;
    target.clear_padding();
    Ok(())
}

fn shrink(source: GridRef<'_>, shape: Shape, mut target: GridMut<'_>) -> Result<(), SizeMismatch> {
    dilate::<{ Word::MAX }>(source, shape, target.view_mut())?;
    target.invert();
    Ok(())
}

/// Grows the cells of `source` that differ from `BACKGROUND`. It leaves the padding dirty.
#[inline(always)]
fn dilate<const BACKGROUND: Word>(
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
    let (source, mut start) = (source.words(), 0);
    for band in target.words_mut().chunks_mut(band_words.max(1)) {
        vector::run(
            #[inline(always)]
            || dilate_band::<BACKGROUND>(source, size, shape, start, band),
        );
        start += band.len();
    }
    Ok(())
}

/// Fills `band`, which is whole rows from word `start` on.
#[inline(always)]
fn dilate_band<const BACKGROUND: Word>(
    source: &[Word],
    size: Size,
    shape: Shape,
    start: usize,
    band: &mut [Word],
) {
    let from = |start: usize| source.get(start..).unwrap_or_default();
    for (word, &cells) in band.iter_mut().zip(from(start)) {
        *word = cells ^ BACKGROUND;
    }
    let mut width = shape.half_width(0, size.cols() - 1).unwrap_or(0);
    for rows in 1..size.rows() {
        let Some(narrower) = shape.half_width(rows, width) else {
            break;
        };
        widen(band, size, width - narrower);
        width = narrower;

        let apart = rows as usize * size.row_words();
        add::<BACKGROUND>(band, from(start + apart));
        let with_rows_above = band.get_mut(apart.saturating_sub(start)..);
        let above = from(start.saturating_sub(apart));
        add::<BACKGROUND>(with_rows_above.unwrap_or_default(), above);
    }
    widen(band, size, width);
}

#[inline(always)]
fn add<const BACKGROUND: Word>(band: &mut [Word], source: &[Word]) {
    for (word, &cells) in band.iter_mut().zip(source) {
        *word |= cells ^ BACKGROUND;
    }
}

/// Sets the cells that are up to `cols` to either side of a set one.
#[inline(always)]
fn widen(band: &mut [Word], size: Size, cols: u32) {
    let (stride, last_cells) = (size.row_words(), size.last_word_cells());
    let mut done = 0;
    while done < cols {
        // A longer stride would leave a gap beside a run that the grid's edge has cut short.
        let step = (done + 1).min(cols - done).min(Word::BITS / 2);
        let mut rows = &mut *band;
        while let Some((row, below)) = rows.split_at_mut_checked(stride) {
            smear(row, last_cells, step);
            rows = below;
        }
        done += step;
    }
}

/// Sets the cells that are exactly `step` to either side of a set one: from 1 to half a word.
#[inline(always)]
fn smear(row: &mut [Word], last_cells: Word, step: u32) {
    let Some(last) = row.last_mut() else {
        return;
    };
    *last &= last_cells;
    let back = Word::BITS - step;
    let mut carry = 0;
    for index in 0..row.len() - 1 {
        let cells = row[index];
        row[index] = carry | cells << step | cells | cells >> step | row[index + 1] << back;
        carry = cells >> back;
    }
    if let Some(last) = row.last_mut() {
        *last |= carry | *last << step | *last >> step;
    }
}
