//! Matching in linear time, after Bird and Baker.
//!
//! An Aho-Corasick automaton of the pattern's columns runs down each column of the grid. Its state
//! names the pattern column, if any, that ends at the current row. That leaves a one-dimensional
//! search along the row for the pattern's sequence of names, which Knuth-Morris-Pratt does.
//!
//! Both run only as far as the strips that are asked about need, and never go back.

use super::strip::{Places, Strip};
use crate::machine::room::{Room, words_for};
use crate::machine::word::WORD_BITS;
use crate::{Cell, Col, NoRoom, Row, Size, Word};

/// A node of the trie of the pattern's columns. Nodes are numbered level by level.
type State = u32;

const ROOT: State = 0;

/// With fewer rows than this, a state for every column would outweigh the grid. The columns are
/// then run afresh for each row of places, which reads a cell some eight times at most.
const FEW_ROWS: u32 = 32;

/// Names that the search tries to take in one [`leap`].
const RUN: usize = 16;

#[derive(Debug)]
pub(super) struct Automaton<'a> {
    places: Places<'a>,
    /// The state after a clear cell and after a set one.
    next: &'a mut [[State; 2]],
    /// The state at the foot of each of the pattern's columns.
    names: &'a mut [State],
    /// At `n`, the length of the longest proper prefix of `names[..=n]` that is also its suffix.
    borders: &'a mut [u32],
    /// The states of a word of the grid's columns: for every word of a row, or for one at a time.
    states: &'a mut [[State; WORD_BITS]],
    /// For each of those, which word it follows and the first row that it has not read.
    progress: &'a mut [[u32; 2]],
    /// The row of places that the search for names is on, and the first column it has not read.
    top: usize,
    col: usize,
    /// How many names it has matched just before that column.
    matched: usize,
}

impl<'a> Automaton<'a> {
    pub(super) const fn words(grid: Size, pattern: Size) -> usize {
        words_for::<[State; 2]>(pattern.area() + 1)
            .saturating_add(2 * words_for::<u32>(pattern.cols() as usize))
            .saturating_add(words_for::<[State; WORD_BITS]>(followed_words(grid)))
            .saturating_add(words_for::<[u32; 2]>(followed_words(grid)))
    }

    /// Sets the room aside, untouched until [`Self::build`].
    pub(super) fn reserve(places: Places<'a>, mut room: Room<'a>) -> Result<Self, NoRoom> {
        let (grid, pattern) = (places.grid.size(), places.pattern.size());
        Ok(Self {
            places,
            next: room.take(pattern.area() + 1)?,
            names: room.take(pattern.cols() as usize)?,
            borders: room.take(pattern.cols() as usize)?,
            states: room.take(followed_words(grid))?,
            progress: room.take(followed_words(grid))?,
            top: 0,
            col: 0,
            matched: 0,
        })
    }

    pub(super) fn build(&mut self) -> Option<()> {
        self.progress.fill([u32::MAX, 0]);
        self.build_trie()?;
        let mut border = 0;
        *self.borders.first_mut()? = 0;
        for (col, &name) in self.names.iter().enumerate().skip(1) {
            border = extend(self.names, self.borders, border, name);
            *self.borders.get_mut(col)? = border as u32;
        }
        Some(())
    }

    /// All columns are equally long, so the trie grows a level at a time with no queue.
    fn build_trie(&mut self) -> Option<()> {
        self.names.fill(ROOT);
        *self.next.first_mut()? = [ROOT; 2];
        let mut fresh = ROOT + 1;
        for row in 0..self.places.pattern.size().rows() {
            let level = fresh;
            for (col, node) in (0..).zip(&mut *self.names) {
                let cell = self.places.pattern.get(Cell::new(Row(row), Col(col)));
                let edge = &mut self.next.get_mut(*node as usize)?[usize::from(cell)];
                if *edge < level {
                    // Where the edge led without this child is the child's longest known suffix.
                    let suffix = core::mem::replace(edge, fresh);
                    *self.next.get_mut(fresh as usize)? = [suffix; 2];
                    *node = fresh;
                    fresh += 1;
                } else {
                    *node = *edge;
                }
            }
            // Until it has children, a node behaves as that suffix does.
            for node in level as usize..fresh as usize {
                let [suffix, _] = *self.next.get(node)?;
                *self.next.get_mut(node)? = *self.next.get(suffix as usize)?;
            }
        }
        Some(())
    }

