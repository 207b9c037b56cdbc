//! The fast search: a sieve, then direct comparison while that is cheap, then the automaton.

use super::automaton::Automaton;
use super::sieve::Sieve;
use super::strip::{Places, Strip};
use super::total;
use crate::machine::room::Room;
use crate::{Cell, GridRef, NoRoom, Size, Word};

/// A pattern of this many cells is compared directly faster than the automaton reads a strip.
const SMALL_PATTERN: usize = 64;

/// The steps of direct comparison that each word of the grid pays for.
const STEPS_PER_WORD: usize = 8;

/// A workspace for pattern search in time linear in the cells of the grid, whatever they hold.
///
/// It uses the CPU's vector instructions. Most searches never touch the memory.
///
/// ```
/// use grelha_core::pattern::Roomy;
/// use grelha_core::{Grid, Size};
///
/// const FIELD: Size = Size::of::<40, 100>();
/// const GAP: Size = Size::of::<10, 10>();
/// let field = Grid::new(FIELD, [0; FIELD.words()])?;
/// let gap = Grid::new(GAP, [0; GAP.words()])?;
///
/// let mut words = [0; Roomy::words(FIELD, GAP)];
/// assert_eq!(Roomy::new(&mut words).count(field.view(), gap.view())?, 31 * 91);
/// # Ok::<(), grelha_core::NoRoom>(())
/// ```
#[derive(Debug)]
pub struct Roomy<'w> {
    words: &'w mut [Word],
}

impl<'w> Roomy<'w> {
    /// The words needed to search a grid of one size for a pattern of the other: about 8 bytes a
    /// cell of the pattern and 4 a column of the grid, and none for a pattern of up to 64 cells.
    pub const fn words(grid: Size, pattern: Size) -> usize {
        if needs_automaton(grid, pattern) {
            Automaton::words(grid, pattern)
        } else {
            0
        }
    }

    /// A workspace in `words`, whatever they hold.
    pub fn new(words: &'w mut [Word]) -> Self {
        Self { words }
    }

    /// The first match of `pattern` in `grid`, in reading order.
    ///
    /// # Errors
    /// If the workspace is smaller than [`Roomy::words`].
    pub fn first(
        &mut self,
        grid: GridRef<'_>,
        pattern: GridRef<'_>,
    ) -> Result<Option<Cell>, NoRoom> {
        Ok(self.all(grid, pattern)?.next())
    }

    /// The number of matches of `pattern` in `grid`.
    ///
    /// # Errors
    /// If the workspace is smaller than [`Roomy::words`].
    pub fn count(&mut self, grid: GridRef<'_>, pattern: GridRef<'_>) -> Result<usize, NoRoom> {
        Search::new(grid, pattern, self.words).map(total)
    }

    /// Every match of `pattern` in `grid`, in reading order. The search advances as they are taken.
    ///
    /// # Errors
    /// If the workspace is smaller than [`Roomy::words`].
    pub fn all<'a>(
        &'a mut self,
        grid: GridRef<'a>,
        pattern: GridRef<'a>,
    ) -> Result<impl Iterator<Item = Cell> + use<'a>, NoRoom> {
        let search = Search::new(grid, pattern, self.words)?;
        Ok(search.flat_map(|(strip, found)| strip.cells(found)))
    }
}

const fn needs_automaton(grid: Size, pattern: Size) -> bool {
    pattern.area() > SMALL_PATTERN && pattern.rows() <= grid.rows() && pattern.cols() <= grid.cols()
}

/// Yields strips with their matches, in reading order.
#[derive(Debug)]
struct Search<'a> {
    places: Places<'a>,
    sieve: Sieve<'a>,
    automaton: Option<Automaton<'a>>,
    /// The work of direct comparison so far.
    steps: usize,
    /// Whether that has outrun its allowance, so that the automaton has taken over for good.
    handed_over: bool,
}

impl<'a> Search<'a> {
    fn new(grid: GridRef<'a>, pattern: GridRef<'a>, words: &'a mut [Word]) -> Result<Self, NoRoom> {
        let places = Places::new(grid, pattern);
        let automaton = needs_automaton(grid.size(), pattern.size())
            .then(|| Automaton::reserve(places, Room::new(words)))
            .transpose()?;
        Ok(Self {
            places,
            sieve: Sieve::new(places),
            automaton,
            steps: 0,
            handed_over: false,
        })
    }

    /// What direct comparison may have cost by `strip`: a share for each word passed, and about
    /// what building the automaton would.
    fn allowance(&self, strip: Strip) -> usize {
        let passed = strip.top * self.places.grid.size().row_words() + strip.word;
        (passed.saturating_mul(STEPS_PER_WORD)).saturating_add(self.places.pattern.size().area())
    }

    fn confirm(&mut self, strip: Strip, alive: Word) -> Word {
        if !self.handed_over && self.steps > self.allowance(strip) {
            self.handed_over = self.automaton.as_mut().and_then(Automaton::build).is_some();
        }
        let automaton = self.automaton.as_mut().filter(|_| self.handed_over);
        automaton
            .and_then(|automaton| automaton.matches(strip))
            .unwrap_or_else(|| self.places.compare(strip, alive, &mut self.steps))
    }
}

impl Iterator for Search<'_> {
    type Item = (Strip, Word);

    fn next(&mut self) -> Option<(Strip, Word)> {
        let (strip, alive) = self.sieve.find(|&(_, alive)| alive != 0)?;
        Some((strip, self.confirm(strip, alive)))
    }
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::samples::blank_grid;

    #[test]
    fn direct_comparison_gives_up_on_a_blank_grid() {
        let grid = blank_grid(Size::of::<300, 300>());
        let pattern = blank_grid(Size::of::<100, 100>());
        let mut words = vec![0; Roomy::words(grid.size(), pattern.size())];
        let mut search = Search::new(grid.view(), pattern.view(), &mut words).unwrap();
        assert_eq!(total(&mut search), 201 * 201);
        assert!(search.steps < grid.size().area(), "{}", search.steps);
    }
}