    /// The places of `strip` that match. Strips come in reading order, and only those with no
    /// match may be left out.
    pub(super) fn matches(&mut self, strip: Strip) -> Option<Word> {
        let (left, width) = (strip.word * WORD_BITS, self.names.len());
        if self.top != strip.top || self.col < left {
            (self.top, self.col, self.matched) = (strip.top, left, 0);
        }
        let end = (left + WORD_BITS + width - 1).min(self.places.grid.size().cols() as usize);
        let after_match = *self.borders.last()? as usize;
        let (mut col, mut matched, mut found) = (self.col, self.matched, 0);
        while col < end {
            let slot = self.descend(col / WORD_BITS)?;
            let unread = self.states.get(slot)?.get(col % WORD_BITS..)?;
            for run in unread.get(..unread.len().min(end - col))?.chunks(RUN) {
                if let Some(longer) = leap(self.names, matched, run) {
                    (col, matched) = (col + RUN, longer);
                    continue;
                }
                for &name in run {
                    matched = extend(self.names, self.borders, matched, name);
                    col += 1;
                    if matched == width {
                        found |= 1 << ((col - width) % WORD_BITS);
                        matched = after_match;
                    }
                }
            }
        }
        (self.col, self.matched) = (col, matched);
        Some(found)
    }

    /// Runs one word of columns down to the foot of the current places, and says where they are kept.
    fn descend(&mut self, word: usize) -> Option<usize> {
        let slot = word.min(self.states.len() - 1);
        let states = self.states.get_mut(slot)?;
        let [followed, unread] = self.progress.get_mut(slot)?;
        let top = self.top as u32;
        if *followed as usize != word || *unread < top {
            (*states, *followed, *unread) = ([ROOT; WORD_BITS], word as u32, top);
        }
        let next = &*self.next;
        while *unread < top + self.places.pattern.size().rows() {
            let cells = *self.places.grid.row_words(Row(*unread))?.get(word)?;
            let eights = states.as_chunks_mut::<8>().0.iter_mut();
            for (states, cells) in eights.zip(cells.to_le_bytes()) {
                for (bit, state) in states.iter_mut().enumerate() {
                    *state = next.get(*state as usize)?[usize::from(cells >> bit & 1)];
                }
            }
            *unread += 1;
        }
        Some(slot)
    }
}

const fn followed_words(grid: Size) -> usize {
    if grid.rows() < FEW_ROWS {
        1
    } else {
        grid.row_words()
    }
}

/// [`extend`] for a whole run, if all of it carries a match on without ending it, or none of it
/// starts one.
#[inline(always)]
fn leap(names: &[State], matched: usize, run: &[State]) -> Option<usize> {
    let (run, first) = (run.first_chunk::<RUN>()?, names.first()?);
    if matched == 0 && !run.contains(first) {
        return Some(0);
    }
    let (wanted, after) = names.get(matched..)?.split_first_chunk::<RUN>()?;
    let differences = run.iter().zip(wanted).fold(0, |any, (a, b)| any | (a ^ b));
    (differences == 0 && !after.is_empty()).then_some(matched + RUN)
}

/// How many names are matched once `name` follows `matched` of them.
#[inline(always)]
fn extend(names: &[State], borders: &[u32], mut matched: usize, name: State) -> usize {
    while names.get(matched) != Some(&name) {
        match borders.get(matched.wrapping_sub(1)) {
            Some(&border) => matched = border as usize,
            None => return 0,
        }
    }
    matched + 1
}
